#include "behaviors/movement/crates.hpp"

#include "behaviors/behavior_system.hpp"
#include "behaviors/movement/corner_correction.hpp"
#include "behaviors/movement/floor_contact.hpp"
#include "behaviors/movement/moving_solids.hpp"
#include "runtime/tick_order.hpp"

#include <strata/pushable.hpp>

namespace strata {
namespace detail {
namespace {

PushedCrate push_row(const CharacterMover& pusher, Vec2 motion, double dt, int link);

// A pit of its own width lies between two of its steps.
void drop_into_pit(const CharacterMover& character, Platformer& platformer, Vec2 step) {
    const double passed = dot(step, along_surface(character.up()));
    const std::optional<Vec2> pit = place_round_corner(character, character.up(), passed, -passed);
    if (!pit) return;
    const Vec2 from = character.body().position();
    character.body().set_position(*pit);
    if (character.advance(character.up() * (-4 * seam_height))) return character.body().set_position(from);
    platformer.floor = {};
}

// Returns how far it went along the way.
double shift_crate(Instance crate, Vec2 way, double dt, int link) {
    const CharacterMover character = mover_for(crate);
    if (crate.get<const Pushable>().pushes && link < longest_chain) push_row(character, way, dt, link + 1);
    const Vec2 start = crate.position();
    SlideResult met;
    character.slide(way, met);
    Platformer* const platformer = crate.find<Platformer>();
    const bool is_level = std::abs(dot(crate.position() - start, character.up())) < seam_height;
    if (platformer != nullptr && platformer->floor && crate.position() != start) {
        const Vec2 slope = heading(std::min(platformer->max_slope, steepest_floor));
        if (const auto floor = character.settle(length(way) * std::abs(slope.y / slope.x)))
            platformer->floor = floor->instance;
        remember_floor_contact(crate, *platformer);
    }
    if (platformer != nullptr && !platformer->falling && is_level)
        drop_into_pit(character, *platformer, crate.position() - start);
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
        const Pushable* const pushable = obstacle ? obstacle->instance.find<const Pushable>() : nullptr;
        if (pushable == nullptr || pusher.kind_of(obstacle->normal) == ContactKind::floor ||
            rides_on(obstacle->instance, pusher.body()))
            break;
        next = obstacle->instance;
        if (*crushed_flag(next) || !(pushable->max_speed > 0)) break;

        // From the side, a crate goes along the ground whatever its shape. Up a steep slope it may be its
        // underside that the pusher meets.
        const Vec2 up = pusher.up();
        const Vec2 way = up == Vec2{} ? -obstacle->normal : unit(motion - up * dot(motion, up));
        const double depth = dot(motion, way) * (1 - obstacle->gap / -dot(motion, obstacle->normal));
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
    const auto rest = [layout, resting = &layout.state<detail::RestingBodies>()](double) {
        detail::step_busy<const Pushable>(
            layout, [](Instance, const Pushable&) { return Activity::idle; },
            [resting](Instance crate, const Pushable&) { return resting->admit(crate); });
    };
    detail::on_checked_tick<Pushable>(layout, Phase::movement, detail::tick_order::top_down - 1, rest);
    layout.on_added<Pushable>([layout](Instance crate, const Pushable&) {
        if (!layout.restoring() && !crate.has<Solid>()) crate.add(Solid{});
    });
}

void Pushable::validate() const {
    detail::not_negative(max_speed, "Pushable::max_speed");
}

}  // namespace strata
