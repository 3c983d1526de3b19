#include "behaviors/movement/moving_solids.hpp"

#include "base/fail.hpp"
#include "behaviors/behavior_events.hpp"
#include "behaviors/behavior_system.hpp"
#include "behaviors/movement/floor_contact.hpp"
#include "runtime/tick_order.hpp"

#include <strata/layer.hpp>
#include <strata/top_down.hpp>

#include <numbers>

namespace strata {
namespace detail {
namespace {

constexpr double burial_reach = 1024;
// A body in a moving gap of its own size is pinched by rounding. Up to this many skins, that is no squeeze.
constexpr double snug_skins = 8;
// A body that is solid itself passes its motion on, as in a stack of crates on a lift.
constexpr int longest_chain = 16;

bool is_walker(Instance instance) {
    return instance.has<Platformer>() || instance.has<TopDown>();
}

bool rides_on(Instance rider, Instance carrier) {
    for (int link = 0; link < longest_chain && rider && rider.has<Platformer>(); ++link) {
        rider = rider.get<Platformer>().floor;
        if (rider == carrier) return true;
    }
    return false;
}

// Two bodies move in the same part of the tick, so one may be where the other was without having met it.
bool has_only_followed(Instance body, Instance other, Vec2 lift) {
    if (!is_walker(other)) return false;
    const Vec2 offset = vector_for(body, other, other.position() - other.previous_position()) -
                        (body.position() - body.previous_position()) + lift;
    return !body.sweep(-offset, other, {.offset = offset});
}

bool is_only_snug(const CharacterMover& character) {
    double deepest = 0;
    character.each_overlapped([&](Instance solid) {
        deepest = std::max(deepest, character.body().penetration(solid).value_or(Penetration{}).depth);
        return Visit::next;
    });
    return deepest <= snug_skins * character.skin();
}

// The point of a body that tells which side of a wall it is on, whatever has become of its shape: its
// position, or its feet while it stands.
Vec2 anchor_of(Instance body) {
    const Rect bounds = body.shape_bounds();
    const Vec2 reach = upper(bounds.size() * 0.5 - seam_height, {});
    Vec2 offset = upper(-reach, lower(body.position() - bounds.center(), reach));
    if (const Platformer* platformer = body.find<Platformer>(); platformer != nullptr && platformer->floor) {
        const Vec2 up = platformer->up();
        offset -= up * dot(offset, up) + up * reach;
    }
    return bounds.center() + offset;
}

// The upward part of a move, if it is a step onto what has come through the lower half of a platformer, such
// as a bridge or its own floor.
Vec2 step_up_in(Instance body, Vec2 move) {
    const Platformer* platformer = body.find<Platformer>();
    if (platformer == nullptr) return {};
    const Vec2 up = platformer->up();
    const double rise = dot(move, up);
    return rise > 0 && 2 * rise <= std::abs(dot(body.shape_bounds().size(), up)) ? up * rise : Vec2{};
}

// A flip, a turn or a larger picture can make the far side of a wall the nearest free place. Only a body that
// is really buried may come out there.
bool leave_on_own_side(const CharacterMover& character, double reach) {
    const Instance body = character.body();
    const Vec2 anchor = anchor_of(body);
    if (character.is_in_solid(anchor)) return leave_solids(character, reach);
    return leave_solids(character, std::min(reach, length(body.shape_bounds().size())), [&](Vec2 move) {
        const Vec2 stepped = anchor + step_up_in(body, move);
        return !character.is_in_solid(stepped) && !character.enters_solid(stepped, anchor + move);
    });
}

CharacterMover mover_for_walker(Instance body, const CharacterMover::Ignored* ignored) {
    const Platformer* platformer = body.find<Platformer>();
    if (platformer == nullptr) return CharacterMover(body, {}, 0, ignored);
    // A bad slope is refused when the platformers move.
    const double slope = platformer->max_slope > 0 ? std::min(platformer->max_slope, steepest_floor) : 0;
    return CharacterMover(body, platformer->up(), slope, ignored);
}

}  // namespace

MovingSolids::MovingSolids(Layout layout) : crushes(BehaviorEvents::of(layout).crushes), layout_(layout) {
    layout.on_tick([this](double dt) { run(dt, false); }, Phase::movement, tick_order::moving_solids);
    layout.on_tick([this](double dt) { run(dt, true); }, Phase::late, tick_order::moving_solids);
}

void MovingSolids::run(double dt, bool late) {
    if (!late) {
        seen_.clear();
        just_crushed_.clear();
    }
    if (dt == 0) return;
    for (int link = 0; link < longest_chain; ++link) {
        find_movers();
        first_link_ = link == 0;
        disturbed_.clear();
        layout_.each<Platformer>([&](Instance body, Platformer& platformer) { carry(body, platformer, 0); });
        find_bodies_in_the_way();
        for (const Disturbed& disturbed : disturbed_) push(disturbed, dt);
        for (const Disturbed& disturbed : disturbed_) {
            if (disturbed.body.has<Solid>()) CharacterMover(disturbed.body).shed_rounding();
        }
        const auto passes_it_on = [](const Disturbed& each) {
            return (each.body.has<Solid>() || each.body.has<JumpThrough>()) &&
                   each.body.position() != each.start;
        };
        if (std::ranges::none_of(disturbed_, passes_it_on)) break;
    }

    layout_.each<Platformer>([&](Instance body, Platformer& platformer) {
        free_or_crush(body, platformer.crushed);
        if (late)
            platformer.memory.footing.velocity = std::exchange(platformer.memory.footing.carried, {}) / dt;
    });
    layout_.each<TopDown>([&](Instance body, TopDown& top_down) { free_or_crush(body, top_down.crushed); });
    crushes.deliver();
}

void MovingSolids::find_movers() {
    now_.clear();
    movers_.clear();
    const auto note = [&](Instance solid) {
        now_.push_back({solid, solid.previous_position(), solid.position(), solid.previous_angle(),
                        solid.angle(), solid.shape_bounds()});
    };
    layout_.each_moved(Filter::with<Solid>(), note);
    if (layout_.count<JumpThrough>() > 0) {
        layout_.each_moved(Filter::with<JumpThrough>(), [&](Instance each) {
            if (!each.has<Solid>()) note(each);
        });
        std::ranges::sort(now_, {}, &Mover::instance);
    }
    for (Mover mover : now_) {
        const auto seen = std::ranges::lower_bound(seen_, mover.instance, {}, &Mover::instance);
        if (seen != seen_.end() && seen->instance == mover.instance) {
            if (seen->to == mover.to && seen->to_angle == mover.to_angle && seen->bounds == mover.bounds)
                continue;
            // A teleport since then has made its previous pose its present one, and has no way to sweep.
            if (mover.from == seen->from && mover.from_angle == seen->from_angle) {
                mover.from = seen->to;
                mover.from_angle = seen->to_angle;
            }
        }
        movers_.push_back(mover);
    }
    seen_.swap(now_);
}

const MovingSolids::Mover* MovingSolids::find_mover(Instance instance) const {
    const auto found = std::ranges::lower_bound(movers_, instance, {}, &Mover::instance);
    return found != movers_.end() && found->instance == instance ? &*found : nullptr;
}

// Returns whether there was a ride to take. Bodies that are solid go in an order that makes room: the one
// beneath first, and the one ahead.
bool MovingSolids::carry(Instance body, Platformer& platformer, int depth) {
    check_floor_contact(platformer);
    if (!platformer.floor || platformer.crushed) return false;
    const Instance floor = platformer.floor;
    const auto carry_first = [&](Instance other) {
        Platformer* its = other.find<Platformer>();
        return its != nullptr && depth < longest_chain && carry(other, *its, depth + 1);
    };
    keep_feet_down(body, platformer);
    carry_first(floor);
    const std::optional<Vec2> ride = ride_of(body, platformer);
    if (!ride) return false;
    const bool teleported = floor.position() != platformer.memory.footing.position &&
                            floor.previous_position() == floor.position();
    if (!teleported) platformer.memory.footing.carried += *ride;
    remember_floor_contact(body, platformer);  // so that it takes this ride once
    disturb(body);

    // Any other mover is at the end of its way already, and is left to `push`.
    const auto is_ignored = [&](Instance other) {
        return other == floor || (is_walker(other) ? rides_on(other, body) : find_mover(other) != nullptr);
    };
    const CharacterMover::Ignored ignored(is_ignored);
    const CharacterMover character = mover_for_walker(body, &ignored);
    std::optional<Obstacle> ahead = character.cast(*ride);
    while (ahead && carry_first(ahead->instance)) ahead = character.cast(*ride);
    if (ahead) {
        SlideResult met;
        character.slide(*ride, met);
        report_contacts(body, met);
    } else {
        body.move_by(*ride);
    }
    if (teleported && longer_side(*ride) > longer_side(body.shape_bounds().size()))
        body.teleport(body.position());
    remember_floor_contact(body, platformer);
    return true;
}

void MovingSolids::find_bodies_in_the_way() {
    longest_move_ = 0;
    const auto note = [&](Instance body) { disturb(body); };
    for (const Mover& mover : movers_) {
        const Vec2 arm =
            upper(magnitudes(mover.bounds.min - mover.to), magnitudes(mover.bounds.max - mover.to));
        const double turned = std::abs(std::remainder(mover.to_angle - mover.from_angle, 360.0));
        const double swing = length(arm) * turned * std::numbers::pi / 180;
        const Rect way =
            grown(merged(mover.bounds, shifted(mover.bounds, mover.from - mover.to)), Vec2(swing));
        const Rect reach = grown(box_in_world(way, mover.instance.layer()), Vec2(seam_height));
        if (layout_.count<Platformer>() > 0) layout_.query_rect(reach, Filter::with<Platformer>(), note);
        if (layout_.count<TopDown>() > 0) layout_.query_rect(reach, Filter::with<TopDown>(), note);
        const Rect move = Rect::around(mover.to, magnitudes(mover.to - mover.from) + swing);
        longest_move_ =
            std::max(longest_move_, longer_side(box_in_world(move, mover.instance.layer()).size()));
    }
    // Each once, by its first entry: a rider's has where it was before it was carried.
    std::ranges::sort(disturbed_, {}, [](const Disturbed& each) { return std::pair(each.body, each.turn); });
    disturbed_.erase(std::ranges::unique(disturbed_, {}, &Disturbed::body).begin(), disturbed_.end());
}

std::optional<MovingSolids::Shove> MovingSolids::shove_by(const Mover& mover, const CharacterMover& character,
                                                          Vec2 start, bool one_way) const {
    const Instance body = character.body();
    const Vec2 travelled = body.position() - start;
    // Where the body would be had it been fixed to the mover. From there, it has come to where it is.
    const double turned = std::remainder(mover.to_angle - mover.from_angle, 360.0);
    const Vec2 arm = point_for(mover.instance, body, body.shape_bounds().center() - travelled) - mover.from;
    const Vec2 swing = turned == 0 ? Vec2{0, 0} : rotated(arm, turned) - arm;
    const Vec2 surface_motion = vector_for(body, mover.instance, mover.to - mover.from + swing);
    Vec2 offset = surface_motion - travelled;
    const double slack = turning_slack(body, turned);
    if (one_way) offset += character.up() * (seam_height + slack);

    const auto hit =
        body.sweep(-offset, mover.instance, {.offset = offset, .one_way = one_way ? character.up() : Vec2{}});
    if (hit && (!one_way || character.kind_of(hit->normal) == ContactKind::floor) &&
        !has_only_followed(body, mover.instance, character.up() * (one_way ? seam_height : 0))) {
        const double depth = dot(hit->normal, offset) * (1 - hit->fraction);
        // Catching the body by no more than a seam, a solid only grazes it.
        const Vec2 along = along_surface(hit->normal) * seam_height;
        const auto misses = [&](Vec2 aside) {
            return !body.sweep(-offset, mover.instance, {.offset = offset + aside});
        };
        if (depth > character.skin() / 16 &&
            (one_way || depth <= seam_height || !(misses(along) || misses(-along))))
            return Shove{&mover, {hit->normal, depth}, surface_motion, one_way};
    }
    // What turning, growing and rounding have added. A solid that has only appeared pushes nothing.
    if (one_way || (mover.from == mover.to && turned == 0)) return std::nullopt;
    const std::optional<Penetration> way = body.penetration(mover.instance);
    if (!way) return std::nullopt;
    return Shove{&mover, *way, surface_motion, false};
}

// The deepest, and a solid's before a jump-through's.
std::optional<MovingSolids::Shove> MovingSolids::find_shove(const CharacterMover& character, Vec2 start,
                                                            bool jump_throughs) const {
    const Instance body = character.body();
    const Rect bounds = body.shape_bounds();
    const Rect way = box_in_world(merged(bounds, shifted(bounds, start - body.position())), body.layer());
    const Rect reach = grown(way, Vec2(longest_move_ + seam_height));
    std::optional<Shove> deepest;
    const auto consider = [&](Instance other) {
        const Mover* mover = find_mover(other);
        if (mover == nullptr || other == body || descends_from(other, body) || descends_from(body, other))
            return;
        // By its own power, a body stops at one that is solid. It pushes only when it is pushed or carried.
        if (first_link_ && is_walker(other) && body.has<Solid>()) return;
        const std::optional<Shove> shove = shove_by(*mover, character, start, !other.has<Solid>());
        if (shove && shove->way.depth < seam_height && is_walker(other) && body.has<Solid>()) return;
        if (shove && (!deepest || shove->way.depth > deepest->way.depth)) deepest = shove;
    };
    layout_.query_rect(reach, Filter::with<Solid>(), consider);
    if (!deepest && jump_throughs) layout_.query_rect(reach, Filter::with<JumpThrough>(), consider);
    return deepest;
}

void MovingSolids::push(const Disturbed& disturbed, double dt) {
    constexpr int most_shoves = 16;
    // Two surfaces that are nearer to parallel than this sine squeeze a body, rather than squirt it out.
    constexpr double least_opening = 0.25;
    const Instance body = disturbed.body;
    Platformer* const platformer = body.find<Platformer>();
    bool& crushed = platformer != nullptr ? platformer->crushed : body.get<TopDown>().crushed;
    if (crushed || movers_.empty()) return;

    // A body that is solid will be pushed in its turn.
    const auto is_ignored = [&](Instance other) { return find_mover(other) != nullptr || is_walker(other); };
    const CharacterMover::Ignored ignored(is_ignored);
    const CharacterMover character = mover_for_walker(body, &ignored);
    bool jump_throughs = platformer != nullptr && layout_.count<JumpThrough>() > 0;
    Obstacle behind;  // the surface that the body was last left against
    for (int count = 0;
         const std::optional<Shove> shove = find_shove(character, disturbed.start, jump_throughs); ++count) {
        const Instance solid = shove->mover->instance;
        const Vec2 normal = shove->way.normal;
        const double depth = shove->way.depth + character.skin();
        Vec2 move = normal * depth;
        bool squeezed = count >= most_shoves;
        if (dot(normal, behind.normal) < -1e-9 && !squeezed) {
            const Vec2 along = along_surface(behind.normal);
            squeezed = std::abs(dot(along, normal)) < least_opening;
            if (!squeezed) move = along * (depth / dot(along, normal));
        }
        if (squeezed && jump_throughs && (shove->one_way || behind.one_way || count >= most_shoves)) {
            jump_throughs = false;  // they give way
            behind = {};
            count = 0;
            continue;
        }
        if (squeezed) {
            if (shove->way.depth > snug_skins * character.skin()) crush(body, crushed, solid);
            break;
        }

        const std::optional<Obstacle> obstacle =
            jump_throughs ? character.cast(move) : character.cast_at_solids(move);
        if (obstacle) {
            character.approach(move, *obstacle);
        } else {
            body.move_by(move);
        }
        behind = obstacle.value_or(Obstacle{solid, normal, 0, shove->one_way});
        if (depth > seam_height) body.report_contact(solid);
        // A floor that overtakes a rising body ends its jump.
        if (platformer != nullptr && character.kind_of(normal) == ContactKind::floor) {
            const double rising = dot(platformer->velocity, character.up());
            if (rising > 0 && rising * dt < dot(shove->surface_motion, character.up()))
                platformer->velocity -= character.up() * rising;
        }
    }
    if (platformer != nullptr && platformer->floor && body.position() != disturbed.start)
        remember_floor_contact(body, *platformer);
}

// For what no sweep explains: a body or a solid that was spawned, teleported, resized or edited.
void MovingSolids::free_or_crush(Instance body, bool& crushed) {
    const CharacterMover character(body);
    const auto is_fresh = [&](Instance each) { return std::ranges::count(just_crushed_, each) > 0; };
    if (crushed && is_fresh(body)) return;
    const Instance solid = character.overlapped();
    if (!solid || is_only_snug(character)) {
        if (solid) leave_solids(character, seam_height);
        crushed = false;
    } else if (crushed) {
        // It must not pop out on the far side of what it is pressed against.
        const Vec2 size = body.shape_bounds().size();
        crushed = !leave_on_own_side(character, std::min(size.x, size.y) / 2);
    } else if (is_fresh(solid) || !leave_on_own_side(character, burial_reach)) {
        crush(body, crushed, solid);  // pressed into a body that could not yield, or buried
    }
}

void MovingSolids::crush(Instance body, bool& crushed, Instance solid) {
    crushed = true;
    just_crushed_.push_back(body);
    crushes.post(body, {}, solid);
}

}  // namespace detail

Subscription on_crushed(Instance body, std::function<void(Instance)> fn) {
    const detail::ApiCall call;
    return body.layout().state<detail::MovingSolids>().crushes.subscribe(
        body, {}, detail::ignoring_source(std::move(fn)));
}

Subscription on_crushed(Layout layout, const Filter& filter, std::function<void(Instance, Instance)> fn) {
    const detail::ApiCall call;
    return layout.state<detail::MovingSolids>().crushes.subscribe(filter, {}, std::move(fn));
}

}  // namespace strata
