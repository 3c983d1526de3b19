// save_game and load_game for the whole game, and the moments at which they take effect.
#include "support/log_capture.hpp"
#include "support/scene.hpp"
#include "support/scratch_dir.hpp"

#include <strata/formats.hpp>

#include <fstream>

namespace strata::test {
namespace {

struct Wallet {
    int coins = 0;
    Instance hero{};
    Layout town{};
    int not_listed = 0;
};
struct Jukebox {
    int song = 0;
};
// It can be made only from its engine, and cannot be moved.
class Quests {
public:
    explicit Quests(Engine& /*engine*/) {}
    Quests(const Quests&) = delete;
    Quests& operator=(const Quests&) = delete;
    void fields(Archive& archive) { archive("done", done); }
    int done = 0;
};

struct Playing : Scene {
    Playing() {
        register_state<Wallet>(engine, "Wallet",
                               {{"coins", &Wallet::coins}, {"hero", &Wallet::hero}, {"town", &Wallet::town}});
    }
    Wallet& wallet() { return engine.state<Wallet>(); }
    SaveOptions noting(bool wait = false) {
        return {.wait = wait, .on_done = [this](const std::optional<Error>& error) {
                    outcomes.emplace_back(error ? error->what() : "saved");
                }};
    }

    ScratchDir folder;
    std::filesystem::path file = folder / "1.save";
    std::vector<std::string> outcomes;
};

bool has(const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
}

TEST_CASE_FIXTURE(Playing, "one call saves every layout, and one replaces them") {
    const Layout town = engine.add_layout({.name = "town"});
    engine.add_layout({.name = "menu", .saved = false});
    wallet() = {7, town.add_layer({}).spawn(red, {3, 4}), town};
    engine.go_to(town);
    save_game(engine, file);
    const std::uint64_t hash = state_hash(engine), next_seed = engine.add_layout({}).random().next();

    Playing other;
    const Layout menu = other.engine.add_layout({.name = "menu", .saved = false});
    Wallet& kept = other.wallet();
    kept.not_listed = 5;
    std::vector<std::string> heard;
    load_game(other.engine, file, {.subscribe = [&](Layout loaded) {
                  heard.emplace_back(loaded.name());
                  CHECK(other.engine.layout(loaded.name()) == loaded);
                  CHECK(kept.coins == 7);
              }});
    CHECK(heard == std::vector<std::string>{"level", "town"});
    CHECK(!other.layout);
    CHECK(other.engine.layouts().size() == 3);
    CHECK(other.engine.layout("menu") == menu);
    CHECK(other.engine.current() == kept.town);
    CHECK(kept.hero.position() == Vec2{3, 4});
    CHECK(kept.not_listed == 5);
    CHECK(state_hash(other.engine) == hash);
    CHECK(other.engine.add_layout({}).random().next() == next_seed);
}

TEST_CASE_FIXTURE(Playing, "a game that is saved from its menu goes on in the layout that the player left") {
    engine.go_to(engine.add_layout({.name = "cave"}));
    engine.go_to(engine.add_layout({.name = "menu", .saved = false}));
    save_game(engine, file);
    CHECK(load_game(engine, file).name() == "cave");
    CHECK(engine.current().name() == "cave");
}

TEST_CASE_FIXTURE(Playing, "a load whose hook throws leaves the game as it was") {
    register_state<Quests>(engine, "Quests");
    save_game(engine, file);
    const Instance hero = layer.spawn(red, {});
    wallet() = {9, hero, layout};
    engine.state<Quests>().done = 2;
    const std::uint64_t hash = state_hash(engine);
    const auto fail = [&](Layout) {
        engine.go_to(engine.add_layout({}));
        throw Error(ErrorCode::not_found, "no such quest");
    };
    CHECK_ERROR(not_found, "no such quest", load_game(engine, file, {.subscribe = fail}));
    CHECK(engine.layouts() == std::vector{layout});
    CHECK(engine.current() == layout);
    CHECK(wallet().hero == hero);
    CHECK(state_hash(engine) == hash);

    load_game(engine, file, {});
    CHECK(wallet().coins == 0);  // the save was made before there was a wallet
    CHECK(engine.state<Quests>().done == 0);
}

TEST_CASE_FIXTURE(Playing, "one layout's file has the engine's states, and a checkpoint refunds nothing") {
    wallet().coins = 3;
    const Snapshot checkpoint = take_snapshot(layout);
    save_game(layout, file);
    const std::uint64_t second = engine.add_layout({}).random().next();
    wallet().coins = 1;

    restore_snapshot(engine, checkpoint);
    CHECK(wallet().coins == 1);
    CHECK(engine.add_layout({}).random().next() != second);

    load_game(engine, file);
    CHECK(wallet().coins == 3);
    CHECK(engine.add_layout({}).random().next() == second);
    CHECK(layout);
}

TEST_CASE_FIXTURE(Playing, "a snapshot raises a new engine's count of seeds") {
    const Snapshot third = (engine.add_layout({}), take_snapshot(engine.add_layout({})));
    Playing other;
    restore_snapshot(other.engine, third);
    CHECK(other.engine.add_layout({}).random().next() == engine.add_layout({}).random().next());
}

TEST_CASE_FIXTURE(Playing, "a handle into a layout that the save lacks is refused, but not by a checkpoint") {
    const Layout other = engine.add_layout({.name = "town"});
    wallet().hero = other.add_layer({}).spawn(red, {});
    CHECK(take_snapshot(layout));
    CHECK_ERROR(invalid_argument, "save the whole game instead", save_game(layout, file));
    other.set_saved(false);
    CHECK_ERROR(invalid_argument, "\"town\", which is not saved", save_game(engine, file));
    CHECK_ERROR(invalid_argument, "restore_game",
                (wallet().hero = {}, restore_snapshot(engine, take_snapshot(engine))));
}

TEST_CASE_FIXTURE(Playing, "a state that is not registered is named, unless it is declared unsaved") {
    engine.state<Jukebox>().song = 1;
    save_game(layout, file);
    CHECK_ERROR(invalid_argument, "Jukebox is not registered", save_game(engine, file));
    layout.state<Jukebox>().song = 2;
    CHECK_ERROR(invalid_argument, "Jukebox is not registered", take_snapshot(layout));
    const LogCapture log;
    state_hash(engine), state_hash(engine);
    CHECK(log.count("Jukebox is not registered") == 1);

    register_unsaved<Jukebox>(engine, "Jukebox");
    register_unsaved<Quests>(engine, "Quests");
    engine.state<Quests>();
    save_game(engine, file);
    CHECK(load_game(engine, file).state<Jukebox>().song == 0);
    CHECK(engine.state<Jukebox>().song == 1);
}

TEST_CASE_FIXTURE(Playing, "a save in a callback holds the whole of its tick") {
    const auto subscribe = [this](Layout level) {
        level.on_destroyed(red, [this](Instance) { save_game(engine, file), wallet().coins += 100; });
        level.on_destroyed(red, [this](Instance) { engine.defer([this] { ++wallet().coins; }); });
    };
    subscribe(layout);
    layer.spawn(red, {}).destroy();
    tick();
    load_game(engine, file, {.subscribe = subscribe});
    tick();
    CHECK(wallet().coins == 101);
    CHECK_ERROR(invalid_argument, "middle of a tick",
                (engine.current().on_tick([this](double) { take_snapshot(engine); }), tick()));
}

TEST_CASE_FIXTURE(Playing, "save and quit keeps the level") {
    const Layout menu = engine.add_layout({.name = "menu"});
    const auto quit = [&] { engine.go_to(menu), engine.remove_layout(layout); };
    layer.spawn(red, {});
    SUBCASE("at once") {
        in_tick([&] { save_game(engine, file), quit(); });
    }
    SUBCASE("in the other order") {
        in_tick([&] { quit(), save_game(engine, file); });
    }
    SUBCASE("deferred") {
        in_tick([&] { save_game(engine, file), engine.defer(quit); });
    }
    SUBCASE("one layout") {
        in_tick([&] { save_game(layout, file), quit(); });
    }
    CHECK(!layout);
    load_game(engine, file, {});
    CHECK(engine.current().count(red) == 1);
}

TEST_CASE_FIXTURE(Playing, "a save at a door follows the hero into the next level") {
    const auto go_on = [&] {
        const Layout next = engine.add_layout({.name = "next"});
        wallet().hero = next.add_layer({}).spawn(red, {});
        engine.go_to(next), engine.remove_layout(layout);
    };
    SUBCASE("at once") {
        in_tick([&] { save_game(engine, file), go_on(); });
    }
    SUBCASE("deferred") {
        in_tick([&] { save_game(engine, file), engine.defer(go_on); });
    }
    const std::uint64_t hash = state_hash(engine);
    load_game(engine, file, {});
    CHECK(engine.current().name() == "next");
    CHECK(state_hash(engine) == hash);
}

TEST_CASE_FIXTURE(Playing, "a menu neither cuts a save short nor ends its wait, and is no game to save") {
    const Layout menu = engine.add_layout({.name = "menu", .saved = false});
    in_tick(
        [&] { engine.defer([&] { wallet().coins = 100; }), save_game(engine, file), engine.go_to(menu); });
    engine.go_to(layout);
    start_timer(layout, 0.1).then([] {});
    save_game(engine, folder / "later.save", noting(true));
    engine.go_to(menu), tick(20), engine.go_to(layout), tick(6);
    CHECK(outcomes == std::vector<std::string>{"saved"});

    engine.go_to(menu), engine.remove_layout(layout);
    wallet().coins = 0;
    CHECK_ERROR(invalid_argument, "no game to save", save_game(engine, file));
    load_game(engine, file, {});
    CHECK(wallet().coins == 100);
}

TEST_CASE_FIXTURE(Playing, "a save or a load that fails inside a tick does not end the game") {
    const LogCapture log;
    in_tick([&] { load_game(engine, file, {}); });
    CHECK(log.count("does not exist") == 1);
    layout.state<Jukebox>();
    in_tick([&] { save_game(engine, file), save_game(engine, file, noting()); });
    CHECK(log.count("save_game: the state") == 1);
    REQUIRE(outcomes.size() == 1);
    CHECK(has(outcomes[0], "Jukebox"));
    engine.defer([&] { save_game(engine, file); });
    CHECK_ERROR(invalid_argument, "Jukebox", tick());
}

TEST_CASE_FIXTURE(Playing, "a load inside a tick waits for its end, and for that tick's save") {
    layout.on_tick([this](double) { ++wallet().coins; }, Phase::late);
    in_tick([&] { save_game(engine, file), load_game(engine, file, {}); });
    CHECK(!layout);
    CHECK(wallet().coins == 1);
}

TEST_CASE_FIXTURE(Playing, "a save can wait for a callback, but not for ever") {
    start_timer(layout, 0.1).then([this] { wallet().coins = 4; });
    CHECK_ERROR(invalid_argument, "then", save_game(engine, file));
    save_game(engine, file, noting(true));
    tick(5);
    CHECK(outcomes.empty());
    tick();
    CHECK(outcomes == std::vector<std::string>{"saved"});

    outcomes.clear();
    SUBCASE("one that repeats") {
        repeat_timer(layout, 0.1).then([] {});
        save_game(engine, file, noting(true));
    }
    SUBCASE("one whose layout is left") {
        start_timer(layout, 9).then([] {});
        save_game(engine, file, noting(true));
        in_tick([&] { engine.go_to(engine.add_layout({})), engine.remove_layout(layout); });
    }
    REQUIRE(outcomes.size() == 1);
    CHECK(has(outcomes[0], "then"));
    wallet().coins = 0;
    load_game(engine, file, {});
    CHECK(wallet().coins == 4);
}

TEST_CASE_FIXTURE(Playing, "an event that a throw has cut short is delivered before a save") {
    start_timer(layout, 0, "bell");
    on_timer(layout, "bell", [this] { save_game(engine, file, noting()), throw 1; });
    on_timer(layout, "bell", [this] { ++wallet().coins; });
    CHECK_THROWS(tick());
    CHECK_ERROR(invalid_argument, "only some of its callbacks", take_snapshot(layout));
    tick();
    CHECK(outcomes == std::vector<std::string>{"saved"});
    load_game(engine, file, {});
    CHECK(wallet().coins == 1);
}

TEST_CASE_FIXTURE(Playing, "a save that outwaits its replay leaves the player's file alone") {
    const auto play = [this](Playing& game) {
        game.layout.on_tick([this, &game](double) {
            if (game.engine.tick_count() != 1) return;
            start_timer(game.layout, 0.1).then([] {});
            save_game(game.engine, file, game.noting(true));
        });
    };
    const LogCapture quiet;
    Playing viewer;
    {
        Playing recorded;
        play(recorded), play(viewer);
        const Recorder recorder(recorded.engine);
        recorded.tick(2);
        CHECK(!Replayer(viewer.engine, recorder.recording()).run());
    }
    viewer.tick(20);
    REQUIRE(viewer.outcomes.size() == 1);
    CHECK(has(viewer.outcomes[0], "the replay ended"));
    CHECK(!std::filesystem::exists(file));
}

TEST_CASE_FIXTURE(Playing, "a save on exit does not store the game that a replay has left") {
    Playing recorded;
    const Recorder recorder(recorded.engine);
    recorded.tick(2);
    Replayer(engine, recorder.recording()).run();
    const LogCapture log;
    save_game(engine, file);
    CHECK(log.count("as a replay left it") == 1);
    CHECK(!std::filesystem::exists(file));
    tick();  // the player has taken over
    save_game(engine, file);
    CHECK(std::filesystem::exists(file));
}

TEST_CASE_FIXTURE(Playing, "a new process loads the assets of a save's level by itself") {
    std::ofstream(folder / "cave.tmj")
        << R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "orientation": "orthogonal",
        "layers": [{"type": "objectgroup", "name": "things", "objects": [{"id": 1, "x": 1, "y": 2, "width": 3, "height": 4}]}]})";
    engine.go_to(load_level(engine, folder / "cave.tmj").layout);
    save_game(engine, file);
    Playing other;
    load_game(other.engine, file, {});
    CHECK(other.engine.current().count<LevelObject>() == 1);
    CHECK(state_hash(other.engine) == state_hash(engine));
}

TEST_CASE_FIXTURE(Playing, "a zero keeps its sign through a save") {
    const Instance hero = layer.spawn(red, {}), arm = layer.spawn(blue, {10, 0});
    hero.set_flip(true, false);
    arm.set_parent(hero);
    REQUIRE(std::signbit(arm.local_angle()));
    CHECK(std::signbit(restore_snapshot(engine, take_snapshot(layout)).nearest({}, blue).local_angle()));
}

}  // namespace
}  // namespace strata::test
