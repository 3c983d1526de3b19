/// @file
/// One picture of a layout.
#pragma once

#include <strata/camera.hpp>
#include <strata/effect.hpp>
#include <strata/layer.hpp>

#include <optional>
#include <vector>

namespace strata {

/// A camera, and where on the screen its picture goes: a half of a split screen, or a minimap.
///
/// The target acts as a smaller viewport. The camera's centre appears in its middle, nothing is scaled to
/// fit, and a layer with no parallax has (0,0) at its top-left corner.
struct View {
    Camera camera{};                ///< Null: the main one.
    std::optional<Rect> target{};   ///< In screen pixels. Default: all of the screen.
    std::vector<Layer> layers{};    ///< Empty: all. Drawn in the layout's order; removed ones are skipped.
    bool clear = true;              ///< Whether the target is first filled with the layout's background.
    std::vector<Effect> effects{};  ///< Applied in turn to the view's whole picture.
    /// An image from Engine::make_target, which then stands for the screen. Such views are drawn first.
    Image into{};
    std::optional<Color> background{};  ///< In place of the layout's. It may be transparent.
};

}  // namespace strata
