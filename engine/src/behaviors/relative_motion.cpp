#include "behaviors/relative_motion.hpp"

#include "behaviors/behavior_system.hpp"

#include <numbers>

namespace strata::detail {
namespace {

double turn_in_radians(const Move& move) {
    return move.turn * std::numbers::pi / 180;
}

Vec2 arm_to(const Move& move, Instance body, Vec2 point, double share) {
    return point_for(move.instance, body, point) - blend(move.from, move.to, share);
}

}  // namespace

Vec2 carried_by(const Move& move, Instance body, Vec2 point, double share) {
    if (move.is_still()) return {};
    Vec2 way = move.step() * (1 - share);
    if (move.turn != 0) {
        const Vec2 arm = arm_to(move, body, point, share);
        way += rotated(arm, move.turn * (1 - share)) - arm;
    }
    return vector_for(body, move.instance, way);
}

Vec2 surface_motion(const Move& move, Instance body, Vec2 point, double share) {
    if (move.is_still()) return {};
    const Vec2 arm = arm_to(move, body, point, share);
    return vector_for(body, move.instance, move.step() + Vec2{-arm.y, arm.x} * turn_in_radians(move));
}

double swing_of(const Move& move) {
    if (move.turn == 0) return 0;
    const Rect bounds = move.instance.shape_bounds();
    const Vec2 arm = upper(magnitudes(bounds.min - move.to), magnitudes(bounds.max - move.to));
    return length(arm) * std::abs(turn_in_radians(move));
}

Rect swept_box(const Move& move) {
    const Rect bounds = move.instance.shape_bounds();
    return grown(merged(bounds, shifted(bounds, -move.step())), Vec2(swing_of(move)));
}

Move less_shared_shift(Move move, Instance body, Vec2 shift) {
    if (shift == Vec2{} || move.from == move.to) return move;
    const Vec2 shared = vector_for(move.instance, body, shift);
    if (length(move.step() - shared) < length(move.step())) move.from += shared;
    return move;
}

std::optional<Meeting> meet(Instance body, const Leg& leg, const Move& move) {
    // Either may have been moved on since, if it is a bullet.
    const Vec2 base =
        leg.start - body.position() + vector_for(body, move.instance, move.instance.position() - move.to);
    const Vec2 middle = move.turn == 0 ? Vec2{} : leg.start + body.shape_bounds().center() - body.position();
    const auto seen_at = [&](double fraction) {
        const Vec2 flown = leg.motion * fraction;
        return flown + carried_by(move, body, middle + flown, leg.share_at(fraction));
    };

    // A turn bends the way. These chords stay within about a quarter of a pixel of it.
    Vec2 from = seen_at(0);
    int chords = 1;
    if (move.turn != 0) {
        constexpr double most_chords = 64;
        const double way =
            length(leg.motion) + length(move.step()) + length(surface_motion(move, body, middle, leg.from));
        const double bend = std::abs(turn_in_radians(move)) * (leg.to - leg.from) * way;
        chords += static_cast<int>(std::min(std::sqrt(bend), most_chords));
    }
    for (int chord = 0; chord < chords; ++chord) {
        const Vec2 to = seen_at((chord + 1.0) / chords);
        if (const auto hit = body.sweep(to - from, move.instance, {.offset = base + from})) {
            const double fraction = (chord + hit->fraction) / chords;
            const double to_come = move.turn * (1 - leg.share_at(fraction));
            return Meeting{move, fraction, to_come == 0 ? hit->normal : rotated(hit->normal, -to_come)};
        }
        from = to;
    }
    return std::nullopt;
}

std::optional<Vec2> starts_inside(Instance body, const Leg& leg, const Move& move) {
    const Vec2 offset = leg.start - body.position() + carried_by(move, body, leg.start, leg.from);
    const std::optional<Penetration> way = penetration_at(body, offset, move.instance);
    return way ? std::optional(way->normal) : std::nullopt;
}

}  // namespace strata::detail
