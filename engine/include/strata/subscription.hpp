/// @file
/// Ending a callback.
#pragma once

#include <strata/detail/handle.hpp>
#include <strata/fwd.hpp>

namespace strata {

/// A handle to a registered callback. The callback lasts as long as its layout (or the Engine or App that
/// took it) unless it is ended earlier; dropping the handle does not end it.
class Subscription : public detail::Handle<Subscription, detail::EngineState> {
public:
    /// A null handle.
    Subscription() = default;
    /// Whether the callback is still registered.
    explicit operator bool() const;

    /// Ends it at once, even from inside the callback. Harmless to repeat, and on a null handle.
    void cancel() const;
    /// Ends it when an instance is destroyed. `on_destroyed` and `on_separation` still report that
    /// destruction. One that is already gone ends it at once. Returns this handle. Harmless once it has
    /// ended.
    Subscription until_destroyed(Instance instance) const;
};

}  // namespace strata

template <> struct std::hash<strata::Subscription> : strata::detail::HandleHash {};
