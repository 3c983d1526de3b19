// The same random game with rest on and off.
#include "course.hpp"
#include "support/dice.hpp"

using namespace strata;
using namespace strata::test;

namespace {

// Rooms in a row, each with one of every behaviour. Only a few are disturbed at a time.
class RestlessGame : Course {
public:
    RestlessGame(std::uint64_t seed, bool rests) : dice_(seed) {
        layout.set_rest(rests);
        layout.set_bounds(Rect{{-500, -2000}, {room_count * room_width + 500, 600}});
        const Layer far = layout.add_layer({.name = "far", .parallax = {0.5, 1}});
        engine.input().define_action("hop", {Key::h});
        const Instance map = tiles();
        map.add(Solid{});
        box({{0, 300}, {1, 301}}).add(NavGrid({Rect{{0, -300}, {room_count * room_width, 0}}, 20}));
        for (int room = 0; room < room_count; ++room) {
            const double left = room * room_width;
            if (room % 3 == 0) {
                for (int x = 0; x < 25; ++x) map.get<Tilemap>().set_tile({room * 25 + x, 0}, {1});
            } else {
                const Rect slab{{left, 0}, {left + room_width, 10}};
                room % 3 == 1 ? solid(slab) : jump_through(slab);
            }
            furnish(left);
            if (room % 8 == 0) solid({{left / 2, -60}, {left / 2 + 30, -20}}).move_to_layer(far);
            if (room % 8 == 4) put_walker_on(far, {left / 2, -150}, TopDown{.read_input = false});
            if (room % 8 == 2) put_walker_on(far, {left + 385, 0}, Platformer{.read_input = false});
        }
        listen();
    }

    void play_tick() {
        const Moment when = every_moment[dice_.below(every_moment.size())];
        const Subscription act = layout.on_tick([this](double) { meddle(); }, when.phase, when.order);
        if (dice_.one_in(4)) meddle();
        tick();
        act.cancel();
    }

    Snapshot save() { return take_snapshot(engine); }
    void load(const Snapshot& snapshot) {
        const bool rests = layout.rest();
        layout = restore_game(engine, snapshot);
        layout.set_rest(rests);
        layer = layout.layer("main");
        listen();
    }
    std::uint64_t hash() const { return state_hash(layout); }
    template <class T> std::size_t resting() const {
        std::size_t awake = 0;
        layout.each_busy<T>([&](Instance, const T&) { ++awake; });
        return layout.count<T>() - layout.count_asleep<T>() - awake;
    }

    std::vector<std::tuple<char, double, double, double, double>> events;

private:
    static constexpr int room_count = 36;
    static constexpr double room_width = 400;

    void put_walker_on(Layer far, Vec2 at, const auto& behavior) {
        const Instance made = body(at);
        made.move_to_layer(far);
        made.add(behavior);
    }

    void furnish(double left) {
        const auto put = [&](double x, double y, auto behavior) {
            const Instance made = body({left + x, y});
            made.add(std::move(behavior));
            return made;
        };
        put(20, 0,
            Platformer{.read_input = dice_.one_in(4),
                       .move_action = dice_.among({"move", ""}),
                       .jump_action = dice_.among({"jump", "hop"})});
        for (const double y : {0.0, -30.0}) put(60, y, Platformer{.read_input = false}).add(Pushable{});
        put(100, -50, TopDown{.read_input = dice_.one_in(6)});
        put(130, -50, PathFollower{}).add(Crowd{});
        for (const double x : {150.0, 170.0, 190.0}) {
            const Instance member = put(x, -50, Crowd{.radius = dice_.among({0.0, 10.002, 4.0})});
            if (dice_.one_in(6)) member.add(Solid{});
        }
        put(250, -200,
            Turret{.targets = prey_,
                   .choice = dice_.among({TargetChoice::first, TargetChoice::nearest}),
                   .range = 150,
                   .reload_time = 0.1,
                   .needs_sight = dice_.one_in(2)});
        put(280, -250, Sine{.paused = true}).add(Sines{{Sine{.paused = true}}});
        put(300, -400, Wrap{}).add(KeepInside{});
        put(300, -100, DestroyOutside{.edges = Edges::view, .margin = 20, .wait_for_entry = true});
        put(310, -400, Fade{.in = dice_.among({0.0, 0.1}), .wait = dice_.real(0, 12), .destroy = false});
        put(320, -400, KeepInside{.edges = Edges::view, .margin = left + dice_.real(0, 400)});
        put(330, -400, Wrap{.edges = Edges::view, .margin = left + dice_.real(0, 400)});
        for (int nth = 0; nth < 4; ++nth) put(150 + nth * 6, -80, Crowd{.immovable = true});
        // These start crushed, in a gap that is too low.
        solid({{left + 200, -40}, {left + 290, -22}});
        put(215, 0, Platformer{.read_input = false, .crushed = true});
        put(240, 0, TopDown{.read_input = false, .crushed = true}).add(Solid{});
        put(265, 0, Crowd{.crushed = true});
        solid({{left + 350, -200}, {left + 360, -100}});
        put(325, -150, Bullet{.face_motion = false, .at_solid = AtSolid::stop});
    }

