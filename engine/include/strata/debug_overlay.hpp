/// @file
/// What the engine is doing, drawn over a game.
#pragma once

#include <strata/controls.hpp>
#include <strata/fwd.hpp>
#include <strata/layer_def.hpp>
#include <strata/math.hpp>

#include <memory>

namespace strata {

/// Which parts a visible DebugOverlay draws.
struct DebugParts {
    bool panel = true;             ///< Frame times, time per phase, counters and keys.
    bool shapes = false;           ///< Collision shapes, also of hidden instances.
    bool collision_cells = false;  ///< The occupied collision cells.
    bool render_cells = false;     ///< The occupied render cells.

    bool operator==(const DebugParts&) const = default;
};

/// Frame times, counters, shapes and cells, with pause and single step. App has one; a game with its own
/// loop passes it keys, and gives it to Renderer::draw after each frame's views.
///
/// It only reads the game, and does nothing while hidden. Destroy it before the engine.
class DebugOverlay {
public:
    /// It starts hidden.
    explicit DebugOverlay(Engine& engine);
    DebugOverlay(const DebugOverlay&) = delete;
    DebugOverlay& operator=(const DebugOverlay&) = delete;
    ~DebugOverlay();

    /// The engine that it shows.
    Engine& engine() const;

    /// Whether anything is drawn. Hiding it ends a pause that its keys began.
    bool visible() const;
    void set_visible(bool visible);
    /// What is drawn while it is visible.
    DebugParts parts() const;
    void set_parts(DebugParts parts);
    /// Whether `handle_key` does anything. It starts true, unless the game `is_packaged`.
    bool keys_enabled() const;
    void set_keys_enabled(bool enabled);

    /// Acts on a key press, between ticks, and returns true if the key was its own. F3 shows and hides it.
    /// While it shows: F4 shapes, F5 collision cells, F6 render cells, F7 pause, F8 one tick. Of a held key's
    /// repeats, only F8's count.
    bool handle_key(Key key, bool repeat = false);

private:
    friend class Renderer;

    // The shapes and cells of one layer, on a canvas in that layer's coordinates.
    void draw_marks(Canvas& canvas, Layer layer) const;
    // Once a frame, on a canvas in the target's pixels: in the top-right corner of `screen`, or of the canvas
    // if it would not fit there.
    void draw_panel(Canvas& canvas, Rect screen);

    struct State;
    std::unique_ptr<State> state_;
};

/// Outlines the collision shapes in view, on a canvas in the layer's coordinates. It costs what is in
/// view, and opens no collision cells.
void draw_collision_shapes(Canvas& canvas, Layer layer);
/// Shades the occupied cells in view, the fuller the stronger, on a canvas in the layer's coordinates.
void draw_occupied_cells(Canvas& canvas, Layer layer, CellKind kind);

}  // namespace strata
