#include <strata/detail/builtin_saving.hpp>
#include <strata/detail/layout_saving.hpp>
#include <strata/engine.hpp>
#include <strata/saving.hpp>
#include <strata/snapshot.hpp>

namespace strata {

namespace {

// As an engine's state, it registers them once.
struct BuiltinSaving {
    explicit BuiltinSaving(Engine& engine) {
        detail::register_builtin(engine, [&] {
            detail::register_animation_saving(engine);
            detail::register_drawables_saving(engine);
            detail::register_particles_saving(engine);
            detail::register_text_saving(engine);
            detail::register_tilemap_saving(engine);
            detail::register_behavior_saving(engine);
            detail::register_navigation_saving(engine);
        });
    }
};

}  // namespace

Snapshot take_snapshot(Layout layout) {
    layout.engine().state<BuiltinSaving>();
    return Snapshot(detail::write_layout(layout, Snapshot::version));
}

Layout restore_snapshot(Engine& engine, const Snapshot& snapshot) {
    engine.state<BuiltinSaving>();
    return detail::read_layout(engine, snapshot.bytes(), Snapshot::version);
}

std::uint64_t state_hash(Layout layout) {
    layout.engine().state<BuiltinSaving>();
    return detail::hash_layout(layout);
}

}  // namespace strata
