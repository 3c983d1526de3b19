#include "games/kit/game_menu.hpp"
#include "games/rig.hpp"
#include "games/survivors/offer.hpp"
#include "sdl/allocations.hpp"

#include <SDL_render.h>

using namespace strata;
using namespace strata::test;

namespace {

namespace night = sandbox::survivors;

struct SurvivorsRig : GameRig {
    explicit SurvivorsRig(const GameSetup& setup = {}) : GameRig(sandbox::start_survivors, setup) {}

    // Menus stop the clock, so this takes more than 60 ticks a second.
    void play_until(double seconds) {
        const auto most = engine.tick_count() + static_cast<std::uint64_t>(seconds * 90);
        while (layout().time() < seconds && progress().outcome == night::Outcome::open &&
               engine.tick_count() < most)
            tick();
    }
    Layout layout() const { return game->layout(); }
    night::Progress& progress() const { return layout().state<night::Progress>(); }
    Vec2 witch() { return layout().nearest({}, engine.state<night::Cast>().witch).position(); }
    std::string menu_title() const { return menu_over(layout()).title; }
    // Gives her a level, and waits until the cards can be chosen.
    std::vector<night::Gift> level_up() {
        progress().experience = progress().experience_needed();
        tick(20);
        std::vector<night::Gift> gifts;
        if (const Layout menu = sandbox::menu_of(layout()))
            menu.each<night::Card>([&](Instance, const night::Card& card) { gifts.push_back(card.gift); });
        return gifts;
    }
};

}  // namespace

TEST_CASE("survivors: the pilot lasts three minutes, and its recording replays to the same hash" *
          doctest::test_suite("long")) {
    SurvivorsRig rig({.seed = 1, .autoplay = true});
    const Recorder recorder(rig.engine, {.hash_interval = 3000});
    rig.play_until(180);

    CHECK(rig["seconds"] >= 180);
    CHECK(rig["lost"] == 0);
    CHECK(rig["enemies"] > 1500);
    CHECK(rig["bullets"] > 1500);
    CHECK(rig["kills"] > 2000);
    CHECK(rig["level"] >= 10);

    SurvivorsRig again({.seed = 1});
    CHECK_FALSE(Replayer(again.engine, recorder.recording()).run());
    CHECK(state_hash(again.layout()) == state_hash(rig.layout()));
    CHECK(again.game->report() == rig.game->report());
}

TEST_CASE("survivors: a count holds in every tick, while monsters fall") {
    SurvivorsRig rig({.autoplay = true, .count = 5000});
    for (int tick = 0; tick < 60; ++tick) {
        REQUIRE(rig["enemies"] == 5000);
        REQUIRE(rig["bullets"] == 5000);
        rig.tick();
    }
    CHECK(rig["kills"] > 20);
    CHECK(rig["seconds"] == doctest::Approx(1));
}

// A buffer still grows when the game has more of something than ever before, such as gems on the ground.
TEST_CASE("survivors: once it has warmed up, hardly a frame allocates") {
    SurvivorsRig rig({.autoplay = true, .count = 300});
    const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface(
        SDL_CreateRGBSurfaceWithFormat(0, 32, 18, 32, SDL_PIXELFORMAT_RGBA32), SDL_FreeSurface);
    const std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> sdl(
        SDL_CreateSoftwareRenderer(surface.get()), SDL_DestroyRenderer);
    Renderer renderer(rig.engine, sdl.get());
    const auto frames_that_allocate = [&](int frames) {
        int count = 0;
        for (int frame = 0; frame < frames; ++frame) {
            const bool was_in_menu = sandbox::menu_is_open(rig.layout());
            const bool allocates = allocations_in([&] {
                                       rig.tick();
                                       renderer.draw(rig.layout());
                                   }) > 0;
            // A menu is built when it opens, and freed when it closes.
            count += allocates && !was_in_menu && !sandbox::menu_is_open(rig.layout());
        }
        return count;
    };
    CHECK(frames_that_allocate(900) > 0);
    const double kills = rig["kills"];
    CHECK(frames_that_allocate(300) <= 20);
    CHECK(rig["kills"] > kills);
}

