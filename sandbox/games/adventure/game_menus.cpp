// The menus that break into a game: for a pause, a fall and the end.
#include "games/adventure/menus.hpp"

#include <spdlog/fmt/fmt.h>

namespace sandbox::adventure {
namespace {

void add_title_entry(Screens& screens, Instance page) {
    add_entry(page, tr("To the title"), [&screens] {
        ask_first(screens, tr("Leave this game? What you have not saved is lost."), tr("Leave"),
                  [&screens] { return_to_title(screens); });
    });
}

void go_on(Screens& screens) {
    close_pages(screens);
    screens.engine().go_to(screens.place(),
                           {.transition = Transition::fade(0.8),
                            .on_arrival = [&screens](const auto&) { revive(screens.hero()); }});
}

}  // namespace

void open_pause_menu(Screens& screens) {
    const Instance page = add_page(screens, "pause", tr("Paused"));
    add_way_back(screens, page, tr("Resume"));
    add_save_entry(screens, page);
    add_load_entry(screens, page);
    if (screens.options)
        add_entry(page, tr("Options"), [&screens] { open_page(screens, screens.options_page); });
    add_title_entry(screens, page);
    open_page(screens, page);
}

void open_fallen_menu(Screens& screens) {
    const Instance page = add_page(screens, "fallen", tr("You have fallen"));
    add_label(page, tr("Going on costs half of your coins."), {.color = ink::stone});
    add_entry(page, tr("Go on"), [&screens] { go_on(screens); });
    add_load_entry(screens, page);
    add_title_entry(screens, page);
    open_page(screens, page);
}

void open_end_screen(Screens& screens) {
    Engine& engine = screens.engine();
    const Instance page = add_stack(screens.menus, {.name = "end", .modal = true});
    add_picture(page, engine.load_image(assets_of(screens.menus).folder / "ending.png"),
                {.size = engine.config().viewport});
    const Instance words = add_column(
        page, {.anchor = Anchor::left, .offset = {60, -30}, .size = {400, 0}, .gap = 12, .panel = true});
    const auto& hero = screens.hero().get<const Hero>();
    add_label(words, tr("The End"), {.scale = 2, .color = ink::gold});
    add_label(words, tr("The light burns again, and every boat is home."));
    add_label(words,
              tr_n("You took {time}, and kept {count} coin.", "You took {time}, and kept {count} coins.",
                   hero.count("coin"))
                  .with("time", clock_time(hero.play_time)),
              {.color = ink::stone});
    add_entry(words, tr("To the title"), [&screens] { return_to_title(screens); });
    open_page(screens, page);
    page.set_opacity(0);
    start_tween(page, {.opacity = 1, .duration = 1.5});
}

std::string clock_time(double seconds) {
    return fmt::format("{:.0f}:{:02.0f}", std::floor(seconds / 60), std::floor(std::fmod(seconds, 60)));
}

}  // namespace sandbox::adventure
