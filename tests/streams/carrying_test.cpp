// Taking instances along to another layout.
#include "streams/meadow.hpp"

namespace strata::test {
namespace {

struct Hero {
    void fields(Archive& archive) {
        archive("swords", swords);
        archive("shield", shield);
    }

    std::set<Instance> swords{};
    Timer shield{};
    int unlisted = 0;
};

struct Belt {
    Instance sword;
    std::unique_ptr<int> gold;
};

struct Party {
    Instance hero;
};

struct Rooms : Scene {
    Rooms() {
        register_component<Hero>(engine, "Hero");
        sword.set_parent(hero, {.z_order = true});
    }
    void go(GoToOptions options = {}) {
        options.carry = {hero, sword};
        options.on_arrival = [this](const Instances& arrived) {
            std::tie(hero, sword) = std::tie(arrived[0], arrived[1]);
        };
        engine.go_to(engine.current() == cave ? layout : cave, options);
    }

    Layout cave = engine.add_layout({.name = "cave"});
    Layer floor = cave.add_layer({.name = "floor"});
    Layer sky = cave.add_layer({.name = "sky", .parallax = {0, 0}});
    Instance hero = layer.spawn(red, {100, 100}), sword = layer.spawn(blue, {110, 100});
};

}  // namespace

TEST_CASE("a carried instance arrives with its children and components, and handles to it follow") {
    Rooms rooms;
    const Instance old = rooms.hero;
    rooms.hero.add(Hero{{rooms.sword}, start_timer(rooms.hero, 5), 7});
    rooms.hero.add(Belt{rooms.sword, std::make_unique<int>(30)});
    rooms.hero.add(CameraFollow{.smoothing = 1});
    rooms.engine.state<Party>().hero = rooms.hero;
    int destroyed = 0, installs = 0;
    rooms.layout.on_destroyed(Filter::all(), [&](Instance) { ++destroyed; });
    rooms.cave.on_added<Hero>([&](Instance, const Hero&) { installs += rooms.cave.restoring() ? 1 : 10; });

    const GoToOptions options{.position = Vec2(900, 50)};
    SUBCASE("between ticks") {
        rooms.go(options);
    }
    SUBCASE("in a loop") {
        rooms.layout.each<Hero>([&](Instance, const Hero&) { rooms.go(options); });
    }
    SUBCASE("in a tick that removes the old layout") {
        rooms.in_tick([&] {
            rooms.go(options);
            CHECK(old.layout() == rooms.layout);
            rooms.engine.remove_layout(rooms.layout);
        });
    }
    CHECK(rooms.engine.current() == rooms.cave);
    CHECK(rooms.hero == old);
    CHECK(rooms.engine.state<Party>().hero == rooms.hero);
    CHECK(rooms.hero.layer() == rooms.floor);
    CHECK(rooms.sword.parent() == rooms.hero);
    CHECK(rooms.sword.position() == Vec2(910, 50));
    CHECK(rooms.cave.camera().center() == Vec2(900, 50));
    const auto& hero = rooms.hero.get<Hero>();
    CHECK(hero.swords == std::set{rooms.sword});
    CHECK(hero.unlisted == 7);
    CHECK(hero.shield.time_left() > 4.9);
    CHECK(rooms.hero.get<Belt>().sword == rooms.sword);
    CHECK(*rooms.hero.get<Belt>().gold == 30);
    CHECK(destroyed == 0);
    CHECK(installs == 1);
}

TEST_CASE("timers, tweens, waves, clips and bodies go on in another layout as if they had stayed") {
    const auto play = [](bool travels) {
        Rooms rooms;
        const Frame frame{rooms.engine.make_image({10, 10}, std::vector<Color>(100)), 0.11};
        rooms.hero.add(Animator(define_clips(rooms.engine, "walk", {{"walk", {frame, frame, frame}}})));
        rooms.hero.add(Platformer{});
        rooms.sword.add(Sine{.property = SineProperty::angle});
        rooms.sword.add(Fade{.in = 0.3, .wait = 0.4, .out = 2});
        start_tween(rooms.sword, {.x = 50, .duration = 2});
        repeat_timer(rooms.hero, 0.21, "step");
        int steps = 0;
        for (const Layout each : {rooms.layout, rooms.cave})
            on_timer(each, Filter::all(), "step", [&](Instance) { ++steps; });
        std::vector<double> seen;
        for (int tick = 1; tick <= 100; ++tick) {
            rooms.tick();
            if (travels && tick % 37 == 0) {
                rooms.go();
                CHECK_NOTHROW(restore_snapshot(rooms.engine, take_snapshot(rooms.engine.current())));
            }
            seen.insert(seen.end(),
                        {rooms.hero.position().y, rooms.sword.local_position().x, rooms.sword.angle(),
                         rooms.sword.opacity(), 1.0 * animation_of(rooms.hero).frame(), 1.0 * steps});
        }
        return seen;
    };
    const std::vector<double> stayed = play(false), travelled = play(true);
    for (std::size_t at = 0; at < stayed.size(); ++at) {
        CAPTURE(at);
        REQUIRE(near(stayed[at], travelled[at], 1e-6));
    }
}

TEST_CASE("a tween goes on around the place of arrival, and a sequence lets go of its actor") {
    Rooms rooms;
    rooms.hero.add(TopDown{});
    define_sequence(rooms.engine, "door", {steps::without_input("hero", {steps::wait(9)})});
    start_sequence(rooms.layout, "door", {{"hero", rooms.hero}});
    start_tween(rooms.hero, {.x = 160, .duration = 1});
    rooms.tick(30);
    REQUIRE(!rooms.hero.get<TopDown>().read_input);
    rooms.go({.position = Vec2(1000, 0), .layer = rooms.floor});
    rooms.tick(40);
    CHECK(near(rooms.hero.position(), {1030, 0}, 1e-6));
    CHECK(rooms.hero.get<TopDown>().read_input);
}

TEST_CASE("a carried actor stops walking, leaves its particles behind, and takes its HUD along unmoved") {
    Rooms rooms;
    rooms.hero.add(TopDown{});
    rooms.sword.add(ParticleEmitter({.rate = 100}));
    const Instance bar =
        rooms.layout.add_layer({.name = "sky", .parallax = {0, 0}}).spawn(rooms.blue, {20, 20});
    define_sequence(rooms.engine, "leave", {steps::walk_to("hero", {900, 100})});
    const Sequence leave = start_sequence(rooms.layout, "leave", {{"hero", rooms.hero}});
    rooms.tick(30);
    Instances arrived;
    rooms.engine.go_to(rooms.cave, {.carry = {rooms.hero, bar, rooms.sword},
                                    .position = Vec2(-50, 0),
                                    .on_arrival = [&](const Instances& all) { arrived = all; }});
    CHECK(!leave);
    CHECK(arrived.at(2).get<ParticleEmitter>().particle_count() == 0);
    rooms.tick(60);
    CHECK(arrived[0].position() == Vec2(-50, 0));
    CHECK(arrived[1].position() == Vec2(20, 20));
}

TEST_CASE("what a stream keeps finds the hero again after a trip to another layout") {
    Meadow meadow;
    register_state<Party>(meadow.engine, "Party", {{"hero", &Party::hero}});
    const Layout cave = meadow.engine.add_layout({.name = "cave"});
    Instance& hero = meadow.engine.state<Party>().hero;
    hero = meadow.layer.spawn(meadow.blue, {200, 200});
    hero.add(CameraFollow{});
    meadow.tick();
    meadow.crate("0,0/2").add(Switch{hero});
    hero.teleport({1e4, 0});
    meadow.tick(70);

    meadow.engine.go_to(cave, {.carry = {hero}});
    meadow.engine.go_to(restore_game(meadow.engine, take_snapshot(meadow.engine), nullptr));
    meadow.layout = meadow.engine.layout("level");
    meadow.engine.go_to(meadow.layout, {.carry = {hero}, .position = Vec2(200, 200)});
    meadow.tick();
    CHECK(meadow.crate("0,0/2").get<Switch>().door == hero);
}

TEST_CASE("a query leaves out a carried instance that its filter excepts") {
    Rooms rooms;
    rooms.go();
    const Filter others = Filter::all().except(rooms.hero);
    Instances found;
    rooms.cave.query_circle({100, 100}, 50, others, [&](Instance each) { found.push_back(each); });
    CHECK(found == Instances{rooms.sword});
    CHECK(rooms.cave.nearest({100, 100}, others) == rooms.sword);
}

TEST_CASE("a carry is checked at the call, and takes only what is still there") {
    Rooms rooms;
    const Instance bat = rooms.engine.add_layout({}).add_layer({}).spawn(rooms.red, {});
    CHECK_ERROR(invalid_argument, "not all in one layout",
                rooms.engine.go_to(rooms.cave, {.carry = {rooms.hero, bat}}));
    CHECK_ERROR(invalid_argument, "layout", rooms.engine.go_to(rooms.cave, {.layer = rooms.layer}));
    CHECK(rooms.engine.current() == rooms.layout);

    rooms.in_tick([&] {
        rooms.go();
        rooms.engine.go_to(rooms.layout);
    });
    CHECK(rooms.hero.layout() == rooms.layout);
    rooms.in_tick([&] {
        rooms.go();
        rooms.sword.destroy();
    });
    CHECK(rooms.hero.layout() == rooms.cave);
    CHECK(rooms.sword == Instance());
}

}  // namespace strata::test
