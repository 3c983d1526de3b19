/// @file
/// How a callback steers an iteration.
#pragma once

#include <type_traits>
#include <utility>

namespace strata {

/// What a visiting callback returns, unless it returns nothing.
enum class Visit {
    next,  ///< Go on.
    stop,  ///< End the iteration.
};

/// The order in which pairs are visited.
enum class Order {
    by_id,  ///< By the first instance's id, then the second's.
    any,    ///< Whichever is fastest. It can differ between cell settings.
};

namespace detail {

/// Calls a visiting callback of either form.
template <class Fn, class... Args> Visit call_visitor(Fn& fn, Args&&... args) {
    if constexpr (std::is_void_v<std::invoke_result_t<Fn&, Args...>>) {
        fn(std::forward<Args>(args)...);
        return Visit::next;
    } else {
        return fn(std::forward<Args>(args)...);
    }
}

}  // namespace detail
}  // namespace strata
