#include "world/sprite_copies.hpp"

namespace strata::detail {

// In a ring of twice as many, few of those that are overwritten are still wanted.
bool SpriteCopies::make_room(std::size_t count) {
    constexpr std::size_t most = 16'384;
    if (count > most) return false;
    const std::size_t size = std::bit_ceil(2 * count);
    if (size <= owners_.size()) return true;
    indices_.reserve(size);
    copies_.resize(size);
    oldest_ = size32(owners_);
    owners_.resize(size, none);
    return true;
}

SpriteCopies::Index SpriteCopies::copy(const InstanceTable& instances, Slot slot, InstanceData& data) {
    Index index = indices_.find(slot);
    if (holds(index, slot)) return index;
    if (index == none) {
        index = std::exchange(oldest_, (oldest_ + 1) & (size32(owners_) - 1));
        if (owners_[index] != none) indices_.erase(owners_[index] & ~outdated);
        indices_.set(slot, index);
    }
    copies_[index] = {instances.lanes(data, Double2(instances.rotation(slot, data).axis())),
                      instances.appearance(slot, data), data.turned};
    owners_[index] = slot;
    data.copied = true;
    return index;
}

void SpriteCopies::outdate(Slot slot, InstanceData& data) {
    data.copied = false;
    if (const Index index = indices_.find(slot); index != none) owners_[index] |= outdated;
}

}  // namespace strata::detail