TEST_CASE("survivors: standing still loses, and another night can begin") {
    SurvivorsRig rig;
    while (rig["lost"] == 0 && rig["seconds"] < 150) rig.tap(Key::enter);  // takes any gift that is offered
    CHECK(rig["lost"] == 1);
    CHECK(rig["kills"] > 0);

    rig.tick(120);
    CHECK(rig.menu_title() == "Lights out");
    rig.tap(Key::escape);
    CHECK(rig.menu_title() == "Lights out");
    const Layout first = rig.layout();
    rig.tap(Key::enter);
    CHECK_FALSE(first);
    CHECK(rig.engine.current() == rig.layout());
    CHECK(rig["health"] == 100);
    CHECK(rig["lost"] == 0);
    CHECK(rig["seconds"] < 1);
}

TEST_CASE("survivors: dawn wins, and clears the graveyard") {
    SurvivorsRig rig({.autoplay = true, .count = 12});
    rig.play_until(night::dawn + 1);
    CHECK(rig["won"] == 1);
    CHECK(rig["enemies"] > 0);

    rig.tick(250);
    CHECK(rig["enemies"] == 0);
    CHECK(rig.menu_title() == "Dawn breaks");
    CHECK(rig.layout().ambient() == Color{255, 255, 255});
}

TEST_CASE("survivors: keys, a stick and the mouse each walk the witch") {
    SurvivorsRig rig;
    const Input input = rig.engine.input();
    SUBCASE("keys") {
        input.press(Key::d);
    }
    SUBCASE("a stick") {
        input.move_axis(PadAxis::left_x, 1);
    }
    SUBCASE("the mouse") {
        input.move_pointer({800, 244});
        input.press(MouseButton::left);
    }
    rig.tick(30);
    CHECK(rig.witch().x > 20);
    CHECK(std::abs(rig.witch().y) < 2);
}

TEST_CASE("survivors: the pause menu stops time, resumes, starts again and quits") {
    SurvivorsRig rig;
    rig.tick(120);
    rig.tap(Key::escape);
    REQUIRE(rig.menu_title() == "Paused");
    const sandbox::GameReport before = rig.game->report();
    rig.tick(30);
    CHECK(rig.game->report() == before);

    SUBCASE("resume") {
        rig.tap(Key::escape);
        CHECK(rig.menu_title().empty());
        CHECK(rig["seconds"] > before.at("seconds"));
    }
    SUBCASE("start again") {
        rig.tap(PadButton::dpad_down);
        rig.tap(PadButton::south);
        CHECK(rig["seconds"] < 1);
        CHECK(rig.engine.layouts().size() == 1);
    }
    SUBCASE("quit") {
        rig.tap(Key::up);
        rig.tap(Key::enter);
        CHECK(rig.has_quit);
    }
}

TEST_CASE("survivors: a level offers three gifts, and time waits for the choice") {
    SurvivorsRig rig;
    const std::vector<night::Gift> gifts = rig.level_up();
    REQUIRE(gifts.size() == 3);
    CHECK(rig["level"] == 2);
    CHECK(rig.layout().time_scale() == 0);
    const int rank = rig.progress().rank(gifts[1]);

    SUBCASE("by keys") {
        rig.tap(Key::down);
        rig.tap(Key::space);
    }
    SUBCASE("by mouse") {
        rig.engine.input().move_pointer({427, 270});
        rig.tap(MouseButton::left);
    }
    CHECK(rig.progress().rank(gifts[1]) == rank + 1);
    CHECK(rig.layout().time_scale() == 1);
}

TEST_CASE("survivors: a key that is held through a choice of gifts still walks her") {
    SurvivorsRig rig;
    rig.engine.input().press(Key::d);
    rig.level_up();
    rig.engine.input().move_pointer({427, 270});
    rig.tap(MouseButton::left);
    const double before = rig.witch().x;
    rig.tick(30);
    CHECK(rig.witch().x > before + 20);
}

TEST_CASE("survivors: a gift at its top rank is not offered, and with none left a level heals") {
    SurvivorsRig rig;
    rig.progress().ranks.fill(night::top_rank);
    rig.progress().ranks[2] = night::top_rank - 1;
    CHECK(rig.level_up() == std::vector{night::Gift::moons});
    rig.tap(Key::enter);

    CHECK(rig.level_up().empty());
    CHECK(rig["health"] == 200);
}
