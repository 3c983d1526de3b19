// Subscriptions to one particular timer, tween or playing of a clip, which end with it.
#pragma once

#include "animation/callback_ledger.hpp"

#include <strata/event.hpp>
#include <strata/owner.hpp>

namespace strata::detail {

template <class... Details> class CompletionCallbacks {
public:
    explicit CompletionCallbacks(Layout layout) : event_(layout) {}

    Subscription add(const CallbackRun& run, std::function<void(Details...)> fn, CallbackOptions options) {
        if (!fn) return event_.subscribe(run.owner, {}, nullptr);  // to be refused like any other
        const auto self = std::make_shared<CallbackLedger::Entry>(CallbackLedger::Entry{run});
        self->subscription = event_.subscribe(
            run.owner, std::to_string(run.serial),
            [self, fn = std::move(fn)](Instance, std::uint64_t number, bool last, Details... details) {
                self->heard = number;
                if (last) self->subscription.cancel();
                fn(details...);
            });
        ledger_.note_attached(run.serial);
        if (!options.cosmetic) ledger_.add(self);
        return self->subscription;
    }
    void drop(Instance owner, std::uint64_t serial) { event_.cancel(owner, std::to_string(serial)); }

    void post(Instance owner, std::uint64_t serial, bool last, Details... details) {
        event_.post(owner, std::to_string(serial), ledger_.note_post(serial), last, details...);
    }
    void deliver() {
        event_.deliver();
        if (event_.pending_count() == 0) ledger_.note_all_delivered();
    }

    CallbackLedger& ledger() { return ledger_; }

private:
    Event<std::uint64_t, bool, Details...> event_;
    CallbackLedger ledger_;
};

}  // namespace strata::detail
