#pragma once

#include "world/instance_table.hpp"

#include <strata/detail/place_set.hpp>
#include <strata/function_ref.hpp>

namespace strata::detail {

class LayoutState;
class World;

// Which instances are asleep. Children sleep with their parent. Why one sleeps by itself is for SleepSystem
// to know.
class SleepTracker {
public:
    SleepTracker(World& world, InstanceTable& instances) : world_(world), instances_(instances) {}

    void set_sleeps_itself(Slot slot, bool sleeps);
    // Comes after a change of its parent.
    void update(Slot top);

    // Notes that a sleeper's box may have changed. Nothing happens to one that is awake.
    void stir(Slot slot) {
        if (data(slot).asleep) stirred_.insert(slot);
    }
    // Calls fn(slot) once for each living sleeper that has been stirred, or has a descendant that has.
    void drain_stirred(FunctionRef<void(Slot)> fn);

    // Is told of each living instance that has fallen asleep or woken. It may be null.
    void (*on_change)(LayoutState&, InstanceKey, bool asleep) = nullptr;

private:
    InstanceData& data(Slot slot) const { return instances_.data(slot); }

    World& world_;
    InstanceTable& instances_;
    PlaceSet stirred_;  // by slot
};

}  // namespace strata::detail
