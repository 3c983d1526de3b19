// Which instances are asleep. Why one sleeps by itself is for SleepSystem to know.
#include "base/scratch.hpp"
#include "world/world.hpp"

namespace strata::detail {

void World::set_sleeps_itself(Slot slot, bool sleeps) {
    instances_.data(slot).sleeps_itself = sleeps;
    update_sleep(slot);
}

// Parents first, and only as far down as anything changes.
void World::update_sleep(Slot top) {
    const auto is_due = [this](Slot slot) {
        const Slot parent = parent_of(slot);
        return data(slot).asleep != (data(slot).sleeps_itself || (parent != none && data(parent).asleep));
    };
    if (!is_due(top)) return;
    const bool asleep = !data(top).asleep;
    Scratch<Slot> due;
    for (due.push_back(top); !due.empty();) {
        const Slot slot = due.back();
        due.pop_back();
        instances_.data(slot).asleep = asleep;
        for (const std::unique_ptr<ComponentPool>& pool : components.pools()) pool->set_asleep(slot, asleep);
        asleep ? stir(slot) : wake_components(slot);
        if (sleep_changed != nullptr && !data(slot).dying) sleep_changed(owner_, data(slot).key, asleep);
        if (!data(slot).related) continue;
        for (Slot child = hierarchy_[slot].first_child; child != none; child = hierarchy_[child].next) {
            if (is_due(child)) due.push_back(child);
        }
    }
}

void World::drain_stirred(FunctionRef<void(Slot)> fn) {
    settle();
    const auto sleeps = [this](Slot slot) { return slot != none && data(slot).asleep && !data(slot).dying; };
    for (std::size_t at = stirred_.next(0); at != PlaceSet::end; at = stirred_.next(at + 1)) {
        const auto slot = static_cast<Slot>(at);
        if (!sleeps(slot)) continue;
        for (Slot above = parent_of(slot); sleeps(above) && !stirred_.contains(above);
             above = parent_of(above))
            stirred_.insert(above);
    }
    stirred_.drain([&](std::size_t at) {
        const auto slot = static_cast<Slot>(at);
        if (!sleeps(slot)) return;
        instances_.data(slot).rests = true;  // so that its next change stirs it
        fn(slot);
    });
}

}  // namespace strata::detail
