#include "behaviors/movement/sleeping_riders.hpp"

#include "api/find_state.hpp"
#include "api/sleep_hooks.hpp"
#include "behaviors/behavior_system.hpp"
#include "behaviors/movement/body.hpp"
#include "behaviors/movement/floor_contact.hpp"
#include "behaviors/relative_motion.hpp"

namespace strata::detail {

SleepingRiders::SleepingRiders(Layout layout) : layout_(layout) {
    hook_sleep(layout, [](Instance body, bool asleep) {
        auto* const riders = find_state<SleepingRiders>(body.layout());
        if (riders != nullptr && asleep) riders->note(body);
    });
    layout.on_added<Platformer>([this](Instance body, Platformer&) {
        if (body.asleep()) note(body);
    });
}

bool SleepingRiders::holds(const Ride& ride) {
    const Instance body = ride.second;
    const auto* const platformer = body && body.asleep() ? body.find<const Platformer>() : nullptr;
    return platformer != nullptr && platformer->floor.id() == ride.first;
}

void SleepingRiders::note(Instance body) {
    const auto* const platformer = body.find<const Platformer>();
    if (platformer == nullptr || platformer->floor == Instance() ||
        !rides_.emplace(platformer->floor.id(), body).second)
        return;
    // Two are checked for each that is added, so those that have ended never outnumber the rest for long.
    for (int check = 0; check < 2 && !rides_.empty(); ++check) {
        auto next = rides_.upper_bound(checked_up_to_);
        if (next == rides_.end()) next = rides_.begin();
        checked_up_to_ = *next;
        if (!holds(*next)) rides_.erase(next);
    }
}

// One that was spawned far away has never taken the step in which it would have landed.
void SleepingRiders::board_newcomers(const Move& move) {
    constexpr double longest_drop = 8;
    const Instance floor = move.instance;
    const Rect reach = grown(box_in_world(swept_box(move), floor.layer()), Vec2(longest_drop));
    layout_.query_rect(reach, Filter::with<Platformer>().except(floor), [&](Instance body) {
        const auto& seen = body.get<const Platformer>();
        if (!body.asleep() || seen.floor || seen.velocity != Vec2{} || descends_from(floor, body)) return;
        const Vec2 up = seen.up();
        const Vec2 drop = up * -longest_drop;
        const auto hit = body.sweep(
            drop, floor, {.offset = vector_for(body, floor, move.step()) + up * seam_height, .one_way = up});
        const auto is_floor = [&](Instance other) { return other == floor; };
        const CharacterMover::Ignored ignored(is_floor);
        const CharacterMover character = mover_for(body, &ignored);
        if (!hit || character.kind_of(hit->normal) != ContactKind::floor ||
            character.cast(drop * hit->fraction - up * seam_height))
            return;

        auto& platformer = body.get<Platformer>();
        FloorContact& footing = platformer.memory.footing;
        platformer.floor = floor;
        footing.normal = hit->normal;
        remember_floor_contact(body, platformer);
        footing.position -= move.step();
        footing.point += rotated(move.step(), -footing.angle);
        note(body);
    });
}

void SleepingRiders::each_on(std::span<const Move> floors, FunctionRef<void(Instance)> fn) {
    if (layout_.count_asleep<Platformer>() == 0) return;
    for (const Move& move : floors) {
        if (!move.is_still()) board_newcomers(move);
        const std::uint64_t floor = move.instance.id();
        for (auto ride = rides_.lower_bound({floor, {}}); ride != rides_.end() && ride->first == floor;
             ++ride) {
            if (holds(*ride)) fn(ride->second);
        }
    }
}

}  // namespace strata::detail
