// Sleep in a save. Who sleeps with a parent, and the cells, are worked out again.
#include "saving/sleep_saving.hpp"

#include "api/sleep_system.hpp"
#include "base/event_field.hpp"

#include <strata/saving.hpp>
#include <strata/sleep.hpp>
#include <strata/stream.hpp>

namespace strata {

using namespace detail;

void SleepWhenFar::fields(Archive& archive) {
    archive("distance", distance);
}

void KeepAwake::fields(Archive& archive) {
    archive("distance", distance);
}

void Sleeping::fields(Archive& archive) {
    archive("by_hand", by_hand, false);
    archive("by_stream", by_stream, false);
}

void Resident::fields(Archive& archive) {
    archive("sleeps", sleeps, true);
}

void SleepSystem::fields(Archive& archive) {
    if (archive.loading() || !changes_.empty()) archive("changes", changes_);
    event_field(archive, "events", events);
    if (archive.loading()) restore_sleepers();
}

void detail::register_sleep_saving(Engine& engine) {
    register_component<SleepWhenFar>(engine, "strata.SleepWhenFar");
    register_component<KeepAwake>(engine, "strata.KeepAwake");
    register_component<Resident>(engine, "strata.Resident");
    register_component<Sleeping>(engine, "strata.Sleeping");
    register_state<SleepSystem>(engine, "strata.Sleep");
}

}  // namespace strata
