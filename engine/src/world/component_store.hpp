#pragma once

#include "world/component_pool.hpp"

#include <algorithm>
#include <memory>
#include <span>
#include <utility>

namespace strata::detail {

inline GroupId component_group(const ComponentType& type) {
    return component_group_bit | type.number;
}

// A layout's pools, one for each type of component that has been added there.
class ComponentStore {
public:
    explicit ComponentStore(LayoutState& layout_state) : layout_state_(layout_state) {}

    // Null before the first `open`.
    ComponentPool* find(const ComponentType& type) const { return find_group(component_group(type)); }
    ComponentPool* find_group(GroupId group) const {
        const std::uint32_t number = group & ~component_group_bit;
        return number < by_number_.size() ? by_number_[number] : nullptr;
    }
    void* find(Slot slot, const ComponentType& type) const {
        const ComponentPool* pool = find(type);
        return pool == nullptr ? nullptr : pool->find(slot);
    }
    template <class T> const T* find(Slot slot) const {
        return static_cast<const T*>(find(slot, component_type<T>()));
    }

    std::span<const std::unique_ptr<ComponentPool>> pools() const { return pools_; }
    const ComponentPool& pool(std::uint32_t type_number) const { return *by_number_[type_number]; }

    ComponentPool& open(const ComponentType& type) {
        if (ComponentPool* known = find(type)) return *known;
        if (type.number >= by_number_.size()) by_number_.resize(type.number + 1);
        by_number_[type.number] =
            pools_.emplace_back(std::make_unique<ComponentPool>(type, layout_state_)).get();
        return *pools_.back();
    }

    void* show(Slot slot, const ComponentType& type) const {
        ComponentPool* const pool = find(type);
        return pool == nullptr ? nullptr : pool->show(slot);
    }
    void* lend(Slot slot, const ComponentType& type) const {
        ComponentPool* const pool = find(type);
        return pool == nullptr ? nullptr : pool->lend(slot);
    }

    void hide(Slot slot) {
        for (const std::unique_ptr<ComponentPool>& pool : pools_) pool->hide(slot);
    }
    void remove(Slot slot) {
        for (const std::unique_ptr<ComponentPool>& pool : pools_) pool->remove(slot);
    }

    // Runs the destructors of what was removed, and closes the gaps.
    void compact() {
        // By index and until all is quiet: a destructor may remove more, or open a pool.
        for (bool again = true; std::exchange(again, false);) {
            for (std::size_t at = 0; at != pools_.size(); at += 1) again |= pools_[at]->destroy_removed();
        }
        for (const std::unique_ptr<ComponentPool>& pool : pools_) pool->compact();
    }

    void end_loans() const {
        for (const std::unique_ptr<ComponentPool>& pool : pools_) pool->end_loans();
    }

    void clear() {
        for (const std::unique_ptr<ComponentPool>& pool : pools_) pool->remove_all();
        compact();
    }

private:
    LayoutState& layout_state_;
    std::vector<std::unique_ptr<ComponentPool>> pools_;  // oldest first, which is the same in every run
    std::vector<ComponentPool*> by_number_;
};

}  // namespace strata::detail
