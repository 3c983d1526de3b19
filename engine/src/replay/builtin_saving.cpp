// The list of everything of the engine's own that a save can hold.
#include "replay/builtin_saving.hpp"

#include "animation/animation_saving.hpp"
#include "behaviors/saving.hpp"
#include "navigation/saving.hpp"
#include "particles/emitter_saving.hpp"
#include "saving/sleep_saving.hpp"
#include "sequences/saving.hpp"
#include "tilemap/typed_shapes.hpp"
#include "ui/saving.hpp"

#include <strata/effect.hpp>
#include <strata/engine.hpp>
#include <strata/graphics.hpp>
#include <strata/light.hpp>
#include <strata/nine_patch.hpp>
#include <strata/saving.hpp>
#include <strata/text.hpp>
#include <strata/tiled_background.hpp>
#include <strata/tilemap.hpp>
#include <strata/translation.hpp>

namespace strata::detail {
namespace {

// As an engine's state, it registers them once.
struct BuiltinSaving : TransientState {
    explicit BuiltinSaving(Engine& engine) {
        register_builtin(engine, [&] {
            register_animation_saving(engine);
            register_behavior_saving(engine);
            register_interface_saving(engine);
            register_navigation_saving(engine);
            register_particles_saving(engine);
            register_sequence_saving(engine);
            register_sleep_saving(engine);
            register_component<CircleGraphic>(engine, "strata.CircleGraphic");
            register_component<Effect>(engine, "strata.Effect");
            register_component<Light>(engine, "strata.Light");
            register_component<LineGraphic>(engine, "strata.LineGraphic");
            register_component<NinePatch>(engine, "strata.NinePatch");
            register_component<Occluder>(engine, "strata.Occluder");
            register_component<RectGraphic>(engine, "strata.RectGraphic");
            register_component<Text>(engine, "strata.Text");
            register_component<TiledBackground>(engine, "strata.TiledBackground");
            register_component<Tilemap>(engine, "strata.Tilemap");
            register_component<Translated>(engine, "strata.Translated");
            register_component<TypedShapes>(engine, "strata.TypedShapes");
        });
    }
};

}  // namespace

void register_builtin_saving(Engine& engine) {
    engine.state<BuiltinSaving>();
}

}  // namespace strata::detail
