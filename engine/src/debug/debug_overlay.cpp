#include "base/check.hpp"
#include "base/package.hpp"
#include "debug/panel.hpp"

#include <strata/engine.hpp>
#include <strata/layer.hpp>

#include <utility>

namespace strata {

using namespace detail;

struct DebugOverlay::State {
    explicit State(Engine& game) : engine(game) {}

    void set_paused(bool paused) {
        began_pause = paused && (began_pause || !engine.paused());
        engine.set_paused(paused);
    }

    Engine& engine;
    bool visible = false;
    bool keys_enabled = !has_package();
    bool began_pause = false;
    DebugParts parts;
    FrameMeter meter;
    Text pen;
};

DebugOverlay::DebugOverlay(Engine& engine) : state_(std::make_unique<State>(engine)) {}

DebugOverlay::~DebugOverlay() {
    set_visible(false);
}

Engine& DebugOverlay::engine() const {
    return state_->engine;
}

bool DebugOverlay::visible() const {
    return state_->visible;
}

void DebugOverlay::set_visible(bool visible) {
    state_->visible = visible;
    if (visible) return;
    state_->meter.reset();
    if (state_->began_pause) state_->set_paused(false);
}

DebugParts DebugOverlay::parts() const {
    return state_->parts;
}

void DebugOverlay::set_parts(DebugParts parts) {
    state_->parts = parts;
    if (!parts.panel) state_->meter.reset();
}

bool DebugOverlay::keys_enabled() const {
    return state_->keys_enabled;
}

void DebugOverlay::set_keys_enabled(bool enabled) {
    state_->keys_enabled = enabled;
}

bool DebugOverlay::handle_key(Key key, bool repeat) {
    State& state = *state_;
    const Key last = state.visible ? Key::f8 : Key::f3;
    if (!state.keys_enabled || key < Key::f3 || key > last) return false;
    if (repeat && key != Key::f8) return true;

    switch (key) {
    case Key::f3: set_visible(!state.visible); break;
    case Key::f4: state.parts.shapes = !state.parts.shapes; break;
    case Key::f5: state.parts.collision_cells = !state.parts.collision_cells; break;
    case Key::f6: state.parts.render_cells = !state.parts.render_cells; break;
    case Key::f7: state.set_paused(!state.engine.paused()); break;
    default: state.set_paused(true); state.engine.tick();
    }
    return true;
}

void DebugOverlay::draw_marks(Canvas& canvas, Layer layer) const {
    if (!state_->visible) return;
    if (state_->parts.render_cells) draw_occupied_cells(canvas, layer, CellKind::render);
    if (state_->parts.collision_cells) draw_occupied_cells(canvas, layer, CellKind::collision);
    if (state_->parts.shapes) draw_collision_shapes(canvas, layer);
}

void DebugOverlay::draw_panel(Canvas& canvas, Rect screen) {
    State& state = *state_;
    well_formed(screen, "the screen");
    if (!state.visible || !state.parts.panel) return;
    if (const Layout layout = state.engine.current()) state.meter.sample(layout);
    draw_debug_panel(canvas, screen, state.engine, state.meter, state.parts, state.pen);
}

}  // namespace strata
