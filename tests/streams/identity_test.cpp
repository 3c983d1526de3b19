// An instance that is carried, or that returns with a part, is the one that it was.
#include "api/access.hpp"
#include "streams/meadow.hpp"

namespace strata::test {
namespace {

struct Ranks {
    std::set<Instance> sorted;
};

struct Gossip {
    explicit Gossip(Layout layout) : spoke(layout) {}

    Event<int> spoke;
};

struct Trip : Scene {
    void go(Layout to) { engine.go_to(to, {.carry = {hero}}); }

    const Layout cave = engine.add_layout({.name = "cave"});
    const Layer floor = cave.add_layer({.name = "main"});
    const Instance hero = layer.spawn(red, {100, 100});
};

}  // namespace

TEST_CASE_FIXTURE(Trip, "a carried instance has the handle that it had, in every query and container") {
    const Instance coin = floor.spawn(blue, {100, 100});
    const std::unordered_map<Instance, int> scores{{hero, 7}};
    const Filter only_hero = Filter::picked({&hero, 1}), others = Filter::all().except(hero);
    hero.add(Crate{});
    Instances met;
    for (const Layout each : {layout, cave})
        each.on_collision(only_hero, Filter::all(), [&](Instance who, Instance) { met.push_back(who); });
    go(cave);
    tick();
    CHECK(hero.layout() == cave);
    CHECK(hero.overlaps(coin));
    CHECK(coin.overlaps(hero));
    CHECK(scores.at(coin.first_overlap(red)) == 7);
    CHECK(find_crate(cave, "") == hero);
    cave.each_overlap(red, blue, [&](Instance who, Instance) { met.push_back(who); });
    CHECK(cave.count(others) == 1);
    CHECK(cave.count(only_hero) == 1);

    layer.spawn(blue, {100, 100});
    go(layout);
    engine.remove_layout(cave);
    tick();
    CHECK(met == Instances{hero, hero, hero});
    hero.destroy();
    tick();
    CHECK_ERROR(stale_handle, "destroyed", hero.position());
    CHECK(detail::Access::owner(layout)->world.identities.migrants().present.empty());
}

TEST_CASE_FIXTURE(Trip, "an Owner and a WidgetParent that are kept follow their instance") {
    const Owner owner(hero);
    const WidgetParent parent(hero);
    go(cave);
    int firings = 0;
    on_timer(owner, "ring", [&] { ++firings; });
    start_timer(owner, 0.01, "ring");
    start_tween(owner, {.x = 250, .duration = 0.01});
    for (int left = 3; left > 0; --left) tick();
    CHECK(firings == 1);
    CHECK(hero.position().x == 250);
    CHECK(add_label(parent, "Hi").layout() == cave);
}

TEST_CASE_FIXTURE(Trip, "handles to carried instances keep their order through a save") {
    register_state<Ranks>(engine, "Ranks", {{"sorted", &Ranks::sorted}});
    engine.state<Ranks>().sorted = {hero, floor.spawn(blue, {})};
    go(cave);
    const std::uint64_t hash = state_hash(engine);
    const Layout loaded = restore_game(engine, take_snapshot(engine), nullptr);
    CHECK(engine.state<Ranks>().sorted.begin()->type() == red);
    CHECK(*engine.state<Ranks>().sorted.begin() == all_of(loaded).back());
    CHECK(state_hash(engine) == hash);
    CHECK(!hero);
    check_damage_is_survived(engine, take_snapshot(loaded));
}

TEST_CASE_FIXTURE(Trip, "callbacks and the handles of timers go along, and outlast the old layout") {
    const Frame frame{engine.make_image({1, 1}, std::vector<Color>(1)), 0.4};
    hero.add(Animator(define_clips(engine, "wave", {{.name = "wave", .frames = {frame}, .passes = 1}})));
    std::string log;
    const auto note = [&](char letter) { return [&log, letter](auto...) { log += letter; }; };
    start_timer(cave, 9);  // so that the serials differ
    const Timer timer = start_timer(hero, 0.1, "fuse");
    timer.then(note('a'));
    on_timer(hero, "fuse", note('b'));
    const Tween tween = start_tween(hero, {.x = 0, .duration = 0.3});
    tween.then(note('c'));
    animation_of(hero).then(note('d'));
    layout.state<Gossip>().spoke.subscribe(hero, "", note('e'));
    layout.on_destroyed(hero, note('f'));
    const Subscription watch = cave.on_tick([](double) {}).until_destroyed(hero);
    const Tween hurried = start_tween(hero, {.angle = 9, .duration = 9});
    hurried.then(note('0'));
    hurried.finish();

    go(cave);
    engine.remove_layout(layout);
    CHECK(find_timer(hero, "fuse") == timer);
    CHECK(near(timer.time_left(), 0.1, 1e-9));
    register_unsaved<Gossip>(engine, "Gossip");
    CHECK_ERROR(invalid_argument, "a `then` callback", take_snapshot(cave));
    tween.set_paused(true);
    tick(9);
    CHECK(hero.position().x == 100);
    tween.set_paused(false);
    tick(14);
    CHECK(log == "0ab");
    tick(30);
    CHECK_NOTHROW(take_snapshot(cave));
    cave.state<Gossip>().spoke.post(hero, "", 1);
    cave.state<Gossip>().spoke.deliver();
    CHECK(watch);
    hero.destroy();
    tick();
    CHECK(log == "0abdcef");
    CHECK(!watch);
}

TEST_CASE_FIXTURE(Trip, "a hook that subscribes on arrival does not double what it subscribed before") {
    int beats = 0;
    for (const Layout each : {layout, cave})
        each.on_added<Crate>([&](Instance it, Crate&) { on_timer(it, "beat", [&] { ++beats; }); });
    hero.add(Crate{});
    start_timer(hero, 0.1, "beat");
    for (const Layout to : {cave, layout, cave}) go(to);
    tick(20);
    CHECK(beats == 1);
}

TEST_CASE_FIXTURE(Trip, "the behaviours that stay behind let go of what is carried off") {
    hero.add(Solid{});
    const Instance rider = layer.spawn(blue, {100, 80});
    rider.add(Platformer{.read_input = false});
    rider.add(Turret{.target = hero});
    tick(30);
    REQUIRE(rider.get<Platformer>().floor == hero);
    go(cave);
    CHECK_NOTHROW(take_snapshot(layout));
    engine.go_to(layout);
    tick(30);
    CHECK(rider.position().y > 120);
}

TEST_CASE("a handle in a variable leads to what returns with a part, and says why where it cannot") {
    Meadow meadow;
    meadow.visit({200, 200});
    const Instance changed = meadow.crate("0,0/2"), held = meadow.crate("0,0/3"),
                   plain = meadow.crate("0,0/4");
    changed.add(Switch{held});
    meadow.visit({1e4, 0});
    CHECK(!changed);
    CHECK_ERROR(stale_handle, "away until its part", held.position());
    CHECK_ERROR(stale_handle, "away until its part", changed.destroy());
    const Filter picked = Filter::picked({&changed, 1}), others = Filter::all().except(changed);
    const Snapshot away = take_snapshot(meadow.layout);
    meadow.visit({200, 200});
    CHECK(meadow.crate("0,0/2") == changed);
    CHECK(meadow.crate("0,0/3") == held);
    CHECK(meadow.layout.count(picked) == 1);
    CHECK(meadow.layout.count(others) == meadow.layout.count(Filter::all()) - 1);
    CHECK_ERROR(stale_handle, "left unchanged with its part", plain.position());

    meadow.engine.go_to(meadow.engine.add_layout({}));
    meadow.engine.remove_layout(restore_snapshot(meadow.engine, away));
    const detail::Migrants& migrants = detail::Access::owner(meadow.layout)->world.identities.migrants();
    meadow.engine.remove_layout(meadow.layout);
    CHECK(migrants.present.empty());
    CHECK(migrants.awaited.empty());
}

TEST_CASE("subscriptions wait for an instance that is away, but for those that a hook makes again") {
    std::string log;
    const auto listen = [&](Instance it, char letter) {
        return on_timer(it, "ring", [&log, letter] { log += letter; });
    };
    Meadow meadow({.distance = 200,
                   .on_enter = [&](Instance it) { listen(it, 'e'); },
                   .on_placed = [&](const Part& part) { listen(meadow.crate(part.name + "/4"), 'p'); }},
                  [&](const GeneratedPart& part) { listen(meadow.crate(part.name + "/4"), 'm'); });
    meadow.visit({200, 200});
    const Instance crate = meadow.crate("0,0/4");
    const Subscription own = listen(crate, 'o');
    bool is_forgotten = false;
    SUBCASE("unchanged") {}
    SUBCASE("changed, and later forgotten") {
        crate.get<Crate>().health = 1;
        is_forgotten = true;
    }
    meadow.leave_and_return();
    meadow.leave_and_return();
    start_timer(crate, 0, "ring");
    meadow.tick(2);
    std::ranges::sort(log);
    CHECK(log == "emop");

    bool ended = false;
    start_timer(crate, 0.5).then([&] { ended = true; });
    meadow.visit({1e4, 0});
    CHECK(own);
    CHECK_ERROR(invalid_argument, "in a part that has left", take_snapshot(meadow.layout));
    if (is_forgotten) meadow.stream.forget_changes("0,0");
    meadow.visit({200, 200});
    CHECK(ended == !is_forgotten);
    CHECK(static_cast<bool>(own) == !is_forgotten);
    CHECK_NOTHROW(take_snapshot(meadow.layout));
}

TEST_CASE("the hash of a component follows the return of what it refers to") {
    Meadow meadow;
    meadow.visit({200, 200});
    for (int count = 0; count < 40; ++count) {  // enough for their digests to be kept
        const Instance holder = meadow.layer.spawn(meadow.blue, {});
        holder.add(Resident{});
        holder.add(Switch{meadow.crate("0,0/2")});
    }
    for (const Vec2 place : {Vec2(1e4), Vec2(200)}) {
        meadow.visit(place);
        state_hash(meadow.engine);
        meadow.tick();
        state_hash(meadow.engine);
    }
    const std::uint64_t hash = state_hash(meadow.engine);
    meadow.reload();
    CHECK(state_hash(meadow.engine) == hash);
}

}  // namespace strata::test
