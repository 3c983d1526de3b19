// The adventure as one of the sandbox's games. world.hpp and menus.hpp are the map of the rest.
#include "games/adventure/menus.hpp"

namespace sandbox::adventure {
namespace {

class Adventure final : public Game {
public:
    explicit Adventure(const GameContext& context) : screens_{context} {
        Engine& engine = context.engine;
        set_theme(engine, translatable_theme(load_style(context)));
        load_assets(context);
        screens_.title = engine.add_layout({.name = "adventure", .saved = false});
        screens_.hud = engine.add_layout({.name = "adventure hud", .saved = false});
        screens_.menus = engine.add_layout({.name = "adventure menus", .saved = false});

        if (context.app != nullptr) add_options_page(screens_);
        add_title(screens_);
        add_hud(screens_);
        for (const Layout screen : {screens_.title, screens_.hud})
            screen.on_tick([this](double) { screens_.context.audio.play_music(music(), {.fade = 0.4}); });
        if (context.autoplay) {
            run_pilot(screens_);
            run_menu_pilot(screens_);
        }
        engine.go_to(screens_.title);
    }

    Layout layout() const override { return screens_.place() ? screens_.place() : screens_.title; }
    bool is_paused_by(Layout overlay) const override { return overlay == screens_.menus; }

    Music music() const override {
        const Assets& assets = assets_of(screens_.title);
        const Layout place = screens_.place();
        if (!place || place.name() == island_name) return assets.island_music;
        return fighting_warden(place) ? assets.warden_music : assets.barrow_music;
    }

    GameReport report() const override {
        if (!screens_.place()) return {{"coins", 0}, {"health", 0}, {"seconds", 0}, {"won", 0}};
        const auto& hero = screens_.hero().get<const Hero>();
        return {{"coins", hero.count("coin")},
                {"health", screens_.hero().get<const Health>().points},
                {"seconds", std::floor(hero.play_time)},
                {"won", hero.has_done("won") ? 1 : 0}};
    }

private:
    Screens screens_;
};

}  // namespace

Layout Screens::place() const {
    for (const Layout layout : engine().layouts()) {
        if (layout.count<Hero>() > 0) return layout;
    }
    return {};
}

}  // namespace sandbox::adventure

std::unique_ptr<sandbox::Game> sandbox::start_adventure(const GameContext& context) {
    return std::make_unique<adventure::Adventure>(context);
}
