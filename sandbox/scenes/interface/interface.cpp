// Everything round the play: a cutscene, a dialogue, a HUD, menus and languages. tale.hpp is the map of the
// rest.
#include "scene.hpp"
#include "scenes/interface/tale.hpp"

#include <strata/formats/sheet.hpp>

namespace sandbox::ember {
namespace {

class Embers final : public Game {
public:
    explicit Embers(const GameContext& context)
        : music_(context.audio.load_music(context.assets / "survivors" / "music.wav")) {
        Engine& engine = context.engine;
        set_theme(engine, translatable_theme(load_style(context)));
        load_translations(engine, context.assets / "interface");
        const Input input = engine.input();
        input.define_action("interface.talk", {Key::e, PadButton::south});
        input.define_action("interface.bag", {Key::i, PadButton::west});
        input.define_action("interface.skip", {Key::x, PadButton::north});
        options_.emplace(engine, *context.app, context.settings_file);

        tale_.icons =
            load_sheet(engine, context.assets / "survivors" / "sprites.json", {.name = "interface/icons"})
                .clips;
        build_room(tale_, engine);
        tale_.display = engine.add_layout({.name = "display", .saved = false});
        tale_.bag = engine.add_layout({.name = "bag", .saved = false});
        tale_.pause = engine.add_layout({.name = "pause", .saved = false});
        tale_.options = engine.add_layout({.name = "options", .saved = false});
        engine.go_to(tale_.room);

        add_display(tale_);
        add_bag(tale_);
        add_pause_menu(tale_, context.quit);
        add_options(tale_, *options_, context.audio);
        start_story(tale_);
    }

    Layout layout() const override { return tale_.room; }
    Music music() const override { return music_; }
    bool is_paused_by(Layout overlay) const override { return overlay != tale_.display; }

    GameReport report() const override {
        return {{"cutscene", find_sequence(tale_.room) ? 1 : 0},
                {"embers", tale_.embers_found()},
                {"speed", tale_.hero.get<TopDown>().max_speed}};
    }

private:
    Music music_;
    Tale tale_;
    std::optional<OptionsMenu> options_;  // made once the actions are defined
};

}  // namespace
}  // namespace sandbox::ember

sandbox::SceneDef sandbox::interface_scene() {
    return {.name = "interface",
            .summary = "A cutscene, a dialogue, a bag and menus in four languages",
            .settings = {{"options", "auto", "The settings file; auto: in the player's folder; empty: none"}},
            .start = [](const GameContext& context) -> std::unique_ptr<Game> {
                return std::make_unique<ember::Embers>(context);
            }};
}
