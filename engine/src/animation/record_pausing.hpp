// A timer or a tween stands still while the game has paused it, and while its owner sleeps. Either may begin
// or end during the other.
#pragma once

#include "api/find_state.hpp"
#include "api/sleep_hooks.hpp"

namespace strata::detail {

// By the clock that a timer or a tween runs on.
inline double time_of(Layout layout, bool unscaled) {
    return unscaled ? layout.unscaled_time() : layout.time();
}

template <class System, class Record>
void set_record_paused(System& system, Record& record, bool paused, double now) {
    record.asleep = !paused && record.owner && record.owner.asleep();
    paused || record.asleep ? system.pause(record, now) : system.resume(record, now);
}

template <class System, class Record>
void set_record_asleep(System& system, Record& record, bool asleep, double now) {
    if (record.paused_at && !record.asleep) return;
    record.asleep = asleep;
    asleep ? system.pause(record, now) : system.resume(record, now);
}

template <class System> void follow_sleep(Layout layout) {
    hook_sleep(layout, [](Instance owner, bool asleep) {
        if (auto* const system = find_state<System>(owner.layout()))
            system->table().each_of(owner, [&](auto& record) { system->set_asleep(record, asleep); });
    });
}

}  // namespace strata::detail
