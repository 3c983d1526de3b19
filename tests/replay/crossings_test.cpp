// Saves where they cross other features: states with timers, callbacks, hooks, viewports and level changes.
#include "replay/twins.hpp"

namespace strata::test {
namespace {

struct Waves {
    explicit Waves(Layout layout) : next(repeat_timer(layout, 1)) {}
    void fields(Archive& archive) { archive("next", next); }

    Timer next;
};

struct Scout {
    static void install(Layout layout) {
        layout.on_added<Scout>([layout](Instance, Scout&) {
            if (layout.engine().state<bool>()) throw Error(ErrorCode::invalid_argument, "the scout refuses");
            if (const Instance grid = find_nav_grid(layout))
                layout.state<bool>() = grid.get<NavGrid>().reachable({5, 5}, {50, 50});
        });
    }
};

TEST_CASE("a timer that a state starts is loaded once, whatever the state is named") {
    for (const char* name : {"Waves", "waves"}) {
        CAPTURE(name);
        Twins s;
        s.in_both([&](Engine& engine) { register_state<Waves>(engine, name); });
        s.layout.state<Waves>();
        s.tick(45);
        const Layout loaded = s.copy();
        CHECK(near(loaded.state<Waves>().next.time_left(), 0.25));
        int firings = 0;
        on_timer(loaded, "", [&] { ++firings; });
        s.other.tick(120);
        CHECK(firings == 2);
    }
}

TEST_CASE_FIXTURE(Twins,
                  "a view of the whole screen stays so under another viewport, and a smaller one stays") {
    const Camera small = layout.add_camera();
    small.set_view_size({100, 50});
    const Rect corner{{0, 0}, {100, 50}};
    layout.set_views({{}, {.camera = small, .target = corner}});
    Scene wide({.viewport = {1280, 720}});
    const Layout loaded = restore_snapshot(wide.engine, take_snapshot(layout));
    CHECK(loaded.camera().view_size() == Vec2{1280, 720});
    CHECK(loaded.views()[0].target == Rect{{0, 0}, {1280, 720}});
    CHECK(loaded.views()[1].camera.view_size() == Vec2{100, 50});
    CHECK(loaded.views()[1].target == corner);
}

TEST_CASE_FIXTURE(Twins,
                  "a save after a behaviour's callback has thrown keeps the events that are still to come") {
    const Instance grid = layer.spawn(engine.define({.name = "map", .collides = false}), {});
    other.engine.define({.name = "map", .collides = false});
    // Each listens to a layout, with a callback that is given the source.
    std::function<void(Layout, std::function<void(Instance)>)> listen;
    const Instances two{layer.spawn(red, {20, 20}), layer.spawn(red, {20, 60})};
    SUBCASE("bullets") {
        layer.spawn(blue, {40, 40}, {.size = {10, 200}}).add(Solid{});
        for (const Instance each : two) each.add(Bullet{.speed = 300, .at_solid = AtSolid::stop});
        listen = [](Layout to, auto fn) {
            on_bullet_hit(to, Filter::all(), [fn](Instance from, BulletHit hit) {
                CHECK(hit.instance.template has<Solid>());
                CHECK(hit.normal == Vec2{-1, 0});
                fn(from);
            });
        };
    }
    SUBCASE("paths") {
        NavGrid& map = grid.add(NavGrid({.area = {{0, 0}, {90, 90}}}));
        for (const Instance each : two) map.request_path(each, each.position(), {80, 80});
        listen = [](Layout to, auto fn) {
            on_path(to, Filter::all(), "", [fn](Instance from, const Path& path) {
                CHECK(path.status == PathStatus::found);
                fn(from);
            });
        };
    }
    listen(layout, [](Instance) { throw std::runtime_error("a bug"); });
    CHECK_THROWS(tick(10));
    const Layout loaded = copy();
    Instances heard;
    listen(loaded, into(heard));
    other.tick(10);
    CHECK(heard == Instances{instances_of(loaded)[2]});
}

TEST_CASE_FIXTURE(Twins, "a hook can ask a loaded grid, and its own error is not the save's fault") {
    in_both([](Engine& each) { register_component<Scout>(each, "Scout"); });
    layer.spawn(red, {}).add<Scout>();
    layer.spawn(blue, {}).add(NavGrid({.area = {{0, 0}, {90, 90}}}));
    CHECK(copy().state<bool>());

    other.engine.state<bool>() = true;
    CHECK_ERROR(invalid_argument, "the scout refuses", copy());
    CHECK(other.engine.layouts().size() == 2);
}

TEST_CASE_FIXTURE(Twins, "a hero who is carried to the next level can be saved there at once") {
    layer.spawn(blue, {0, 10}).add(Solid{});
    const Instance hero = layer.spawn(red, {});
    hero.add(Platformer{.read_input = false});
    tick(5);
    REQUIRE(hero.get<Platformer>().floor);

    const Layout next = engine.add_layout({.name = "next"});
    const Instance carried = next.add_layer({.name = "main"}).spawn(red, {});
    CHECK_FALSE(carried.add(hero.get<Platformer>()).floor);
    CHECK_FALSE(carried.add(Turret{.target = hero}).target);

    carried.add(Bullet{.shooter = hero});
    CHECK_ERROR(invalid_argument, "another layout", take_snapshot(next));
    Snapshot checkpoint;
    engine.defer([&] {
        engine.go_to(next);
        engine.remove_layout(layout);
        checkpoint = take_snapshot(next);
    });
    tick();
    CHECK(checkpoint == take_snapshot(next));
}

TEST_CASE_FIXTURE(Twins, "a loaded text field shows its caret when the saved one does") {
    const Instance field = add_text_field(add_column(layout), {});
    focus_widget(field);
    REQUIRE(field.get<TextField>().editing());
    const auto pixels = [](Layout of) {
        const Image picture = of.engine().render_image(of, {}, {40, 20});
        std::vector<Color> all(800);
        for (int at = 0; at < 40 * 20; ++at) all[at] = picture.pixel({at % 40, at / 40});
        return all;
    };
    tick();
    const std::vector<Color> with_caret = pixels(layout);
    tick(45);
    CHECK(pixels(layout) != with_caret);
    CHECK(pixels(copy()) == pixels(layout));
}

}  // namespace
}  // namespace strata::test
