#include "soak/onlooker.hpp"

#include "games/kit/game_menu.hpp"
#include "soak/mishaps.hpp"

#include <SDL_stdinc.h>

#include <algorithm>
#include <utility>

namespace strata::soak {

using sandbox::menu_is_open;

namespace {

constexpr const char* save_name = "soak.save";
constexpr std::uint64_t patience = 3600;  // ticks

}  // namespace

Onlooker::Onlooker(Rig& rig, const Title& title, const Pace& pace) : rig_(rig), title_(title), pace_(pace) {
    launch();
    level_ = game_->layout();
}

void Onlooker::watch(std::uint64_t ticks) {
    const Engine& engine = rig_.engine;
    for (const std::uint64_t end = engine.tick_count() + ticks; engine.tick_count() < end && !is_over();) {
        tick();
        // A reset takes the old room's picture from a transition, as the manual says.
        if (pace_.calm || engine.tick_count() < next_mishap_ || engine.transition_progress()) continue;
        next_mishap_ = engine.tick_count() + pace_.mishap_every;
        const Mishap& mishap = mishaps()[tally_.injections % mishaps().size()];
        try {
            mishap.inject(rig_, tally_.injections++ / mishaps().size());
        } catch (const std::exception& error) {
            throw std::runtime_error(std::string(mishap.name) + ": " + error.what());
        }
    }
    if (is_over()) ++(game_->report().at("won") != 0 ? tally_.wins : tally_.losses);
}

void Onlooker::wait(std::uint64_t ticks) {
    for (std::uint64_t done = 0; done < ticks; ++done) tick();
}

void Onlooker::lose() {
    if (title_.doom == nullptr) return;
    repeat_until(
        "lose", [&] { return menu_is_open(level_) && sandbox::menu_of(level_).count<Button>() > 0; },
        [&] {
            title_.doom(level_);
            tick();
        });
    ++tally_.losses;
}

void Onlooker::start_over() {
    const Layout old = level_;
    repeat_until(
        "start over", [&] { return !old; }, [&] { step_towards({"New game", "Start again", "Play again"}); });
}

void Onlooker::leave_and_return() {
    const std::filesystem::path file = scratch_ / save_name;
    if (title_.saves)
        repeat_until("save", [&] { return std::filesystem::exists(file); }, [&] { step_towards({"Save"}); });
    const sandbox::GameReport before = game_->report();
    launch();
    const sandbox::GameReport after = game_->report();
    tick();
    if (!title_.saves) return;

    require(after == before, "the loaded game is not the saved one");
    repeat_until("continue", [&] { return !menu_is_open(level_); }, [&] { step_towards({"Continue"}); });
    std::filesystem::remove(file);
    ++tally_.loads;
}

void Onlooker::launch() {
    const std::unique_ptr<sandbox::Game> old =
        std::exchange(game_, title_.start({.engine = rig_.engine,
                                           .audio = rig_.audio,
                                           .assets = GAME_ASSETS,
                                           .autoplay = true,
                                           .count = title_.count,
                                           .save_file = scratch_ / save_name,
                                           .quit = [this] { rig_.app.quit(); },
                                           .app = &rig_.app}));
    if (old) rig_.engine.remove_layout(old->layout());
    rig_.audio.play_music(game_->music());
}

void Onlooker::tick() {
    if (rig_.engine.tick_count() < next_draw_) {
        rig_.engine.tick();
    } else {
        next_draw_ = rig_.engine.tick_count() + pace_.draw_every;
        rig_.frame();
    }
    if (pace_.leak > 0) SDL_calloc(1, pace_.leak);
    if (std::exchange(level_, game_->layout()) != game_->layout()) ++tally_.level_changes;
}

void Onlooker::tap(std::string_view action) {
    rig_.engine.input().press(action);
    tick();
    rig_.engine.input().release(action);
    tick();
}

void Onlooker::repeat_until(const std::string& goal, const std::function<bool()>& done,
                            const std::function<void()>& step) {
    for (const std::uint64_t end = rig_.engine.tick_count() + patience; !done(); step())
        require(rig_.engine.tick_count() < end, "could not " + goal);
}

// One press at a time, after a look at the menu, since the pilot presses things too.
void Onlooker::step_towards(std::initializer_list<std::string_view> choices) {
    std::string_view action = "menu.pause";
    if (const Layout menu = sandbox::menu_of(level_); menu && menu.count<Button>() > 0) {
        const bool there = std::ranges::count(choices, widget_of(focused_widget(menu)).definition().name) > 0;
        action = there ? "menu.confirm" : "menu.down";
    }
    tap(action);
}

bool Onlooker::is_over() const {
    if (!title_.has_slots && !menu_is_open(level_)) return false;
    sandbox::GameReport report = game_->report();
    return report["won"] != 0 || report["lost"] != 0;
}

}  // namespace strata::soak
