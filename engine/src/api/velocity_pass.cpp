#include "api/velocity_pass.hpp"

#include "api/access.hpp"

#include <strata/velocity.hpp>

namespace strata::detail {
namespace {

// Calls fn(array, first, end) for runs of places on one page that are all due a step, gaps and sleepers
// included.
template <class Fn> void each_awake_run(World& world, const ComponentType& type, const Fn& fn) {
    ComponentPool* const pool = world.components.find(type);
    if (pool == nullptr) return;
    pool->track();
    const ComponentArray& all = pool->array();
    constexpr std::size_t per_page = std::size_t{1} << page_shift(sizeof(Velocity));
    for (std::size_t first = all.next_busy(0); first < all.keys.size();) {
        const std::size_t limit = std::min(all.keys.size(), (first / per_page + 1) * per_page);
        const std::size_t end =
            all.all_lent ? limit : std::clamp(all.busy.next_absent(first, limit), first + 1, limit);
        fn(all, first, end);
        first = all.next_busy(end);
    }
}

// A part that is zero is left alone: setting a child's position to what it is would round its local one.
[[gnu::noinline]] void apply_in_full(World& world, Slot slot, const Velocity& velocity, double dt) {
    if (velocity.linear != Vec2{}) {
        world.settle(slot);
        world.set_position(slot, world.data(slot).position + velocity.linear * dt);
    }
    if (velocity.angular != 0) {
        world.settle(slot);
        const double angle = world.rotation(slot).angle() + velocity.angular * dt;
        if (!world.try_set_angle(slot, angle)) world.set_angle(slot, angle);
    }
}

}  // namespace

bool velocities_are_safe(Layout layout, const ComponentType& velocity_type, double dt) {
    Double2 linear(0.0);
    double angular = 0;
    each_awake_run(Access::layout_state(layout).world, velocity_type,
                   [&](const ComponentArray& all, std::size_t first, std::size_t end) {
                       for (const Velocity& velocity : std::span(&all.at<Velocity>(first), end - first)) {
                           linear = linear + magnitudes(Double2(velocity.linear));
                           angular += std::abs(velocity.angular);
                       }
                   });
    // Less than half a step of the largest double, so even that stays as it is.
    constexpr double harmless = 1e290;
    return (Vec2(linear).x + Vec2(linear).y + angular) * dt < harmless;
}

bool apply_velocities(Layout layout, const ComponentType& velocity_type, double dt) {
    World& world = Access::layout_state(layout).world;
    std::size_t moved = 0, met = 0;
    each_awake_run(world, velocity_type, [&](const ComponentArray& all, std::size_t first, std::size_t end) {
        const Velocity* velocity = &all.at<Velocity>(first);
        const bool has_gaps = all.has_gaps;
        std::size_t moved_here = 0;
        for (std::size_t at = first; at < end; ++at, ++velocity) {
            const InstanceKey key = all.keys[at];
            if (has_gaps && (ComponentArray::is_gap(key) || all.is_asleep(at))) continue;
            const bool moves = velocity->linear != Vec2{};
            moved_here += moves || velocity->angular != 0;
            if (!moves || !world.try_move_and_turn(slot_of(key), Double2(velocity->linear) * Double2(dt),
                                                   velocity->angular * dt))
                apply_in_full(world, slot_of(key), *velocity, dt);
        }
        moved += moved_here;
        met += end - first;
    });
    world.count_visits(moved);
    return moved < met;
}

}  // namespace strata::detail