    void listen() {
        const auto log = [this](char kind) {
            return [=, this](Instance a, Instance b) {
                events.emplace_back(kind, a.position().x, a.position().y, b.position().x, b.position().y);
            };
        };
        layout.on_collision(red, Filter::with<Solid>(), log('c'));
        layout.on_separation(red, blue, log('s'));
        on_crushed(layout, red, log('x'));
        on_shoot(layout, red, log('t'));
        on_fade_stage(layout, red, [=](Instance it, FadeStage) { log('f')(it, it); });
    }

    Instance any(const Filter& filter) {
        const Instances all = every(filter);
        return all.empty() ? box({{0, 500}, {1, 501}}) : all[dice_.below(all.size())];
    }
    Vec2 near_a_body() { return any(red).position() + dice_.vector(40); }

    // Through one kind of reference or another.
    template <class T, class Write> void edit(const Write& write) {
        const Instance one = any(Filter::with<T>());
        if (!one.has<T>()) return;
        const auto if_chosen = [&](Instance each, T& component) {
            if (each == one) write(component);
        };
        T copy = one.get<const T>();  // NOLINT(performance-unnecessary-copy-initialization)
        switch (dice_.below(12)) {
        case 0: return layout.each<T>(if_chosen);
        case 1: return layout.each<T>(Filter::picked({&one, 1}), if_chosen);
        case 2: return write(*one.find<T>());
        case 3: return write(one.add(copy));
        case 4: return one.remove<T>();
        default: return write(one.get<T>());
        }
    }

    void write_field() {
        const bool flag = dice_.one_in(2);
        const Vec2 blow = dice_.vector(200);
        switch (dice_.below(13)) {
        case 0: return edit<Platformer>([&](Platformer& it) { it.velocity = blow; });
        case 1: return edit<Platformer>([&](Platformer& it) { (flag ? it.jump : it.drop) = true; });
        case 2: return edit<TopDown>([&](TopDown& it) { it.velocity = blow; });
        case 3: return edit<PathFollower>([&](PathFollower& it) { it.velocity = blow; });
        case 4: return edit<PathFollower>([&, goal = near_a_body()](PathFollower& it) { it.go_to(goal); });
        case 5: return edit<Crowd>([&](Crowd& it) { it.radius = flag ? 25 : 2; });
        case 6: return edit<Turret>([&](Turret& it) { it.range = flag ? 400 : 50; });
        case 7: return edit<Sine>([&](Sine& it) { it.paused = flag; });
        case 8: return edit<Sines>([&](Sines& it) { it.waves.resize(flag ? 2 : 0); });
        case 9: return edit<KeepInside>([&](KeepInside& it) { it.margin = blow.x * 10; });
        case 10: return edit<Fade>([&](Fade& it) { it.wait = it.elapsed + std::abs(blow.x) / 100; });
        case 11: return edit<Crowd>([&](Crowd& it) { it.immovable = flag; });
        default: return edit<Bullet>([&](Bullet& it) { it.stopped = false; });
        }
    }

    void edit_tile() {
        const Instance map = any(Filter::with<Tilemap>());
        const glm::ivec2 cell{static_cast<int>(dice_.below(12) * 75 + dice_.below(13)),
                              -static_cast<int>(dice_.below(5))};
        if (map.has<Tilemap>()) map.get<Tilemap>().set_tile(cell, {cell.y == 0 ? 0U : 1U});
    }

