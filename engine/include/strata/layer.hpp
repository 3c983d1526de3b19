/// @file
/// The sheets that a layout is stacked from.
#pragma once

#include <strata/detail/handle.hpp>
#include <strata/fwd.hpp>
#include <strata/layer_def.hpp>

#include <string_view>
#include <vector>

namespace strata {

/// A handle to one plane of instances, with its own coordinates. See Layout::add_layer.
///
/// With `O` half the screen, a layer looks at `C = O + (camera - O) * parallax`. Its scale is
/// `S = 1 + (scale * zoom - 1) * zoom_rate`, its angle `A = camera angle + layer angle`, and a point `p`
/// appears at `O + S * rotated(p - C, -A)`.
class Layer : public detail::Handle<Layer, detail::LayoutState> {
public:
    /// A null handle.
    Layer() = default;
    /// False for a null handle, and once it or its layout has been removed. The methods of a removed layer
    /// work for as long as its destroyed instances last, and then throw `stale_handle`.
    explicit operator bool() const;

    /// The name that it was added with.
    std::string_view name() const;
    /// The layout that it belongs to.
    Layout layout() const;

    /// Makes an instance on top of the layer. Queries find it at once. Throws `invalid_argument` for a null
    /// type or a negative size, and `limit_exceeded` past 16,777,216 instances in the layout.
    Instance spawn(ObjectType type, Vec2 position, const Spawn& options = {}) const;

    /// How far it scrolls with the camera: 0 for a HUD, 1 for the world.
    Vec2 parallax() const;
    void set_parallax(Vec2 parallax) const;
    /// Its own zoom. Positive.
    double scale() const;
    void set_scale(double scale) const;
    /// How much of the zoom and scale applies, from 0 (a HUD) to 1.
    double zoom_rate() const;
    void set_zoom_rate(double rate) const;
    /// Clockwise degrees added to the camera's angle.
    double angle() const;
    void set_angle(double degrees) const;
    /// Clamped to [0, 1], and applied to the layer as one picture.
    double opacity() const;
    void set_opacity(double opacity) const;
    /// How it finds the instances in view.
    RenderCells render_cells() const;
    void set_render_cells(RenderCells mode) const;
    /// Whether it draws by `position().y` first and by Z order second.
    bool y_sort() const;
    void set_y_sort(bool y_sort) const;
    /// What it sorts by instead, if that is not the position.
    YSortPoint y_sort_point() const;
    void set_y_sort_point(YSortPoint point) const;
    /// Whether queries find what is on it.
    bool collides() const;
    void set_collides(bool collides) const;
    /// Whether it is drawn.
    bool visible() const;
    void set_visible(bool visible) const;
    /// Whether instances are drawn at whole pixels. Positions themselves stay exact.
    bool pixel_snap() const;
    void set_pixel_snap(bool snap) const;

    /// @name The layer as one picture
    /// Its picture is lit, goes through its effects, is masked and clipped, and is then mixed in with its
    /// opacity and its blend. State hashes leave these out.
    /// @{

    /// Whether it shows by the layout's ambient light and its lights, and not at full brightness.
    bool lit() const;
    void set_lit(bool lit) const;
    /// A copy of its chain of effects. Setting it throws `invalid_argument` for a material of another engine.
    std::vector<Effect> effects() const;
    void set_effects(const std::vector<Effect>& effects) const;
    /// A parameter of the effects in that chain: "radius" in all that have one, or "blur.radius" in those of
    /// one material. It is read from the first. They throw as Effect's `get` and `set` do.
    ParamValue param(std::string_view name) const;
    void set_param(std::string_view name, const ParamValue& value) const;
    /// The layer by whose alpha it is multiplied; null for none. A mask is drawn as usual too, unless it is
    /// hidden. Throws `invalid_argument` for one of another layout, and if a layer would mask itself.
    Layer mask() const;
    void set_mask(Layer mask) const;
    /// The part of the screen outside which nothing of it shows.
    std::optional<Rect> clip() const;
    void set_clip(std::optional<Rect> clip) const;
    /// How it mixes with the layers behind it.
    Blend blend() const;
    void set_blend(Blend blend) const;
    /// @}

    /// @name Order among the layout's layers
    /// @{

    /// Goes in front of the others.
    void move_to_top() const;
    /// Goes behind the others.
    void move_to_bottom() const;
    /// Goes directly in front of another. Throws `invalid_argument` for one of another layout.
    void move_above(Layer other) const;
    /// Goes directly behind another. Throws as `move_above` does.
    void move_below(Layer other) const;
    /// @}

    /// @name Coordinates
    /// As the main camera shows the layer, or as a view does.
    /// @{

    /// Where a point of the layer appears, in screen pixels.
    Vec2 to_screen(Vec2 point) const;
    Vec2 to_screen(Vec2 point, const View& view) const;
    /// The point of the layer that appears at a screen pixel.
    Vec2 from_screen(Vec2 point) const;
    Vec2 from_screen(Vec2 point, const View& view) const;
    /// The point of the world that appears where a point of the layer does.
    Vec2 to_world(Vec2 point) const;
    /// The reverse of `to_world`.
    Vec2 from_world(Vec2 point) const;
    /// Whether its parallax, scale, zoom rate and angle are the defaults, so that `to_world` changes nothing.
    bool has_world_coordinates() const;
    /// The upright box around what the main camera sees of the layer, by its `view_size`, in the layer's
    /// coordinates.
    Rect view_bounds() const;
    /// @}

    /// The visible instances whose bounds meet `view_bounds`, back to front; none on a hidden layer.
    /// It goes through the render cells, and counts in Stats as a frame does.
    std::vector<Instance> draw_order() const;

    /// Whether render cells are in use now. In `automatic` mode, they are while any instance is in them.
    bool uses_render_cells() const;
    /// The cells in use that meet a region of the layer. Collision cells exist only for the types, families
    /// and components that have been queried, and each has cells of its own.
    std::vector<CellInfo> occupied_cells(CellKind kind, Rect region) const;
};

}  // namespace strata

template <> struct std::hash<strata::Layer> : strata::detail::HandleHash {};
