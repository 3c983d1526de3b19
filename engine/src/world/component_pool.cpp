#include "world/component_pool.hpp"

#include <strata/drawable.hpp>

#include <algorithm>
#include <functional>
#include <new>
#include <utility>

namespace strata::detail {

static_assert(ComponentArray::absent == none && ComponentArray::slot_mask == max_slots - 1);

// GCC and Clang write "... [with T = Name]" and "... [T = Name]"; MSVC "describe_component<Name>(void)".
std::string type_name(std::string_view signature) {
    const std::size_t named = signature.find("T = ");
    const std::size_t start = named != std::string_view::npos ? named + 4 : signature.find('<') + 1;
    return std::string(signature.substr(start, signature.find_last_of("]>") - start));
}

ComponentPool::~ComponentPool() {
    remove_all();
    destroy_removed();
    for (void* page : array_.pages) ::operator delete(page, std::align_val_t{type_.alignment});
}

std::uint32_t ComponentPool::next_place() {
    const std::uint32_t place = size32(array_.keys);
    if (place >> page_shift_ == array_.pages.size()) {
        array_.pages.push_back(::operator new(type_.size << page_shift_, std::align_val_t{type_.alignment}));
    }
    if (keeps_active_) array_.active.insert(place);
    return place;
}

void ComponentPool::add_hole() {
    holes_.push_back(next_place());
    array_.keys.push_back(0);
    array_.has_gaps = true;
    ++gap_count_;
}

void* ComponentPool::add(InstanceKey key, FunctionRef<void(void*)> construct) {
    const std::uint32_t place = next_place();
    construct(at(place));
    introduce(at(place), key);
    array_.keys.push_back(key);
    place_of(slot_of(key)) = place;
    array_.lend(place);
    return at(place);
}

void ComponentPool::replace(InstanceKey key, void* value) {
    type_.move_assign(lend(slot_of(key)), value);
    introduce(find(slot_of(key)), key);
}

void ComponentPool::hide(Slot slot) {
    const std::uint32_t place = array_.place_of(slot);
    if (place == none || ComponentArray::is_gap(array_.keys[place])) return;
    set_asleep(slot, false);
    array_.keys[place] = slot;
    array_.has_gaps = true;
    ++gap_count_;
}

void ComponentPool::remove(Slot slot) {
    if (array_.place_of(slot) == none) return;
    hide(slot);
    removed_.push_back(std::exchange(place_of(slot), none));
    if (array_.tracked) array_.changed.insert(removed_.back());
}

void ComponentPool::remove_all() {
    for (const InstanceKey key : array_.keys) remove(slot_of(key));
}

bool ComponentPool::destroy_removed() {
    const bool any = !removed_.empty();
    while (!removed_.empty()) {
        holes_.push_back(removed_.back());
        removed_.pop_back();
        type_.destroy(at(holes_.back()));
    }
    return any;
}

void ComponentPool::track() {
    if (std::exchange(array_.tracked, true)) return;
    array_.all_lent = true;  // references may be out already
}

std::uint32_t ComponentPool::count_writes(Slot slot) {
    track();
    std::vector<std::uint32_t>& writes = writes_ ? *writes_ : writes_.emplace();
    note_writes(writes);
    return slot < writes.size() ? writes[slot] : 0;
}

void ComponentPool::note_writes(std::vector<std::uint32_t>& writes) {
    end_loans();
    array_.changed.drain([&](std::size_t place) {
        const Slot slot = place < array_.keys.size() ? owner(static_cast<std::uint32_t>(place)) : none;
        if (slot == none) return;
        if (slot >= writes.size()) writes.resize(slot + 1);
        ++writes[slot];
    });
}

void ComponentPool::wake_all() {
    if (!array_.tracked) return;
    if (array_.sleepers == 0) return array_.busy.fill(array_.keys.size());
    for (std::size_t place = 0; (place = array_.active.next(place)) < array_.keys.size(); ++place)
        array_.busy.insert(place);
}

void ComponentPool::set_asleep(Slot slot, bool asleep) {
    end_wait(slot);
    const std::uint32_t place = type_.never_sleeps ? none : array_.place_of(slot);
    if (place == none || ComponentArray::is_gap(array_.keys[place]) || array_.is_asleep(place) == asleep)
        return;
    if (asleep) {
        if (!std::exchange(keeps_active_, true)) array_.active.fill(array_.keys.size());
        array_.active.erase(place);
        ++array_.sleepers;
        array_.has_gaps = true;
    } else {
        array_.active.insert(place);
        --array_.sleepers;
    }
}

void ComponentPool::stop_waiting(Slot slot) {
    const std::uint32_t place = array_.place_of(slot);
    waits_->end(slot, *type_.counter(at(place)));
    array_.busy.insert(place);
    array_.changed.insert(place);
}

void ComponentPool::update_waits() {
    if (!waits_ || waits_->empty()) return;
    for (std::uint32_t place = 0; place < array_.keys.size(); ++place) {
        const Slot slot = owner(place);
        if (!waits_->contains(slot)) continue;
        waits_->update(slot, *type_.counter(at(place)));
        array_.changed.insert(place);
    }
}

// What was written after a component's step is seen by its next.
void ComponentPool::end_loans() {
    if (std::exchange(array_.all_lent, false)) {
        array_.busy.fill(array_.keys.size());
        array_.changed.fill(array_.keys.size());
    }
    array_.lent.drain([this](std::size_t place) {
        array_.busy.insert(place);
        array_.changed.insert(place);
    });
}

void ComponentPool::compact() {
    if (array_.tracked) end_loans();
    if (writes_) note_writes(*writes_);
    // From the last hole down, so that what is at the end is never itself a hole further on.
    std::ranges::sort(holes_, std::greater{});
    for (const std::uint32_t hole : holes_) {
        const std::uint32_t last = size32(array_.keys) - 1;
        if (hole != last) {
            type_.move_construct(at(hole), at(last));
            if (type_.as_drawable != nullptr) introduce(at(hole), type_.as_drawable(at(last))->key_);
            type_.destroy(at(last));
            array_.keys[hole] = array_.keys[last];
            place_of(slot_of(array_.keys[hole])) = hole;
            array_.busy.move(last, hole);
            array_.active.move(last, hole);
            if (array_.tracked && !writes_) array_.changed.insert(hole);
        }
        array_.busy.erase(last);
        array_.active.erase(last);
        array_.keys.pop_back();
    }
    gap_count_ -= holes_.size();
    array_.has_gaps = gap_count_ > 0 || array_.sleepers > 0;
    holes_.clear();
}

std::uint32_t& ComponentPool::place_of(Slot slot) {
    const std::size_t block = slot / ComponentArray::slots_per_block;
    if (block >= array_.places.size()) array_.places.resize(block + 1);
    array_.places[block].resize(ComponentArray::slots_per_block, none);
    return array_.places[block][slot % ComponentArray::slots_per_block];
}

// Tells a drawable whose it is.
void ComponentPool::introduce(void* value, InstanceKey key) const {
    if (type_.as_drawable == nullptr) return;
    Drawable& drawable = *type_.as_drawable(value);
    drawable.layout_state_ = &layout_state_;
    drawable.key_ = key;
}

}  // namespace strata::detail
