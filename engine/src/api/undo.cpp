#include "api/undo.hpp"

#include "api/access.hpp"

namespace strata::detail {

UndoLog& undo_log_of(Layout layout) {
    return Access::layout_state(layout).engine_state.undo_log();
}

}  // namespace strata::detail
