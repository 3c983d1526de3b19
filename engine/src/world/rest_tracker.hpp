#pragma once

#include "world/instance_table.hpp"

namespace strata::detail {

class ComponentPool;
class World;

// Puts components to rest, and wakes them. One at rest is left out of its system's loop, until it is lent or
// its instance changes.
class RestTracker {
public:
    RestTracker(World& world, InstanceTable& instances, bool allowed)
        : world_(world), instances_(instances), allowed_(allowed) {}

    bool is_allowed() const { return allowed_; }
    void set_allowed(bool allowed);

    void begin(ComponentPool& pool, std::size_t place);
    // These wake all the components of an instance, and of every instance on a layer.
    void wake(Slot slot);
    void wake_layer(LayerIndex layer);

private:
    World& world_;
    InstanceTable& instances_;
    bool allowed_;
    std::vector<const ComponentPool*> pools_;  // those of which a component has ever rested
};

}  // namespace strata::detail
