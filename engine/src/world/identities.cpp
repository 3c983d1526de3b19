#include "world/identities.hpp"

namespace strata::detail {

Identities::~Identities() {
    for (Slot slot = 0; first_keys_.count > 0; ++slot) drop(slot);
}

void Identities::give(InstanceKey key, InstanceRef first) {
    if (slot_of(key) >= first_keys_.by_slot.size()) first_keys_.by_slot.resize(slot_of(key) + 1);
    migrants_.present[first.key] = {&world_, key};
    first_keys_.by_slot[slot_of(key)] = {key, first};
    ++first_keys_.count;
}

void Identities::drop_migrant(Slot slot) {
    migrants_.present.erase(std::exchange(first_keys_.by_slot[slot], {}).first.key);
    if (--first_keys_.count == 0) first_keys_.by_slot = std::vector<FirstKeys::Entry>();
}

Whereabouts Identities::find_migrant(InstanceKey identity) const {
    const auto found = migrants_.present.find(identity);
    return found != migrants_.present.end() ? found->second : Whereabouts{&world_, identity};
}

}  // namespace strata::detail
