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
/// With `O` half the viewport, a layer looks at `C = O + (camera - O) * parallax`. Its scale is
/// `S = 1 + (scale * zoom - 1) * zoom_rate`, its angle `A = camera angle + layer angle`, and a point `p`
/// appears at `O + S * rotated(p - C, -A)`. LayerDef describes each property.
class Layer : public detail::Handle<Layer, detail::Stage> {
public:
    /// A null handle.
    Layer() = default;
    /// False for a null handle, and once the layout is removed.
    explicit operator bool() const;

    /// The name that it was added with.
    std::string_view name() const;
    /// The layout that it belongs to.
    Layout layout() const;

    /// Makes an instance on top of the layer. Queries find it at once.
    Instance spawn(ObjectType type, Vec2 position, const Spawn& options = {}) const;

    /// @name Properties
    /// @{
    Vec2 parallax() const;
    void set_parallax(Vec2 parallax) const;
    double scale() const;
    void set_scale(double scale) const;
    double zoom_rate() const;
    void set_zoom_rate(double rate) const;
    double angle() const;
    void set_angle(double degrees) const;
    double opacity() const;
    void set_opacity(double opacity) const;
    RenderCells render_cells() const;
    void set_render_cells(RenderCells mode) const;
    bool y_sort() const;
    void set_y_sort(bool y_sort) const;
    bool collides() const;
    void set_collides(bool collides) const;
    bool visible() const;
    void set_visible(bool visible) const;
    bool pixel_snap() const;
    void set_pixel_snap(bool snap) const;
    /// @}

    /// @name Order among the layout's layers
    /// @{
    void move_to_top() const;
    void move_to_bottom() const;
    void move_above(Layer other) const;
    void move_below(Layer other) const;
    /// @}

    /// @name Coordinates
    /// As the main camera shows the layer, or as a view does.
    /// @{
    Vec2 to_screen(Vec2 point) const;
    Vec2 to_screen(Vec2 point, const View& view) const;
    Vec2 from_screen(Vec2 point) const;
    Vec2 from_screen(Vec2 point, const View& view) const;
    Vec2 to_world(Vec2 point) const;
    Vec2 from_world(Vec2 point) const;
    /// The upright box around what the main camera sees of the layer, in the layer's coordinates.
    Rect view_bounds() const;
    /// @}

    /// The visible instances whose bounds meet `view_bounds`, back to front; none on a hidden layer.
    /// It goes through the render cells, and counts in Stats as a frame does.
    std::vector<Instance> draw_order() const;

    /// Whether render cells are in use now, which in `automatic` mode is decided as frames are drawn.
    bool uses_render_cells() const;
    /// The cells in use that meet a region of the layer. Collision cells exist only for the types and
    /// families that have been queried, and each has cells of its own.
    std::vector<CellInfo> occupied_cells(CellKind kind, Rect region) const;
};

}  // namespace strata

template <> struct std::hash<strata::Layer> : strata::detail::HandleHash {};
