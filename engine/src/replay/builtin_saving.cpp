// The list of everything of the engine's own that a save can hold.
#include <strata/detail/builtin_saving.hpp>
#include <strata/engine.hpp>
#include <strata/saving.hpp>

namespace strata::detail {
namespace {

// As an engine's state, it registers them once.
struct BuiltinSaving {
    explicit BuiltinSaving(Engine& engine) {
        register_builtin(engine, [&] {
            register_animation_saving(engine);
            register_behavior_saving(engine);
            register_graphics_saving(engine);
            register_navigation_saving(engine);
            register_particles_saving(engine);
            register_text_saving(engine);
            register_tilemap_saving(engine);
        });
    }
};

}  // namespace

void register_builtin_saving(Engine& engine) {
    engine.state<BuiltinSaving>();
}

}  // namespace strata::detail
