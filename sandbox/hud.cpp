#include "hud.hpp"

#include <spdlog/fmt/fmt.h>
#include <spdlog/fmt/ranges.h>

using namespace strata;

namespace sandbox {

void draw_key_help(Canvas& canvas, Ui& ui, const SceneDef& scene) {
    // No-break spaces keep each key with its meaning.
    std::vector<std::string_view> keys = scene.keys;
    keys.insert(keys.end(),
                {"C\u00A0collision\u00A0cells", "R\u00A0render\u00A0cells", "Z\u00A0zoom", "G\u00A0grid",
                 "V\u00A0view", "F\u00A0fullscreen", "F3\u00A0debug", "Tab\u00A0scenes", "Esc\u00A0quit"});
    const std::string help = fmt::format("{}", fmt::join(keys, "     "));
    ui.draw_bar(canvas, ui.size().y - ui.bar_height(help), help, paper,
                {.color = bright, .align = Align::center});
}

void draw_caption(Canvas& canvas, Ui& ui, const Showing& showing) {
    const std::string caption = showing.caption();
    if (caption.empty()) return;
    const Vec2 size = measure_text(showing.layout().engine(), caption).size;
    const Vec2 corner{ui.size().x - 12 - size.x, 9};
    ui.fill(canvas, {corner - Vec2{6, 3}, corner + size + Vec2{6, 3}}, paper);
    ui.write(canvas, {corner, corner}, caption, {.color = gold});
}

void draw_counters(Canvas& canvas, Ui& ui, const SceneDef& scene, const Showing& showing,
                   const Stats& stats) {
    const Layout layout = showing.layout();
    const Rect box{{12, 9}, {132, 110}};
    ui.fill(canvas, {box.min - Vec2{6, 3}, box.max + Vec2{6, 0}}, paper);
    ui.write(canvas, box, scene.name, {.color = gold});
    ui.write(canvas, box,
             "\ninstances\nticked\ncollision cells\n   checks\nrender cells\n   considered\n   drawn",
             {.color = dim});
    ui.write(canvas, box,
             fmt::format("{:.0f} fps\n{}\n{}\n{}\n{}\n{}\n{}\n{}", layout.engine().frame_rates().average,
                         layout.count(Filter::all()), stats.instances_ticked,
                         on_or_off(layout.collision_cells()), stats.collision_checks,
                         on_or_off(showing.uses_render_cells()), stats.instances_considered,
                         stats.instances_drawn),
             {.color = bright, .align = Align::right});
}

}  // namespace sandbox
