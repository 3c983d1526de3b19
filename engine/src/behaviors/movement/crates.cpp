#include "behaviors/movement/crates.hpp"

#include "behaviors/behavior_system.hpp"
#include "behaviors/movement/floor_contact.hpp"
#include "behaviors/movement/moving_solids.hpp"
#include "runtime/tick_order.hpp"

#include <strata/pushable.hpp>

namespace strata {
namespace detail {
namespace {

PushedCrate push_row(const CharacterMover& pusher, Vec2 motion, double dt, int link);

// Returns how far it went along the way.
double shift_crate(Instance crate, Vec2 way, double dt, int link) {
    const CharacterMover character = mover_for(crate);
    if (crate.get<Pushable>().pushes && link < longest_chain) push_row(character, way, dt, link + 1);
    const Vec2 start = crate.position();
    SlideResult met;
    character.slide(way, met);
    Platformer* const platformer = crate.find<Platformer>();
    if (platformer != nullptr && platformer->floor && crate.position() != start) {
        const Vec2 slope = heading(std::min(platformer->max_slope, steepest_floor));
        if (const auto floor = character.settle(length(way) * std::abs(slope.y / slope.x)))
            platformer->floor = floor->instance;
        remember_floor_contact(crate, *platformer);
    }
    if (crate.position() != start) character.shed_rounding();
    report_contacts(crate, met);
    return dot(crate.position() - start, unit(way));
}

PushedCrate push_row(const CharacterMover& pusher, Vec2 motion, double dt, int link) {
    // Several may stand side by side in front of it.
    std::array<Instance, 4> pushed{};
    const auto is_pushed = [&](Instance other) { return std::ranges::count(pushed, other) > 0; };
    const CharacterMover::Ignored ignored(is_pushed);
    PushedCrate result;
    for (Instance& next : pushed) {
        const std::optional<Obstacle> obstacle =
            CharacterMover(pusher.body(), {}, 0, &ignored).cast_at_solids(motion);
        const Pushable* const pushable = obstacle ? obstacle->instance.find<Pushable>() : nullptr;
        if (pushable == nullptr || pusher.kind_of(obstacle->normal) != ContactKind::wall) break;
        next = obstacle->instance;
        if (*crushed_flag(next) || !(pushable->max_speed > 0)) break;

        // From the side, a crate goes along the ground whatever its shape.
        const Vec2 way = -unit(obstacle->normal - pusher.up() * dot(obstacle->normal, pusher.up()));
        const double depth = (-dot(motion, obstacle->normal) - obstacle->gap) / -dot(way, obstacle->normal);
        const double wanted = std::min(depth, pushable->max_speed * dt);
        if (!(wanted > 0)) break;
        const double made = shift_crate(next, vector_for(next, pusher.body(), way * wanted), dt, link);
        if (!(made > wanted * 1e-3)) break;
        pusher.body().report_contact(next);
        if (!result.crate) result = {next, pushable->max_speed};
    }
    return result;
}

}  // namespace

PushedCrate push_crates(const CharacterMover& pusher, Vec2 motion, double dt) {
    if (motion == Vec2{} || pusher.body().layout().count<Pushable>() == 0) return {};
    return push_row(pusher, motion, dt, 0);
}

}  // namespace detail

void Pushable::install(Layout layout) {
    layout.state<detail::MovingSolids>();
    detail::on_checked_tick<Pushable>(layout, Phase::movement, detail::tick_order::top_down - 1,
                                      [](double) {});
    layout.on_added<Pushable>([layout](Instance crate, const Pushable&) {
        if (!layout.restoring() && !crate.has<Solid>()) crate.add(Solid{});
    });
}

void Pushable::validate() const {
    detail::not_negative(max_speed, "Pushable::max_speed");
}

}  // namespace strata
