#pragma once

#include "base/undo_log.hpp"

#include <strata/layout.hpp>

namespace strata::detail {

UndoLog& undo_log_of(Layout layout);

// Cancels a timer or a tween if the install or the state's constructor that has started it fails.
template <class Run> Run cancelled_on_failure(Layout layout, Run run) {
    undo_log_of(layout).add([run] { run.cancel(); });
    return run;
}

}  // namespace strata::detail
