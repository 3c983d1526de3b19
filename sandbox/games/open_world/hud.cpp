// The pack, the stream's figures and its chart, and the borders of its parts.
#include "games/kit/game_menu.hpp"
#include "games/open_world/world.hpp"

#include <spdlog/fmt/fmt.h>

namespace sandbox::wilds {
namespace {

constexpr double seconds_between_snapshots = 3;

void draw_pack(Canvas& canvas, Layout layout) {
    const auto& style = layout.engine().state<Style>();
    const auto& journey = layout.state<Journey>();
    draw_plate(canvas, style, {{6, 6}, {236, 44}});
    double x = 28;
    for (const auto& [clip, count] :
         {std::pair{"wood", journey.wood}, {"stone", journey.stone}, {"coin", journey.coins}}) {
        const Image icon = assets_of(layout).picture(clip);
        canvas.draw_image(icon, Rect::around({x, 25}, Vec2(icon.size()) * 2.0));
        Text(std::to_string(count), style.label).draw(canvas, {{x + 16, 12}, {x + 90, 38}});
        x += 72;
    }
}

// The placed parts, around the view.
void draw_chart(Canvas& canvas, const Rect& box, const Rect& view, const std::vector<Part>& parts) {
    const auto charted = [&](const Rect& area) {
        const auto at = [&](Vec2 point) { return glm::round(box.center() + (point - view.center()) / 24.0); };
        return Rect{at(area.min), at(area.max) - 1.0};
    };
    canvas.push_clip(box);
    canvas.fill_rect(box, ink::night);
    for (const Part& part : parts) canvas.fill_rect(charted(part.bounds), {68, 136, 69});
    canvas.draw_rect(charted(view), {.fill = {0, 0, 0, 0}, .outline = ink::white, .outline_width = 1});
    canvas.pop_clip();
}

void draw_stream(Canvas& canvas, Layout layout) {
    const auto& style = layout.engine().state<Style>();
    const Stream stream = find_stream(layout);
    const std::vector<Part> parts = stream.placed_parts();
    const double right = canvas.size().x - 6, left = right - 250;
    draw_plate(canvas, style, {{left, 6}, {right, 84}});
    draw_chart(canvas, {{right - 78, 14}, {right - 8, 76}}, layout.layer("things").view_bounds(), parts);
    Text(fmt::format("{} parts placed\n{} remembered\nSave {} KB", parts.size(), stream.changed_part_count(),
                     layout.state<Gauge>().snapshot_bytes / 1000),
         style.label)
        .draw(canvas, {{left + 14, 10}, {right - 80, 80}});
}

}  // namespace

void Hud::draw(Canvas& canvas) const {
    const Layout layout = instance().layout();
    draw_pack(canvas, layout);
    draw_stream(canvas, layout);
    if (menu_is_open(layout)) return;  // it has a line of its own there
    Text("Space strike     X dig     C plank     V campfire     B borders     Esc menu",
         aligned(layout.engine().state<Style>().small, Align::center))
        .draw(canvas, {{0, canvas.size().y - 24}, canvas.size()});
}

void Border::draw(Canvas& canvas) const {
    const Layout layout = instance().layout();
    canvas.draw_rect({{0, 0}, canvas.size()},
                     {.fill = {0, 0, 0, 0}, .outline = ink::gold, .outline_width = 0.5});
    const std::string name = find_stream(layout).part_at(instance().bounds().center()).value().name;
    Text(name, layout.engine().state<Style>().small).draw(canvas, {{4, 2}, {120, 16}});
}

void add_hud(Layout layout) {
    add_decal(add_display_layer(layout, "display"), {{0, 0}, layout.engine().config().viewport}).add(Hud{});
}

void run_hud(Layout layout) {
    layout.on_tick([layout, due = 0.0](double) mutable {
        const Layer borders = layout.layer("borders");
        if (layout.engine().input().pressed(borders_action)) borders.set_visible(!borders.visible());
        if (layout.time() < due) return;
        due = layout.time() + seconds_between_snapshots;
        layout.engine().defer([layout] {
            if (layout) layout.state<Gauge>().snapshot_bytes = take_snapshot(layout).bytes().size();
        });
    });
}

}  // namespace sandbox::wilds
