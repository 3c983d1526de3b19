// An `install` or a state's constructor that throws leaves nothing of what it has made.
#include "support/scene.hpp"

namespace strata::test {
namespace {

// What the test has its installs and constructors do, and what comes of it.
struct Script {
    std::function<void(Layout)> work;
    bool fails = true;
    int calls = 0;
};

Script& script_of(Layout layout) {
    return layout.engine().state<Script>();
}

void follow_script(Layout layout) {
    script_of(layout).work(layout);
    if (script_of(layout).fails) throw Error(ErrorCode::not_found, "whirr.wav");
}

auto counting_call(Layout layout) {
    return [&script = script_of(layout)](auto...) { ++script.calls; };
}

struct Fragile {
    static void install(Layout layout) { follow_script(layout); }
    void fields(Archive&) {}
};
struct FragileState {
    explicit FragileState(Layout layout) { follow_script(layout); }
};
struct Sturdy {
    static void install(Layout layout) { layout.on_tick(counting_call(layout)); }
};
struct SharedClock {
    explicit SharedClock(Engine& engine) {
        engine.on_tick_end([this] { ++ticks; });
    }
    int ticks = 0;
};

struct Workshop : Scene {
    Workshop() {
        register_component<Fragile>(engine, "Fragile");
        register_unsaved<Script>(engine, "Script");
        register_unsaved<Sturdy>(engine, "Sturdy");
    }

    Script& script = script_of(layout);
    Instance hero = layer.spawn(red, {});
};

TEST_CASE_FIXTURE(Workshop, "a failed install leaves nothing, by any route") {
    script.work = [&](Layout home) {
        home.on_tick(counting_call(home));
        engine.add_system(counting_call(home), Phase::late);
        engine.defer(counting_call(home));
        start_timer(home, 0).then(counting_call(home));
        start_tween(hero, {.position = Vec2{50, 50}, .duration = 1});
        home.random().next();
        const Instance made = home.add_layer({.name = "sparks"}).spawn(blue, {});
        made.add(Bullet{});
        layer.spawn(blue, {}).destroy();
        hero.set_parent(made);
        hero.add(Sturdy{});
        home.set_views({{.camera = home.add_camera(), .layers = {made.layer()}}});
        engine.add_layout({.name = "extra"});
    };
    const ObjectType both = engine.define({.name = "both", .components = {Platformer{}, Fragile{}}});
    layout.on_destroyed(Filter::all(), counting_call(layout));
    const Snapshot before = take_snapshot(engine);

    const std::function<void()> routes[] = {[&] { hero.add(Fragile{}); }, [&] { layer.spawn(both, {}); },
                                            [&] { layout.state<FragileState>(); }};
    for (const auto& route : routes) {
        CHECK_ERROR(not_found, "whirr.wav", route());
        CHECK(take_snapshot(engine) == before);
    }
    for (const auto& route : routes)
        in_tick([&] { layout.each(red, [&](Instance) { CHECK_ERROR(not_found, "whirr.wav", route()); }); });
    tick(2);
    CHECK(script.calls == 0);
    CHECK(every(Filter::all()) == Instances{hero});
    CHECK(hero.position() == Vec2{});

    script.fails = false;
    hero.add(Fragile{});
    CHECK(layout.layers().size() == 2);
    tick(2);
    CHECK(script.calls == 9);  // three in each tick, the deferred one, the timer and the destroyed instance
}

TEST_CASE_FIXTURE(Workshop,
                  "what was there before a failed install goes on working, as do an engine's states") {
    int bullets = 0;
    layout.on_added<Bullet>([&](Instance, Bullet&) { ++bullets; });
    layout.on_removed<Bullet>([&](Instance, Bullet&) { --bullets; });
    start_timer(layout, 0).then(counting_call(layout));
    start_tween(hero, {.opacity = 0, .duration = 0});
    Instance spark;
    Layer sparks;
    script.work = [&](Layout home) {
        engine.state<SharedClock>();
        ++home.state<int>();
        repeat_timer(home, 1, "again");
        start_tween(hero, {.position = Vec2{50, 50}, .duration = 1});
        sparks = home.add_layer({});
        spark = sparks.spawn(blue, {});
        spark.add(Bullet{});
    };
    CHECK_ERROR(not_found, "whirr.wav", hero.add(Fragile{}));
    CHECK_FALSE(spark);
    CHECK_ERROR(stale_handle, "layer", sparks.spawn(blue, {}));
    CHECK_FALSE(find_timer(layout, "again"));
    tick(2);
    CHECK(bullets == 0);
    CHECK(script.calls == 1);
    CHECK(hero.opacity() == 0);
    CHECK(hero.position() == Vec2{});
    CHECK(layout.state<int>() == 0);
    CHECK(engine.state<SharedClock>().ticks == 2);
}

TEST_CASE_FIXTURE(Workshop, "an install may catch the failure of another, and a load may fail in one") {
    script.work = [&](Layout home) { engine.add_system(counting_call(home), Phase::late); };
    struct Careful {
        explicit Careful(Layout home) {
            home.on_tick(counting_call(home));
            CHECK_ERROR(not_found, "whirr.wav", home.state<FragileState>());
        }
    };
    register_unsaved<Careful>(engine, "Careful");
    layout.state<Careful>();
    tick();
    CHECK(script.calls == 1);

    script.fails = false;
    hero.add(Fragile{});
    const Snapshot saved = take_snapshot(layout);
    script.fails = true;
    CHECK_ERROR(not_found, "whirr.wav", restore_snapshot(engine, saved));
    tick();
    CHECK(script.calls == 3);
}

}  // namespace
}  // namespace strata::test
