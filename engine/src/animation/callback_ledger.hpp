// Keeps track of the callbacks of one kind that are not cosmetic, to say whether a save would lose any.
#pragma once

#include <strata/instance.hpp>
#include <strata/subscription.hpp>

#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace strata::detail {

// The timer, tween or playing of a clip that a callback belongs to.
struct CallbackRun {
    Instance owner;  // null for the layout
    std::uint64_t serial = 0;
    std::string name;     // its tag, or the clip's name
    bool tagged = false;  // so that the game can find it after loading, and attach the callback again
    bool endless = false;
};

class CallbackLedger {
public:
    struct Entry {
        CallbackRun run;
        bool cosmetic = false;
        Subscription subscription{};
        std::uint64_t heard = 0;    // the number of the last post that reached it
        std::uint64_t listing = 0;  // how often a ledger has taken it, which outdates the earlier times
    };

    // It leaves any other ledger. One that is cosmetic is left out.
    void add(const std::shared_ptr<Entry>& entry);
    // Returns the post's number, which rises.
    std::uint64_t note_post(std::uint64_t serial);
    void note_all_delivered() { undelivered_.clear(); }

    // One that waits on a run that has no tag and no end; null if there is none.
    const Entry* find_endless();
    // One that a save would lose now, but that will be over in time; null if there is none.
    const Entry* find_ending();

    // The serials of the tagged runs that have a callback, or had one when they were saved, in rising order.
    std::vector<std::uint64_t> tagged_runs() const;
    // A loaded run is owed its callback until the game attaches one.
    void owe(std::uint64_t serial) { owed_.insert(serial); }
    void note_attached(std::uint64_t serial) { owed_.erase(serial); }
    std::set<std::uint64_t> take_owed() { return std::exchange(owed_, {}); }

private:
    struct Listing {
        bool is_over() const { return number != entry->listing || !entry->subscription; }

        std::shared_ptr<const Entry> entry;
        std::uint64_t number = 0;
    };
    // Nothing tells it when a subscription ends, so it sweeps those out as it grows and as it is asked.
    struct List {
        void add(Listing listing);
        const Entry* newest();

        std::vector<Listing> entries;
        std::size_t size_after_sweep = 0;
    };

    List endless_, ending_, tagged_;
    std::vector<std::uint64_t> undelivered_;  // the serials of the latest posts
    std::uint64_t posts_ = 0;
    std::set<std::uint64_t> owed_;
};

// Null if the layout has not made its system of timers, or of tweens.
CallbackLedger* timer_then_ledger(Layout layout);
CallbackLedger* tween_then_ledger(Layout layout);
CallbackLedger* tween_value_ledger(Layout layout);

}  // namespace strata::detail
