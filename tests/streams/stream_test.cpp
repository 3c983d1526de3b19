// When parts come and go, and what counts as a change.
#include "base/background.hpp"
#include "streams/meadow.hpp"

#include <set>

namespace strata::test {
namespace {

struct Unlisted {
    int count = 0;
    Instance partner{};
    std::shared_ptr<int> token{};
};

struct Flat {
    bool is_lit = false;
    double warmth = 0;
};

struct Fussy {
    void validate() const {
        if (level < 0) throw std::domain_error("the level is negative");
    }
    void fields(Archive& archive) { archive("level", level); }

    int level = 0;
};

}  // namespace

TEST_CASE("an untouched world keeps nothing, however far the walk") {
    ClipSet clips;
    int destroyed = 0;
    Meadow meadow({.distance = 200}, [&](const GeneratedPart& part) {
        const auto spawn = [&] { return meadow.layer.spawn(meadow.red, part.bounds.center()); };
        spawn().add(Animator(clips));
        const Instance waving = spawn(), door = spawn();
        waving.add(Sine{.random_phase = true});
        waving.add(Switch{door});
        door.set_parent(waving);
        spawn().add(ParticleEmitter({.rate = 20}));
        spawn().add(SleepWhenFar{.distance = 10});
        repeat_timer(spawn(), 0.1, "blink");
        meadow.layer.spawn(meadow.blue, part.bounds.center() + Vec2(50, 10)).add(Solid{});
        meadow.layer.spawn(meadow.red, part.bounds.center() + Vec2(50, 0)).add(Platformer{});
        spawn().add(TopDown{});
        spawn().add(Crowd{});
        spawn().add(PathFollower{});
        spawn().add(Turret{.targets = meadow.engine.family("foes")});
        start_tween(spawn(), {.y = 5, .relative = true, .duration = 0.3},
                    {.times = forever, .ping_pong = true});
    });
    const auto frame = [&](int side) {
        return Frame{meadow.engine.make_image({side, side}, std::vector<Color>(std::size_t(side) * side)),
                     0.05};
    };
    clips = define_clips(meadow.engine, "pulse", {{"idle", {frame(3), frame(7), frame(10)}}});
    meadow.layout.on_destroyed(Filter::all(), [&](Instance) { ++destroyed; });
    meadow.visit({200, 200});
    const std::size_t count = meadow.layout.count(Filter::all());
    for (int step = 0; step < 100; ++step) {
        meadow.layout.camera().move_by({80, 0});
        meadow.tick(3);
        if (step == 50) meadow.reload();
    }
    meadow.visit({200 - 4000, 200});
    CHECK(meadow.stream.changed_part_count() == 0);
    CHECK(meadow.layout.count(Filter::all()) == count);
    CHECK(destroyed == 0);
}

TEST_CASE("a save grows with what was changed, and not with what else a part has") {
    const auto growth = [](int others) {
        Meadow meadow({.distance = 200}, [&](const GeneratedPart& part) {
            for (int count = 0; count < others; ++count)
                meadow.layer.spawn(meadow.blue, part.bounds.center());
        });
        meadow.visit({1e4, 1e4});
        const std::size_t before = take_snapshot(meadow.engine).bytes().size();
        meadow.visit({200, 200});
        meadow.crate("0,0/2").get<Crate>().health = 1;
        find_ground(meadow.layout, {5, 5}).get<Tilemap>().set_tile({1, 1}, {2});
        meadow.visit({1e4, 1e4});
        CHECK(meadow.stream.changed_part_count() == 1);
        return take_snapshot(meadow.engine).bytes().size() - before;
    };
    CHECK(growth(0) < 1000);
    CHECK(growth(100) < 1000 + 2 * 100 * 9);  // serial numbers have grown by a byte or two
}

TEST_CASE("what is kept goes on where it stood: timers, tweens, clips, children, looks and Z order") {
    Meadow meadow;
    const Frame frame{meadow.engine.make_image({10, 10}, std::vector<Color>(100)), 10};
    const ClipSet clips = define_clips(meadow.engine, "slow", {{"idle", {frame, frame, frame}}});
    meadow.visit({200, 200});
    const Instance crate = meadow.crate("0,0/2"),
                   child = meadow.layer.spawn(meadow.blue, crate.position() + 3.0);
    child.set_parent(crate);
    child.add(Text("for sale"));
    crate.set_position({200, 200});
    crate.set_tint({1, 2, 3});
    crate.add(Animator(clips));
    animation_of(crate).set_frame(1);
    start_timer(crate, 100, "fuse");
    start_tween(crate, {.angle = 100, .duration = 100}, {.tag = "turn"});
    meadow.crate("0,0/3").set_asleep(true);
    meadow.crate("0,0/4").set_position({200, 200});
    meadow.tick(60);

    meadow.visit({1e4, 0});
    CHECK(!crate);
    SUBCASE("in memory") {}
    SUBCASE("through a save") {
        meadow.reload();
    }
    meadow.layout.camera().teleport({200, 200});
    meadow.tick();
    const Instance back = meadow.crate("0,0/2");
    CHECK(near(find_timer(back, "fuse").time_left(), 99, 0.04));
    meadow.tick(60);
    CHECK(near(find_timer(back, "fuse").time_left(), 98, 0.04));
    CHECK(near(back.angle(), 2, 0.04));
    CHECK(animation_of(back).frame() == 1);
    CHECK(back.tint() == Color{1, 2, 3});
    REQUIRE(back.children().size() == 1);
    CHECK(back.children()[0].get<Text>().text() == "for sale");
    CHECK(meadow.crate("0,0/3").asleep());
    CHECK(meadow.layout.top_at({100, 100}, meadow.red) == meadow.crate("0,0/4"));
    CHECK_NOTHROW(meadow.reload());
}

TEST_CASE("a new place in the Z order is a change") {
    Meadow meadow;
    meadow.visit({200, 200});
    meadow.crate("0,0/5").move_below(meadow.crate("0,0/3"));
    meadow.leave_and_return();
    meadow.crate("0,0/2").set_position({200, 200});
    meadow.crate("0,0/3").set_position({200, 200});
    meadow.crate("0,0/5").set_position({200, 200});
    CHECK(meadow.layout.top_at({100, 100}, meadow.red) == meadow.crate("0,0/3"));
    meadow.crate("0,0/3").destroy();
    CHECK(meadow.layout.top_at({100, 100}, meadow.red) == meadow.crate("0,0/5"));
}

TEST_CASE("a layout that a tick goes to has its parts before it is drawn") {
    Meadow meadow;
    const Layout menu = meadow.engine.add_layout({});
    meadow.engine.go_to(menu);
    meadow.layout.camera().teleport({1000, 1000});
    menu.on_tick([&](double) { meadow.engine.go_to(meadow.layout); });
    meadow.tick();
    CHECK(meadow.stream.is_placed("2,2"));
}

TEST_CASE("a damaged save of a stream is refused, or plays on and reports its broken parts") {
    Meadow meadow({.distance = 0, .on_error = [](const Part&, const Error&) {}});
    meadow.visit({200, 200});
    start_timer(meadow.crate("0,0/2"), 9);
    meadow.crate("0,0/3").add(Switch{meadow.crate("0,0/4")});
    find_ground(meadow.layout, {5, 5}).get<Tilemap>().set_tile({1, 1}, {2});
    meadow.visit({-1000, 200});
    meadow.layout.camera().teleport({200, 200});
    meadow.layout.camera().set_keeps_awake(false);
    meadow.tick(9);
    meadow.layer.spawn(meadow.red, {200, 200}).add(KeepAwake{});
    check_damage_is_survived(meadow.engine, take_snapshot(meadow.layout));
}

TEST_CASE("components that are not registered, or not valid, are kept too, and leaving does not throw") {
    Meadow meadow;
    register_component<Fussy>(meadow.engine, "Fussy");
    meadow.visit({200, 200});
    const auto token = std::make_shared<int>();
    meadow.crate("0,0/2").add(Unlisted{7, meadow.crate("0,0/3"), token});
    meadow.crate("0,0/4").add(Fussy{}).level = -1;
    meadow.engine.state<Unlisted>().partner = meadow.crate("0,0/5");

    meadow.visit({1e4, 0});
    CHECK_ERROR(invalid_argument, "the level is negative", take_snapshot(meadow.layout));
    meadow.visit({200, 200});
    const auto& kept = meadow.crate("0,0/2").get<Unlisted>();
    CHECK(kept.count == 7);
    CHECK(kept.partner == meadow.crate("0,0/3"));
    CHECK(token.use_count() == 2);
    CHECK(meadow.crate("0,0/4").get<Fussy>().level == -1);
    CHECK(meadow.engine.state<Unlisted>().partner == meadow.crate("0,0/5"));

    meadow.crate("0,0/4").remove<Fussy>();
    meadow.visit({1e4, 0});
    CHECK_ERROR(invalid_argument, "Unlisted is not registered", take_snapshot(meadow.layout));
}

TEST_CASE("components that are not registered are kept only if they may have changed") {
    Meadow meadow({.distance = 200}, [&](const GeneratedPart& part) {
        meadow.crate(part.name + "/4").add(Flat{true, 1});
        meadow.crate(part.name + "/5").add(Unlisted{}).count = 1;
    });
    meadow.layout.on_tick([&](double) {
        meadow.layout.each<Flat>([](Instance, Flat& flat) { flat.is_lit = flat.warmth > 0; });
        meadow.layout.each<Unlisted>([](Instance, const Unlisted&) {});
    });
    for (int step = 0; step < 100; ++step, meadow.tick(3)) meadow.layout.camera().move_by({80, 0});
    meadow.visit({200, 200});
    CHECK(meadow.stream.changed_part_count() == 0);

    meadow.crate("0,0/4").get<Flat>().warmth = 2;
    meadow.crate("0,0/5").get<Unlisted>().count = 2;
    meadow.leave_and_return();
    CHECK(meadow.crate("0,0/4").get<Flat>().warmth == 2);
    CHECK(meadow.crate("0,0/5").get<Unlisted>().count == 2);
    CHECK(meadow.stream.changed_part_count() == 1);
}

TEST_CASE("a half placed part shows its edited tiles, takes further edits, and can be forgotten") {
    const auto tile = [](Layout layout, int x) {
        return find_ground(layout, {5, 5}).get<const Tilemap>().tile({x, 0}).id;
    };
    Meadow meadow({.distance = 600, .budget = 1}, [&](const GeneratedPart& part) {
        if (part.name == "0,0") CHECK(tile(part.layout, 1) == 1);  // as it was made
    });
    meadow.visit({200, 200});
    find_ground(meadow.layout, {5, 5}).get<Tilemap>().fill({{1, 0}, {2, 1}}, {2});
    meadow.crate("0,0/2").get<Crate>().health = 1;
    meadow.visit({1e4, 0});
    meadow.layout.camera().teleport({900, 200});
    while (!find_ground(meadow.layout, {5, 5})) meadow.tick();
    REQUIRE(!meadow.stream.is_placed("0,0"));
    CHECK(tile(meadow.layout, 1) == 2);
    find_ground(meadow.layout, {5, 5}).get<Tilemap>().fill({{2, 0}, {2, 1}}, {3});

    std::vector<std::uint32_t> expected{2, 3, 3, 1};
    SUBCASE("through a save") {
        meadow.reload();
    }
    SUBCASE("forgotten") {
        SUBCASE("while it is made") {}
        SUBCASE("once what was kept is out") {
            meadow.tick(2);
            while (!meadow.crate("0,0/2")) meadow.tick();
        }
        meadow.stream.forget_changes("0,0");
        expected = {1, 1, 1, 3};
    }
    meadow.visit({200, 200});
    meadow.leave_and_return();
    const auto health = static_cast<std::uint32_t>(meadow.crate("0,0/2").get<Crate>().health);
    CHECK(std::vector{tile(meadow.layout, 1), tile(meadow.layout, 2), tile(meadow.layout, 3), health} ==
          expected);
}

TEST_CASE("a hero that a part makes is made once, and belongs to no part") {
    int heroes = 0;
    Meadow meadow({.distance = 200}, [&](const GeneratedPart& part) {
        if (part.name != "0,0") return;
        meadow.layer.spawn(meadow.blue, {200, 200}).add(CameraFollow{});
        meadow.layer.spawn(meadow.blue, {100, 100}).add(Resident{});
        ++heroes;
    });
    meadow.tick(10);
    Instance hero, marked;
    meadow.layout.each<CameraFollow>([&](Instance it, const CameraFollow&) { hero = it; });
    meadow.layout.each<Resident>([&](Instance it, const Resident&) { marked = it; });
    const std::size_t crates = meadow.layout.count<Crate>();
    for (const Vec2 place : {Vec2(1e4), Vec2(200)}) {
        hero.teleport(place);
        meadow.tick(70);
        CHECK(marked.asleep() == (place.x > 200));
    }
    CHECK(heroes == 1);
    CHECK(meadow.layout.count<CameraFollow>() == 1);
    CHECK(meadow.crate("0,0/4"));
    CHECK(meadow.layout.count<Crate>() <= crates);

    hero.teleport(meadow.crate("1,0/2").position());
    meadow.tick();
    CHECK(meadow.layout.top_at({100, 100}, Filter::all()) == hero);
}

TEST_CASE("an endless background that the game has spawned is in no part") {
    Meadow meadow;
    const Instance sea = meadow.layer.spawn(meadow.blue, {5, 5});
    sea.add(TiledBackground({.endless_x = true}));
    meadow.visit({200, 200});
    meadow.visit({1e4, 0});
    REQUIRE(sea);
    CHECK(!sea.asleep());
}

TEST_CASE("nothing falls out of the world: it sleeps until the parts around it stand") {
    Scene scene({.viewport = {200, 200}});
    const auto generate = [&](const GeneratedPart& part) {
        if (part.cell.y != 1) return;
        scene.layer.spawn(scene.blue, part.bounds.min + Vec2(200, 5), {.size = {400, 10}}).add(Solid{});
    };
    define_stream(scene.engine, "floor", {.part_size = {400, 400}, .generate = generate}, {.distance = 200});
    add_stream(scene.layout, "floor");
    scene.layer.spawn(scene.red, {5000, 300}).add(Platformer{.read_input = false});
    const auto body = [&] { return scene.every(scene.red).at(0); };
    scene.tick(100);
    CHECK(body().asleep());
    CHECK(body().position() == Vec2(5000, 300));

    for (const Vec2 heading : {Vec2(0, -20), Vec2(20, 0), Vec2(0, 20)}) {
        scene.camera.teleport({5000, 300});
        scene.tick(60);
        CHECK(near(body().position(), {5000, 395}, 0.01));
        for (int step = 0; step < 100; ++step, scene.tick()) scene.camera.move_by(heading);
        CHECK(scene.layout.count(scene.red) == 0);
    }
}

TEST_CASE("each world of a generator has a seed of its own, which a save takes to another engine") {
    std::set<std::uint64_t> seen;
    const auto generate = [&](const GeneratedPart& part) {
        seen.insert({part.seed, std::any_cast<std::uint64_t>(*part.prepared)});
    };
    const Generator land{.generate = generate,
                         .prepare = [](glm::ivec2, std::uint64_t seed) -> std::any { return seed; }};
    Scene first({.seed = 1}), second({.seed = 2});
    define_stream(first.engine, "land", land);
    define_stream(second.engine, "land", land);
    const std::uint64_t seed = add_stream(first.layout, "land").seed();
    CHECK(add_stream(first.engine.add_layout({}), "land").seed() != seed);
    find_stream(restore_snapshot(second.engine, take_snapshot(first.layout))).fill();
    CHECK(seen == std::set{seed});
}

TEST_CASE("a large part is placed over several ticks, unless it is needed at once") {
    Scene scene({.viewport = {200, 200}});
    const auto generate = [&](const GeneratedPart& part) {
        for (int count = 0; count < 100; ++count) scene.layer.spawn(scene.red, part.bounds.center());
    };
    scene.engine.state<detail::Background>().uses_thread = false;
    int prepared = 0;
    define_stream(scene.engine, "row",
                  {.area = Rect{{0, 0}, {9000, 10}},
                   .generate = generate,
                   .steps = 20,
                   .prepare = [&](glm::ivec2, std::uint64_t) -> std::any { return ++prepared; }});
    const Stream stream = add_stream(scene.layout, "row");
    scene.camera.teleport({500, 500});
    scene.tick();
    CHECK(stream.is_placed("0,0"));
    CHECK(stream.progress() == 0.5);
    int ticks = 0;
    for (; stream.progress() < 1; ++ticks) {
        const std::size_t before = scene.layout.count(scene.red);
        scene.tick();
        CHECK(scene.layout.count(scene.red) - before <= 200);
    }
    CHECK(ticks >= 10);
    CHECK(prepared == 2);

    scene.in_tick([&] { scene.camera.teleport({6600, 500}); });
    CHECK(stream.is_placed("6,0"));
    CHECK(!stream.part_at({500, 2000}));
}

TEST_CASE("on_enter runs once for each instance that comes, and again after a load") {
    std::multiset<Instance> entered;
    std::string log;
    Meadow meadow({.distance = 0,
                   .on_enter =
                       [&](Instance it) {
                           entered.insert(it);
                           it.set_opacity(0.5);
                       },
                   .on_placed = [&](const Part& part) { log += "+" + part.name; },
                   .on_leaving = [&](const Part& part) { log += "-" + part.name; }});
    int left = 0, died = 0;
    meadow.layout.on_removed<Crate>([&](Instance it, const Crate&) { ++(it.leaving() ? left : died); });
    const auto check_entered = [&] {
        for (const Instance each : all_of(meadow.layout)) REQUIRE(entered.count(each) == 1);
    };
    meadow.layout.camera().teleport({100, 100});
    meadow.stream.fill();
    CHECK(log == "+0,0+-1,0+0,-1+-1,-1");
    check_entered();
    meadow.crate("0,0/2").destroy();
    meadow.crate("0,0/3").move_by({1, 0});
    entered.clear();
    meadow.leave_and_return();
    CHECK(log.find("-0,0") != std::string::npos);
    CHECK(meadow.stream.changed_part_count() == 1);
    CHECK(died == 1);
    CHECK(left > 15);
    check_entered();
    meadow.reload();
    check_entered();
}

TEST_CASE("a broken part is an error that names it, and all else stays whole") {
    bool is_broken = false;
    std::vector<std::string> heard;
    StreamOptions options{.distance = 200};
    SUBCASE("thrown") {}
    SUBCASE("heard") {
        options.on_error = [&](const Part&, const Error& error) { heard.emplace_back(error.what()); };
    }
    Meadow meadow(options, [&](const GeneratedPart& part) {
        if (is_broken && part.name == "0,0") throw std::runtime_error("the disk is gone");
    });
    meadow.visit({200, 200});
    meadow.crate("0,0/2").get<Crate>().health = 1;
    meadow.crate("0,0/3").destroy();
    meadow.visit({1e4, 0});

    is_broken = true;
    meadow.layout.camera().teleport({200, 200});
    const char* const cause = R"(part "0,0" of stream "meadow" cannot be placed: the disk is gone)";
    if (!options.on_error) CHECK_ERROR(invalid_argument, cause, meadow.tick());
    meadow.tick(70);
    if (options.on_error) CHECK(heard == std::vector{"Engine::tick: " + std::string(cause)});
    CHECK(!meadow.crate("0,0/4"));
    CHECK(meadow.stream.is_placed("1,0"));
    CHECK(meadow.layout.raycast({500, 200}, {0, 200}, Filter::with<Solid>()).value().point == Vec2(400, 200));

    is_broken = false;
    meadow.reload();
    meadow.leave_and_return();
    CHECK(meadow.crate("0,0/2").get<Crate>().health == 1);
    CHECK(!meadow.crate("0,0/3"));
    CHECK(meadow.layout.count<Solid>() == 0);
    CHECK(meadow.crate("0,0/4"));
}

TEST_CASE("a part whose changes are forgotten returns as it first was, but for what has moved out") {
    Meadow meadow;
    meadow.visit({200, 200});
    meadow.crate("0,0/2").destroy();
    meadow.crate("0,0/3").get<Crate>().health = 1;
    meadow.crate("0,0/4").set_position({450, 200});
    CHECK_ERROR(invalid_argument, "is placed", meadow.stream.forget_changes("0,0"));
    meadow.visit({1e4, 0});
    meadow.stream.forget_changes("0,0");
    meadow.visit({200, 200});
    CHECK(meadow.crate("0,0/2"));
    CHECK(meadow.crate("0,0/3").get<Crate>().health == 3);
    CHECK(meadow.layout.count<Crate>() == 4 * meadow.stream.placed_parts().size());
    CHECK(meadow.crate("0,0/4").position() == Vec2(450, 200));

    SUBCASE("and is then destroyed") {
        meadow.crate("0,0/4").destroy();
    }
    SUBCASE("and is then forgotten there") {}
    meadow.visit({1e4, 0});
    meadow.stream.forget_changes("0,0");
    meadow.stream.forget_changes("1,0");
    meadow.visit({200, 200});
    CHECK(meadow.crate("0,0/4").position().x < part_side);
}

TEST_CASE("the cast of a running sequence stays, and a walker has the ground placed under it") {
    Meadow meadow;
    meadow.visit({200, 200});
    const Instance walker = meadow.crate("0,0/2"), door = meadow.crate("0,0/3");
    walker.add(TopDown{.max_speed = 300});
    define_sequence(
        meadow.engine, "errand",
        {steps::wait(2), steps::walk_to("who", {1000, 200}), steps::move_to("door", {7, 7}, 0.1)});
    const Sequence errand = start_sequence(meadow.layout, "errand", {{"who", walker}, {"door", door}});
    meadow.visit({1e4, 0});
    CHECK(!meadow.stream.is_placed("0,0"));
    for (int tick = 0; errand && tick < 600; ++tick) meadow.tick();
    CHECK(!errand);
    meadow.leave_and_return();
    meadow.visit({500, 200});
    CHECK(near(meadow.crate("0,0/2").position(), {1000, 200}, 1));
    meadow.visit({200, 200});
    CHECK(meadow.crate("0,0/3").position() == Vec2(7, 7));
}

TEST_CASE("what was kept from a layer that has since been removed is destroyed as it returns") {
    Meadow meadow;
    const Layer sparks = meadow.layout.add_layer({.name = "sparks"});
    meadow.visit({200, 200});
    meadow.crate("0,0/2").move_to_layer(sparks);
    meadow.visit({1e4, 0});
    meadow.layout.remove_layer(sparks);
    meadow.visit({200, 200});
    CHECK(!meadow.crate("0,0/2"));
    CHECK(meadow.crate("0,0/3"));
}

TEST_CASE("a hook may remove the layout that is being filled") {
    Meadow meadow({.on_placed = [](const Part& part) {
        Engine& engine = part.layout.engine();
        engine.go_to(engine.add_layout({}));
        engine.remove_layout(part.layout);
    }});
    meadow.stream.fill();
    CHECK(!meadow.stream);
}

TEST_CASE("streams refuse what they cannot do") {
    Meadow meadow;
    const auto nothing = [](const GeneratedPart&) {};
    CHECK_ERROR(not_found, "no stream is defined as \"moor\"", add_stream(meadow.layout, "moor"));
    CHECK_ERROR(invalid_argument, "already has the stream", add_stream(meadow.layout, "meadow"));
    CHECK_ERROR(invalid_argument, "callback", define_stream(meadow.engine, "moor", Generator{}));
    CHECK_ERROR(invalid_argument, "at least 16",
                define_stream(meadow.engine, "moor", {.part_size = {1, 1}, .generate = nothing}));
    CHECK_ERROR(not_found, "no part \"1,x\"", meadow.stream.forget_changes("1,x"));
    CHECK_ERROR(stale_handle, "null", Stream().fill());
    meadow.tick();
    Scene other;
    CHECK_ERROR(not_found, "define_stream",
                restore_game(other.engine, take_snapshot(meadow.engine), nullptr));
    meadow.layout.camera().set_zoom(1e-6);
    CHECK_ERROR(limit_exceeded, "parts near one camera", meadow.tick());
}

}  // namespace strata::test
