#include "behaviors/clearings.hpp"

#include "behaviors/behavior_system.hpp"
#include "geometry/vector.hpp"

#include <strata/filter.hpp>
#include <strata/solid.hpp>

#include <glm/common.hpp>

#include <bit>

namespace strata::detail {

bool Clearings::search(const Rect& box) const {
    bool found = false;
    layout_.query_rect(box, Filter::with<Solid>(), [&](Instance) { found = true; });
    return found;
}

bool Clearings::meets_solid(const Rect& box) {
    constexpr double farthest = 1e9;  // keeps the whole numbers below in range
    if (!Rect{Vec2(-farthest), Vec2(farthest)}.contains(box.min) || longer_side(box.size()) > farthest)
        return search(box);

    // A patch takes the boxes that start in one square, and reaches half a square further to hold them whole.
    const auto side =
        static_cast<double>(std::bit_ceil(static_cast<std::uint64_t>(longer_side(box.size()) * 2) + 2));
    const Vec2 square = glm::floor(box.min / side);
    const Rect area{square * side - 0.5, (square + 1.5) * side};
    const auto wrapped = [](double index) {
        return static_cast<std::size_t>(static_cast<std::int64_t>(index)) % patches_across;
    };
    Patch& patch = patches_[wrapped(square.y) * patches_across + wrapped(square.x)];

    // The first box in a patch may be the only one, so the patch is searched only for the second.
    if (patch.age != age_ || patch.area != area) {
        patch = {area, age_, Ground::unknown};
    } else if (patch.ground == Ground::unknown) {
        patch.ground = search(area) ? Ground::cluttered : Ground::clear;
    }
    return patch.ground != Ground::clear && search(box);
}

bool Clearings::nears_solid(Instance body, Vec2 motion) {
    const Rect box = body.shape_bounds();
    return meets_solid(box_in_world(merged(box, shifted(box, motion)), body.layer()));
}

// Any grandchild counts, which spares a walk through the whole hierarchy.
void Clearings::note_move(Instance body) {
    if (body.has<Solid>()) forget();
    body.each_child([&](Instance child) {
        if (child.has<Solid>()) forget();
        child.each_child([&](Instance) { forget(); });
    });
}

}  // namespace strata::detail
