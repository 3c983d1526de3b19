#include "behaviors/movement/floor_contact.hpp"

#include "behaviors/behavior_system.hpp"

#include <numbers>

namespace strata::detail {
namespace {

Vec2 feet_of(const Rect& bounds, Vec2 up) {
    return bounds.center() - up * bounds.size() * 0.5;
}

Vec2 scaled_size_of(Instance floor) {
    return floor.size() * magnitudes(floor.scale());
}

bool can_be_floor(Instance floor) {
    return floor && floor.collides() && floor.layer().collides() &&
           (floor.has<Solid>() || floor.has<JumpThrough>());
}

// How far down its feet have gone since its contact was noted.
double growth_of(Instance body, const Platformer& platformer) {
    const Vec2 up = platformer.up();
    return dot(platformer.memory.footing.feet - (feet_of(body.shape_bounds(), up) - body.position()), up);
}

}  // namespace

double turning_slack(Instance body, double degrees) {
    if (degrees == 0) return 0;
    return length(body.shape_bounds().size()) * std::min(1.0, std::abs(degrees) * std::numbers::pi / 180);
}

void remember_floor_contact(Instance body, Platformer& platformer) {
    const Instance floor = platformer.floor;
    FloorContact& footing = platformer.memory.footing;
    footing.up = platformer.up();
    footing.position = floor.position();
    footing.angle = floor.angle();
    footing.size = scaled_size_of(floor);
    const Vec2 feet = feet_of(body.shape_bounds(), platformer.up());
    footing.feet = feet - body.position();
    footing.point = rotated(point_for(floor, body, feet) - footing.position, -footing.angle);
}

void remember_place_on_floor(Instance body, Platformer& platformer) {
    const FloorContact& footing = platformer.memory.footing;
    const Instance floor = platformer.floor;
    if (floor.position() == footing.position && floor.angle() == footing.angle)
        remember_floor_contact(body, platformer);
}

void check_floor_contact(Platformer& platformer) {
    if (!can_be_floor(platformer.floor)) {
        platformer.floor = {};
    } else if (platformer.memory.footing.up != platformer.up()) {
        platformer.floor = {};
        platformer.memory.coyote_left = 0;
    }
}

void keep_feet_down(Instance body, Platformer& platformer) {
    FloorContact& footing = platformer.memory.footing;
    const Vec2 up = platformer.up();
    const Rect bounds = body.shape_bounds();
    const Vec2 feet = feet_of(bounds, up);
    const double grown_by = growth_of(body, platformer);
    if (std::abs(grown_by) <= seam_height / 2) return;
    footing.feet = feet - body.position();
    if (!std::isfinite(grown_by + footing.angle + length(footing.point + footing.position))) return;

    // The game may have moved it too: to make up for the change, or to somewhere else.
    const Vec2 spot =
        point_for(body, platformer.floor, footing.position + rotated(footing.point, footing.angle));
    if (longer_side(spot - feet) > longer_side(bounds.size()) + std::abs(grown_by)) return;
    body.move_by(up * std::clamp(dot(spot - feet, up), std::min(0.0, grown_by), std::max(0.0, grown_by)));
}

bool is_floor_contact_current(Instance body, const Platformer& platformer) {
    if (platformer.floor == Instance()) return true;
    return can_be_floor(platformer.floor) && platformer.memory.footing.up == platformer.up() &&
           std::abs(growth_of(body, platformer)) <= seam_height / 2;
}

std::optional<Vec2> ride_of(Instance body, const Platformer& platformer, double dt) {
    const Instance floor = platformer.floor;
    const FloorContact& footing = platformer.memory.footing;
    const Vec2 size = scaled_size_of(floor);
    if (floor.position() == footing.position && floor.angle() == footing.angle && size == footing.size)
        return std::nullopt;
    if (!std::isfinite(footing.angle + length(footing.point + footing.position + footing.size)))
        return std::nullopt;
    if (descends_from(body, floor)) return std::nullopt;  // the hierarchy has moved it already

    const Vec2 arm = rotated(footing.point, footing.angle);
    const Rect bounds = body.shape_bounds();
    const Vec2 strayed = feet_of(bounds, platformer.up()) - point_for(body, floor, footing.position + arm);
    const Vec2 swing = rotated(footing.point, floor.angle()) - arm;
    Vec2 ride = vector_for(body, floor, floor.position() - footing.position + swing);
    // Something may have moved the two together, on top of the floor's usual step or not.
    const double unshared = std::min(length(ride - strayed), length(ride - strayed - footing.velocity * dt));
    if (unshared < length(strayed) / 16) {
        ride -= strayed;
    } else if (longer_side(strayed) > longer_side(bounds.size()) + 1) {
        return std::nullopt;  // a body that the game has put elsewhere no longer stands there
    }

    // The body stays upright while its floor tilts or grows, so it has to be seated anew.
    const double slack = turning_slack(body, std::remainder(floor.angle() - footing.angle, 360.0)) +
                         length(size - footing.size);
    if (slack == 0) return ride;
    const Vec2 lift = platformer.up() * (2 * slack);
    const auto seat = body.sweep(lift * -2.0, floor, {.offset = ride + lift, .one_way = platformer.up()});
    if (!seat) return ride;
    return ride + lift * (1 - 2 * seat->fraction) + seat->normal * skin_at(body.position());
}

}  // namespace strata::detail
