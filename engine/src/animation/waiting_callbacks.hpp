// The `then` and `on_value` callbacks that a save would lose.
#pragma once

#include <strata/fwd.hpp>

#include <optional>
#include <string>

namespace strata::detail {

struct WaitingCallback {
    std::string description;  // what waits, on what, and how to mend it
    // Its timer, tween or clip repeats forever, or has left with a part. A pause does not count, since the
    // game can end that.
    bool never_ends = false;
};

// One of a layout's, and one that never ends if there is any. It takes amortised constant time, except while
// an exception has left callbacks to be delivered. It makes no state and changes no hash.
std::optional<WaitingCallback> find_waiting_callback(Layout layout);

}  // namespace strata::detail
