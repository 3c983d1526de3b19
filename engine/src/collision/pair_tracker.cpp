#include "collision/pair_tracker.hpp"

#include "collision/overlap_queries.hpp"

namespace strata::detail {

void PairTracker::sample(World& world, std::span<const Slot> changed, std::span<const KeyPair> contacts,
                         bool afresh) {
    Scratch<KeyPair> found;
    PairSearch search(world, a_, b_, found);

    // By group alone: an instance that has just stopped matching has pairs to end. So has one that has just
    // left a group, by losing its component.
    const bool can_leave = std::ranges::any_of(cover(a_), is_component_group) ||
                           std::ranges::any_of(cover(b_), is_component_group);
    Scratch<Slot> suspects;
    const std::size_t most_suspects = search.cost_of_all() + pairs_.size() / 4;
    for (const Slot slot : changed) {
        if (suspects.size() > most_suspects) break;
        if (belongs_to_any(world, cover(a_), slot) || belongs_to_any(world, cover(b_), slot) ||
            (can_leave && pairs_.involves(slot)))
            suspects.push_back(slot);
    }

    const bool starts_over = camera_revision_ == 0 || search.has_switched_layer(switches_);
    const bool retests_all = starts_over || afresh || suspects.size() > most_suspects ||
                             !search.list_shifted(camera_revision_, most_suspects, suspects);
    camera_revision_ = world.camera_rig.revision();
    switches_ = world.collider_index().switches();
    Scratch<KeyPair> edited;
    if (starts_over) {
        search.find_all_once();
    } else if (retests_all) {
        search.find_all();
    } else {
        search.find_around(suspects);
        search.list_edited(edited);
        for (const KeyPair pair : edited) {
            if (instances_overlap(world, slot_of(pair.a), slot_of(pair.b))) search.add_known(pair);
        }
    }

    for (const KeyPair contact : contacts) search.add_known(contact);
    if (starts_over) find_held(world, search);

    ++sample_;
    for (const KeyPair keys : found) keep(keys);
    const auto drop_if_unseen = [&](std::uint32_t index) {
        if (pairs_[index].seen != sample_ && !is_held(world, pairs_[index].keys)) drop(index);
    };
    if (retests_all) {
        pairs_.each(drop_if_unseen);
    } else {
        for (const Slot slot : suspects) pairs_.each_of(slot, drop_if_unseen);
        for (const KeyPair pair : edited) {
            if (const std::uint32_t index = pairs_.find(pair); index != none) drop_if_unseen(index);
        }
    }
}

void PairTracker::judge(const World& world) {
    if (!has_predicates()) return;
    Scratch<KeyPair> overlapping;
    pairs_.each([&](std::uint32_t index) { overlapping.push_back(pairs_[index].keys); });
    sort_by_id(overlapping);
    for (const KeyPair keys : overlapping) {
        const std::optional<KeyPair> passed = judge_pair(world, a_, b_, keys);
        PairSet::Contact& contact = pairs_[pairs_.find(keys)];
        contact.keys = passed.value_or(keys);
        set_begun(contact, passed.has_value());
    }
}

std::vector<KeyPair> PairTracker::reported() const {
    std::vector<KeyPair> pairs;
    pairs_.each([&](std::uint32_t index) {
        if (pairs_[index].begun) pairs.push_back(pairs_[index].keys);
    });
    std::vector<KeyPair> untold = queue_;
    std::sort(untold.begin(), untold.end());
    if (event_ == PairEvent::separation) {
        pairs.insert(pairs.end(), untold.begin(), untold.end());
    } else {
        std::erase_if(pairs,
                      [&](KeyPair pair) { return std::binary_search(untold.begin(), untold.end(), pair); });
    }
    std::sort(pairs.begin(), pairs.end());
    return pairs;
}

void PairTracker::resume(const World& world, std::span<const KeyPair> reported) {
    for (const KeyPair keys : reported) {
        const bool exists = world.instances().exists(keys.a) && world.instances().exists(keys.b);
        if (exists && pairs_.find(keys) == none) pairs_[pairs_.add(keys)].begun = true;
    }
}

void PairTracker::forget(const IndexSet& slots) {
    const auto end = [this](std::uint32_t index) { drop(index); };
    if (slots.members().size() <= pairs_.extent()) {
        for (const Slot slot : slots.members()) pairs_.each_of(slot, end);
        return;
    }
    pairs_.each([&](std::uint32_t index) {
        const KeyPair keys = pairs_[index].keys;
        if (slots.contains(slot_of(keys.a)) || slots.contains(slot_of(keys.b))) end(index);
    });
}

void PairTracker::sort_queue() {
    if (std::exchange(queue_sorted_, true)) return;
    sort_by_id(queue_);
    std::ranges::reverse(queue_);
}

std::optional<KeyPair> PairTracker::take_collision(KeyPair keys) {
    if (event_ != PairEvent::collision) return std::nullopt;
    sort_queue();
    for (const KeyPair pair : {keys, KeyPair{keys.b, keys.a}}) {
        const auto found = std::lower_bound(queue_.rbegin(), queue_.rend(), pair);
        if (found == queue_.rend() || *found != pair) continue;
        queue_.erase(std::prev(found.base()));
        return pair;
    }
    return std::nullopt;
}

std::optional<KeyPair> PairTracker::next_event() {
    if (queue_.empty()) return std::nullopt;
    sort_queue();
    const KeyPair keys = queue_.back();
    queue_.pop_back();
    return keys;
}

void PairTracker::find_held(const World& world, PairSearch& search) const {
    if (held_ == nullptr) return;
    const auto add = [&](KeyPair pair) {
        if (can_touch(world, pair)) search.add_known(pair);
    };
    const std::vector<InstanceKey>* picked = picked_keys(a_);
    if (picked == nullptr) picked = picked_keys(b_);
    if (picked == nullptr) return held_->each(add);
    for (const InstanceKey identity : *picked)
        held_->each_of(slot_of(world.identities.key_here(identity)), add);
}

bool PairTracker::is_held(const World& world, KeyPair keys) const {
    return held_ != nullptr && held_->contains(keys) && can_touch(world, keys) &&
           may_match(world, a_, slot_of(keys.a)) && may_match(world, b_, slot_of(keys.b));
}

void PairTracker::keep(KeyPair keys) {
    const std::uint32_t known = pairs_.find(keys);
    PairSet::Contact& contact = pairs_[known != none ? known : pairs_.add(keys)];
    contact.seen = sample_;
    if (has_predicates()) return;
    contact.keys = keys;
    set_begun(contact, true);
}

void PairTracker::set_begun(PairSet::Contact& contact, bool begun) {
    if (std::exchange(contact.begun, begun) == begun || begun != (event_ == PairEvent::collision)) return;
    queue_.push_back(contact.keys);
    queue_sorted_ = false;
}

void PairTracker::drop(std::uint32_t index) {
    set_begun(pairs_[index], false);
    pairs_.remove(index);
}

}  // namespace strata::detail
