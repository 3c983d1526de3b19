#include "inspector.hpp"

#include <SDL_render.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <cmath>

using namespace strata;

namespace sandbox {
namespace {

constexpr double zoom_easing = 10;  // a second

// Draws rectangles that are given in screen pixels, clipped to the screen's part of the window.
class Pen {
public:
    Pen(const App& app, Vec2 viewport)
        : renderer_(app.sdl_renderer()), area_(app.screen_area()), viewport_(viewport) {
        const SDL_Rect clip = to_pixels({{0, 0}, viewport});
        SDL_RenderSetClipRect(renderer_, &clip);
        SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
    }

    void fill(const Rect& rect, Color color) const {
        const SDL_Rect pixels = to_pixels(rect);
        SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
        SDL_RenderFillRect(renderer_, &pixels);
    }

    // Each side is centred on an edge, so that neighbours share theirs.
    void outline(const Rect& rect, double width, Color color) const {
        const Vec2 half(width / 2);
        for (const Vec2 corner : {rect.min, rect.max}) {
            for (const Vec2 next : {Vec2{rect.min.x, rect.max.y}, Vec2{rect.max.x, rect.min.y}}) {
                const Rect side = Rect::between(corner, next);
                fill({side.min - half, side.max + half}, color);
            }
        }
    }

private:
    SDL_Rect to_pixels(const Rect& rect) const {
        const auto pixel = [this](Vec2 point) {
            const Vec2 share = glm::clamp(point / viewport_, 0.0, 1.0);
            return glm::ivec2(glm::round(area_.min + share * area_.size()));
        };
        const glm::ivec2 corner = pixel(rect.min);
        const glm::ivec2 size = pixel(rect.max) - corner;
        return {corner.x, corner.y, size.x, size.y};
    }

    SDL_Renderer* renderer_;
    Rect area_;
    Vec2 viewport_;
};

// The fuller a cell, the stronger its colour.
void draw_grid(const Pen& pen, Layer layer, CellKind kind) {
    const std::vector<CellInfo> cells = layer.occupied_cells(kind, layer.view_bounds());
    std::size_t fullest = 1;
    for (const CellInfo& cell : cells) fullest = std::max(fullest, cell.count);

    Color color = kind == CellKind::collision ? Color{247, 197, 72} : Color{230, 253, 255};
    for (const CellInfo& cell : cells) {
        const Rect rect = Rect::between(layer.to_screen(cell.area.min), layer.to_screen(cell.area.max));
        color.a = static_cast<std::uint8_t>(26 * cell.count / fullest);
        pen.fill(rect, color);
        color.a = 70;
        pen.outline(rect, 1, color);
    }
}

const char* on_or_off(bool on) {
    return on ? "on" : "off";
}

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
    camera.set_zoom(wanted_zoom());
    layout_.on_tick([this, camera](double dt) {
        const double ratio = wanted_zoom() / camera.zoom();
        const bool arrived = std::abs(ratio - 1) < 0.002;
        camera.set_zoom(arrived ? wanted_zoom() : camera.zoom() * std::pow(ratio, zoom_easing * dt));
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

void Inspector::draw(const App& app, Vec2 viewport) const {
    const Pen pen(app, viewport);
    if (config_.grid) draw_grid(pen, exhibit_.layer, *config_.grid);
    if (const double zoom = layout_.camera().zoom(); config_.view_outline && zoom < 1) {
        const Rect view = Rect::around(viewport / 2.0, viewport * zoom);
        pen.outline(view, 4, {35, 38, 56});
        pen.outline(view, 2, {255, 255, 255});
    }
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
