// Gives a painter the pages of targets, and keeps their pixels from being lost with it.
//
// Reading a page back makes the processor wait for the graphics card. So it is never done for a target that
// each frame draws afresh, and for any other at most once in a while.
#pragma once

#include "render/painter.hpp"

#include <map>

namespace strata::detail {

class TargetKeeper {
public:
    explicit TargetKeeper(Atlas& atlas) : atlas_(atlas) {}

    bool empty() const { return targets_.empty(); }
    // It frees the pages of those that nothing shows any more.
    void begin_frame(Painter& painter);
    // For a new painter.
    void forget_pages();

    // The rest is due inside Painter::with_device. This one comes before each list.
    void prepare(Painter& painter);
    // This one comes after a list that has been drawn into an image.
    void note_drawn(Painter& painter, ImageId image, bool afresh);
    // And this one before a painter is given up that still has its device.
    void copy_all(Painter& painter);

private:
    struct Target {
        ImageId picture = none;
        PageIndex page = none, silhouette = none;  // once the painter has them
        bool silhouette_is_outdated = false;
        Bitmap copy{};
        bool copy_is_outdated = false;
        std::uint64_t drawn = 0, copied = 0;  // frames
        bool is_live = false;                 // it has been drawn afresh in frames that followed each other
    };

    void copy(Painter& painter, Target& target) const;
    void draw_silhouette(Painter& painter, const Target& target);

    static constexpr std::uint64_t frames_between_copies = 60, frames_while_live = 8;

    Atlas& atlas_;
    std::map<std::uint32_t, Target> targets_;  // by the serial numbers of their pictures
    DrawList one_quad_;
    std::uint64_t frame_ = frames_between_copies;
};

}  // namespace strata::detail
