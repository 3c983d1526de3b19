#include "hud.hpp"

#include "games/kit/style.hpp"

#include <spdlog/fmt/fmt.h>
#include <spdlog/fmt/ranges.h>

using namespace strata;

namespace sandbox {
namespace {

std::string key_help(const SceneDef& scene) {
    // No-break spaces keep each key with its meaning.
    std::vector<std::string_view> keys = scene.keys;
    keys.insert(keys.end(),
                {"C\u00A0collision\u00A0cells", "R\u00A0render\u00A0cells", "Z\u00A0zoom", "G\u00A0grid",
                 "V\u00A0view", "F\u00A0fullscreen", "F3\u00A0debug", "Tab\u00A0scenes", "Esc\u00A0quit"});
    return fmt::format("{}", fmt::join(keys, "     "));
}

std::string figures(const Showing& showing, const Stats& stats) {
    const Layout layout = showing.layout();
    return fmt::format("{:.0f} fps\n{}\n{}\n{}\n{}\n{}\n{}\n{}", layout.engine().frame_rates().average,
                       layout.count(Filter::all()), stats.instances_ticked,
                       on_or_off(layout.collision_cells()), stats.collision_checks,
                       on_or_off(showing.uses_render_cells()), stats.instances_considered,
                       stats.instances_drawn);
}

}  // namespace

Theme hud_theme() {
    return {.scale = 1, .panel = {.fill = {14, 16, 30, 215}}, .padding = {5, 1}, .panel_padding = 5};
}

Hud::Hud(Layout overlay)
    : keys_(add_label(overlay, "", {.panel = true}, {.anchor = Anchor::bottom, .fill_x = true})),
      caption_(add_label(overlay, "", {.color = ink::gold, .panel = true},
                         {.anchor = Anchor::top_right, .offset = {-6, 6}})),
      counters_(add_row(overlay, {.offset = {6, 6}, .panel = true, .focusable = false})) {
    const Instance names = add_column(counters_, {.gap = 0});
    name_ = add_label(names, "", {.color = ink::gold, .align = Align::start});
    add_label(names, "instances\nticked\ncollision cells\n   checks\nrender cells\n   considered\n   drawn",
              {.color = Color{160, 170, 190}, .align = Align::start});
    figures_ = add_label(counters_, "", {.align = Align::end});
}

void Hud::show(Parts parts, const SceneDef& scene, const Showing& showing, const Stats& stats) const {
    const std::string caption = parts.caption ? showing.caption() : "";
    keys_.set_visible(parts.keys);
    caption_.set_visible(!caption.empty());
    counters_.set_visible(parts.counters);
    caption_.get<Label>().set_caption(caption);
    if (parts.keys) keys_.get<Label>().set_caption(key_help(scene));
    if (!parts.counters) return;
    name_.get<Label>().set_caption(std::string(scene.name));
    figures_.get<Label>().set_caption(figures(showing, stats));
}

}  // namespace sandbox
