#pragma once

#include "base/index_set.hpp"
#include "collision/held_contacts.hpp"

namespace strata::detail {

enum class PairEvent { collision, separation };

// Remembers which pairs of two selectors overlap, and queues those that start to, or those that stop.
class PairTracker {
public:
    PairTracker(Selector a, Selector b, PairEvent event)
        : a_(std::move(a)), b_(std::move(b)), event_(event) {}

    PairEvent event() const { return event_; }
    const Selector& a() const { return a_; }
    const Selector& b() const { return b_; }

    // Before the first sample. They count as overlapping, and must outlive it.
    void heed(HeldContacts& held) { held_ = &held; }

    // The pairs that its subscriber takes to overlap, going by the events delivered so far, in id order.
    std::vector<KeyPair> reported() const;
    // Before the first sample: carries on from a tracker that had reported these.
    void resume(const World& world, std::span<const KeyPair> reported);

    // Retests the pairs of changed instances, and all of them the first time or if `afresh`. Runs none of a
    // game's code. The contacts count as overlapping.
    void sample(World& world, std::span<const Slot> changed, std::span<const KeyPair> contacts, bool afresh);
    // Asks the predicates, if there are any, about every overlapping pair: their answers can change when
    // no instance has. If one throws, the next call takes up the rest.
    void judge(const World& world);
    // Ends the pairs of instances that are about to be removed.
    void forget(const IndexSet& slots);

    // Whether it has nothing to tell or to ask until an instance changes.
    bool is_idle() const {
        return camera_revision_ != 0 && queue_.empty() && (!has_predicates() || pairs_.size() == 0);
    }
    template <class Fn> void each_pair(const Fn& fn) const {
        pairs_.each([&](std::uint32_t index) { fn(pairs_[index].keys); });
    }

    // Takes the queued events one by one, in id order. Those not taken stay queued.
    std::optional<KeyPair> next_event();
    // Takes the queued collision of two instances out of its turn, whichever way round it has them.
    std::optional<KeyPair> take_collision(KeyPair keys);

private:
    void sort_queue();
    bool has_predicates() const { return asks_game(a_) || asks_game(b_); }
    void find_held(const World& world, PairSearch& search) const;
    bool is_held(const World& world, KeyPair keys) const;
    void keep(KeyPair keys);
    void set_begun(PairSet::Contact& contact, bool begun);
    void drop(std::uint32_t index);

    Selector a_, b_;
    PairEvent event_;
    PairSet pairs_;
    HeldContacts* held_ = nullptr;
    std::uint32_t sample_ = 0;
    std::uint64_t camera_revision_ = 0;  // 0 before the first sample
    std::uint64_t switches_ = 0;         // as ColliderIndex had them then
    std::vector<KeyPair> queue_;         // the next event is last, once sorted
    bool queue_sorted_ = true;
};

}  // namespace strata::detail
