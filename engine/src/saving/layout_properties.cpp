// All of a layout that is not its instances. Loading goes through the public setters, for their checks.
#include "api/effect_params.hpp"
#include "saving/serializer.hpp"

namespace strata::detail {

namespace {

// It is what rounding left out of the time. The next tick adds it, so a larger one could turn time back.
void check_remainder(const Archive& archive, const LayoutClock& clock) {
    const double rounding = 2 * std::numeric_limits<double>::epsilon() * clock.time;
    if (archive.loading() && !(std::abs(clock.remainder) <= rounding))
        archive.refuse("it is more than rounding leaves");
}

void serialize_clock(Archive& archive, LayoutState& layout_state) {
    LayoutClock& clock = layout_state.clock;
    archive("time", clock.time);
    if (!archive.hashing()) not_negative(clock.time, "the time");  // a huge time scale makes it overflow
    archive("time_remainder", clock.remainder);
    check_remainder(archive, clock);
    if (!archive.hashing()) {  // the timers and tweens that wait on it hash it
        LayoutClock& unscaled = layout_state.unscaled_clock;
        archive("unscaled_time", unscaled.time, clock.time);
        not_negative(unscaled.time, "the unscaled time");
        archive("unscaled_remainder", unscaled.remainder, clock.remainder);
        check_remainder(archive, unscaled);
    }
    archive("time_scale", layout_state.time_scale);
    if (archive.loading()) not_negative(layout_state.time_scale, "the time scale");
}

// It takes no room if it is the least that it can be, as all are until a layer is removed.
void serialize_layer_id(Archive& archive, std::string_view name, std::uint32_t& id, std::uint32_t least) {
    archive(name, id, least);
    if (id < least) archive.refuse("the layers' ids are out of order");
}

void serialize_layers(Serializer& serializer) {
    Archive& archive = serializer.archive;
    World& world = serializer.world();
    const std::vector<LayerIndex> layers = world.layers.by_age();
    std::uint32_t least_id = 0;
    archive.records("layers", layers.size(), [&](std::size_t index) {
        LayerInfo info;
        LayerTransform view;
        std::uint32_t id = 0;
        bool removed = false;
        if (!archive.loading()) {
            info = world.layer(layers[index]);
            view = world.camera_rig.transform(layers[index]);
            id = static_cast<std::uint32_t>(world.layers.id(layers[index]));
            removed = world.layers.is_removed(layers[index]);
        }
        serialize_layer_id(archive, "id", id, least_id);
        least_id = id + 1;
        archive("removed", removed, false);
        archive("name", info.name);
        archive("parallax", view.parallax);
        archive("scale", view.scale);
        archive("zoom_rate", view.zoom_rate);
        archive("angle", view.angle);
        archive("opacity", info.opacity);
        if (!archive.hashing()) archive("render_cells", info.render_cells);
        archive("y_sort", info.y_sort);
        archive("y_sort_point", info.y_sort_point, YSortPoint::position);
        archive("collides", info.collides);
        archive("visible", info.visible);
        archive("pixel_snap", info.pixel_snap);
        if (!archive.hashing()) {
            archive("lit", info.lit, false);
            archive("effects", info.effects, {});
            archive("clip", info.clip, std::nullopt);
            archive("blend", info.blend, Blend::normal);
        }
        if (!archive.loading()) return;
        if (LayerId{id} == no_layer_id) archive.refuse("a layer's id is out of range");
        world.layers.set_added(id);
        const Layer layer = archive.layout().add_layer(
            {info.name, view.parallax, view.scale, view.zoom_rate, view.angle, info.opacity,
             info.render_cells, info.y_sort, info.collides, info.visible, info.pixel_snap, info.y_sort_point,
             info.lit, info.effects, info.clip, info.blend});
        if (removed) world.layers.remove(Access::index(layer));
    });
    std::uint32_t added = world.layers.added();
    serialize_layer_id(archive, "layers_added", added, least_id);
    if (archive.loading()) world.layers.set_added(added);

    std::vector<Layer> stack = archive.layout().layers();
    archive("layer_order", stack);
    if (!archive.loading()) return;
    if (std::ranges::count(stack, Layer()) > 0) archive.refuse("a layer is null");
    std::vector<LayerIndex> order;
    order.reserve(stack.size());
    for (const Layer layer : stack) order.push_back(Access::index(layer));
    if (!world.layers.set_order(order)) archive.refuse("it does not list each layer once");
}

// Apart from the layers, since a mask may be newer than what it masks.
void serialize_masks(Archive& archive) {
    std::vector<std::pair<Layer, Layer>> masks;
    for (const Layer layer : archive.layout().layers()) {
        if (layer.mask()) masks.emplace_back(layer, layer.mask());
    }
    archive("masks", masks, {});
    if (!archive.loading()) return;
    for (const auto& [layer, mask] : masks) {
        if (!layer) archive.refuse("a layer is null");
        layer.set_mask(mask);
    }
}

Vec2 screen_size(const Archive& archive) {
    return archive.engine().screen_size();
}

void serialize_cameras(Serializer& serializer) {
    Archive& archive = serializer.archive;
    const CameraRig& camera_rig = serializer.world().camera_rig;
    archive.records("cameras", camera_rig.camera_count(), [&](std::size_t index) {
        const Camera camera =
            index < camera_rig.camera_count()
                ? Access::part<Camera>(*serializer.layout_state, static_cast<CameraIndex>(index))
                : archive.layout().add_camera();
        CameraRig::CameraSettings settings = camera_rig.settings(Access::index(camera));
        archive("center", settings.pose.center);
        archive("zoom", settings.pose.zoom);
        archive("angle", settings.pose.angle);
        if (archive.hashing()) {
            archive("view_size", settings.view_size);
        } else {  // one of the whole screen stays so on another screen
            archive("view_size", settings.view_size, screen_size(archive));
        }
        archive("shake_offset", settings.shake);
        archive("keeps_awake", settings.keeps_awake, true);
        if (!archive.loading()) return;
        camera.set_center(settings.pose.center);
        camera.set_zoom(settings.pose.zoom);
        camera.set_angle(settings.pose.angle);
        camera.set_view_size(settings.view_size);
        camera.set_shake_offset(settings.shake);
        camera.set_keeps_awake(settings.keeps_awake);
    });
}

void serialize_views(Archive& archive) {
    std::vector<View> views = archive.loading() ? std::vector<View>() : archive.layout().views();
    archive.records("views", views.size(), [&](std::size_t index) {
        View& view = archive.loading() ? views.emplace_back() : views[index];
        archive("camera", view.camera);
        archive("into", view.into, {});
        archive("target", view.target, Rect{{}, view.into ? Vec2(view.into.size()) : screen_size(archive)});
        archive("layers", view.layers);
        if (archive.loading()) std::ranges::replace(view.layers, Layer(), removed_layer(archive.layout()));
        archive("clear", view.clear);
        archive("effects", view.effects, {});
        archive("background", view.background, std::nullopt);
    });
    if (archive.loading()) archive.layout().set_views(views);
}

}  // namespace

LayoutDef definition_of(const LayoutState& layout_state) {
    const CollisionCellsDef& cells = layout_state.world.collider_index().definition();
    return {.name = layout_state.name,
            .bounds = layout_state.world.camera_rig.bounds(),
            .background = layout_state.background,
            .collision_cells = cells.enabled,
            .collision_cell_size = cells.cell_size.value_or(Vec2{}),
            .render_cell_size = layout_state.world.draw_index.cell_size(),
            .saved = layout_state.saved,
            .ambient = layout_state.ambient};
}

void serialize_definition(Archive& archive, LayoutDef& def) {
    archive("name", def.name);
    archive("bounds", def.bounds);
    archive("background", def.background);
    if (archive.hashing()) return;
    archive("collision_cells", def.collision_cells);
    archive("collision_cell_size", def.collision_cell_size);
    archive("render_cell_size", def.render_cell_size);
    archive("saved", def.saved, true);
    archive("ambient", def.ambient, LayoutDef().ambient);
}

void serialize_layout_properties(Serializer& serializer) {
    Archive& archive = serializer.archive;
    serialize_clock(archive, *serializer.layout_state);
    serialize_layers(serializer);
    serialize_cameras(serializer);
    if (archive.hashing()) return;
    serialize_masks(archive);
    serialize_views(archive);
}

}  // namespace strata::detail
