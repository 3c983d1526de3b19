// A hash that is kept up to date, against that of a loaded copy, which is worked out from nothing.
#include "replay/twins.hpp"
#include "support/dice.hpp"

namespace strata::test {
namespace {

struct Grudge {
    void fields(Archive& archive) {
        archive("level", level);
        archive("foe", foe);
        archive("timer", timer);
        archive("tween", tween);
        archive("witness", witness);
        archive("clips", clips);
    }

    int level = 0;
    Instance foe{};
    Timer timer{};
    Tween tween{};
    std::shared_ptr<const Instance> witness{};
    ClipSet clips{};
};

// It can change through a const reference, or through a copy.
struct Purse {
    void fields(Archive& archive) { archive("coins", *coins, 0); }

    std::shared_ptr<int> coins = std::make_shared<int>();
};

void prepare_grudges(Engine& engine) {
    register_component<Grudge>(engine, "Grudge");
    register_component<Purse>(engine, "Purse");
    const FrameGrid sheet{.image = engine.make_image({4, 1}, std::vector<Color>(4)), .cell_size = {1, 1}};
    define_clips(engine, "coin",
                 {{"spin", sheet.range(0, 3)}, {.name = "pop", .frames = sheet.range(1, 2), .passes = 1}});
}

struct Feud : Twins {
    Feud() { in_both(prepare_grudges); }

    Instance spawn() {
        const Instance made = layer.spawn(red, {});
        made.add(Grudge{.clips = get_clip_set(engine, "coin")});
        made.add(Animator(get_clip_set(engine, "coin")));
        return made;
    }
};

struct RandomFeud : Feud {
    explicit RandomFeud(std::uint64_t seed) : dice(seed) {
        ground.add(Tilemap({.tileset = Tileset({"tiles", {{}, {}}})}));
        ground.add(NavGrid({.area = {{0, 0}, {80, 80}}, .cell_size = 10, .budget = 9}));
        layout.add_layer({.name = "second"});
        for (int made = 0; made < 40; ++made) spawn().add<Purse>();
    }

    void edit() {
        const Layer any_layer = layout.layers()[dice.below(2)];
        if (layout.count(engine.type("red")) < 36) spawn().add<Purse>();
        Instances all;
        layout.each(engine.type("red"), into(all));
        const Instance some = all[dice.below(all.size())], another = all[dice.below(all.size())];
        const Instance floor = instances_of(layout).front();
        const int number = dice.below(100);
        const auto grudge = [&]() -> Grudge& {
            return some.has<Grudge>() ? some.get<Grudge>() : some.add<Grudge>();
        };
        const std::vector<std::function<void()>> edits{
            [&] { spawn(); },
            [&] { some.destroy(); },
            [&] { some.move_by(dice.vector(8)); },
            [&] { some.set_shape(Shape::circle()); },
            [&] { some.set_collides(dice.one_in(2)); },
            [&] { some.set_visible(dice.one_in(2)); },
            [&] { some.set_opacity(number / 100.0); },
            [&] {
                some.remove<Animator>(),
                    some.set_image(get_clip_set(engine, "coin").clips()[0].frames[3].image);
            },
            [&] { some.set_image({}); },
            [&] { some.move_above(another); },
            [&] { some.move_to_bottom(); },
            [&] { some.move_to_layer(any_layer); },
            [&] { some.set_parent(some.children().empty() && some != all[0] ? all[0] : Instance()); },
            [&] { some.set_parent(some.children().empty() && some != another ? another : Instance()); },
            [&] { some.set_local_angle(number); },
            [&] { some.add(Grudge{number}); },
            [&] { some.remove<Grudge>(); },
            [&] { kept = &grudge(); },
            [&] { grudge().foe = another; },
            [&] { grudge().witness = std::make_shared<const Instance>(another); },
            [&] { grudge().witness = another.has<Grudge>() ? another.get<const Grudge>().witness : nullptr; },
            [&] { grudge().timer = repeat_timer(another, 0.05, "a", 3); },
            [&] { grudge().tween = start_tween(another, {.x = number, .duration = 0.1}, {.tag = "a"}); },
            [&] { start_timer(some, 100); },
            [&] { find_timer(some, "a").set_paused(dice.one_in(2)); },
            [&] { cancel_timers(some); },
            [&] { some.add(Animator(get_clip_set(engine, "coin"), dice.one_in(2) ? "spin" : "pop")); },
            [&] { some.has<Purse>() ? void(++*some.get<const Purse>().coins) : void(); },
            [&] { layout.each<Grudge>([&](Instance each, Grudge& its) { its.level += each == some; }); },
            [&] { layout.each<Grudge, Purse>([&](Instance, Grudge& its, const Purse&) { ++its.level; }); },
            [&] { floor.get<Tilemap>().set_tile({number % 3 * 40, 0}, {dice.one_in(2) ? 0U : 1U}); },
            [&] { floor.get<NavGrid>().set_cost({{0, 0}, Vec2(number)}, 1 + number % 3); },
            [&] { floor.get<NavGrid>().flow({5, 5}, {75, 75}); },
            [&] { some.set_asleep(dice.one_in(2)); },
            [&] { layout.set_rest(dice.one_in(2)); },
        };
        edits[dice.below(edits.size())]();
        if (kept != nullptr) ++kept->level;
        if (dice.one_in(3)) state_hash(layout);
    }