    void change_solid() {
        const Instance one = any(Filter::any_of({Filter::with<Solid>(), Filter::with<JumpThrough>()}));
        if (one.has<Tilemap>()) return edit_tile();
        switch (dice_.below(9)) {
        case 0: return one.destroy();
        case 1: return one.set_collides(!one.collides());
        case 2: return one.remove<Solid>();
        case 3: return one.set_angle(dice_.real(-5, 5));
        case 4: return one.set_size(one.size() + Vec2(dice_.real(0, 30)));
        case 5: return one.teleport(near_a_body());
        default: return one.move_by(dice_.vector(12));
        }
    }

    void change_seldom() {
        const Input input = engine.input();
        switch (dice_.below(8)) {
        case 0: return layout.set_time_scale(0);
        case 1: return input.press(dice_.among({Key::right, Key::space, Key::h}));
        case 2: return layout.camera().set_center({dice_.real(0, 3000), -100});
        case 3: return layout.set_bounds(Rect{{dice_.real(-500, 900), -2000}, {15'000, 600}});
        case 4: return layout.layer("far").set_parallax({dice_.among({0.5, 1.0}), 1});
        case 5: {
            const Vec2 spot = any(Filter::with<Crowd>()).position() + dice_.vector(15);
            for (int nth = 0; nth < 40; ++nth)
                body(spot + dice_.vector(3)).add(Crowd{.radius = 9, .avoid_solids = false});
            return;
        }
        default: return layout.camera().set_center(layout.camera().center() + Vec2{30, 0});
        }
    }

    void swap_sleepers() {
        for (const Instance each : every(red)) {
            if (each.asleep() || dice_.one_in(30)) each.set_asleep(!each.asleep());
        }
    }

    void meddle() {
        if (dice_.one_in(4)) layout.set_time_scale(dice_.among({1.0, 1.0, 0.7}));
        if (dice_.one_in(4)) engine.input().release_all();
        switch (dice_.below(13)) {
        case 0: return change_seldom();
        case 1: return edit_tile();
        case 2: return any(red).move_by(dice_.vector(20));
        case 3: return dice_.one_in(2) ? any(red).destroy() : any(red).set_size({20, dice_.real(10, 50)});
        case 4: return void(solid(Rect::around(near_a_body(), {12, 12})));
        case 5:
            return dice_.one_in(2) ? void(layer.spawn(prey_, near_a_body()))
                                   : any(prey_).teleport(near_a_body());
        case 6:
        case 7: return change_solid();
        case 8: return swap_sleepers();
        default: return write_field();
        }
    }

    Dice dice_;
    ObjectType prey_ = engine.define({.name = "prey", .size = {4, 4}});
};

template <class... Behaviors> void check_rest_changes_nothing(std::uint64_t seed, int ticks) {
    CAPTURE(seed);
    RestlessGame resting(seed, true), restless(seed, false);
    std::array<std::size_t, sizeof...(Behaviors)> rested{};
    std::size_t events = 0;
    for (int tick = 1; tick <= ticks; ++tick) {
        CAPTURE(tick);
        resting.play_tick();
        restless.play_tick();
        REQUIRE(resting.hash() == restless.hash());
        REQUIRE((resting.events == restless.events));
        events += resting.events.size();
        resting.events.clear();
        restless.events.clear();
        std::size_t nth = 0;
        ((rested[nth++] += resting.resting<Behaviors>()), ...);
        if (tick == ticks * 2 / 3) {
            const Snapshot saved = resting.save(), other = restless.save();
            REQUIRE(std::ranges::equal(saved.bytes(), other.bytes()));
            resting.load(saved);
        }
    }
    CHECK(events > 100);
    for (const std::size_t sum : rested) CHECK(sum > static_cast<std::size_t>(ticks) * 5);
}

void check_rest_changes_nothing(std::uint64_t seed, int ticks) {
    check_rest_changes_nothing<Platformer, TopDown, PathFollower, Pushable, Crowd, Turret, Sine, Sines, Wrap,
                               KeepInside, DestroyOutside, Bullet, Fade>(seed, ticks);
}

}  // namespace

TEST_CASE("a random game is the same whether or not its behaviours rest") {
    for (std::uint64_t seed = 1; seed <= 2; ++seed) check_rest_changes_nothing(seed, 150);
}

TEST_CASE("many random games are the same whether or not their behaviours rest" *
          doctest::test_suite("long")) {
    for (std::uint64_t seed = 3; seed <= 12; ++seed) check_rest_changes_nothing(seed, 400);
}
