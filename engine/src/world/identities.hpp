// The key that an instance's handle holds is its identity. Only a migrant's differs from its key: see
// FirstKeys.
#pragma once

#include "world/instance_table.hpp"

#include <strata/detail/first_keys.hpp>

#include <unordered_map>
#include <unordered_set>

namespace strata::detail {

class World;

struct Whereabouts {
    const World* world = nullptr;
    InstanceKey key = 0;
};

// Those of all the layouts of an engine, by identity.
struct Migrants {
    std::unordered_map<InstanceKey, Whereabouts> present;
    std::unordered_set<InstanceKey>
        awaited;  // they are away with a part of a stream, and will return with it
};

// Translates between the identities and the keys of one world.
class Identities {
public:
    Identities(const World& world, const InstanceTable& instances, Migrants& migrants)
        : world_(world), instances_(instances), migrants_(migrants) {}
    Identities(const Identities&) = delete;
    Identities& operator=(const Identities&) = delete;
    ~Identities();

    // Has a new instance go by the handle of one that is in no layout.
    void give(InstanceKey key, InstanceRef first);
    // For a slot that is being freed.
    void drop(Slot slot) {
        if (slot < first_keys_.by_slot.size() && first_keys_.by_slot[slot].key != 0) drop_migrant(slot);
    }

    InstanceKey of(InstanceKey key) const { return first_keys_.of({nullptr, key}).key; }
    // For a handle into this world. It gives the same key here if the instance is nowhere.
    Whereabouts locate(InstanceKey identity) const {
        return instances_.exists(identity) ? Whereabouts{&world_, identity} : find_migrant(identity);
    }
    // For any handle. The result is stale here unless the instance is in this world.
    InstanceKey key_here(InstanceKey identity) const {
        return first_keys_.count == 0 ? identity : locate(identity).key;
    }

    const FirstKeys& first_keys() const { return first_keys_; }
    Migrants& migrants() const { return migrants_; }

private:
    Whereabouts find_migrant(InstanceKey identity) const;
    void drop_migrant(Slot slot);

    const World& world_;
    const InstanceTable& instances_;
    Migrants& migrants_;
    FirstKeys first_keys_;
};

}  // namespace strata::detail
