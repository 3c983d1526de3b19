#include "games/kit/game_menu.hpp"
#include "games/rig.hpp"
#include "games/tactics/hud.hpp"

#include <strata/replay.hpp>

using namespace strata;
using namespace sandbox::tactics;

namespace {

constexpr int ticks_a_second = 60;

Vec2 map_cell(double column, double row) {
    return Vec2{column + 0.5, row + 0.5} * cell;
}

// Plays with the mouse. Points are in the world unless they are said to be on the screen.
struct Commander : test::GameRig {
    explicit Commander(const test::GameSetup& setup = {}) : GameRig(sandbox::start_tactics, setup) {}

    Layout layout() const { return game->layout(); }
    const Battle& battle() const { return layout().state<Battle>(); }

    void click_screen(Vec2 point, MouseButton button = MouseButton::left) {
        engine.input().move_pointer(point);
        tap(button);
    }
    void click(Vec2 point, MouseButton button = MouseButton::left) {
        click_screen(battle().field.to_screen(point), button);
    }
    void click_minimap(Vec2 point, MouseButton button = MouseButton::left) {
        const Rect box = minimap_box(layout());
        click_screen(box.min + point / valley.size() * box.size(), button);
    }
    void drag(Vec2 from, Vec2 to) {
        engine.input().move_pointer(battle().field.to_screen(from));
        engine.input().press(MouseButton::left);
        tick();
        engine.input().move_pointer(battle().field.to_screen(to));
        engine.input().release(MouseButton::left);
        tick();
    }
    // In one of the three passes between the river and the keep.
    void wall_off(double first_row, double last_row) {
        click_minimap(map_cell(34, (first_row + last_row) / 2));
        drag(map_cell(34, first_row), map_cell(34, last_row));
    }
    void remove_all(const Filter& filter) const {
        layout().each(filter, [](Instance thing) { thing.destroy(); });
    }
    Instance oldest(const Filter& filter) const {
        Instance first;
        layout().each(filter, [&](Instance thing) {
            first = thing;
            return Visit::stop;
        });
        return first;
    }
    // Walls and turrets are few, so each of them looks for troops.
    int troops_in_buildings() const {
        int count = 0;
        layout().each<Solid, Health>([&](Instance building, Solid&, Health&) {
            const Rect foot = building.shape_bounds();
            layout().query_rect({foot.min + 0.05, foot.max - 0.05}, Filter::with<Troop>(),
                                [&](Instance) { ++count; });
        });
        return count;
    }
    template <class Condition> bool tick_until(int seconds, Condition holds) {
        for (int left = seconds * ticks_a_second; left > 0 && !holds(); --left) tick();
        return holds();
    }
    std::string menu_title() const { return menu_over(layout()).title; }
};

}  // namespace

TEST_CASE("tactics: the pilot fights for three minutes" * doctest::test_suite("long")) {
    Commander rig({.autoplay = true});
    const double army = rig["army"];
    CHECK(army == 500);
    const Layout first_battle = rig.layout();
    sandbox::GameReport outcome;  // of the first battle, should it be over in time for a second
    int buried = 0;
    for (int second = 0; second < 180; ++second) {
        for (int done = 0; done < ticks_a_second; ++done) {
            rig.tick();
            buried += rig.troops_in_buildings();
        }
        if (rig.layout() == first_battle) outcome = rig.game->report();
    }
    CHECK(buried == 0);
    CHECK(outcome["path_orders"] >= 1);
    CHECK(outcome["flow_orders"] >= 3);
    CHECK(outcome["walls_built"] >= 15);
    CHECK(outcome["turrets_built"] >= 3);
    CHECK(outcome["turret_shots"] >= 10);
    CHECK(outcome["kills"] >= army);
    CHECK(outcome["losses"] >= army / 20);
    CHECK(outcome["army"] >= army / 5);
    CHECK(outcome["lost"] == 0);
}

TEST_CASE("tactics: the pilot's recording replays to the same hash without the pilot") {
    Commander played({.seed = 5, .autoplay = true, .count = 100});
    const Recorder recorder(played.engine, {.hash_interval = 600});
    played.tick(45 * ticks_a_second);
    REQUIRE(played["kills"] > 0);
    REQUIRE(played["walls_built"] > 0);

    Commander replayed({.seed = 5, .count = 100});
    Replayer replayer(replayed.engine, recorder.recording());
    CHECK_FALSE(replayer.run().has_value());
    CHECK(state_hash(replayed.layout()) == state_hash(played.layout()));
    CHECK_NOTHROW(take_snapshot(replayed.layout()));  // so the hash has left nothing out
}

