// A layout's parts, properties and callbacks. Its queries are in layout_queries.cpp.
#include "api/access.hpp"
#include "api/death_subscription.hpp"
#include "api/effect_params.hpp"
#include "api/pose_hooks.hpp"
#include "base/check.hpp"

namespace strata {

using namespace detail;

namespace {

Subscription on_pair(const Layout& layout, PairEvent event, const Filter& a, const Filter& b,
                     std::function<void(Instance, Instance)> fn) {
    LayoutState& layout_state = Access::layout_state(layout);
    require_callback(fn);
    PairTracker tracker(Access::selector(layout_state, a), Access::selector(layout_state, b), event);
    auto on_keys = [&layout_state, fn = std::move(fn)](InstanceKey x, InstanceKey y) {
        fn(Access::instance(layout_state, x), Access::instance(layout_state, y));
    };
    return Access::subscription(layout_state,
                                layout_state.events.on_pair(layout_state.engine_state.listeners(),
                                                            std::move(tracker), layout_state.states.maker,
                                                            std::move(on_keys)),
                                topic_of("pairs"));
}

}  // namespace

Layout::operator bool() const {
    return Access::is_current(*this);
}

std::string_view Layout::name() const {
    return Access::layout_state(*this).name;
}

Engine& Layout::engine() const {
    return Access::layout_state(*this).engine_state.owner();
}

Random& Layout::random() const {
    LayoutState& layout_state = Access::layout_state(*this);
    log_undo(layout_state, [before = layout_state.random](LayoutState& home) { home.random = before; });
    return layout_state.random;
}

bool Layout::restoring() const {
    return Access::layout_state(*this).restoring;
}

bool Layout::saved() const {
    return Access::layout_state(*this).saved;
}

void Layout::set_saved(bool saved) const {
    Access::layout_state(*this).saved = saved;
}

StateBag& Layout::states() const {
    return Access::layout_state(*this).states;
}

Layer Layout::add_layer(const LayerDef& def) const {
    const ApiCall call;
    LayoutState& layout_state = Access::layout_state(*this);
    finite(def.parallax, "a layer's parallax");
    positive(def.scale, "a layer's scale");
    between_0_and_1(def.zoom_rate, "a layer's zoom rate");
    finite(def.angle, "a layer's angle");
    finite(def.opacity, "a layer's opacity");
    known(def.render_cells, RenderCells::automatic, "the render cell mode");
    known(def.blend, Blend::atop, "a layer's blend");
    if (def.clip) well_formed(*def.clip, "a layer's clip");
    check_chain(layout_state.engine_state, def.effects);
    const Layer layer = Access::part<Layer>(layout_state, layout_state.world.add_layer(def));
    layer.set_opacity(def.opacity);
    log_undo(layout_state, [layer](LayoutState& home) {
        if (layer) home.world.discard_layer(Access::index(layer));
    });
    return layer;
}

void Layout::remove_layer(Layer layer) const {
    LayoutState& layout_state = Access::layout_state(*this);
    if (!Access::was_removed_from(layout_state, layer))
        layout_state.world.remove_layer(Access::index_in(layout_state, layer));
}

Layer Layout::layer(std::string_view name) const {
    const ApiCall call;
    const Layer found = find_layer(name);
    if (!found)
        fail(ErrorCode::not_found,
             "layout " + in_quotes(this->name()) + " has no layer named " + in_quotes(name));
    return found;
}

Layer Layout::find_layer(std::string_view name) const {
    LayoutState& layout_state = Access::layout_state(*this);
    for (const LayerIndex index : layout_state.world.layer_order()) {
        if (layout_state.world.layer(index).name == name) return Access::part<Layer>(layout_state, index);
    }
    return {};
}

std::vector<Layer> Layout::layers() const {
    LayoutState& layout_state = Access::layout_state(*this);
    std::vector<Layer> all;
    for (const LayerIndex index : layout_state.world.layer_order())
        all.push_back(Access::part<Layer>(layout_state, index));
    return all;
}

Camera Layout::camera() const {
    return Access::part<Camera>(Access::layout_state(*this), main_camera);
}

Camera Layout::add_camera() const {
    LayoutState& layout_state = Access::layout_state(*this);
    const CameraIndex camera = layout_state.world.camera_rig.add_camera();
    log_undo(layout_state, [camera](LayoutState& home) { home.world.camera_rig.discard_camera(camera); });
    return Access::part<Camera>(layout_state, camera);
}

std::vector<View> Layout::views() const {
    LayoutState& layout_state = Access::layout_state(*this);
    std::vector<View> all;
    for (const ViewSpec& spec : layout_state.views) {
        View view{.camera = Access::part<Camera>(layout_state, spec.camera),
                  .target = spec.target,
                  .clear = spec.clear,
                  .effects = spec.effects,
                  .into = Access::image(layout_state.engine_state, spec.into),
                  .background = spec.background};
        for (const LayerId id : spec.layers) {
            if (const Layer layer = Access::layer(layout_state, id)) view.layers.push_back(layer);
        }
        if (view.layers.empty() && !spec.layers.empty())
            view.layers.push_back(Access::layer(layout_state, no_layer_id));
        all.push_back(std::move(view));
    }
    return all;
}

void Layout::set_views(const std::vector<View>& views) const {
    const ApiCall call;
    LayoutState& layout_state = Access::layout_state(*this);
    std::vector<ViewSpec> specs;
    specs.reserve(views.size());
    for (const View& view : views) specs.push_back(Access::view(*this, view));
    layout_state.views.swap(specs);
    log_undo(layout_state, [old = std::move(specs)](LayoutState& home) { home.views = old; });
}

std::optional<Rect> Layout::bounds() const {
    return Access::layout_state(*this).world.camera_rig.bounds();
}

void Layout::set_bounds(std::optional<Rect> bounds) const {
    if (bounds) well_formed(*bounds, "a layout's bounds");
    Access::layout_state(*this).world.camera_rig.set_bounds(bounds);
    tell_of_view(*this);
}

Color Layout::ambient() const {
    return Access::layout_state(*this).ambient;
}

void Layout::set_ambient(Color color) const {
    Access::layout_state(*this).ambient = color;
}

Color Layout::background() const {
    return Access::layout_state(*this).background;
}

void Layout::set_background(Color color) const {
    Access::layout_state(*this).background = color;
}

bool Layout::collision_cells() const {
    return Access::layout_state(*this).world.collider_index().definition().enabled;
}

void Layout::set_collision_cells(bool enabled) const {
    Access::layout_state(*this).world.set_collision_cells(enabled);
}

double Layout::time_scale() const {
    return Access::layout_state(*this).time_scale;
}

void Layout::set_time_scale(double scale) const {
    Access::layout_state(*this).time_scale = not_negative(scale, "the time scale");
}

double Layout::time() const {
    return Access::layout_state(*this).clock.time;
}

double Layout::unscaled_time() const {
    return Access::layout_state(*this).unscaled_clock.time;
}

Subscription Layout::on_collision(const Filter& a, const Filter& b,
                                  std::function<void(Instance, Instance)> fn) const {
    const ApiCall call;
    return on_pair(*this, PairEvent::collision, a, b, std::move(fn));
}

Subscription Layout::on_separation(const Filter& a, const Filter& b,
                                   std::function<void(Instance, Instance)> fn) const {
    const ApiCall call;
    return on_pair(*this, PairEvent::separation, a, b, std::move(fn));
}

Subscription Layout::on_destroyed(const Filter& filter, std::function<void(Instance)> fn) const {
    const ApiCall call;
    return listen_for_deaths(*this, filter, Departures::unheard, std::move(fn));
}

Subscription Layout::on_destroyed(Instance instance, std::function<void(Instance)> fn) const {
    const ApiCall call;
    Access::index_in(Access::layout_state(*this), instance);
    return on_destroyed(Filter::picked({&instance, 1}), std::move(fn)).until_destroyed(instance);
}

Subscription Layout::on_tick(std::function<void(double)> fn, Phase phase, int order) const {
    LayoutState& layout_state = Access::layout_state(*this);
    require_callback(fn);
    known(phase, Phase::late, "the phase");
    auto on_layout = [fn = std::move(fn)](LayoutState&, double dt) { fn(dt); };
    return Access::subscription(layout_state,
                                layout_state.tick_listeners.add(layout_state.engine_state.listeners(),
                                                                std::move(on_layout), phase, order),
                                topic_of("tick", phase, order));
}

Stats Layout::stats() const {
    World& world = Access::layout_state(*this).world;
    world.refresh_if_heeded();
    Stats stats = world.stats;
    world.collider_index().each_grid([&](const Colliders& colliders) {
        if (!colliders.switched_off) stats.cell_count += colliders.cell_count();
    });
    for (const LayerIndex layer : world.layer_order())
        stats.render_cell_count += world.draw_index.grid(layer).cell_count();
    EngineState& engine_state = Access::layout_state(*this).engine_state;
    stats.image_bytes = engine_state.images().pixel_bytes();
    stats.atlas_bytes = engine_state.atlas_bytes;
    stats.sound_bytes = *engine_state.sound_bytes();
    return stats;
}

Timings Layout::timings() const {
    return Access::layout_state(*this).world.timings;
}

}  // namespace strata
