#include "inspector.hpp"

#include <spdlog/fmt/fmt.h>

#include <cmath>

using namespace strata;

namespace sandbox {
namespace {

constexpr double zoom_easing = 10;  // a second

}  // namespace

InspectorConfig::InspectorConfig(const Settings& settings)
    : cells(settings.is_on("cells")), zoomed_out(settings.choice("zoom", {"in", "out"}) == "out"),
      view_outline(settings.is_on("view")) {
    const std::string_view kind = settings.choice("grid", {"off", "collision", "render"});
    if (kind != "off") grid = kind == "collision" ? CellKind::collision : CellKind::render;
}

Inspector::Inspector(const Exhibit& exhibit, const InspectorConfig& config, Input input)
    : exhibit_(exhibit), config_(config), layout_(exhibit.layer.layout()) {
    for (const Layer layer : layout_.layers()) {
        if (layer.render_cells() == RenderCells::automatic) automatic_layers_.push_back(layer);
    }
    if (!config.cells) {
        layout_.set_collision_cells(false);
        set_render_cells(false);
    }

    layout_.on_tick([this, input](double) { read_keys(input); }, Phase::early);

    const Camera camera = layout_.camera();
    camera.set_zoom(previous_zoom_);
    layout_.on_tick([this, camera](double dt) {
        previous_zoom_ = camera.zoom();
        const double ratio = wanted_zoom() / camera.zoom();
        const bool arrived = std::abs(ratio - 1) < 0.002;
        camera.set_zoom(arrived ? wanted_zoom() : camera.zoom() * portable::pow(ratio, zoom_easing * dt));
    });
}

void Inspector::read_keys(Input input) {
    if (input.pressed(Key::c)) layout_.set_collision_cells(!layout_.collision_cells());
    if (input.pressed(Key::r)) set_render_cells(exhibit_.layer.render_cells() == RenderCells::off);
    if (input.pressed(Key::z)) config_.zoomed_out = !config_.zoomed_out;
    if (input.pressed(Key::g)) show_next_grid();
    if (input.pressed(Key::v)) config_.view_outline = !config_.view_outline;
}

void Inspector::set_render_cells(bool enabled) const {
    exhibit_.layer.set_render_cells(enabled ? RenderCells::on : RenderCells::off);
    for (const Layer layer : automatic_layers_) {
        layer.set_render_cells(enabled ? RenderCells::automatic : RenderCells::off);
    }
}

// First the kind that the scene is about, then the other, then none.
void Inspector::show_next_grid() {
    if (!config_.grid) {
        config_.grid = exhibit_.cells;
    } else if (config_.grid == exhibit_.cells) {
        config_.grid = exhibit_.cells == CellKind::render ? CellKind::collision : CellKind::render;
    } else {
        config_.grid.reset();
    }
}

void Inspector::draw(Renderer& renderer) const {
    const Layer layer = exhibit_.layer;
    if (const std::optional<CellKind> kind = config_.grid)
        renderer.draw_on_layer(layer, [&](Canvas& canvas) { draw_occupied_cells(canvas, layer, *kind); });
    if (!config_.view_outline || layout_.camera().zoom() >= 1) return;
    renderer.draw_on_screen([this](Canvas& canvas) {
        const double zoom = portable::lerp(previous_zoom_, layout_.camera().zoom(), canvas.tick_fraction());
        const auto outline = [&](double width, Color color) {
            canvas.draw_rect(Rect::around(canvas.size() / 2.0, canvas.size() * zoom + width),
                             {{.a = 0}, color, width});
        };
        outline(4, {35, 38, 56});
        outline(2, {255, 255, 255});
    });
}

std::string Inspector::status(const Stats& stats) const {
    const char* grid = !config_.grid                      ? ""
                       : config_.grid == CellKind::render ? " | render grid"
                                                          : " | collision grid";
    return fmt::format(
        "collision cells {}: {} checks | render cells {}: {} considered, {} drawn in {} calls{}",
        on_or_off(layout_.collision_cells()), stats.collision_checks,
        on_or_off(exhibit_.layer.uses_render_cells()), stats.instances_considered, stats.instances_drawn,
        stats.draw_calls, grid);
}

}  // namespace sandbox
