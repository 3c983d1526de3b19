#include "fuzz/exercise.hpp"

#include "api/access.hpp"
#include "api/canvas.hpp"
#include "render/light/lighting.hpp"
#include "render/view_batcher.hpp"

#include <strata/strata.hpp>

namespace strata::fuzz {

namespace {

// All of a draw but SDL's part.
void draw_to_batches(Layout layout) {
    using namespace detail;
    LayoutState& state = Access::layout_state(layout);
    const EngineState::Busy busy(state.engine_state);
    Atlas atlas(state.engine_state.images(), 256);
    Batcher batcher(atlas);
    batcher.set_has_shaders(true);
    Lighting lighting(state.engine_state.images());
    const glm::ivec2 viewport = layout.engine().config().viewport;
    const ScreenFit fit(viewport, {{0, 0}, viewport}, Scaling::letterbox);
    for (const ViewSpec& view : state.views) {
        const PixelRect area = pixels_within(view.target, fit.area());
        if (area.empty()) continue;
        const Shot shot{fit, area, 0.5};
        batch_view(state.world, view, shot, batcher, LayoutDrawables(state));
        lighting.add_light_map(state.world, view, shot, state.ambient, batcher);
        atlas.flush([](const Upload&) {});
    }
}

void query(Layout layout) {
    layout.raycast_all({-3, 1}, {200, 90}, Filter::all());
    layout.query_circle({20, 20}, 30, Filter::all(), [](Instance found) { found.bounds(); });
    layout.each_overlap(Filter::all(), Filter::all(), [](Instance, Instance) {});
}

void save_and_load(Layout layout) {
    Snapshot snapshot;
    if (!attempt([&] { snapshot = take_snapshot(layout); })) return;
    // A few bytes of a map can make a million kinds of tile, and their copies would take most of the time.
    if (snapshot.bytes().size() > 1 << 18) return;
    // An Error from here on is a finding: a player would have lost a game.
    const Layout copy = restore_snapshot(layout.engine(), snapshot);
    require(state_hash(copy) == state_hash(layout), "a layout that is saved and loaded has the same hash");
    layout.engine().remove_layout(copy);
    ++exercises.loaded_again;
}

}  // namespace

void exercise(Layout layout) {
    layout.engine().go_to(layout);
    attempt([&] { query(layout); });
    for (int tick = 0; tick < 3; ++tick) attempt([&] { layout.engine().tick(); });
    attempt([&] { draw_to_batches(layout); });
    save_and_load(layout);
}

void exercise(Engine& engine) {
    for (int tick = 0; tick < 3; ++tick) attempt([&] { engine.tick(); });
    for (const Layout layout : engine.layouts()) {
        attempt([&] { query(layout); });
        attempt([&] { draw_to_batches(layout); });
    }
    Snapshot snapshot;
    if (!attempt([&] { snapshot = take_snapshot(engine); })) return;
    const std::uint64_t hash = state_hash(engine);
    restore_game(engine, snapshot);
    require(state_hash(engine) == hash, "a game that is saved and loaded has the same hash");
    ++exercises.loaded_again;
}

Bystander::Bystander(Engine& engine)
    : layout_(engine.add_layout({.name = "bystander"})), layouts_(engine.layouts()) {
    engine.go_to(layout_);
    layout_.add_layer({.name = "main"}).spawn(engine.define({.name = "bystander"}), {1, 2});
    hash_ = state_hash(layout_);
}

void Bystander::require_untouched() const {
    Engine& engine = layout_.engine();
    require(engine.layouts() == layouts_ && engine.current() == layout_, "a refused load leaves no layout");
    require(state_hash(layout_) == hash_, "a refused load leaves the game as it was");
    engine.tick();
}

}  // namespace strata::fuzz
