#include "behaviors/movement/character_mover.hpp"

#include <strata/layer.hpp>
#include <strata/layout.hpp>
#include <strata/platformer.hpp>
#include <strata/tilemap.hpp>
#include <strata/top_down.hpp>

namespace strata::detail {
namespace {

// The filters of a mover that has exceptions to make. A predicate allocates, so they are made once.
struct ObstacleFilters : TransientState {
    ObstacleFilters() = default;
    ObstacleFilters(const ObstacleFilters&) = delete;
    ObstacleFilters& operator=(const ObstacleFilters&) = delete;

    const CharacterMover* asker = nullptr;
    std::function<bool(Instance)> heeded = [this](Instance other) { return asker->heeds(other); };
    Filter solids = Filter::with<Solid>().where(heeded);
    Filter jump_throughs = Filter::with<JumpThrough>().where(heeded);
    Filter solids_and_walkers =
        Filter::any_of({Filter::with<Solid>(), Filter::with<Platformer>(), Filter::with<TopDown>()})
            .where(heeded);
};

const ObstacleFilters& filters_for(const CharacterMover& asker) {
    auto& filters = asker.body().layout().state<ObstacleFilters>();
    filters.asker = &asker;
    return filters;
}

}  // namespace

bool has_children(Instance instance) {
    bool any = false;
    instance.each_child([&](Instance) {
        any = true;
        return Visit::stop;
    });
    return any;
}

bool descends_from(Instance instance, Instance ancestor) {
    for (Instance parent = instance.parent(); parent; parent = parent.parent()) {
        if (parent == ancestor) return true;
    }
    return false;
}

CharacterMover::CharacterMover(Instance body, Vec2 up, double max_slope, const Ignored* ignored)
    : body_(body), up_(up), max_slope_(max_slope), least_floor_rise_(heading(max_slope).x - 1e-6),
      skin_(skin_at(body.position())), ignored_(ignored), has_children_(has_children(body)) {}

ContactKind CharacterMover::kind_of(Vec2 normal) const {
    const double rise = dot(normal, up_);
    if (rise >= least_floor_rise_) return ContactKind::floor;
    return -rise >= least_floor_rise_ ? ContactKind::ceiling : ContactKind::wall;
}

bool CharacterMover::heeds(Instance other) const {
    return !(has_children_ && descends_from(other, body_)) && !(ignored_ != nullptr && (*ignored_)(other));
}

Filter CharacterMover::among(const Filter& plain, bool one_way) const {
    if (!has_children_ && ignored_ == nullptr) return plain;
    return one_way ? filters_for(*this).jump_throughs : filters_for(*this).solids;
}

Instance CharacterMover::overlapped(Vec2 offset) const {
    return body_.first_overlap(among(Filter::with<Solid>(), false), offset);
}

void CharacterMover::each_overlapped(FunctionRef<Visit(Instance)> fn) const {
    body_.each_overlap(Filter::with<Solid>(),
                       [&](Instance solid) { return heeds(solid) ? fn(solid) : Visit::next; });
}

bool CharacterMover::is_in_solid(Vec2 point) const {
    bool inside = false;
    body_.layout().query_point(body_.layer().to_world(point), Filter::with<Solid>().except(body_),
                               [&](Instance solid) { inside = inside || heeds(solid); });
    return inside;
}

std::optional<Vec2> CharacterMover::first_solid_point(Vec2 from, Vec2 to) const {
    const Layer layer = body_.layer();
    const auto hit = body_.layout().raycast(layer.to_world(from), layer.to_world(to),
                                            among(Filter::with<Solid>(), false).except(body_));
    return hit ? std::optional(layer.from_world(hit->point)) : std::nullopt;
}

std::optional<Obstacle> CharacterMover::cast_at_solids(Vec2 motion) const {
    const auto hit = body_.sweep(motion, stops_at_walkers_ ? filters_for(*this).solids_and_walkers
                                                           : among(Filter::with<Solid>(), false));
    if (!hit) return std::nullopt;
    return Obstacle{hit->instance, hit->normal, -dot(hit->normal, motion) * hit->fraction};
}

std::optional<Obstacle> CharacterMover::cast_at_jump_throughs(Vec2 motion) const {
    constexpr int most_passed = 4;
    if (up_ == Vec2{0, 0} || body_.layout().count<JumpThrough>() == 0) return std::nullopt;
    // From a little higher, since what the body has sunk into, however slightly, would not stop it.
    Vec2 start = up_ * seam_height;
    for (int passed = 0; passed <= most_passed; ++passed) {
        const Vec2 way = motion - start;
        const auto hit = body_.sweep(way, among(Filter::with<JumpThrough>(), true),
                                     {.offset = start, .one_way = up_, .max_slope = max_slope_});
        if (!hit) break;
        start += way * hit->fraction;
        if (kind_of(hit->normal) == ContactKind::floor && dot(hit->normal, unit(motion)) < -1e-9)
            return Obstacle{hit->instance, hit->normal, -dot(hit->normal, start), true};
        start -= hit->normal * (4 * skin_);  // too steep to stand on, or only walked along
    }
    return std::nullopt;
}

std::optional<Obstacle> CharacterMover::cast(Vec2 motion) const {
    const std::optional<Obstacle> solid = cast_at_solids(motion);
    const std::optional<Obstacle> one_way = cast_at_jump_throughs(motion);
    if (!solid || !one_way) return solid ? solid : one_way;
    // Their shares of the motion, multiplied out. Where they are level, the body stands on the solid.
    const bool sooner = (one_way->gap + 2 * skin_) * -dot(solid->normal, motion) <
                        solid->gap * std::max(0.0, -dot(one_way->normal, motion));
    return sooner || one_way->gap < -2 * skin_ ? one_way : solid;
}

bool CharacterMover::rest_exactly(Vec2 motion, const Obstacle& obstacle, double share) const {
    constexpr double steps_per_pixel = 256;
    if (obstacle.normal.x != 0 && obstacle.normal.y != 0) return false;
    const int axis = obstacle.normal.x != 0 ? 0 : 1;
    const Vec2 from = body_.position();
    const double touching = from[axis] - obstacle.normal[axis] * obstacle.gap;
    Vec2 to = from + motion * share;
    to[axis] = std::round(touching * steps_per_pixel) / steps_per_pixel + 0.0;
    if (!(std::abs(to[axis] - touching) < skin_ / 16)) return false;
    if (to == from) return true;
    body_.set_position(to);
    if (!overlapped()) return true;
    body_.set_position(from);
    return false;
}

double CharacterMover::approach(Vec2 motion, const Obstacle& obstacle) const {
    const double closing = -dot(obstacle.normal, motion);
    const auto share_to = [&](double gap) {
        return obstacle.gap > gap && closing > 0 ? std::min(1.0, (obstacle.gap - gap) / closing) : 0;
    };
    if (rest_exactly(motion, obstacle, share_to(0))) return share_to(0);
    if (obstacle.gap > 2 * skin_) {
        body_.move_by(motion * share_to(skin_));
        return share_to(skin_);
    }
    if (obstacle.gap < skin_ / 2) {
        const Vec2 lift = obstacle.normal * (skin_ - obstacle.gap);
        const auto above = body_.sweep(lift, among(Filter::with<Solid>(), false));
        if (!above || above->fraction > 0) body_.move_by(above ? lift * (above->fraction / 2) : lift);
    }
    return 0;
}

std::optional<Obstacle> CharacterMover::advance(Vec2 motion) const {
    const std::optional<Obstacle> obstacle = cast(motion);
    if (obstacle) {
        approach(motion, *obstacle);
    } else {
        body_.move_by(motion);
    }
    return obstacle;
}

// Whether the surface that the body touches would let it by, were the body a seam's height further along.
bool CharacterMover::ends_within_seam(const Obstacle& obstacle, Vec2 along) const {
    constexpr double depth = 0.5;
    const Vec2 push = obstacle.normal * -(depth + 2 * skin_);
    const SweepOptions further{.offset = along * seam_height};
    if (obstacle.one_way || body_.sweep(push, obstacle.instance, further)) return false;
    if (!obstacle.instance.has<Tilemap>()) return true;
    // The surface of a tilemap goes on in its neighbour.
    const auto next = body_.sweep(push, among(Filter::with<Solid>(), false), further);
    return !next || !next->instance.has<Tilemap>() || dot(next->normal, obstacle.normal) < 1 - 1e-9;
}

bool CharacterMover::step_over_seam(const Obstacle& obstacle) const {
    for (const Vec2 along : {along_surface(obstacle.normal), -along_surface(obstacle.normal)}) {
        if (!ends_within_seam(obstacle, along)) continue;
        const Vec2 from = body_.position();
        advance(along * seam_height);
        if (dot(body_.position() - from, along) > skin_ / 4) return true;
    }
    return false;
}

// What a surface leaves of a motion.
Vec2 CharacterMover::deflected(Vec2 motion, Vec2 normal) const {
    if (dot(motion, normal) >= 0) return motion;
    const double rise = dot(normal, up_);
    if (rise <= 0) return motion - normal * dot(motion, normal);

    const Vec2 side = along_surface(up_);
    const double lean = dot(normal, side);
    const double sideways = dot(motion, side);
    const double upwards = dot(motion, up_);
    if (kind_of(normal) == ContactKind::floor) return side * sideways - up_ * (sideways * lean / rise);
    // Pressing against a steep slope neither climbs it nor holds on to it.
    if (upwards >= 0) return up_ * upwards - side * (upwards * rise / lean);
    const Vec2 fall = sideways * lean < 0 ? up_ * upwards : motion;
    return fall - normal * dot(fall, normal);
}

// Whether two surfaces together hold a body up.
bool CharacterMover::is_cleft(Vec2 first, Vec2 second) const {
    const double first_lean = cross(up_, first);
    const double second_lean = cross(up_, second);
    return first_lean * second_lean < 0 &&
           dot(first, up_) * std::abs(second_lean) + dot(second, up_) * std::abs(first_lean) > 1e-9;
}

void CharacterMover::slide(Vec2 motion, SlideResult& result) const {
    constexpr int most_turns = 16;
    double left = 1;  // of the whole motion, which each surface turns anew
    Vec2 way = motion;
    Vec2 before{};  // the normal of the surface that turned it last
    bool just_stepped = false;
    for (int turn = 0; turn < most_turns && longer_side(way) > 0; ++turn) {
        const std::optional<Obstacle> obstacle = cast(way);
        if (!obstacle) {
            body_.move_by(way);
            return;
        }
        const double share = approach(way, *obstacle);
        const double progress = longer_side(way) * share;
        left *= 1 - share;
        way *= 1 - share;
        // Never twice at one spot: the two faces of a corner would hand it to and fro.
        just_stepped = !(just_stepped && progress < 4 * seam_height) && step_over_seam(*obstacle);
        if (just_stepped) continue;

        const Vec2 normal = obstacle->normal;
        add_contact(result, {obstacle->instance, normal, kind_of(normal)});
        way = deflected(motion * left, normal);
        if (progress <= seam_height && dot(way, before) < -1e-9 * longer_side(way)) {
            const bool on_floor =
                kind_of(normal) == ContactKind::floor || kind_of(before) == ContactKind::floor;
            if (!on_floor && dot(motion, up_) < 0 && is_cleft(before, normal))
                add_contact(result, {obstacle->instance, up_, ContactKind::floor});
            return;
        }
        before = normal;
    }
}

std::optional<SlideContact> CharacterMover::settle(double reach) const {
    const Vec2 down = up_ * -(reach + 2 * seam_height);
    const std::optional<Obstacle> first = cast(down);
    if (!first) return std::nullopt;
    const Vec2 from = body_.position();
    approach(down, *first);
    const Vec2 along = along_surface(first->normal);
    if (kind_of(first->normal) == ContactKind::floor) {
        const bool is_ledge = first->gap > 2 * skin_ && cross(first->normal, up_) == 0;
        if (!is_ledge || !(ends_within_seam(*first, along) || ends_within_seam(*first, -along)))
            return SlideContact{first->instance, first->normal, ContactKind::floor};
    } else if (const auto second = cast(along * (dot(along, up_) < 0 ? 4 * seam_height : -4 * seam_height))) {
        // The foot of a steep slope, or a cleft.
        if (kind_of(second->normal) == ContactKind::floor)
            return SlideContact{second->instance, second->normal, ContactKind::floor};
        if (is_cleft(first->normal, second->normal))
            return SlideContact{std::min(first->instance, second->instance), up_, ContactKind::floor};
    }
    if (body_.position() != from) body_.set_position(from);
    return std::nullopt;
}

void CharacterMover::shed_rounding() const {
    const Instance solid = overlapped();
    if (solid && body_.penetration(solid).value_or(Penetration{}).depth < seam_height)
        leave_solids(*this, seam_height);
}

void report_contacts(Instance body, const SlideResult& result) {
    for (const SlideContact& contact : result.contacts()) body.report_contact(contact.instance);
}

}  // namespace strata::detail
