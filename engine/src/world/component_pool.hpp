#pragma once

#include "base/ids.hpp"
#include "world/type_mask.hpp"
#include "world/wait_list.hpp"

#include <strata/detail/component_array.hpp>
#include <strata/function_ref.hpp>

#include <memory>
#include <optional>
#include <string>

namespace strata::detail {

class LayoutState;

// A type's name as a game spells it, from its `type_signature`.
std::string type_name(std::string_view signature);

// A layout's components of one type. Nothing moves or is destroyed before the tick ends, so references and
// iterations survive whatever callbacks do.
class ComponentPool {
public:
    ComponentPool(const ComponentType& type, LayoutState& layout_state)
        : type_(type), layout_state_(layout_state), page_shift_(page_shift(type.size)) {}
    ComponentPool(const ComponentPool&) = delete;
    ComponentPool& operator=(const ComponentPool&) = delete;
    ~ComponentPool();

    const ComponentType& type() const { return type_; }
    const ComponentArray& array() const { return array_; }
    // Those that an iteration would visit.
    std::size_t count() const { return array_.keys.size() - gap_count_; }

    // With those of destroyed instances.
    std::size_t value_count() const { return array_.keys.size() - holes_.size() - removed_.size(); }

    // Null if the slot has none. A destroyed instance's is found until it is removed.
    void* find(Slot slot) const {
        const std::uint32_t place = array_.place_of(slot);
        return place == none ? nullptr : at(place);
    }

    // The same, for a game to read.
    void* show(Slot slot) {
        end_wait(slot);
        return find(slot);
    }
    // And for one who may write to it.
    void* lend(Slot slot) {
        const std::uint32_t place = array_.place_of(slot);
        if (place == none) return nullptr;
        end_wait(slot);
        array_.lend(place);
        return at(place);
    }

    // From now on it notes what is lent. All that it holds starts as busy and changed.
    void track();
    // For a type that no hash takes in. From the first call on, this rises whenever a mutable reference to
    // the slot's component has been out. It ends the loans.
    std::uint32_t count_writes(Slot slot);
    void stop_counting_writes() { writes_.reset(); }
    void rest(std::size_t place) { array_.busy.erase(place); }
    void wake(Slot slot) {
        const std::uint32_t place = array_.tracked ? array_.place_of(slot) : none;
        if (place != none) array_.busy.insert(place);
    }
    void wake_all();
    // Iterations skip a sleeper. Nothing happens if the slot has none.
    void set_asleep(Slot slot, bool asleep);

    // For a type that `counts_at_rest`. What `find` gives may then lag behind.
    WaitList& waits() { return waits_ ? *waits_ : *(waits_ = std::make_unique<WaitList>()); }
    // Brings its counter up to date and wakes it, since a reference must see its next step.
    void end_wait(Slot slot) {
        if (waits_ && waits_->contains(slot)) stop_waiting(slot);
    }
    // Brings every counter up to date, and wakes none.
    void update_waits();

    // For an instance that has none. `construct` makes the value in the memory given.
    void* add(InstanceKey key, FunctionRef<void(void*)> construct);
    void replace(InstanceKey key, void* value);
    // Whose component is at a place; `none` if it has been removed.
    Slot owner(std::uint32_t place) const {
        const Slot slot = slot_of(array_.keys[place]);
        return array_.place_of(slot) == place ? slot : none;
    }
    // Appends a place like one whose component has been removed.
    void add_hole();
    // Iterations skip it from now on. Nothing happens if the slot has none.
    void hide(Slot slot);
    // It is not found from now on either. Nothing happens if the slot has none.
    void remove(Slot slot);
    void remove_all();

    // The two halves of the end of a tick. The first runs destructors, which are a game's code and may
    // remove more; it returns whether it ran any. The second ends the loans, and fills the holes from the
    // end.
    bool destroy_removed();
    void compact();
    // All that the end of a tick does in a layout that did not have it.
    void end_loans();

    TypeMask owner_types = 0;  // of all the instances that have ever had one

private:
    void* at(std::uint32_t place) const {
        const std::size_t in_page = place & ((1U << page_shift_) - 1);
        return static_cast<std::byte*>(array_.pages[place >> page_shift_]) + in_page * type_.size;
    }
    void stop_waiting(Slot slot);
    void note_writes(std::vector<std::uint32_t>& writes);
    std::uint32_t next_place();
    std::uint32_t& place_of(Slot slot);
    void introduce(void* value, InstanceKey key) const;

    const ComponentType& type_;
    LayoutState& layout_state_;
    unsigned page_shift_;
    ComponentArray array_;
    std::unique_ptr<WaitList> waits_;
    std::optional<std::vector<std::uint32_t>> writes_;  // by slot
    std::size_t gap_count_ = 0;
    bool keeps_active_ = false;           // `array_.active` is kept up to date
    std::vector<std::uint32_t> removed_;  // places whose values are still to be destroyed
    std::vector<std::uint32_t> holes_;    // places that hold nothing
};

}  // namespace strata::detail
