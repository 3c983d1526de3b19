// Which frame a clip shows at each step. Steps count frames since the clip began.
#pragma once

#include <strata/clip.hpp>

#include <algorithm>

namespace strata::detail {

class FrameOrder {
public:
    FrameOrder(const Clip& clip, bool reversed)
        : count_(std::ssize(clip.frames)), passes_(clip.passes),
          backwards_(reversed != (clip.direction == ClipDirection::reverse ||
                                  clip.direction == ClipDirection::ping_pong_reverse)),
          turns_(count_ > 1 && clip.direction >= ClipDirection::ping_pong) {}

    int frame_at(std::int64_t step) const {
        return static_cast<int>(mirrored(step % stride(), step / stride()));
    }

    // How many steps it takes to repeat.
    std::int64_t period() const { return turns_ ? 2 * stride() : stride(); }

    // Of a clip that ends.
    std::int64_t last_step() const { return passes_ * stride() - (turns_ ? 0 : 1); }
    bool is_last(std::int64_t step) const { return passes_ != forever && step >= last_step(); }

    // The step that shows a frame, in the same pass as `step`.
    std::int64_t step_of(int frame, std::int64_t step) const {
        const std::int64_t pass =
            passes_ == forever ? step / stride() : std::min(step / stride(), passes_ - 1);
        return pass * stride() + mirrored(frame, pass);
    }

private:
    // Two passes of a ping-pong share the frame at the turn.
    std::int64_t stride() const { return turns_ ? count_ - 1 : count_; }
    std::int64_t mirrored(std::int64_t index, std::int64_t pass) const {
        return backwards_ != (turns_ && pass % 2 == 1) ? count_ - 1 - index : index;
    }

    std::int64_t count_;
    std::int64_t passes_;
    bool backwards_;
    bool turns_;
};

}  // namespace strata::detail
