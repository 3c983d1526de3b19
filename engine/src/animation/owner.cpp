#include "base/fail.hpp"

#include <strata/owner.hpp>

namespace strata {

Owner::Owner(Instance owner) : instance(owner) {
    const detail::ApiCall call;
    layout = owner.layout();
}

}  // namespace strata
