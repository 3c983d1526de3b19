// What `set_pixels` has done to one picture, for the atlases that have copies of it and for saves.
#pragma once

#include "assets/bitmap.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace strata::detail {

// The pixels from `first` up to `end`.
struct PixelBox {
    glm::ivec2 first{}, end{};

    glm::ivec2 size() const { return end - first; }
    bool empty() const { return first.x >= end.x || first.y >= end.y; }
    PixelBox within(const PixelBox& other) const {
        return {glm::max(first, other.first), glm::min(end, other.end)};
    }
    bool contains(const PixelBox& other) const {
        return glm::min(first, other.first) == first && glm::max(end, other.end) == end;
    }
    PixelBox with(const PixelBox& other) const {
        if (empty() || other.empty()) return empty() ? other : *this;
        return {glm::min(first, other.first), glm::max(end, other.end)};
    }
};

class ImageEdits {
public:
    // Each edit has a higher number than the one before it.
    void add(std::uint64_t number, const PixelBox& box) {
        extent = extent.with(box);
        if (recent_.size() == most_recent) {
            recent_[1].box = recent_[1].box.with(recent_[0].box);
            recent_.erase(recent_.begin());
        }
        recent_.push_back({number, box});
    }

    std::uint64_t latest() const { return recent_.empty() ? 0 : recent_.back().number; }
    std::size_t bytes() const { return as_made.pixels.size() * sizeof(Color); }

    // Calls fn(box) for boxes that cover every edit after `number`, and together are no larger than the one
    // box around them.
    template <class Fn> void each_since(std::uint64_t number, const Fn& fn) const {
        const auto first = std::ranges::upper_bound(recent_, number, {}, &Edit::number);
        PixelBox all;
        std::size_t area = 0;
        for (auto edit = first; edit != recent_.end(); ++edit) {
            all = all.with(edit->box);
            area += pixel_count(edit->box.size());
        }
        if (area > pixel_count(all.size())) return fn(all);
        for (auto edit = first; edit != recent_.end(); ++edit) fn(edit->box);
    }

    PixelBox extent;  // outside it, the picture is as it was made
    Bitmap as_made;   // for going back to a save from before an edit; empty for a cache

private:
    struct Edit {
        std::uint64_t number;
        PixelBox box;
    };
    static constexpr std::size_t most_recent = 64;

    std::vector<Edit> recent_;  // the first also stands for all before it
};

}  // namespace strata::detail
