#include "games/kit/game_menu.hpp"
#include "games/platformer/world.hpp"
#include "games/rig.hpp"
#include "support/log_capture.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

#include <unordered_set>

namespace strata::test {
namespace {

namespace fox = sandbox::fox;

struct FoxRig : GameRig {
    explicit FoxRig(const GameSetup& setup = {}) : GameRig(sandbox::start_platformer, setup) {}

    Layout layout() const { return game->layout(); }
    Instance hero() const { return layout().state<fox::Progress>().hero; }
    const fox::Types& types() const { return fox::assets_of(layout()).types; }

    // The map's objects are in order from left to right.
    Instance first(ObjectType type) const {
        Instance found;
        layout().each(type, [&](Instance each) { found = found ? found : each; });
        return found;
    }
    sandbox::GameMenu menu() const { return menu_over(layout()); }
    void choose(const std::string& choice) {
        tick();
        REQUIRE(std::ranges::count(menu().choices, choice) == 1);
        while (widget_of(focused_widget(sandbox::menu_of(layout()))).definition().name != choice)
            tap(Key::down);
        tap(Key::enter);
    }
    template <class Done> bool play_until(double seconds, Done done) {
        for (int ticks = 0; ticks < seconds * 60 && !done(); ++ticks) tick();
        return done();
    }
    void note_scenery_in_view(std::unordered_set<Instance>& seen) const {
        const Filter scenery = types().scenery;
        for (const Layer layer : layout().layers()) {
            for (const Instance drawn : layer.draw_order()) {
                if (drawn.is(scenery)) seen.insert(drawn);
            }
        }
    }
    void fall_in_water() {
        hero().teleport(first(types().water).bounds().center());
        tick(70);
    }
};

TEST_CASE("the platformer plays itself to the end, and its recording replays without the pilot" *
          doctest::test_suite("long")) {
    const LogCapture log;
    FoxRig rig({.autoplay = true});
    const Recorder recorder(rig.engine, {.hash_interval = 2400});
    std::unordered_set<Instance> seen;
    REQUIRE(rig.play_until(240, [&] {
        if (rig.engine.tick_count() % 60 == 0) rig.note_scenery_in_view(seen);
        return rig.menu().title == "The beacon is lit";
    }));
    CHECK(rig["scenery"] >= 100'000);
    CHECK(static_cast<double>(seen.size()) > 0.9 * rig["scenery"]);
    CHECK(rig["won"] == 1);
    CHECK(rig["seconds"] > 90);
    CHECK(rig["checkpoints"] == 6);
    CHECK(rig["falls"] <= 3);
    CHECK(rig["coins"] >= 140);
    const int left = static_cast<int>(rig.layout().count(rig.types().coin));
    CHECK(rig["coins"] + left == rig.layout().state<fox::Progress>().all_coins);

    FoxRig replayed;
    CHECK_FALSE(Replayer(replayed.engine, recorder.recording()).run());
    CHECK(replayed.game->report() == rig.game->report());
    CHECK(log.count("warning") == 0);

    rig.choose("New game");
    CHECK(rig["won"] == 0);
    CHECK(rig["coins"] == 0);
    CHECK(rig.engine.layouts().size() == 1);
}

TEST_CASE("a saved platformer goes on exactly in a new engine") {
    const ScratchDir folder;
    FoxRig rig({.autoplay = true, .save_file = folder / "fox.save"});
    REQUIRE(
        rig.play_until(90, [&] { return rig["checkpoints"] == 1 && rig.hero().get<Platformer>().falling; }));
    rig.tap(Key::escape);
    rig.choose("Save");
    CHECK(rig.menu().text == "Your game is saved.");

    FoxRig continued({.autoplay = true, .save_file = folder / "fox.save"});
    CHECK(continued.menu().title == "Welcome back");
    CHECK(continued.game->report() == rig.game->report());
    const double saved_at = rig["x"];
    rig.choose("Resume");
    continued.choose("Continue");
    rig.tick(900);
    continued.tick(900);
    CHECK(rig["x"] > saved_at + 500);
    CHECK(state_hash(continued.layout()) == state_hash(rig.layout()));
}

TEST_CASE("the platformer's scenery is lit only at night, when the fox has one light") {
    FoxRig rig;
    const Vec2 start = rig.hero().position();
    const double nightfall = rig.layout().state<fox::Progress>().nightfall;
    for (const double x : {start.x, nightfall + 300, start.x, nightfall + 300}) {
        rig.hero().teleport({x, 100});
        rig.tick(2);
        CHECK(rig.layout().layer("Ground").lit() == (x > nightfall));
    }
    CHECK(rig.layout().count<Light>() == 1);
}

TEST_CASE("a platformer save that cannot be read is explained and kept") {
    const ScratchDir folder;
    write_text(folder / "fox.save.damaged-1", "an earlier one");
    SUBCASE("damaged") {
        write_text(folder / "fox.save", "STRATASV and then nonsense");
    }
    SUBCASE("another game's") {
        Engine other;
        save_game(other.add_layout({.name = "empty"}), folder / "fox.save");
    }
    const std::string before = read_text(folder / "fox.save");

    FoxRig rig({.save_file = folder / "fox.save"});
    CHECK(rig.menu().title == "Unreadable save");
    CHECK(rig.hero().layer().view_bounds().contains(rig.hero().position()));
    CHECK(rig.menu().text.ends_with("fox.save.damaged-2"));
    rig.choose("Play from the start");
    rig.tap(Key::escape);
    rig.choose("Save");
    CHECK(load_snapshot(folder / "fox.save"));
    CHECK(read_text(folder / "fox.save.damaged-1") == "an earlier one");
    CHECK(read_text(folder / "fox.save.damaged-2") == before);
}

TEST_CASE("the platformer says when it cannot save") {
    const ScratchDir folder;
    write_text(folder / "file", "not a folder");
    FoxRig rig({.save_file = folder / "file" / "fox.save"});
    rig.tap(Key::escape);
    rig.choose("Save");
    CHECK(rig.menu().text.starts_with("Not saved"));
}

TEST_CASE_FIXTURE(FoxRig, "a frame of the platformer considers a small part of its scenery") {
    for (const ObjectType place : {types().hero, types().lantern, types().beacon}) {
        hero().teleport(first(place).position());
        tick(2);
        CHECK(layout().stats().instances_ticked < 1000);
        std::size_t drawn = 0;
        for (const Layer layer : layout().layers()) drawn += layer.draw_order().size();
        CHECK(drawn > 1000);
        CHECK(layout().stats().instances_considered < 10'000);
    }
}

TEST_CASE_FIXTURE(FoxRig, "the platformer's menu stops the game, resumes it and quits") {
    engine.input().press(Key::right);
    tick(20);
    tap(Key::escape);
    CHECK(menu().choices == std::vector<std::string>{"Resume", "New game", "Quit"});
    const sandbox::GameReport paused = game->report();
    tick(30);
    CHECK(game->report() == paused);
    tap(Key::escape);
    CHECK(game->report().at("x") > paused.at("x"));
    tap(PadButton::start);
    choose("Quit");
    CHECK(has_quit);
}

TEST_CASE_FIXTURE(FoxRig, "the fox jumps higher while the button is held") {
    const auto height = [&](int held) {
        tick(5);
        const double ground = hero().position().y;
        double top = ground;
        engine.input().press(Key::space);
        for (int ticks = 0; ticks < 50; ++ticks) {
            if (ticks == held) engine.input().release(Key::space);
            tick();
            top = std::min(top, hero().position().y);
        }
        return ground - top;
    };
    CHECK(height(2) < 32);
    CHECK(height(30) > 48);
}

TEST_CASE_FIXTURE(FoxRig, "water costs a heart, and the fox comes back at the last lantern") {
    const Layout played = layout();
    const Vec2 lantern = first(types().lantern).position();
    hero().teleport(lantern);
    tick(2);
    fall_in_water();
    CHECK(game->report().at("hearts") == 2);
    CHECK(hero().position() == lantern);

    fall_in_water();
    fall_in_water();
    CHECK(menu().title == "Out of hearts");
    choose("Back to the lantern");
    CHECK(game->report().at("hearts") == 3);
    CHECK(game->report().at("falls") == 3);
    CHECK(hero().position() == lantern);
    CHECK(layout() == played);  // nothing was copied or loaded
}

TEST_CASE_FIXTURE(FoxRig, "a boar charges only at what is before it, and can be landed on") {
    const Instance boar = first(types().boar);
    hero().teleport(boar.position() + Vec2{50, 0});
    tick(20);
    CHECK(boar.get<fox::Boar>().anger == 0);
    SUBCASE("before it") {
        hero().teleport(boar.position() - Vec2{50, 0});
        tick(60);
        CHECK(game->report().at("hearts") == 2);
    }
    SUBCASE("above it") {
        hero().teleport(boar.position() - Vec2{4, 30});
        tick(20);
        CHECK_FALSE(boar.alive());
        CHECK(game->report().at("hearts") == 3);
    }
}

TEST_CASE_FIXTURE(FoxRig, "a spitter holds its fire while stone hides the fox") {
    const Vec2 plant = first(types().spitter).position();
    const auto fires = [&] { return play_until(1.5, [&] { return layout().count(types().seed) > 0; }); };
    hero().teleport(plant - Vec2{132, 0});
    CHECK_FALSE(fires());
    hero().teleport(plant - Vec2{104, 32});  // on the stone
    CHECK(fires());
}

}  // namespace
}  // namespace strata::test
