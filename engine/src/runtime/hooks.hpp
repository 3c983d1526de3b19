// Callbacks that all hear the same thing: the moments of a tick, a window's events, its drawing.
#pragma once

#include "runtime/listener.hpp"

#include <strata/detail/api_call.hpp>

#include <functional>

namespace strata::detail {

template <class Argument> struct Hook : Listener {
    Hook(ListenerDirectory& directory, std::function<void(Argument)> callback)
        : Listener(directory), fn(std::move(callback)) {}

    std::function<void(Argument)> fn;
};

template <class Argument> class Hooks : public Listeners<Hook<Argument>> {
public:
    // Oldest first.
    void call_each(Argument argument) const {
        const CallbackScope callbacks;
        this->each([&](const Hook<Argument>& hook) {
            if (hook.active()) hook.fn(argument);
        });
    }
};

}  // namespace strata::detail
