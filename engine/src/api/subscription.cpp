#include "api/access.hpp"

namespace strata {

using namespace detail;

namespace {

Listener* find_listener(const Subscription& handle) {
    Simulation* const engine = Access::owner(handle);
    return engine == nullptr ? nullptr : engine->listeners().find(Access::key(handle));
}

}  // namespace

Subscription::operator bool() const {
    const Listener* listener = find_listener(*this);
    return listener != nullptr && listener->active();
}

void Subscription::cancel() const {
    if (Listener* listener = find_listener(*this)) listener->cancel();
}

Subscription Subscription::until_destroyed(Instance instance) const {
    if (owner_ == nullptr) return *this;
    const Stage& stage = Access::stage_of_argument(instance, *owner_);
    if (Listener* listener = find_listener(*this)) listener->end_with(stage.world, Access::key(instance));
    return *this;
}

}  // namespace strata
