#include "animation/reparenting.hpp"

#include <strata/layout.hpp>

namespace strata::detail {
namespace {

bool is_usable(const AffineMap& map) {
    return map.invertible() && std::isfinite(map.shift.x + map.shift.y);
}

bool is_parallel(Vec2 a, Vec2 b) {
    return std::abs(cross(a, b)) <= 1e-9 * std::abs(dot(a, b));
}

}  // namespace

void watch_reparenting(Layout layout) {
    hook_reparenting(layout, [](Instance instance, const Rebase& change) {
        rebase_tweens(instance, change);
        rebase_waves(instance, change);
    });
}

void extend(SharedRebase& rebase, const Rebase& change) {
    Rebase both = rebase ? *rebase : Rebase();
    for (const auto part : {&Rebase::position, &Rebase::scale, &Rebase::angle}) {
        const AffineMap map = (change.*part).after(both.*part);
        if (is_usable(map)) both.*part = map;  // only absurd scales overflow
    }
    rebase = std::make_shared<const Rebase>(both);
}

bool are_askew(const SharedRebase& a, const SharedRebase& b) {
    const AffineMap first = a ? a->position : AffineMap();
    const AffineMap second = b ? b->position : AffineMap();
    return !is_parallel(first.across, second.across) || !is_parallel(first.down, second.down);
}

void fields(Archive& archive, AffineMap& map) {
    archive("across", map.across);
    archive("down", map.down);
    archive("shift", map.shift);
    if (archive.loading() && !is_usable(map)) archive.refuse("a change of parent cannot be undone");
}

void fields(Archive& archive, Rebase& rebase) {
    archive("position", rebase.position);
    archive("scale", rebase.scale);
    archive("angle", rebase.angle);
}

}  // namespace strata::detail
