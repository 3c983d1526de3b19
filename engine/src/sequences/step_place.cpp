#include "sequences/step_place.hpp"

#include "base/check.hpp"

namespace strata::detail {

std::vector<std::string> roles_with(std::vector<std::string> roles, const StepPlace& place) {
    finite(place.offset, "the place");
    if (!place.role.empty()) roles.push_back(place.role);
    return roles;
}

std::optional<Vec2> point_of(const StepPlace& place, StepContext& step, Layer layer) {
    if (place.role.empty()) return place.offset;
    const Instance other = step.actor(place.role);
    if (!other) return std::nullopt;
    const Vec2 point = other.position() + place.offset;
    if (other.layer() == layer) return point;
    const Vec2 in_world = other.layer().to_world(point);
    return layer ? layer.from_world(in_world) : in_world;
}

}  // namespace strata::detail
