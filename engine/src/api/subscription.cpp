#include "api/access.hpp"

namespace strata {

using namespace detail;

namespace {

Listener* find_listener(const Subscription& handle) {
    EngineState* const engine = Access::owner(handle);
    return engine == nullptr ? nullptr : engine->listeners().find(Access::key(handle));
}

}  // namespace

Subscription::operator bool() const {
    const Listener* listener = find_listener(*this);
    return listener != nullptr && listener->lasts();
}

void Subscription::cancel() const {
    if (Listener* listener = find_listener(*this)) listener->cancel();
}

Subscription Subscription::until_destroyed(Instance instance) const {
    Listener* const listener = find_listener(*this);
    if (listener == nullptr || listener->finished()) return *this;
    // To throw would leave the callback running, with its handle most likely lost.
    if (instance != Instance() && !Access::is_current(instance)) {
        listener->cancel();
    } else {
        Access::layout_of_argument(instance, *owner_);
        Access::end_with(*listener, instance);
    }
    return *this;
}

}  // namespace strata
