#pragma once

#include "behaviors/behavior_system.hpp"

#include <strata/filter.hpp>
#include <strata/layout.hpp>

#include <array>
#include <vector>

namespace strata::detail {

// Remembers which parts of the world are empty. Crowds stand close together in the open and bullets fly in
// streams through the air, so one search of a patch can stand for those of all that are in it.
class EmptySpaceCache {
public:
    // A patch's side is `smallest_side`, doubled until it suits the box that is asked about.
    explicit EmptySpaceCache(Layout layout, double smallest_side = 2);

    // True only if none of a filter's instances overlaps a box in world coordinates. On false the caller must
    // search. Each filter needs a `kind` of its own.
    bool is_clear(const Rect& box, const Filter& filter, std::size_t kind);

    bool meets_solid(const Rect& box);
    // The same for a body's whole way: at most one search, where sliding and pushing out take several.
    bool nears_solid(Instance body, Vec2 motion);

    // Call it whenever what is searched for may have come or moved.
    void forget() {
        ++age_;
        boxes_ = {};
        occupied_.clear();
    }
    // Forgets if a solid may have gone along with a body that has moved.
    void note_move(Instance body);

private:
    enum class Ground : std::uint8_t { unknown, listed, cluttered };
    struct Patch {
        std::uint64_t age = 0;
        std::size_t kind = 0;
        double side = 0;
        std::uint32_t column = 0, row = 0;

        Ground ground = Ground::unknown;
        std::uint16_t count = 0;  // of its boxes in `occupied_`, if it is listed
        std::uint32_t first = 0;
    };

    void survey(Patch& patch, const Rect& area, const Filter& filter);

    static constexpr std::size_t patches_across = 32;

    Layout layout_;
    Filter solids_;
    double smallest_side_;
    WorldBoxes boxes_;
    std::vector<Rect> occupied_;                                    // the boxes of what the patches hold
    std::array<Patch, patches_across * patches_across> patches_{};  // the world wraps round it
    std::uint64_t age_ = 1;
};

}  // namespace strata::detail
