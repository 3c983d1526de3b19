#include "runtime/pair_listeners.hpp"

namespace strata::detail {
namespace {

constexpr std::size_t most_subjects = 64;
// So many listeners can each go through all the changes by themselves.
constexpr std::size_t few_pair_listeners = 16;
// With more changes than this for each listener, it is quicker for all to look around their subjects.
constexpr std::size_t most_changes_each = 4;

template <class Index, class Fn> void each_listener_of(const Index& index, InstanceKey key, const Fn& fn) {
    // `fn` may erase any entry, so each step starts afresh.
    for (auto entry = index.lower_bound({key, 0}); entry != index.end() && entry->first.first == key;) {
        const auto place = entry->first;
        fn(*entry->second);
        entry = index.upper_bound(place);
    }
}

void widen(Selector& groups, const Selector& by) {
    const auto is_known = [&](GroupId group) { return std::ranges::count(cover(groups), group) > 0; };
    if (is_known(every_type) || std::ranges::all_of(cover(by), is_known)) return;
    std::vector<GroupId> both(cover(groups).begin(), cover(groups).end());
    both.insert(both.end(), cover(by).begin(), cover(by).end());
    groups = select_groups(both);
}

}  // namespace

PairListener::~PairListener() {
    home_.unlist(*this);
}

PairListener& PairListeners::add(ListenerDirectory& directory, PairTracker tracker, PairCallback fn) {
    PairListener& listener = all_.add(directory, *this, std::move(tracker), std::move(fn));
    awake_.push_back(&listener);
    ++churn_;
    list_groups(listener);
    const PairTracker& own = listener.tracker;
    listener.subjects_ = choose_subjects(own);
    if (listener.subjects_ == nullptr) return listener;
    ++with_subjects_;
    for (const InstanceKey key : *picked_keys(*listener.subjects_))
        by_subject_.emplace(std::pair(key, listener.id()), &listener);
    widen(all_subjects_, *listener.subjects_);
    widen(all_others_, listener.subjects_ == &own.a() ? own.b() : own.a());
    return listener;
}

// Of two picked sides it avoids one that other listeners have, such as the hero whom every enemy watches.
const Selector* PairListeners::choose_subjects(const PairTracker& tracker) const {
    const Selector* chosen = nullptr;
    for (const Selector* side : {&tracker.a(), &tracker.b()}) {
        const std::vector<InstanceKey>* keys = picked_keys(*side);
        if (keys == nullptr || keys->size() > most_subjects) continue;
        chosen = side;
        if (keys->empty()) break;
        const auto entry = by_subject_.lower_bound({keys->front(), 0});
        if (entry == by_subject_.end() || entry->first.first != keys->front()) break;
    }
    return chosen;
}

void PairListeners::list_groups(PairListener& listener) {
    listener.listed_rank_ = listener.rank();
    for (const GroupId a : cover(listener.tracker.a())) {
        for (const GroupId b : cover(listener.tracker.b())) by_groups_[{a, b}][listener.rank()] = &listener;
    }
}

void PairListeners::unlist_groups(PairListener& listener) {
    if (listener.listed_rank_ == 0) return;
    for (const GroupId a : cover(listener.tracker.a())) {
        for (const GroupId b : cover(listener.tracker.b())) {
            const auto entry = by_groups_.find({a, b});
            entry->second.erase(listener.listed_rank_);
            if (entry->second.empty()) by_groups_.erase(entry);
        }
    }
    listener.listed_rank_ = 0;
}

void PairListeners::unlist(PairListener& listener) {
    unlist_groups(listener);
    if (listener.subjects_ == nullptr) return;
    for (const InstanceKey key : *picked_keys(*listener.subjects_)) by_subject_.erase({key, listener.id()});
    if (!listener.awake_) {
        wake(listener);
        awake_.pop_back();
    }
    if (--with_subjects_ == 0) all_subjects_ = all_others_ = select_groups({});
}

void PairListeners::each_group_pair(FunctionRef<void(GroupId, GroupId)> fn) const {
    Scratch<std::tuple<std::uint64_t, GroupId, GroupId>> pairs;
    for (const auto& [groups, listeners] : by_groups_) {
        const auto oldest =
            std::ranges::find_if(listeners, [](const auto& entry) { return !entry.second->finished(); });
        if (oldest != listeners.end()) pairs.emplace_back(oldest->first, groups.first, groups.second);
    }
    std::ranges::sort(pairs);
    for (const auto& [rank, a, b] : pairs) fn(a, b);
}

bool PairListeners::are_many() const {
    return with_subjects_ > few_pair_listeners;
}

void PairListeners::wake(PairListener& listener) {
    listener.disturbed_ = true;
    if (std::exchange(listener.awake_, true)) return;
    listener.tracker.each_pair([&](KeyPair pair) {
        for (const InstanceKey key : {pair.a, pair.b}) by_partner_.erase({key, listener.id()});
    });
    --resting_;
    awake_.push_back(&listener);
    awake_sorted_ = false;
}

void PairListeners::wake_all() {
    all_.each([this](PairListener& listener) { wake(listener); });
}

void PairListeners::wake_for(std::span<const InstanceKey> keys) {
    churn_ += keys.size();
    for (const InstanceKey key : keys)
        each_listener_of(by_partner_, key, [this](PairListener& listener) { wake(listener); });
}

// False if so much has changed that it has woken them all instead.
bool PairListeners::wake_concerned(std::span<const Slot> changed) {
    const std::size_t most = most_changes_each * with_subjects_;
    Scratch<KeyPair> pairs;
    PairSearch search(world_, all_subjects_, all_others_, pairs);
    Scratch<Slot> suspects;
    for (const Slot slot : changed) {
        if (suspects.size() > most) break;
        // One that has lost a component has left its group.
        const auto partner = by_partner_.lower_bound({world_.data(slot).key, 0});
        if ((partner != by_partner_.end() && partner->first.first == world_.data(slot).key) ||
            belongs_to_any(world_, cover(all_subjects_), slot) ||
            belongs_to_any(world_, cover(all_others_), slot))
            suspects.push_back(slot);
    }
    if (suspects.size() > most || search.has_switched_layer(switches_) ||
        !search.list_shifted(camera_revision_, most, suspects)) {
        wake_all();
        return false;
    }

    const auto wake_one = [this](PairListener& listener) { wake(listener); };
    for (const Slot slot : suspects) {
        each_listener_of(by_subject_, world_.identities.of(world_.data(slot).key), wake_one);
        each_listener_of(by_partner_, world_.data(slot).key, wake_one);
    }
    // The listeners of a subject that has changed will search around it by themselves.
    std::erase_if(suspects, [this](Slot slot) { return !belongs_to_any(world_, cover(all_others_), slot); });
    search.find_around(suspects);
    Scratch<KeyPair> edited;
    search.list_edited(edited);
    pairs.insert(pairs.end(), edited.begin(), edited.end());
    for (const KeyPair pair : pairs) {
        for (const KeyPair way : {pair, KeyPair{pair.b, pair.a}}) {
            each_listener_of(by_subject_, world_.identities.of(way.a), [&](PairListener& listener) {
                wake(listener);
                if (world_.data(slot_of(way.b)).listed.changed) listener.arrivals_.push_back(slot_of(way.b));
            });
        }
    }
    return true;
}

void PairListeners::sample(std::span<const KeyPair> contacts) {
    const std::span<const Slot> changed = world_.changes();
    bool afresh = false;
    if (are_many()) {
        afresh = !wake_concerned(changed);
        for (const KeyPair contact : contacts) {
            for (const InstanceKey key : {contact.a, contact.b}) {
                each_listener_of(by_subject_, world_.identities.of(key), [&](PairListener& listener) {
                    wake(listener);
                    listener.contacts_.push_back(contact);
                });
            }
        }
    } else if (resting_ > 0) {
        wake_all();
    }
    camera_revision_ = world_.camera_rig.revision();
    switches_ = world_.collider_index().switches();

    each_awake([&](PairListener& listener) {
        if (listener.subjects_ != nullptr && are_many()) {
            sample_own(listener, afresh);
        } else {
            listener.tracker.sample(world_, changed, contacts, false);
        }
    });
}

// With only the changes that can concern it.
void PairListeners::sample_own(PairListener& listener, bool afresh) {
    std::vector<Slot>& changed = listener.arrivals_;
    const auto add_if_changed = [&](InstanceKey key) {
        if (world_.instances().exists(key) && world_.data(slot_of(key)).listed.changed)
            changed.push_back(slot_of(key));
    };
    for (const InstanceKey identity : *picked_keys(*listener.subjects_))
        add_if_changed(world_.identities.key_here(identity));
    listener.tracker.each_pair([&](KeyPair pair) {
        add_if_changed(pair.a);
        add_if_changed(pair.b);
    });
    std::ranges::sort(changed);
    changed.erase(std::ranges::unique(changed).begin(), changed.end());
    listener.tracker.sample(world_, changed, listener.contacts_, afresh);
    changed.clear();
    listener.contacts_.clear();
}

void PairListeners::sort_awake() {
    if (!std::exchange(awake_sorted_, true)) std::ranges::sort(awake_, {}, &PairListener::rank);
}

void PairListeners::sort_by_rank() {
    all_.sort_by_rank();
    awake_sorted_ = false;
    by_groups_.clear();
    all_.each_even_finished([](PairListener& listener) { listener.listed_rank_ = 0; });
    all_.each([this](PairListener& listener) { list_groups(listener); });
}

void PairListeners::remove_finished() {
    std::erase_if(awake_, [this](PairListener* listener) {
        const bool may_rest = !std::exchange(listener->disturbed_, false) && listener->subjects_ != nullptr &&
                              are_many() && listener->tracker.is_idle();
        if (listener->finished()) {
            unlist_groups(*listener);
            return true;
        }
        if (!may_rest) return false;
        listener->tracker.each_pair([&](KeyPair pair) {
            for (const InstanceKey key : {pair.a, pair.b})
                by_partner_.emplace(std::pair(key, listener->id()), listener);
        });
        listener->awake_ = false;
        ++resting_;
        return true;
    });
    all_.remove_some_finished(std::exchange(churn_, 0));
}

void PairListeners::clear() {
    all_.clear();
    awake_.clear();
}

}  // namespace strata::detail