TEST_CASE("tactics: a squad is outlined, and an army is not") {
    Commander rig({.count = 30});
    rig.click(rig.oldest(rig.battle().catalog.of(Side::crown).troops).position() - Vec2{0, 5});
    REQUIRE(rig["selected"] == 1);
    CHECK(rig.oldest(Filter::with<Selected>()).has<Effect>());
    rig.tap(Key::q);
    REQUIRE(rig["selected"] == 30);
    CHECK(rig.layout().count<Effect>() == 0);
}

TEST_CASE("tactics: count sets the army, up to a limit") {
    for (const std::size_t count : {1U, 37U, 2000U}) {
        const Commander rig({.count = count});
        CHECK(rig["army"] == static_cast<double>(count));
    }
    CHECK_ERROR(limit_exceeded, "at most 2000", Commander({.count = 2001}));
}

TEST_CASE("tactics: boxes and clicks select") {
    Commander rig;
    const Family army = rig.battle().catalog.of(Side::crown).troops;
    const Rect box = Rect::around(rig.battle().muster + Vec2{60, -36}, {70, 50});
    rig.drag(box.max, box.min);
    const double boxed = rig["selected"];
    CHECK(boxed >= 15);
    rig.layout().each(
        army, [&](Instance troop) { CHECK(troop.has<Selected>() == troop.shape_bounds().overlaps(box)); });

    const Instance knight = rig.layout().nearest(rig.battle().muster, rig.engine.type("tactics.knight"));
    const Vec2 on_knight = knight.position() - Vec2{0, 5};
    SUBCASE("shift adds") {
        rig.engine.input().press(Key::left_shift);
        rig.click(on_knight);
        CHECK(rig["selected"] == boxed + 1);
    }
    SUBCASE("a click takes one, and a second its kind") {
        rig.click(on_knight);
        CHECK(rig["selected"] == 1);
        CHECK(knight.has<Selected>());
        rig.click(on_knight);
        CHECK(rig["selected"] > 10);
        rig.layout().each<Selected>([&](Instance troop, Selected&) { CHECK(troop.type() == knight.type()); });
    }
    SUBCASE("a click on open ground clears, and one on the display does not") {
        rig.click_screen({100, 20});
        CHECK(rig["selected"] == boxed);
        rig.click(map_cell(43, 24));
        CHECK(rig["selected"] == 0);
    }
    SUBCASE("the button takes the whole army") {
        rig.click_screen(button_box(rig.layout(), Command::army).center());
        CHECK(rig["selected"] == 500);
    }
}

TEST_CASE("tactics: a few troops go along paths, and many along one flow field") {
    for (const std::size_t count : {largest_squad, largest_squad + 1}) {
        Commander rig({.count = count});
        const bool many = count > largest_squad;
        const Vec2 beyond_the_cliff = map_cell(30, 11);
        rig.remove_all(Filter::with<Camp>());
        rig.tap(Key::q);
        rig.click_minimap(beyond_the_cliff, MouseButton::right);
        rig.tick(10);
        CHECK(rig[many ? "flow_orders" : "path_orders"] == 1);
        CHECK(rig.battle().grid().flow_field_count() == (many ? 1 : 0));
        rig.layout().each<Selected, PathFollower>(
            [&](Instance, Selected&, const PathFollower& follower) { CHECK(follower.path.empty() == many); });

        rig.tick(20 * ticks_a_second);
        rig.layout().each<Selected>([&](Instance troop, Selected&) {
            CHECK(glm::distance(troop.position(), beyond_the_cliff) < 50);
        });
    }
}

TEST_CASE("tactics: building costs gold, and the grid follows") {
    Commander rig;
    const NavGrid& grid = rig.battle().grid();
    double& gold = rig.battle().campaign.gold;
    const double before = gold;

    SUBCASE("a wall through the army moves it aside, and can be removed") {
        rig.click_screen(button_box(rig.layout(), Command::wall).center());
        rig.drag(map_cell(30, 26), map_cell(32, 31));
        CHECK(rig["walls_built"] == 8);
        CHECK(before - gold == doctest::Approx(8 * wall_price).epsilon(0.02));
        CHECK(grid.blocked({30, 26}));
        CHECK(grid.blocked({32, 31}));
        CHECK(rig.troops_in_buildings() == 0);

        rig.tap(Key::digit_3);
        rig.drag(map_cell(29, 25), map_cell(33, 32));
        CHECK_FALSE(grid.blocked({30, 26}));
        CHECK(before - gold == doctest::Approx(4 * wall_price).epsilon(0.05));
    }
    SUBCASE("a wall ends with the gold") {
        gold = 3 * wall_price;
        rig.tap(Key::digit_1);
        rig.drag(map_cell(28, 29), map_cell(38, 29));
        CHECK(rig["walls_built"] == 3);
        CHECK(gold >= 0);
    }
    SUBCASE("a turret needs free ground") {
        rig.tap(Key::digit_2);
        rig.click(map_cell(30, 29));
        rig.click(map_cell(30, 29));
        rig.click_minimap(map_cell(50, 21));
        rig.click(map_cell(50, 21));  // the river
        rig.click_minimap(map_cell(82, 18));
        rig.click(map_cell(82, 18));  // by a camp
        CHECK(rig["turrets_built"] == 1);
        CHECK(before - gold == doctest::Approx(turret_price).epsilon(0.05));
    }
    SUBCASE("recruits come while there is gold") {
        gold = recruit_price;
        rig.tap(Key::digit_4);
        rig.tap(Key::digit_4);
        CHECK(rig["army"] == 500 + recruit_count);
    }
}

