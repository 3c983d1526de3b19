// Saves that earlier releases wrote. They are never regenerated: every later release must open them whole.
#include "replay/random_campaign/campaign.hpp"
#include "replay/random_game/random_game.hpp"
#include "support/checks.hpp"
#include "support/log_capture.hpp"

#include <strata/formats.hpp>

namespace strata::test {
namespace {

// Made by `random_game seed=5 ticks=200`, in the middle of both kinds of search.
TEST_CASE("a save of version 1 opens whole, and its game goes on") {
    Engine engine;
    prepare_random_game(engine);
    const LogCapture log;
    const Layout layout = load_game(engine, RANDOM_GAME_SAVES "/version-1.save");
    CHECK(log.count("warning") == 0);  // as there would be for a field that is no longer read

    const auto oldest = [&](const Filter& filter) {
        Instance found;
        layout.each(filter, [&](Instance each) {
            found = each;
            return Visit::stop;
        });
        return found;
    };
    const Instance ground = oldest(engine.type("ground"));
    const Instance hero = oldest(Filter::with<Platformer>());
    const Instance unit = oldest(engine.type("unit"));
    CHECK(layout.name() == "arena");
    CHECK(near(layout.time(), 3.11264, 1e-4));
    CHECK(layout.random().state() == 15438716915903205176U);
    CHECK(layout.count(Filter::all()) == 47);
    CHECK(layout.camera().zoom() == 2);
    CHECK(layout.state<Chronicle>().events.at("shot") == 11);
    CHECK(ground.get<Tilemap>().tile_count() == 91);
    CHECK(ground.get<NavGrid>().budget() == 150);
    CHECK(ground.get<NavGrid>().pending_path_count() == 1);
    CHECK(near(hero.position().x, 235.842, 0.01));
    CHECK(near(hero.get<Platformer>().velocity.x, -127.095, 0.01));
    CHECK(near(find_timer(hero, "grudge").time_left(), 0.159951, 1e-4));
    CHECK(animation_of(hero).clip().name == "run");
    CHECK(hero.children().at(0).get<Text>().text() == "walker");
    CHECK(near(unit.get<PathFollower>().goal.x, 300, 0.01));

    run_random_game(layout);
    for (int tick = 0; tick < 100; ++tick) engine.tick();
    CHECK(layout.state<Chronicle>().ticks == 300);
}

TEST_CASE("the waves of a save of version 1 keep their middles") {
    Engine engine;
    prepare_random_game(engine);
    int swung = 0;
    load_game(engine, RANDOM_GAME_SAVES "/version-1.save").each<Sines>([&](Instance platform, Sines& sines) {
        const double middle = platform.position().x - sines.waves.front().value;
        swung += platform.angle() != 0;
        platform.remove<Sines>();
        CHECK(near(platform.position().x, middle));
        CHECK(near(platform.angle(), 0));
    });
    CHECK(swung > 0);
}

// The campaign of seed 1, once it had three levels.
TEST_CASE("a whole game of version 2 opens whole, and goes on") {
    Engine engine;
    Campaign campaign(engine, true);
    const LogCapture log;
    load_game(engine, RANDOM_GAME_SAVES "/version-2.save",
              {.subscribe = [&](Layout layout) { campaign.subscribe(layout); }});
    CHECK(log.count("warning") == 0);

    const Progress& progress = engine.state<Progress>();
    CHECK(engine.layouts().size() == 4);
    CHECK(progress.ticks == 88);
    CHECK(progress.paint == 2649);
    CHECK(progress.target == engine.current());
    CHECK(progress.menu == engine.layout("menu"));
    CHECK(engine.current().count(Filter::all()) == 40);
    CHECK(std::ranges::count_if(progress.trophies, [&](Instance each) {
              return each && each.layout() != engine.current();
          }) == 5);
    while (campaign.ticks() < 88 + 30) campaign.step();
}

}  // namespace
}  // namespace strata::test
