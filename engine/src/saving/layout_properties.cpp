// All of a layout that is not its instances. Loading goes through the public setters, for their checks.
#include "saving/serializer.hpp"

namespace strata::detail {

namespace {

void transfer_clock(Archive& archive, Stage& stage) {
    archive("time", stage.time);
    if (!archive.hashing()) not_negative(stage.time, "the time");  // a huge time scale makes it overflow
    archive("time_remainder", stage.time_remainder);
    // It is what rounding left out of the time. The next tick adds it, so a larger one could turn time back.
    const double rounding = 2 * std::numeric_limits<double>::epsilon() * stage.time;
    if (archive.loading() && !(std::abs(stage.time_remainder) <= rounding))
        archive.refuse("it is more than rounding leaves");
    archive("time_scale", stage.time_scale);
    if (archive.loading()) not_negative(stage.time_scale, "the time scale");
}

void transfer_layers(Transfer& transfer) {
    Archive& archive = transfer.archive;
    World& world = transfer.world();
    archive.records("layers", world.layer_order().size(), [&](std::size_t index) {
        LayerInfo info;
        LayerTransform view;
        if (!archive.loading()) {
            info = world.layer(static_cast<LayerIndex>(index));
            view = world.viewing.transform(static_cast<LayerIndex>(index));
        }
        archive("name", info.name);
        archive("parallax", view.parallax);
        archive("scale", view.scale);
        archive("zoom_rate", view.zoom_rate);
        archive("angle", view.angle);
        archive("opacity", info.opacity);
        if (!archive.hashing()) archive("render_cells", info.render_cells);
        archive("y_sort", info.y_sort);
        archive("collides", info.collides);
        archive("visible", info.visible);
        archive("pixel_snap", info.pixel_snap);
        if (!archive.loading()) return;
        archive.layout().add_layer({info.name, view.parallax, view.scale, view.zoom_rate, view.angle,
                                    info.opacity, info.render_cells, info.y_sort, info.collides, info.visible,
                                    info.pixel_snap});
    });

    std::vector<Layer> stack = archive.layout().layers();
    archive("layer_order", stack);
    if (!archive.loading()) return;
    if (std::ranges::count(stack, Layer()) > 0) archive.refuse("a layer is null");
    std::vector<LayerIndex> order;
    order.reserve(stack.size());
    for (const Layer layer : stack) order.push_back(Access::index(layer));
    if (!world.set_layer_order(order)) archive.refuse("it does not list each layer once");
}

Vec2 screen_size(const Archive& archive) {
    return archive.layout().engine().config().viewport;
}

void transfer_cameras(Transfer& transfer) {
    Archive& archive = transfer.archive;
    const Viewing& viewing = transfer.world().viewing;
    archive.records("cameras", viewing.camera_count(), [&](std::size_t index) {
        const Camera camera = index < viewing.camera_count()
                                  ? Access::part<Camera>(*transfer.stage, static_cast<CameraIndex>(index))
                                  : archive.layout().add_camera();
        Viewing::CameraSettings settings = viewing.settings(Access::index(camera));
        archive("center", settings.pose.center);
        archive("zoom", settings.pose.zoom);
        archive("angle", settings.pose.angle);
        if (archive.hashing()) {
            archive("view_size", settings.view_size);
        } else {  // one of the whole screen stays so under another viewport
            archive("view_size", settings.view_size, screen_size(archive));
        }
        archive("shake_offset", settings.shake);
        if (!archive.loading()) return;
        camera.set_center(settings.pose.center);
        camera.set_zoom(settings.pose.zoom);
        camera.set_angle(settings.pose.angle);
        camera.set_view_size(settings.view_size);
        camera.set_shake_offset(settings.shake);
    });
}

void transfer_views(Archive& archive) {
    std::vector<View> views = archive.loading() ? std::vector<View>() : archive.layout().views();
    archive.records("views", views.size(), [&](std::size_t index) {
        View& view = archive.loading() ? views.emplace_back() : views[index];
        archive("camera", view.camera);
        archive("target", view.target, Rect{{}, screen_size(archive)});
        archive("layers", view.layers);
        archive("clear", view.clear);
    });
    if (archive.loading()) archive.layout().set_views(views);
}

}  // namespace

LayoutDef definition_of(const Stage& stage) {
    const CollisionCellsDef& cells = stage.world.collider_index().def();
    return {stage.name,    stage.world.viewing.bounds(),     stage.background,
            cells.enabled, cells.cell_size.value_or(Vec2{}), stage.world.render_cell_size()};
}

void transfer_definition(Archive& archive, LayoutDef& def) {
    archive("name", def.name);
    archive("bounds", def.bounds);
    archive("background", def.background);
    if (archive.hashing()) return;
    archive("collision_cells", def.collision_cells);
    archive("collision_cell_size", def.collision_cell_size);
    archive("render_cell_size", def.render_cell_size);
}

void transfer_settings(Transfer& transfer) {
    Archive& archive = transfer.archive;
    transfer_clock(archive, *transfer.stage);
    transfer_layers(transfer);
    transfer_cameras(transfer);
    if (!archive.hashing()) transfer_views(archive);
}

}  // namespace strata::detail
