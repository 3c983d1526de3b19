// The overlay that goes with the hero from place to place. Each part looks at the game in every tick, so a
// load needs to tell it nothing.
#include "games/adventure/menus.hpp"

namespace sandbox::adventure {
namespace {

constexpr int most_hearts = 8;

void add_belongings(Screens& screens) {
    const Assets& assets = assets_of(screens.hud);
    const Instance bar =
        add_row(screens.hud, {.offset = {6, 6}, .gap = 2, .padding = 6, .panel = true, .focusable = false});
    std::vector<Instance> hearts(most_hearts);
    for (Instance& heart : hearts) heart = add_picture(bar, assets.icon("heart_full"));
    add_picture(bar, assets.icon("coin"));
    const Instance coins = add_label(bar, "", {.align = Align::start}, {.size = {40, 0}});
    const Instance key = add_picture(bar, assets.icon("key"));

    screens.hud.on_tick([=, &screens, &assets](double) {
        const auto& hero = screens.hero().get<const Hero>();
        const auto& health = screens.hero().get<const Health>();
        constexpr std::array icons{"heart_empty", "heart_half", "heart_full"};
        for (int below = 0; const Instance heart : hearts) {
            heart.set_visible(below < health.most);
            heart.set_image(
                assets.icon(icons.at(static_cast<std::size_t>(std::clamp(health.points - below, 0, 2)))));
            below += 2;
        }
        coins.get<Label>().set_caption(std::to_string(hero.count("coin")));
        key.set_visible(hero.count("key") > 0);
        bar.set_visible(!screens.place().state<Dialogue>().box && !cutscene_of(screens.place()));
    });
}

void add_boss_bar(Screens& screens) {
    const Instance panel =
        add_row(screens.hud,
                {.anchor = Anchor::top, .offset = {50, 6}, .padding = 10, .panel = true, .focusable = false});
    add_label(panel, tr("The warden"));
    const Instance bar = add_progress_bar(panel, "", 1, {.anchor = Anchor::center, .size = {200, 16}});
    bar.get<ProgressBar>().set_color(ink::red);
    screens.hud.on_tick([=, &screens](double) {
        const Instance warden = fighting_warden(screens.place());
        panel.set_visible(warden && !is_in_scene(screens.place()));
        if (!warden) return;
        const auto& health = warden.get<const Health>();
        bar.get<ProgressBar>().set_value(static_cast<double>(health.points) / health.most);
    });
}

// Names each region as the hero comes into it.
void add_banner(Screens& screens) {
    const Instance banner = add_label(screens.hud, "", {.color = ink::gold, .panel = true},
                                      {.anchor = Anchor::bottom, .offset = {0, -8}});
    screens.hud.on_tick([=, &screens, shown = std::string()](double) mutable {
        const Layout place = screens.place();
        const std::string region = region_of(screens.hero());
        if (!is_in_scene(place) && std::exchange(shown, region) != region) {
            banner.get<Label>().set_caption(region_name(region));
            start_timer(banner, 2.5, "shows");
        }
        banner.set_visible(find_timer(banner, "shows") && !is_in_scene(place) && !fighting_warden(place));
    });
}

// Floats over whatever he can use.
void add_prompt(Screens& screens) {
    const Assets& assets = assets_of(screens.hud);
    const Instance prompt =
        add_display_layer(screens.hud, "prompt").spawn(assets.marker, {}, {.size = {32, 32}});
    prompt.set_image(assets.icon("talk"));
    screens.hud.on_tick([=, &screens](double) {
        const Instance it = is_in_scene(screens.place()) ? Instance() : usable_by(screens.hero());
        prompt.set_visible(static_cast<bool>(it));
        if (it) prompt.teleport(it.layer().to_screen(it.position() + Vec2{8, -28}));
    });
}

void watch_for_the_end(Screens& screens) {
    screens.hud.on_tick([&screens](double) {
        const Instance hero = screens.hero();
        if (!screens.pages.empty()) return;
        if (hero.get<const Hero>().has_done("won")) open_end_screen(screens);
        if (hero.get<const Health>().points == 0 && !is_busy(hero)) open_fallen_menu(screens);
    });
}

}  // namespace

void add_hud(Screens& screens) {
    add_prompt(screens);
    add_belongings(screens);
    add_boss_bar(screens);
    add_banner(screens);
    add_controls(screens);
    watch_for_the_end(screens);
}

}  // namespace sandbox::adventure