TEST_CASE("tactics: goblins go round walls, and break them when there is no way round") {
    Commander rig({.count = 40});
    rig.remove_all(Filter::with<Troop>());
    rig.engine.input().move_pointer({427, 240});
    rig.tap(Key::minus);
    rig.tick(40);
    rig.tap(Key::digit_1);
    rig.wall_off(21, 37);
    rig.wall_off(3, 18);
    bool sealed = false;
    SUBCASE("a pass is open") {}
    SUBCASE("all are shut") {
        rig.wall_off(39, 53);
        sealed = true;
    }
    REQUIRE(rig.battle().grid().reachable(map_cell(60, 29), rig.battle().keep_gate) == !sealed);

    const Instance keep = rig.oldest(rig.battle().catalog.keep);
    CHECK(rig.tick_until(90, [&] {
        rig.remove_all(rig.engine.type("tactics.ogre"));
        return keep.get<Health>().points < keep.get<Health>().most;
    }));
    CHECK((rig["walls_broken"] > 0) == sealed);
}

TEST_CASE("tactics: the minimap, the keys and the wheel move the view") {
    Commander rig({.count = 20});
    const Camera camera = rig.layout().camera();
    const View minimap = rig.layout().views().at(1);
    CHECK(minimap.camera != camera);
    CHECK(minimap.target == minimap_box(rig.layout()));

    rig.click_minimap({1000, 300});
    CHECK(glm::distance(camera.center(), {1000, 300}) < 0.01);

    rig.tap(Key::d);
    CHECK(camera.center().x > 1001);

    rig.engine.input().move_pointer({600, 150});
    rig.tick();
    const Vec2 under_pointer = rig.engine.input().pointer(rig.battle().field);
    rig.engine.input().scroll({0, 1});
    rig.tick(60);
    CHECK(camera.zoom() == 3);
    CHECK(glm::distance(rig.engine.input().pointer(rig.battle().field), under_pointer) < 0.01);
}

TEST_CASE("tactics: the menu pauses, starts again and quits") {
    Commander rig({.count = 20});
    rig.tap(Key::digit_4);
    rig.tap(Key::digit_1);
    rig.tap(Key::escape);  // only puts the tool away
    CHECK(rig.menu_title().empty());
    rig.tap(Key::escape);
    CHECK(rig.menu_title() == "Paused");
    const double time = rig.layout().time();
    rig.tap(Key::digit_4);
    CHECK(rig.layout().time() == time);
    CHECK(rig["army"] == 20 + recruit_count);

    SUBCASE("resume") {
        rig.tap(Key::p);
        CHECK(rig.layout().time() > time);
    }
    SUBCASE("start again") {
        rig.tap(Key::down);
        rig.tap(Key::enter);
        CHECK(rig["army"] == 20);
        CHECK(rig.engine.current() == rig.layout());
        CHECK(rig.engine.layouts().size() == 1);
    }
    SUBCASE("quit") {
        rig.tap(Key::up);
        rig.tap(Key::enter);
        CHECK(rig.has_quit);
    }
}

TEST_CASE("tactics: the last camp or the keep ends the battle") {
    Commander rig({.count = 20});
    const Catalog& catalog = rig.battle().catalog;
    rig.remove_all(Filter::with<Troop>());
    bool wins = true;
    SUBCASE("victory") {}
    SUBCASE("defeat") {
        wins = false;
    }

    rig.layout().each(wins ? Filter::with<Camp>() : Filter(catalog.keep), [&](Instance building) {
        building.get<Health>().points = 1;
        spawn_troop(rig.battle(), wins ? Kind::knight : Kind::goblin, gate_of(building));
    });
    REQUIRE(rig.tick_until(10, [&] { return !rig.menu_title().empty(); }));
    CHECK(rig.menu_title() == (wins ? "Victory" : "Defeat"));
    rig.tick();
    rig.tap(Key::enter);
    CHECK(rig["won"] + rig["lost"] == 0);
    CHECK(rig["camps"] == 3);
}
