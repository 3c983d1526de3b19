// A clip that loops and changes nothing but the image is a function of time. Its animator keeps the step at
// which the loop began and the moment when that ends, and all later frames follow from those.
#pragma once

#include <strata/animation.hpp>

namespace strata::detail {

// How far a layout has got in ending frames, which it does in order of time and then of id.
struct ClipClock {
    bool has_passed(double at, std::uint64_t id) const {
        return at < microsecond || (at == microsecond && (last == Instance() || id <= last.id()));
    }

    double microsecond = 0;
    Instance last{};  // null once all of that microsecond's have ended
};

// What a clip's frames have in common.
struct LoopTraits {
    static LoopTraits of(const Clip& clip);

    bool steady = false;  // it loops forever, through frames of one size, origin and shape
    bool moves_points = false;
    std::int64_t period = 0;  // steps until it repeats
    double cycle = 0;         // their seconds
    double shortest = 0;
};

class ClipLoop {
public:
    static const LoopTraits& traits(const Animator& animator);
    // Whether its frames are long enough, and early enough, for their ends to be told apart.
    static bool is_timeable(const Animator& animator);

    // For one that is booked.
    static void begin(Animator& animator, std::shared_ptr<const ClipClock> clock, std::uint64_t id);
    // Leaves it as if it had been stepped to the frame that shows.
    static void end(Animator& animator);

    // Goes to the next frame.
    static void advance(const Animator& animator);
    // Goes to the clock's frame. One that is in the due queue is taken there a frame at a time instead.
    static void catch_up(const Animator& animator);
    // When the frame that it is at gives way.
    static double next_moment(const Animator& animator);

private:
    static double due(const Animator& animator);
    static void place(const Animator& animator);
};

}  // namespace strata::detail
