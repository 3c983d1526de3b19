#include "base/fail.hpp"
#include "behaviors/behavior_system.hpp"
#include "geometry/cast.hpp"
#include "geometry/overlap.hpp"

#include <strata/drawable.hpp>
#include <strata/sight.hpp>

#include <numbers>

namespace strata {
namespace detail {
namespace {

bool sight_ray_is_clear(Layout layout, Vec2 from, Vec2 to, const Filter& obstacles) {
    if (layout.raycast(from, to, obstacles)) return false;
    bool starts_inside = false;  // which a ray ignores
    layout.query_point(from, obstacles, [&](Instance) {
        starts_inside = true;
        return Visit::stop;
    });
    return !starts_inside;
}

// Leaving out a second instance allocates, so it is done only for one that could be in the way.
Filter obstacles_without(const Filter& obstacles, Instance instance) {
    return instance.is(obstacles) ? obstacles.except(instance) : obstacles;
}

// A viewer's range and cone, in its layer.
class ViewCone {
public:
    ViewCone(Instance viewer, const Sight& sight)
        : eye(viewer.position()),
          facing(viewer.angle() + (viewer.flip().x != (viewer.scale().x < 0) ? 180 : 0)), sight_(sight) {}

    bool holds(Vec2 point) const {
        constexpr double rounding = 1e-9;  // the cone's edges are in it
        if (length(point - eye) > sight_.range) return false;
        if (sight_.cone >= 360 || point == eye) return true;
        return std::abs(std::remainder(angle_of(point - eye) - facing, 360.0)) <= sight_.cone / 2 + rounding;
    }

    const Vec2 eye;
    const double facing;

private:
    const Sight& sight_;
};

// In the instance's layer. It borrows `shape`.
PlacedShape sighted_shape(Instance instance, const Shape& shape) {
    const glm::bvec2 flip = instance.flip();
    const Vec2 stretch = instance.scale() * Vec2(flip.x ? -1 : 1, flip.y ? -1 : 1);
    const Vec2 axis = heading(instance.angle());
    const Drawable* drawable = instance.drawable();
    if (const CompoundShape* parts = drawable != nullptr ? drawable->compound_shape() : nullptr)
        return PlacedShape::compound(*parts, {instance.to_layer({}), axis, stretch, {}});
    return {shape, {instance.position(), axis, instance.size() * stretch, instance.origin()}};
}

// Tries a fan of lines across the target, each as far as where it enters the target's shape.
bool sees_part_of(Instance viewer, Instance target, const Sight& sight, const Filter& obstacles) {
    constexpr double line_spacing = 2;
    constexpr double most_lines = 128;
    const ViewCone field(viewer, sight);
    const Layer own = viewer.layer();
    const Layer other = target.layer();
    const Shape shape = target.shape();
    const PlacedShape placed = sighted_shape(target, shape);
    const Vec2 eye_there = across_layers(field.eye, own, other);
    const auto sees = [&](Vec2 point) {
        return field.holds(point) &&
               line_is_clear(viewer.layout(), own.to_world(field.eye), own.to_world(point), obstacles);
    };
    if (contains(placed, eye_there)) return sees(field.eye);

    const Rect box = shifted(
        mapped_bounds(placed.bounds(), [&](Vec2 corner) { return across_layers(corner, other, own); }),
        -field.eye);
    if (length(upper(box.min, lower({}, box.max))) > sight.range) return false;
    const double reach = std::min(sight.range, length(upper(magnitudes(box.min), magnitudes(box.max))));
    const auto sees_towards = [&](double degrees) {
        const Vec2 way = heading(degrees) * reach;
        const std::optional<Impact> entry =
            raycast(placed, eye_there, across_layers(field.eye + way, own, other) - eye_there);
        return entry && sees(field.eye + way * entry->fraction);
    };

    // The angles that the box covers, about its middle.
    const double middle = angle_of(box.center());
    double low = box.contains({}) ? -180 : 0;
    double high = -low;
    for (const Vec2 corner : {box.min, box.max, Vec2{box.min.x, box.max.y}, Vec2{box.max.x, box.min.y}}) {
        const double off = std::remainder(angle_of(corner) - middle, 360.0);
        low = std::min(low, off);
        high = std::max(high, off);
    }
    const double arc = (high - low) * std::numbers::pi / 180 * reach;
    const int lines = static_cast<int>(std::min(arc / line_spacing + 1, most_lines));
    for (int line = 0; line < lines; ++line) {
        if (sees_towards(middle + blend(low, high, (line + 0.5) / lines))) return true;
    }
    // A narrow cone may lie between two lines, and a part just in range is on the way to the nearest point.
    return (sight.cone < 360 &&
            (sees_towards(field.facing - sight.cone / 2) || sees_towards(field.facing + sight.cone / 2))) ||
           sees_towards(angle_of(upper(box.min, lower({}, box.max))));
}

}  // namespace
}  // namespace detail

using namespace detail;

void Sight::validate() const {
    not_negative(range, "Sight::range");
    not_negative(cone, "Sight::cone");
}

// A ray slips along the seam between two shapes. So two are cast, a hair to either side: a seam blocks both,
// and a surface that is only grazed blocks one.
bool line_is_clear(Layout layout, Vec2 from, Vec2 to, const Filter& obstacles) {
    const ApiCall call;
    finite(from, "the line's start");
    finite(to, "the line's end");
    if (std::pair(to.x, to.y) < std::pair(from.x, from.y)) std::swap(from, to);  // the same bits both ways
    const double hair = 1e-6 + 1e-12 * std::max(longer_side(from), longer_side(to));
    const Vec2 along = (from == to ? Vec2{0.8, 0.6} : direction(from, to)) * hair;
    const Vec2 aside{-along.y, along.x};
    if (length(to - from) > 2 * hair) {  // an end on a surface is outside it, however it was rounded
        from += along;
        to -= along;
    }
    return sight_ray_is_clear(layout, from + aside, to + aside, obstacles) ||
           sight_ray_is_clear(layout, from - aside, to - aside, obstacles);
}

bool can_see(Instance viewer, Vec2 point, const Sight& sight, const Filter& obstacles) {
    const ApiCall call;
    sight.validate();
    finite(point, "the point");
    const Layer layer = viewer.layer();
    return viewer.alive() && ViewCone(viewer, sight).holds(point) &&
           line_is_clear(viewer.layout(), layer.to_world(viewer.position()), layer.to_world(point),
                         obstacles_without(obstacles, viewer));
}

bool can_see(Instance viewer, Instance target, const Sight& sight, const Filter& obstacles) {
    const ApiCall call;
    sight.validate();
    const Layout layout = viewer.layout();
    if (!viewer.alive() || !target.alive()) return false;
    if (target.layout() != layout) fail(ErrorCode::invalid_argument, "the target is in another layout");
    const Layer own = viewer.layer();
    const Layer other = target.layer();
    const bool in_field = ViewCone(viewer, sight).holds(across_layers(target.position(), other, own));
    if (!in_field && !sight.any_part) return false;
    const Filter others = obstacles_without(obstacles_without(obstacles, viewer), target);
    if (in_field &&
        line_is_clear(layout, own.to_world(viewer.position()), other.to_world(target.position()), others))
        return true;
    return sight.any_part && sees_part_of(viewer, target, sight, others);
}

}  // namespace strata
