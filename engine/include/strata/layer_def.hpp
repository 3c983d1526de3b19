/// @file
/// The options of a layer, and of an instance spawned on one.
#pragma once

#include <strata/effect.hpp>
#include <strata/math.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace strata {

/// How a layer finds the instances in view. The picture is the same in every mode.
enum class RenderCells {
    off,        ///< Tests every instance each frame.
    on,         ///< Tests what moves, and of the rest only what is in the cells in view.
    automatic,  ///< The same, but what has changed waits some frames before it enters the cells. The default.
};

/// What a y-sorted layer sorts an instance by.
enum class YSortPoint {
    position,  ///< Its position, and so its origin.
    bottom,    ///< The lowest point of its box, whatever its origin and flips.
};

/// Options for Layout::add_layer.
struct LayerDef {
    std::string name{};    ///< For Layout::layer. Names may repeat.
    Vec2 parallax{1, 1};   ///< How far it scrolls with the camera: 0 for a HUD, 1 for the world.
    double scale = 1;      ///< Its own zoom. Positive.
    double zoom_rate = 1;  ///< How much of the zoom and scale applies, from 0 (a HUD) to 1.
    double angle = 0;      ///< Degrees added to the camera's angle.
    double opacity = 1;    ///< Clamped to [0, 1], and applied to the layer as one picture.
    RenderCells render_cells = RenderCells::automatic;  ///< How it finds the instances in view.
    bool y_sort = false;      ///< Draws by `position().y` first and by Z order second.
    bool collides = true;     ///< False for a HUD or scenery: nothing on it is found by a query.
    bool visible = true;      ///< False: not drawn.
    bool pixel_snap = false;  ///< Draws instances at whole pixels. Positions themselves stay exact.
    YSortPoint y_sort_point = YSortPoint::position;  ///< What `y_sort` goes by.
    bool lit = false;  ///< Shows it by the layout's ambient light and its lights, and not at full brightness.
    std::vector<Effect> effects{};  ///< Applied in turn to the layer as one picture.
    std::optional<Rect> clip{};     ///< In screen pixels. Nothing of the layer shows outside it.
    Blend blend = Blend::normal;    ///< Of the layer as one picture.
};

/// Options for Layer::spawn.
struct Spawn {
    Vec2 size{};       ///< In pixels. Zero: the type's.
    double angle = 0;  ///< Clockwise degrees.
};

/// The two kinds of cell that a layer keeps.
enum class CellKind { collision, render };

/// One cell that holds something, for debug drawing.
struct CellInfo {
    Rect area{};            ///< In the layer's coordinates.
    std::size_t count = 0;  ///< How many instances reach into it.
};

}  // namespace strata
