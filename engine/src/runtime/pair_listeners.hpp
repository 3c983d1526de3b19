#pragma once

#include "collision/pair_tracker.hpp"
#include "runtime/listener.hpp"

#include <map>

namespace strata::detail {

using PairCallback = std::function<void(InstanceKey, InstanceKey)>;

class PairListeners;

struct PairListener : Listener {
    PairListener(ListenerDirectory& directory, PairListeners& list, PairTracker pairs, PairCallback callback)
        : Listener(directory), tracker(std::move(pairs)), fn(std::move(callback)), home_(list) {}
    ~PairListener();

    PairTracker tracker;
    PairCallback fn;
    std::uint32_t maker = 0;  // as StateBag has it

private:
    friend class PairListeners;

    PairListeners& home_;
    const Selector* subjects_ = nullptr;  // the side that is a few picked instances, if one is
    std::uint64_t listed_rank_ = 0;
    bool awake_ = true;
    bool disturbed_ = true;  // in this tick
    // For its next sample: changed instances that have come upon a subject, and the subjects' contacts.
    std::vector<Slot> arrivals_;
    std::vector<KeyPair> contacts_;
};

// A layout's collision and separation subscriptions.
//
// A game may have one for each of thousands of instances. Such a listener rests until something happens to
// its subjects or to what they overlap, and one search finds that out for all of them.
class PairListeners {
public:
    explicit PairListeners(World& world) : world_(world) {}

    PairListener& add(ListenerDirectory& directory, PairTracker tracker, PairCallback fn);
    bool empty() const { return all_.empty(); }

    // Samples those that World::changes or the contacts concern.
    void sample(std::span<const KeyPair> contacts);
    // Wakes those that have a pair with one of the instances.
    void wake_for(std::span<const InstanceKey> keys);

    // Both go by rank, and leave out finished ones and those that `fn` adds.
    template <class Fn> void each(const Fn& fn) const { all_.each(fn); }
    template <class Fn> void each_awake(const Fn& fn) {
        sort_awake();
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
        for (std::size_t at = 0, count = awake_.size(); at < count; ++at) {
            if (!awake_[at]->finished()) fn(*awake_[at]);
        }
    }
    // Calls fn(a, b) once for each pair of groups that some listener has, oldest first.
    void each_group_pair(FunctionRef<void(GroupId, GroupId)> fn) const;

    void sort_by_rank();
    // At the end of a tick. Puts the undisturbed to rest too.
    void remove_finished();
    void clear();

private:
    friend struct PairListener;

    using KeyIndex = std::map<std::pair<InstanceKey, std::uint64_t>, PairListener*>;  // and by id

    bool are_many() const;
    const Selector* choose_subjects(const PairTracker& tracker) const;
    void list_groups(PairListener& listener);
    void unlist_groups(PairListener& listener);
    void unlist(PairListener& listener);
    void wake(PairListener& listener);
    void wake_all();
    bool wake_concerned(std::span<const Slot> changed);
    void sample_own(PairListener& listener, bool afresh);
    void sort_awake();

    World& world_;
    KeyIndex by_subject_;  // by identity
    KeyIndex by_partner_;  // of those that rest
    std::map<std::pair<GroupId, GroupId>, std::map<std::uint64_t, const PairListener*>>
        by_groups_;                              // by rank
    Selector all_subjects_ = select_groups({});  // whole groups, among which they are
    Selector all_others_ = select_groups({});
    std::size_t with_subjects_ = 0;
    std::size_t resting_ = 0;
    std::size_t churn_ = 0;              // subscriptions and deaths since `remove_finished`
    std::uint64_t camera_revision_ = 0;  // at the last sample
    std::uint64_t switches_ = 0;
    std::vector<PairListener*> awake_;
    bool awake_sorted_ = true;
    Listeners<PairListener> all_;
};

}  // namespace strata::detail
