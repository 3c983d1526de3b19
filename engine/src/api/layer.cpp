#include "api/components.hpp"
#include "api/effect_params.hpp"
#include "api/pose_hooks.hpp"
#include "base/check.hpp"
#include "world/drawn_bounds.hpp"

namespace strata {

using namespace detail;

namespace {

World& world(const Layer& layer, CallSite site = CallSite::current()) {
    return Access::layout_state(layer, site).world;
}

LayerInfo& info(const Layer& layer, CallSite site = CallSite::current()) {
    return world(layer, site).layer(Access::index(layer));
}

const LayerTransform& transform(const Layer& layer, CallSite site = CallSite::current()) {
    return world(layer, site).camera_rig.transform(Access::index(layer));
}

template <class Value>
void set_transform(const Layer& layer, Value LayerTransform::* field, Value value,
                   CallSite site = CallSite::current()) {
    LayerTransform changed = transform(layer, site);
    changed.*field = value;
    world(layer, site).camera_rig.set_transform(Access::index(layer), changed);
    tell_of_view(layer.layout());
}

Projection projection(const Layer& layer, const View& view) {
    const ViewSpec spec =
        Access::view(layer.layout(), {.camera = view.camera, .target = view.target, .into = view.into});
    return world(layer).camera_rig.projection(Access::index(layer), spec.camera, spec.target);
}

}  // namespace

Layer::operator bool() const {
    return Access::is_current(*this) && !owner_->world.layers.is_removed(Access::index(*this));
}

std::string_view Layer::name() const {
    return info(*this).name;
}

Layout Layer::layout() const {
    return Access::part<Layout>(Access::layout_state(*this));
}

Instance Layer::spawn(ObjectType type, Vec2 position, const Spawn& options) const {
    const ApiCall call;
    LayoutState& layout_state = Access::layout_state(*this);
    const TypeId id = Access::index_in(layout_state.engine_state, type);
    finite(position, "the position");
    not_negative(options.size, "the size");
    finite(options.angle, "the angle");
    return Access::instance(layout_state,
                            spawn_with_components(layout_state, id, Access::index(*this), position, options));
}

Vec2 Layer::parallax() const {
    return transform(*this).parallax;
}

void Layer::set_parallax(Vec2 parallax) const {
    set_transform(*this, &LayerTransform::parallax, finite(parallax, "a layer's parallax"));
}

double Layer::scale() const {
    return transform(*this).scale;
}

void Layer::set_scale(double scale) const {
    set_transform(*this, &LayerTransform::scale, positive(scale, "a layer's scale"));
}

double Layer::zoom_rate() const {
    return transform(*this).zoom_rate;
}

void Layer::set_zoom_rate(double rate) const {
    set_transform(*this, &LayerTransform::zoom_rate, between_0_and_1(rate, "a layer's zoom rate"));
}

double Layer::angle() const {
    return transform(*this).angle;
}

void Layer::set_angle(double degrees) const {
    set_transform(*this, &LayerTransform::angle, finite(degrees, "a layer's angle"));
}

double Layer::opacity() const {
    return info(*this).opacity;
}

void Layer::set_opacity(double opacity) const {
    info(*this).opacity = std::clamp(finite(opacity, "a layer's opacity"), 0.0, 1.0);
}

RenderCells Layer::render_cells() const {
    return info(*this).render_cells;
}

void Layer::set_render_cells(RenderCells mode) const {
    world(*this).set_render_cells(Access::index(*this),
                                  known(mode, RenderCells::automatic, "the render cell mode"));
}

bool Layer::y_sort() const {
    return info(*this).y_sort;
}

void Layer::set_y_sort(bool y_sort) const {
    world(*this).set_y_sort(Access::index(*this), y_sort, info(*this).y_sort_point);
}

YSortPoint Layer::y_sort_point() const {
    return info(*this).y_sort_point;
}

void Layer::set_y_sort_point(YSortPoint point) const {
    world(*this).set_y_sort(Access::index(*this), info(*this).y_sort, point);
}

bool Layer::collides() const {
    return info(*this).collides;
}

void Layer::set_collides(bool collides) const {
    world(*this).set_layer_collides(Access::index(*this), collides);
}

bool Layer::visible() const {
    return info(*this).visible;
}

void Layer::set_visible(bool visible) const {
    info(*this).visible = visible;
}

bool Layer::pixel_snap() const {
    return info(*this).pixel_snap;
}

void Layer::set_pixel_snap(bool snap) const {
    info(*this).pixel_snap = snap;
}

bool Layer::lit() const {
    return info(*this).lit;
}

void Layer::set_lit(bool lit) const {
    info(*this).lit = lit;
}

std::vector<Effect> Layer::effects() const {
    return info(*this).effects;
}

void Layer::set_effects(const std::vector<Effect>& effects) const {
    const ApiCall call;
    check_chain(Access::layout_state(*this).engine_state, effects);
    info(*this).effects = effects;
}

Layer Layer::mask() const {
    const LayerIndex mask = info(*this).mask;
    return mask == none ? Layer() : Access::part<Layer>(*owner_, mask);
}

void Layer::set_mask(Layer mask) const {
    LayoutState& layout_state = Access::layout_state(*this);
    const LayerIndex index = mask == Layer() ? none : Access::index_in(layout_state, mask);
    for (LayerIndex at = index; at != none; at = layout_state.world.layer(at).mask) {
        if (at == Access::index(*this))
            fail(ErrorCode::invalid_argument, "the layer " + in_quotes(name()) + " would mask itself");
    }
    info(*this).mask = index;
}

std::optional<Rect> Layer::clip() const {
    return info(*this).clip;
}

void Layer::set_clip(std::optional<Rect> clip) const {
    if (clip) well_formed(*clip, "a layer's clip");
    info(*this).clip = clip;
}

Blend Layer::blend() const {
    return info(*this).blend;
}

void Layer::set_blend(Blend blend) const {
    info(*this).blend = known(blend, Blend::atop, "a layer's blend");
}

void Layer::move_to_top() const {
    World& home = world(*this);
    if (*this) home.layers.restack(Access::index(*this), home.layer_order().back());
}

void Layer::move_to_bottom() const {
    world(*this).layers.restack(Access::index(*this), none);
}

void Layer::move_above(Layer other) const {
    LayoutState& layout_state = Access::layout_state(*this);
    layout_state.world.layers.restack(Access::index(*this), Access::index_in(layout_state, other));
}

void Layer::move_below(Layer other) const {
    const ApiCall call;
    move_above(other);
    if (*this) other.move_above(*this);
}

Vec2 Layer::to_screen(Vec2 point) const {
    const ApiCall call;
    return to_screen(point, {});
}

Vec2 Layer::to_screen(Vec2 point, const View& view) const {
    const ApiCall call;
    return projection(*this, view).to_screen(finite(point, "the point"));
}

Vec2 Layer::from_screen(Vec2 point) const {
    const ApiCall call;
    return from_screen(point, {});
}

Vec2 Layer::from_screen(Vec2 point, const View& view) const {
    const ApiCall call;
    return projection(*this, view).from_screen(finite(point, "the point"));
}

Vec2 Layer::to_world(Vec2 point) const {
    return world(*this).camera_rig.to_world(Access::index(*this)).point(finite(point, "the point"));
}

Vec2 Layer::from_world(Vec2 point) const {
    return world(*this).camera_rig.to_world(Access::index(*this)).point_back(finite(point, "the point"));
}

bool Layer::has_world_coordinates() const {
    return parallax() == Vec2(1) && scale() == 1 && zoom_rate() == 1 && angle() == 0;
}

Rect Layer::view_bounds() const {
    const ApiCall call;
    return world(*this).camera_rig.view_bounds(Access::index(*this), main_camera);
}

std::vector<Instance> Layer::draw_order() const {
    const ApiCall call;
    if (!visible()) return {};
    World& home = world(*this);
    const Rect view = view_bounds();
    Scratch<Slot> near;
    home.draw_index.find(Access::index(*this), main_camera, view, near);
    std::vector<Instance> order(near.size());
    auto next = order.begin();
    for (const Slot slot : near) {
        if (native::boxes_overlap(drawn_bounds(home, slot), view))
            *next++ = Access::instance(*owner_, home.data(slot).key);
    }
    order.erase(next, order.end());
    home.stats.instances_drawn += order.size();
    return order;
}

bool Layer::uses_render_cells() const {
    return render_cells() == RenderCells::on ||
           (render_cells() == RenderCells::automatic &&
            world(*this).draw_index.grid(Access::index(*this)).cell_count() > 0);
}

std::vector<CellInfo> Layer::occupied_cells(CellKind kind, Rect region) const {
    World& home = world(*this);
    well_formed(region, "the region");
    std::vector<CellInfo> cells;
    if (known(kind, CellKind::render, "the kind of cell") == CellKind::render) {
        home.draw_index.refresh();
        home.draw_index.grid(Access::index(*this)).describe_cells(region, cells);
    } else {
        home.refresh();
        home.collider_index().each_grid([&](Colliders& colliders) {
            if (colliders.layer != Access::index(*this) || colliders.switched_off) return;
            colliders.moving.wake();
            colliders.moving.grid().describe_cells(region, cells);
            colliders.still.describe_cells(region, cells);
        });
    }
    return cells;
}

}  // namespace strata
