// Subscriptions to one particular timer, tween or playing of a clip, which end with it.
#pragma once

#include <strata/event.hpp>

namespace strata::detail {

template <class... Details> class CompletionCallbacks {
public:
    explicit CompletionCallbacks(Layout layout) : event_(layout) {}

    Subscription add(Instance owner, std::uint64_t serial, std::function<void(Details...)> fn) {
        if (!fn) return event_.subscribe(owner, {}, nullptr);  // to be refused like any other
        const auto self = std::make_shared<Subscription>();
        *self = event_.subscribe(owner, std::to_string(serial),
                                 [self, fn = std::move(fn)](Instance, bool last, Details... details) {
                                     if (last) self->cancel();
                                     fn(details...);
                                 });
        return *self;
    }
    void drop(Instance owner, std::uint64_t serial) { event_.cancel(owner, std::to_string(serial)); }

    void post(Instance owner, std::uint64_t serial, bool last, Details... details) {
        event_.post(owner, std::to_string(serial), last, details...);
    }
    void deliver() { event_.deliver(); }

private:
    Event<bool, Details...> event_;
};

}  // namespace strata::detail
