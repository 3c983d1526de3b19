// Foxfire: starting, pausing, saving and continuing. world.hpp is the map of the rest.
#include "games/kit/game_menu.hpp"
#include "games/kit/save_slot.hpp"
#include "games/platformer/world.hpp"

namespace sandbox::fox {
namespace {

class Foxfire final : public Game {
public:
    explicit Foxfire(const GameContext& context) : context_(context), slot_(context.save_file) {
        // A save of release 1.0 does not name its level, so that is read even if the game is to be continued.
        const Level level = load_valley(context_);
        const SaveSlot::Loaded found =
            slot_.load(context_.engine, [](Layout loaded) { return loaded.state<Progress>().hero.alive(); });
        if (!found.layout) furnish(level);
        enter(found.layout ? found.layout : level.layout);
        if (found.layout) context_.engine.remove_layout(level.layout);
        greet(layout_, found);
    }

    Layout layout() const override { return layout_; }
    Music music() const override { return assets_of(layout_).music; }

    GameReport report() const override {
        const auto& progress = layout_.state<Progress>();
        return {{"coins", progress.coins},
                {"gems", progress.gems},
                {"checkpoints", progress.lanterns},
                {"hearts", progress.hearts},
                {"falls", progress.falls},
                {"seconds", progress.seconds},
                {"won", progress.won ? 1 : 0},
                {"x", progress.hero.position().x},
                {"scenery", static_cast<double>(layout_.count(assets_of(layout_).types.scenery))}};
    }

private:
    void enter(Layout layout) {
        run_weather(layout);
        run_hero(layout);
        run_enemies(layout);
        run_things(layout);
        run_hud(layout);
        if (context_.autoplay) run_pilot(layout);
        layout.on_tick([this](double) { read_pause(); }, Phase::update, 40);
        on_choice(layout, [this](const std::string& choice) { follow(choice); });

        context_.engine.go_to(layout);
        if (const Layout old = std::exchange(layout_, layout)) context_.engine.remove_layout(old);
    }

    void read_pause() const {
        if (!menu_is_open(layout_) && context_.engine.input().pressed("menu.pause"))
            slot_.pause(layout_, "Arrows: run     Space: jump");
    }

    void follow(const std::string& choice) {
        if (choice == "Back to the lantern") revive(layout_);
        if (choice == "Quit") context_.quit();
        if (choice == "Save") slot_.pause(layout_, slot_.save(layout_));
        if (choice == "New game") {
            const Level level = load_valley(context_);
            furnish(level);
            enter(level.layout);
        }
    }

    GameContext context_;
    SaveSlot slot_;
    Layout layout_;
};

}  // namespace
}  // namespace sandbox::fox

std::unique_ptr<sandbox::Game> sandbox::start_platformer(const GameContext& context) {
    return std::make_unique<fox::Foxfire>(context);
}
