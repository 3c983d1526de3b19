#pragma once

#include "runtime/component_hooks.hpp"
#include "runtime/death_listeners.hpp"
#include "runtime/pair_listeners.hpp"

#include <list>
#include <string>

namespace strata::detail {

// A layout's collision, separation and destruction events.
//
// Whatever is still to be delivered is kept in the listeners and not on the stack, so after an exception
// the next tick carries on where this one stopped.
class Events {
public:
    Events(World& world, ComponentHooks& component_hooks)
        : world_(world), component_hooks_(component_hooks), pair_listeners_(world), death_listeners_(world) {}

    // `maker` is as StateBag has it.
    Listener& on_pair(ListenerDirectory& directory, PairTracker tracker, std::uint32_t maker,
                      PairCallback fn) {
        claim(tracker, maker);
        tracker.heed(held_contacts);
        PairListener& listener = pair_listeners_.add(directory, std::move(tracker), std::move(fn));
        listener.maker = maker;
        return listener;
    }
    Listener& on_destroyed(ListenerDirectory& directory, Selector selector, Departures departures,
                           KeyCallback fn) {
        return death_listeners_.add(directory, std::move(selector), departures, std::move(fn));
    }

    DeathListeners& death_listeners() { return death_listeners_; }

    // The pair counts as overlapping in the next sample. `a` is the one that moves.
    void report_contact(KeyPair pair) { contacts_.push_back(pair); }
    // Behaviours rest while no time passes, so the contacts of the last tick in which it did then stand.
    void dispatch_collisions(bool time_passes);
    std::vector<KeyPair> standing_contacts;
    // It counts in every sample, until `a` holds another, or none if `b` is 0.
    void hold_contact(KeyPair pair);
    HeldContacts held_contacts;
    // The collisions of these fire before all others, in this order: that in which a bullet met things.
    std::vector<KeyPair> first_contacts;
    // Reports the destroyed, and those that are destroyed on hearing of it, and then frees them all.
    void remove_dying();
    // The same at any time but in a sample of collisions. No exception stops it, and the first is thrown at
    // the end. `before_freeing` runs when all have been reported.
    void free_dying_now(FunctionRef<void()> before_freeing);

    // What a subscription of a saved layout had reported. It waits for one of the same signature, until the
    // first sample.
    struct Reported {
        std::string signature;
        std::vector<KeyPair> pairs;
        std::optional<std::uint32_t> maker;  // unknown in a save of version 1
    };
    std::list<Reported> unclaimed;
    std::function<std::string(const PairTracker&)> signature_of;  // set along with them
    const std::vector<KeyPair>& contacts() const { return contacts_; }
    template <class Fn> void each_tracker(const Fn& fn) const {
        pair_listeners_.each([&](const PairListener& listener) { fn(listener.tracker, listener.maker); });
    }
    const PairListeners& pair_listeners() const { return pair_listeners_; }

    // Whether an exception has left events that some listeners have heard and others have not.
    bool half_delivered() const { return collisions_under_way_ || removal_under_way_; }

    void sort_by_rank();
    void remove_finished();
    void clear();

private:
    // Gives a new tracker the oldest of `unclaimed` that has its signature and maker.
    void claim(PairTracker& tracker, std::uint32_t maker);
    void report_dying();
    void deliver_first_contacts();
    void deliver(PairListener& listener);

    World& world_;
    ComponentHooks& component_hooks_;
    std::vector<KeyPair> contacts_;  // reported since the last sample in which time passed
    PairListeners pair_listeners_;
    DeathListeners death_listeners_;
    IndexSet leaving_;  // the slots of those whose destruction is being reported
    bool collisions_under_way_ = false;
    bool removal_under_way_ = false;
};

}  // namespace strata::detail
