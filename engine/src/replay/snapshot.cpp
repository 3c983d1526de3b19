#include "animation/waiting_callbacks.hpp"
#include "base/fail.hpp"
#include "replay/builtin_saving.hpp"
#include "saving/layout_saving.hpp"

#include <strata/snapshot.hpp>

namespace strata {

Snapshot take_snapshot(Layout layout) {
    const detail::ApiCall call;
    detail::register_builtin_saving(layout.engine());
    if (const auto waiting = detail::find_waiting_callback(layout))
        detail::fail(ErrorCode::invalid_argument, waiting->description);
    return Snapshot(detail::write_layout(layout, Snapshot::version));
}

Layout restore_snapshot(Engine& engine, const Snapshot& snapshot) {
    const detail::ApiCall call;
    detail::register_builtin_saving(engine);
    return detail::read_layout(engine, snapshot.bytes(), Snapshot::version);
}

std::uint64_t state_hash(Layout layout) {
    const detail::ApiCall call;
    detail::register_builtin_saving(layout.engine());
    return detail::hash_layout(layout);
}

}  // namespace strata
