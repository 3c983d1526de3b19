// Last Lantern: a witch holds a graveyard until dawn. This file starts a night, ends it and starts another.
#include "games/kit/game_menu.hpp"
#include "games/survivors/night.hpp"
#include "games/survivors/offer.hpp"

#include <spdlog/fmt/fmt.h>

namespace sandbox::survivors {

void Night::while_playing(void (*step)(const Night&, double dt), Phase phase, int order) const {
    layout.on_tick(
        [this, step](double dt) {
            if (dt > 0 && playing()) step(*this, dt);
        },
        phase, order);
}

void Night::play(Sound sound, double volume) const {
    const double pitch = Random(layout.engine().tick_count()).uniform(0.92, 1.08);
    style.audio->play(sound, {.volume = volume, .pitch = pitch});
}

namespace {

class Survivors : public Game {
public:
    explicit Survivors(GameContext context)
        : context_(std::move(context)), style_(load_style(context_)), cast_(load_cast(context_)) {
        begin_night();
    }

    Layout layout() const override { return night_->layout; }
    Music music() const override { return cast_.music; }
    GameReport report() const override {
        const Progress& progress = night_->progress;
        const auto count = [&](Family family) { return static_cast<double>(layout().count(family)); };
        return {{"seconds", layout().time()},
                {"wave", static_cast<double>(progress.wave + 1)},
                {"enemies", count(cast_.horde)},
                {"bullets", count(cast_.shots)},
                {"kills", progress.kills},
                {"level", progress.level},
                {"health", progress.health},
                {"won", progress.outcome == Outcome::won},
                {"lost", progress.outcome == Outcome::lost}};
    }

private:
    void begin_night() {
        const Layout layout = context_.engine.add_layout({.name = "survivors", .background = ink::night});
        Night& night =
            night_.emplace(Night{.cast = cast_,
                                 .style = style_,
                                 .layout = layout,
                                 .progress = layout.state<Progress>(),
                                 .random = layout.random(),
                                 .fixed_quota = context_.count,
                                 .ground = layout.add_layer(
                                     {.name = "ground", .render_cells = RenderCells::on, .collides = false}),
                                 .floor = layout.add_layer({.name = "floor"}),
                                 .actors = layout.add_layer({.name = "actors", .y_sort = true}),
                                 .veil = add_display_layer(layout, "veil"),
                                 .magic = layout.add_layer({.name = "magic"}),
                                 .display = add_display_layer(layout, "display"),
                                 .witch = {},
                                 .remains = {},
                                 .sparks = {},
                                 .glitter = {}});
        night.witch = night.actors.spawn(cast_.witch, {0, 0});
        lay_out_graveyard(night);
        add_effects(night);
        start_display(night);
        start_witch(night);
        start_monsters(night);
        start_waves(night);
        start_weapons(night);
        start_loot(night);
        start_offers(night);
        layout.on_tick([this](double) { read_pause(); }, Phase::early);
        on_choice(layout, [this](const std::string& choice) { follow(choice); });
        layout.on_tick([this](double dt) { settle(dt); }, Phase::late);
        if (context_.autoplay) start_pilot(night);
        context_.engine.go_to(layout);
    }

    void follow(const std::string& choice) {
        if (choice == "Quit") context_.quit();
        if (choice != "Start again" && choice != "Play again") return;
        const Layout old = layout();
        begin_night();
        context_.engine.remove_layout(old);
    }

    void read_pause() const {
        const bool pausable = night_->playing() && !menu_is_open(layout());
        if (pausable && context_.engine.input().pressed("menu.pause"))
            open_menu(layout(), {"Paused", "The dead can wait.", {"Resume", "Start again", "Quit"}});
    }

    // Decides the night, lets the ending play out, and then asks what next.
    void settle(double dt) {
        Progress& progress = night_->progress;
        if (night_->playing()) {
            if (progress.health > 0 && layout().time() < dawn) return;
            progress.outcome = progress.health > 0 ? Outcome::won : Outcome::lost;
            context_.audio.play(progress.health > 0 ? cast_.sounds.win : cast_.sounds.lose);
        }
        const bool won = progress.outcome == Outcome::won;
        progress.ending += dt;
        if (dt == 0 || progress.ending < (won ? 4 : 1.5)) return;
        const std::string score =
            fmt::format("Level {}, and {} laid to rest", progress.level, progress.kills);
        open_menu(layout(), {won ? "Dawn breaks" : "Lights out", score, {"Play again", "Quit"}, false});
    }

    GameContext context_;
    const Style& style_;
    const Cast& cast_;
    std::optional<Night> night_;
};

}  // namespace
}  // namespace sandbox::survivors

std::unique_ptr<sandbox::Game> sandbox::start_survivors(const GameContext& context) {
    return std::make_unique<survivors::Survivors>(context);
}
