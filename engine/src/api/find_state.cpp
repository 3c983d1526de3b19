#include "api/find_state.hpp"

#include "api/access.hpp"

namespace strata::detail {

const StateBag& states_of(Layout layout) {
    return Access::layout_state(layout).states;
}

}  // namespace strata::detail
