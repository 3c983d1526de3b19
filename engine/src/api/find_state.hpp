// Looking at a layout's state without making it.
#pragma once

#include <strata/layout.hpp>

namespace strata::detail {

const StateBag& states_of(Layout layout);

// Null if the layout has not made its `T`.
template <class T> T* find_state(Layout layout) {
    return static_cast<T*>(states_of(layout).find(type_number<T>()));
}

}  // namespace strata::detail
