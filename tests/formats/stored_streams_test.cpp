// A save and a replay of version 2, which are never regenerated: every later release must open them whole.
//
// The save has a generated field and a town from Tiled. In the first part of each, one crate was dented and
// given a timer, one was destroyed, and in the field a tile was set. Both parts have left since. A menu
// pauses the field, halfway through a cutscene that takes the hero home. The replay loads that save, presses
// Enter, and lasts 100 ticks.
#include "support/checks.hpp"
#include "support/log_capture.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

#include <strata/formats.hpp>
#include <strata/strata.hpp>

namespace strata::test {
namespace {

struct Dents {
    int count = 0;
};

struct Errand {
    std::vector<Instance> crates;  // the dented ones
    int steps_done = 0;
};

struct StoredGame {
    StoredGame() {
        register_component<Dents>(engine, "Dents", {{"count", &Dents::count}});
        register_state<Errand>(engine, "Errand",
                               {{"crates", &Errand::crates}, {"steps_done", &Errand::steps_done}});
        engine.define({.name = "hero", .size = {8, 8}, .components = {CameraFollow{}}});
        define_stream(engine, "field",
                      {.part_size = {400, 400},
                       .generate =
                           [this](const GeneratedPart& part) {
                               const Layer layer = part.layout.layer("main");
                               for (const double x : {10, 20, 30})
                                   layer.spawn(crate, part.bounds.min + Vec2{x, 50});
                               layer.spawn(ground, part.bounds.min)
                                   .add(Tilemap({.tileset = tiles}))
                                   .set_tile({0, 0}, {1});
                           }},
                      {.distance = 0});
        write_text(folder / "town.tmx", R"(<map width="25" height="25" tilewidth="16" tileheight="16">
<objectgroup name="main"><object id="1" type="crate" x="10" y="50"/><object id="2" type="crate" x="20" y="50"/>
<object id="3" type="crate" x="30" y="50"/></objectgroup></map>)");
        define_stream(engine, "town", folder / "town.tmx", {.stream = {.distance = 0}});
        const auto count = steps::run([this] { ++engine.state<Errand>().steps_done; });
        define_sequence(engine, "home",
                        {count, steps::wait(1), steps::move_to("hero", {200, 200}, 0), count});
    }

    void load(const std::filesystem::path& file) {
        const auto subscribe = [this](Layout layout) {
            if (layout.name() == "menu")
                on_pressed(layout, "resume", [=, this] { engine.remove_overlay(layout); });
        };
        load_game(engine, file, {.subscribe = subscribe});
    }

    void check_that_all_returns() {
        const Errand& errand = engine.state<Errand>();
        CHECK(engine.overlays().empty());
        CHECK(errand.steps_done == 2);
        engine.layout("town").camera().teleport({200, 200});
        find_stream(engine.layout("town")).fill();
        REQUIRE(errand.crates.size() == 2);
        for (const Instance dented : errand.crates) {
            REQUIRE(dented.alive());
            CHECK(dented.get<Dents>().count == 3);
            CHECK(near(find_timer(dented, "fuse").time_left(), 59, 1.0));
            std::vector<double> places;
            dented.layout().query_rect({{0, 0}, {400, 400}}, crate,
                                       [&](Instance each) { places.push_back(each.position().x); });
            std::ranges::sort(places);
            CHECK(places == std::vector<double>{10, 30});
        }
        std::size_t tile_count = 0;
        engine.current().each<const Tilemap>([&](Instance map, const Tilemap& cells) {
            if (map.position() == Vec2{}) tile_count = cells.tile_count();
        });
        CHECK(tile_count == 2);
        CHECK(log.count("warning") == 0);  // as there would be for a field that is no longer read
    }

    LogCapture log;
    ScratchDir folder;
    Engine engine{{.viewport = {100, 100}}};
    ObjectType crate = engine.define({.name = "crate", .size = {4, 4}, .components = {Dents{}}});
    ObjectType ground = engine.define({.name = "ground", .origin = {0, 0}});
    Tileset tiles{{.name = "grass", .tiles = {{}}}};
};

TEST_CASE_FIXTURE(StoredGame,
                  "a stored save with kept parts, an overlay and a cutscene opens whole, and goes on") {
    load(FIXTURES "/streams-v2.save");
    CHECK(engine.overlays() == std::vector{engine.layout("menu")});
    CHECK(engine.state<Errand>().steps_done == 1);
    CHECK(find_sequence(engine.current(), "home").actor("hero").position() == Vec2{5000, 200});
    for (const char* name : {"field", "town"})
        CHECK(find_stream(engine.layout(name)).changed_part_count() == 1);

    engine.input().press(Key::enter);
    engine.tick();
    engine.input().release(Key::enter);
    for (int tick = 0; tick < 99; ++tick) engine.tick();
    check_that_all_returns();
}

TEST_CASE_FIXTURE(StoredGame, "a stored replay that holds that save plays with its own hashes") {
    Replayer replayer(engine, load_recording(FIXTURES "/streams-v2.replay"));
    load("streams.save");
    CHECK(replayer.can_check());
    CHECK(!replayer.run());
    CHECK(replayer.tick_count() == 100);
    check_that_all_returns();
}

}  // namespace
}  // namespace strata::test