    void subscribe(Layout loaded) {
        layout = loaded;
        layer = layout.layer("main");
        layout.on_tick([this](double) {
            edit();
            layout.each_busy<Grudge>([&](Instance, Grudge& grudge) {
                if (dice.one_in(50)) state_hash(layout);
                return ++grudge.level % 3 == 0 ? Activity::idle : Activity::busy;
            });
            edit();
            kept = nullptr;
        });
    }

    Dice dice;
    Instance ground = layer.spawn(blue, {});
    Grudge* kept = nullptr;  // written to for as long as a reference lasts
};

TEST_CASE("a hash that follows a random game equals one that is worked out afresh") {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        CAPTURE(seed);
        RandomFeud game(seed);
        game.subscribe(game.layout);
        for (int round = 1; round < 100; ++round) {
            CAPTURE(round);
            game.tick(1 + game.dice.below(2));
            for (int edit = game.dice.below(3); edit > 0; --edit) game.edit();
            restore_game(game.other.engine, take_snapshot(game.engine));
            REQUIRE(state_hash(game.engine) == state_hash(game.other.engine));
            if (round % 60 != 0) continue;
            game.kept = nullptr;
            restore_game(game.engine, take_snapshot(game.engine),
                         [&](Layout loaded) { game.subscribe(loaded); });
        }
    }
}

TEST_CASE_FIXTURE(Feud,
                  "a hash reads only what has changed, in a layout that is played and in one that waits") {
    Instances all;
    for (int made = 0; made < 200; ++made) {
        all.push_back(spawn());
        all.back().get<Grudge>() = {
            .foe = all.front(), .timer = start_timer(all.back(), 100), .clips = get_clip_set(engine, "coin")};
        start_tween(all.back(), {.x = 1, .delay = 100});
    }
    const auto cost = [&] {
        const std::uint64_t before = layout.stats().entries_hashed;
        state_hash(engine);
        return layout.stats().entries_hashed - before;
    };
    for (const Layout played : {engine.add_layout({.name = "menu"}), layout}) {
        engine.go_to(played);
        CHECK(cost() == (played == layout ? 1 : 1200));  // the one is the animator that is lent below
        tick(2);
        cost();
        tick(30);
        CHECK(cost() == 0);
        all[50].move_by({1, 0});
        CHECK(cost() == 1);
        all[50].move_to_top();
        all[50].move_above(all[49]);
        CHECK(cost() == 2);
        all[70].get<Animator>();
    }
    all[9].get<const Grudge>().timer.cancel();
    tick();
    CHECK(cost() == 3);  // the timer, its handle and that animator
}

TEST_CASE_FIXTURE(Twins, "a hash follows the engine's own behaviours, at rest and at work") {
    Dice dice(1);
    Instances floors;
    for (int made = 0; made < 36; ++made) {
        const Vec2 place{made * 60, 0};
        const auto spawn = [&](ObjectType type, double y) { return layer.spawn(type, place + Vec2{0, y}); };
        floors.push_back(spawn(blue, 10));
        floors.back().add<Solid>();
        spawn(red, -made % 5).add<Platformer>();
        spawn(red, 100).add(TopDown{.velocity = {made, 0}});
        spawn(red, 200).add(Turret{.targets = blue, .range = 220});
        spawn(red, 300).add(Sine{.paused = made % 2 == 0});
        layer.spawn(red, {made * 7, 400}).add<Crowd>();
        spawn(red, 500).add(ParticleEmitter({.rate = 20, .duration = made * 0.02}));
        spawn(red, -300).add(Bullet{.speed = made * 20.0, .direction = {0, 1}});
    }
    for (int round = 0; round < 16; ++round) {
        CAPTURE(round);
        tick(5);
        const Instance floor = floors[dice.below(floors.size())];
        if (floor) round % 2 == 0 ? floor.destroy() : floor.move_by({2, -1});
        restore_game(other.engine, take_snapshot(engine));
        REQUIRE(state_hash(engine) == state_hash(other.engine));
    }
}

TEST_CASE_FIXTURE(Feud, "a recorder hashes a new level at once, and not in the middle of play") {
    const Recorder recorder(engine, {.hash_interval = 10});
    tick();
    for (int made = 0; made < 4100; ++made) layer.spawn(red, {}).add<Grudge>();
    tick(9);
    CHECK(layout.stats().entries_hashed == 0);
}

TEST_CASE_FIXTURE(Feud, "a hash follows handles into other layouts, and new fields") {
    const Layout cave = engine.add_layout({.name = "cave"});
    const Instance bat = cave.add_layer({}).spawn(blue, {});
    for (int made = 0; made < 40; ++made) spawn().get<Grudge>().foe = bat;
    const auto is_right = [&] {
        state_hash(layout);
        tick(2);
        restore_game(other.engine, take_snapshot(engine));
        return state_hash(engine) == state_hash(other.engine);
    };
    CHECK(is_right());
    engine.remove_layout(cave);
    CHECK(is_right());
    in_both([](Engine& each) { register_component<Grudge>(each, "Grudge", {{"level", &Grudge::level}}); });
    CHECK(is_right());
}

}  // namespace
}  // namespace strata::test
