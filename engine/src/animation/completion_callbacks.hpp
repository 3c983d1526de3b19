// Subscriptions to one particular timer, tween or playing of a clip, which end with it.
#pragma once

#include "animation/callback_ledger.hpp"
#include "api/departure.hpp"

#include <strata/event.hpp>
#include <strata/owner.hpp>

namespace strata::detail {

enum class ParcelSide : std::uint8_t { packing, unpacking };

template <class... Details> class CompletionCallbacks {
public:
    explicit CompletionCallbacks(Layout layout) : event_(layout) {}

    Subscription add(const CallbackRun& run, std::function<void(Details...)> fn, CallbackOptions options) {
        if (!fn) return event_.subscribe(run.owner, {}, nullptr);  // to be refused like any other
        const auto entry =
            std::make_shared<CallbackLedger::Entry>(CallbackLedger::Entry{run, options.cosmetic});
        entry->subscription =
            event_.hub_.subscribe(run.owner, nullptr, std::to_string(run.serial), Call{entry, std::move(fn)});
        if (!run.tagged) outlast_hooks(entry->subscription);  // no hook could find the run again
        ledger_.note_attached(run.serial);
        ledger_.add(entry);
        return entry->subscription;
    }
    void drop(Instance owner, std::uint64_t serial) { event_.cancel(owner, std::to_string(serial)); }
    // A run has a new serial when it comes out of a parcel, so its callbacks go by its place in there
    // meanwhile. Returns whether it has any.
    bool pass_through(ParcelSide side, Instance owner, std::uint64_t serial, std::size_t place) {
        const std::string own = std::to_string(serial), packed = "packed " + std::to_string(place);
        const bool packs = side == ParcelSide::packing;
        bool any = false;
        event_.hub_.retag(owner, packs ? own : packed, packs ? packed : own,
                          [&](const EventHub::Callback& fn) {
                              any = true;
                              if (packs) return;
                              const std::shared_ptr<CallbackLedger::Entry>& entry = fn.target<Call>()->entry;
                              entry->run.serial = serial;
                              entry->heard = 0;
                              ledger_.add(entry);
                          });
        return any;
    }

    void post(Instance owner, std::uint64_t serial, bool last, Details... details) {
        event_.post(owner, std::to_string(serial), ledger_.note_post(serial), last, details...);
    }
    void deliver() {
        event_.deliver();
        if (event_.pending_count() == 0) ledger_.note_all_delivered();
    }

    CallbackLedger& ledger() { return ledger_; }

private:
    struct Call {
        void operator()(Instance /*owner*/, const void* posted) const {
            const auto call = [this](std::uint64_t number, bool last, Details... details) {
                entry->heard = number;
                if (last) entry->subscription.cancel();
                fn(details...);
            };
            std::apply(call, *static_cast<const std::tuple<std::uint64_t, bool, Details...>*>(posted));
        }

        std::shared_ptr<CallbackLedger::Entry> entry;
        std::function<void(Details...)> fn;
    };

    Event<std::uint64_t, bool, Details...> event_;
    CallbackLedger ledger_;
};

}  // namespace strata::detail
