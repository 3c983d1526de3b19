// A layout's parts, properties and callbacks. Its queries are in layout_queries.cpp.
#include "api/access.hpp"
#include "saving/overlaps.hpp"
#include "base/check.hpp"

namespace strata {

using namespace detail;

namespace {

Subscription on_pair(const Layout& layout, PairEvent event, const Filter& a, const Filter& b,
                     std::function<void(Instance, Instance)> fn) {
    Stage& stage = Access::stage(layout);
    require_callback(fn);
    PairTracker tracker(Access::selector(stage, a), Access::selector(stage, b), event);
    if (!stage.events.unclaimed.empty()) stage.events.claim(signature_of(stage, tracker), tracker);
    auto on_keys = [&stage, fn = std::move(fn)](InstanceKey x, InstanceKey y) {
        fn(Access::instance(stage, x), Access::instance(stage, y));
    };
    return Access::subscription(
        stage.simulation,
        stage.events.on_pair(stage.simulation.listeners(), std::move(tracker), std::move(on_keys)));
}

}  // namespace

Layout::operator bool() const {
    return Access::is_current(*this);
}

std::string_view Layout::name() const {
    return Access::stage(*this).name;
}

Engine& Layout::engine() const {
    return Access::stage(*this).simulation.owner();
}

Random& Layout::random() const {
    return Access::stage(*this).random;
}

bool Layout::restoring() const {
    return Access::stage(*this).restoring;
}

StateBag& Layout::states() const {
    return Access::stage(*this).states;
}

Layer Layout::add_layer(const LayerDef& def) const {
    Stage& stage = Access::stage(*this);
    finite(def.parallax, "a layer's parallax");
    positive(def.scale, "a layer's scale");
    between_0_and_1(def.zoom_rate, "a layer's zoom rate");
    finite(def.angle, "a layer's angle");
    finite(def.opacity, "a layer's opacity");
    known(def.render_cells, RenderCells::automatic, "the render cell mode");
    const Layer layer = Access::part<Layer>(stage, stage.world.add_layer(def));
    layer.set_opacity(def.opacity);
    return layer;
}

Layer Layout::layer(std::string_view name) const {
    const Layer found = find_layer(name);
    if (!found)
        fail(ErrorCode::not_found,
             "layout " + in_quotes(this->name()) + " has no layer named " + in_quotes(name));
    return found;
}

Layer Layout::find_layer(std::string_view name) const {
    Stage& stage = Access::stage(*this);
    for (const LayerIndex index : stage.world.layer_order()) {
        if (stage.world.layer(index).name == name) return Access::part<Layer>(stage, index);
    }
    return {};
}

std::vector<Layer> Layout::layers() const {
    Stage& stage = Access::stage(*this);
    std::vector<Layer> all;
    for (const LayerIndex index : stage.world.layer_order()) all.push_back(Access::part<Layer>(stage, index));
    return all;
}

Camera Layout::camera() const {
    return Access::part<Camera>(Access::stage(*this), main_camera);
}

Camera Layout::add_camera() const {
    Stage& stage = Access::stage(*this);
    return Access::part<Camera>(stage, stage.world.viewing.add_camera());
}

std::vector<View> Layout::views() const {
    Stage& stage = Access::stage(*this);
    std::vector<View> all;
    for (const ViewSpec& spec : stage.views) {
        View view{
            .camera = Access::part<Camera>(stage, spec.camera), .target = spec.target, .clear = spec.clear};
        for (const LayerIndex index : spec.layers) view.layers.push_back(Access::part<Layer>(stage, index));
        all.push_back(std::move(view));
    }
    return all;
}

void Layout::set_views(const std::vector<View>& views) const {
    Stage& stage = Access::stage(*this);
    std::vector<ViewSpec> specs;
    specs.reserve(views.size());
    for (const View& view : views) specs.push_back(Access::view(*this, view));
    stage.views = std::move(specs);
}

std::optional<Rect> Layout::bounds() const {
    return Access::stage(*this).world.viewing.bounds();
}

void Layout::set_bounds(std::optional<Rect> bounds) const {
    if (bounds) well_formed(*bounds, "a layout's bounds");
    Access::stage(*this).world.viewing.set_bounds(bounds);
}

Color Layout::background() const {
    return Access::stage(*this).background;
}

void Layout::set_background(Color color) const {
    Access::stage(*this).background = color;
}

bool Layout::collision_cells() const {
    return Access::stage(*this).world.collider_index().def().enabled;
}

void Layout::set_collision_cells(bool enabled) const {
    Access::stage(*this).world.set_collision_cells(enabled);
}

double Layout::time_scale() const {
    return Access::stage(*this).time_scale;
}

void Layout::set_time_scale(double scale) const {
    Access::stage(*this).time_scale = not_negative(scale, "the time scale");
}

double Layout::time() const {
    return Access::stage(*this).time;
}

Subscription Layout::on_collision(const Filter& a, const Filter& b,
                                  std::function<void(Instance, Instance)> fn) const {
    return on_pair(*this, PairEvent::collision, a, b, std::move(fn));
}

Subscription Layout::on_separation(const Filter& a, const Filter& b,
                                   std::function<void(Instance, Instance)> fn) const {
    return on_pair(*this, PairEvent::separation, a, b, std::move(fn));
}

Subscription Layout::on_destroyed(const Filter& filter, std::function<void(Instance)> fn) const {
    Stage& stage = Access::stage(*this);
    require_callback(fn);
    auto on_key = [&stage, fn = std::move(fn)](InstanceKey key) { fn(Access::instance(stage, key)); };
    return Access::subscription(stage.simulation, stage.events.on_destroyed(stage.simulation.listeners(),
                                                                            Access::selector(stage, filter),
                                                                            std::move(on_key)));
}

Subscription Layout::on_tick(std::function<void(double)> fn, Phase phase, int order) const {
    Stage& stage = Access::stage(*this);
    require_callback(fn);
    known(phase, Phase::late, "the phase");
    auto on_stage = [fn = std::move(fn)](Stage&, double dt) { fn(dt); };
    return Access::subscription(
        stage.simulation,
        stage.tick_listeners.add(stage.simulation.listeners(), std::move(on_stage), phase, order));
}

Stats Layout::stats() const {
    World& world = Access::stage(*this).world;
    world.refresh();
    Stats stats = world.stats;
    world.collider_index().each_grid(
        [&](const Colliders& colliders) { stats.cell_count += colliders.cells.grid().cell_count(); });
    for (const LayerIndex layer : world.layer_order())
        stats.render_cell_count += world.render_grid(layer).cell_count();
    return stats;
}

Timings Layout::timings() const {
    return Access::stage(*this).world.timings;
}

}  // namespace strata
