// Calls whose answers are small cost little in a large world, by the engine's own counters.
#include "api/access.hpp"
#include "support/dice.hpp"
#include "support/scene.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace strata::test {
namespace {

struct Bark {
    int rings = 0;
};

// 160 by 160 trees, 64 pixels apart, that have stood for a tick. The cells of them all would be about 2,900.
struct Forest : Scene {
    static constexpr int side = 160;

    Forest() {
        for (int at = 0; at < side * side; ++at) trees.push_back(layer.spawn(tree, place(at)));
        tick();
    }
    static Vec2 place(int at) { return Vec2{at % side, at / side} * 64.0; }
    std::vector<Rect> changes(CollisionWatch& watch) const {
        std::vector<Rect> regions;
        watch.each_change([&](Layer, Rect region) { regions.push_back(region); });
        return regions;
    }

    ObjectType tree =
        engine.define({.name = "tree", .size = {16, 16}, .families = {things}, .components = {Bark{}}});
    Instances trees;
};

}  // namespace

TEST_CASE_FIXTURE(Forest, "the first query for a group files only what is near") {
    for (const Filter& filter : {Filter(tree), Filter(things), Filter::with<Bark>(), Filter::all()}) {
        CHECK(at(place(5000), filter) == Instances{trees[5000]});
        CHECK(layout.nearest(place(9000) + 20.0, filter) == trees[9000]);
        CHECK(layout.raycast(place(700) + Vec2{20, 0}, place(703), filter).value().instance == trees[701]);
    }
    CHECK(layout.nearest({-90'000, 650}, tree) == trees[10 * side]);
    CHECK(layout.stats().cell_count < 400);
    std::size_t found = 0;
    layout.query_rect({{-99, -99}, {1e5, 1e5}}, tree, [&](Instance) { ++found; });
    CHECK(found == trees.size());
}

TEST_CASE_FIXTURE(Forest, "the first sample of a subscription looks only at what touches something") {
    const Instance sapling = layer.spawn(tree, place(4000) + 4.0);
    const Instance hero = layer.spawn(red, place(77));
    for (int at = 0; at < 3000; ++at) layout.layers()[0].spawn(blue, place(at) + 32.0);
    tick(2);
    Pairs with_hero, among_all;
    layout.on_collision(red, tree, into(with_hero));
    layout.on_collision(Filter::all(), Filter::all(), into(among_all));
    tick();
    CHECK(with_hero == Pairs{{hero, trees[77]}});
    CHECK(among_all == Pairs{{trees[77], hero}, {trees[4000], sapling}});
    CHECK(layout.stats().cell_count < 1000);
}

TEST_CASE_FIXTURE(Scene, "the first sample of two dense groups looks only where they meet") {
    constexpr int rows = 20, columns = 400;
    Instances all;
    for (int at = 0; at < 2 * rows * columns; ++at)
        all.push_back(layer.spawn(at < rows * columns ? red : blue, Vec2{at / rows * 8, at % rows * 12}));
    tick(3);
    Pairs met, expected;
    layout.on_collision(red, blue, into(met));
    tick();
    for (int at = rows * (columns - 1); at < rows * columns; ++at)
        expected.emplace_back(all[at], all[at + rows]);
    CHECK(met == expected);
    CHECK(layout.stats().collision_checks < 40'000);
    CHECK(layout.stats().cell_count < 150);
}

TEST_CASE_FIXTURE(Scene,
                  "the first search of two interleaved groups costs as much as the pairs between them") {
    // Rows in turns, within which each overlaps its neighbours. A third type lies under both.
    const ObjectType grass = engine.define({.name = "grass"});
    for (const double scale : {1.0, 40.0}) {
        CAPTURE(scale);
        layout = engine.add_layout({.name = std::to_string(scale)});
        layer = layout.add_layer({.name = "main"});
        Instances all;
        Pairs expected;
        for (int at = 0; at < 200 * 100; ++at) {
            const Vec2 place = Vec2{at % 200 * 8, at / 200 * 12} * scale;
            const bool is_red = at / 200 % 2 == 0;
            all.push_back(layer.spawn(is_red ? red : blue, place, {.size = Vec2(10 * scale)}));
            if (is_red) all.back().add<Bark>();
            if (is_red && at % 4 == 0) layer.spawn(grass, place, {.size = Vec2(30 * scale)});
            if (is_red && at % 1001 == 0)
                expected.emplace_back(all.back(), layer.spawn(blue, place, {.size = Vec2(scale)}));
        }
        detail::Access::layout_state(layout).world.broad_phase.still_index().few = 64;
        engine.go_to(layout);
        tick(4);
        Pairs met;
        layout.on_collision(red, blue, into(met));
        tick();
        CHECK(met == expected);
        CHECK(pairs(Filter::with<Bark>(), blue) == expected);
        CHECK(layout.stats().collision_checks < 2000);
        CHECK(layout.stats().cell_count < 300);
    }
}

TEST_CASE_FIXTURE(Scene, "the first sample among crowded still things finds what each finds for itself") {
    detail::Access::layout_state(layout).world.broad_phase.still_index().few = 60;
    Dice dice(4);
    std::vector<ObjectType> types{red, blue};
    // So many that some share a bit of a mask.
    while (types.size() < 70) types.push_back(engine.define({.name = std::to_string(types.size())}));
    const std::array layers{layer, layout.add_layer({.name = "second"})};
    const auto spawn = [&] {
        const Instance one = layers[dice.below(2)].spawn(
            types[dice.below(dice.one_in(3) ? types.size() : 2)], dice.vector(dice.one_in(9) ? 40 : 500),
            {.size = Vec2(dice.one_in(100) ? 300 : 14), .angle = dice.among({0.0, 30.0})});
        if (dice.one_in(3)) one.add<Bark>();
        return one;
    };
    Instances all;
    while (all.size() < 900) all.push_back(spawn());
    const std::array<Filter, 5> filters{red, blue, things, Filter::with<Bark>(), Filter(things).on(layer)};
    for (int round = 0; round < 12; ++round) {
        tick(3);
        const Filter &a = filters[dice.below(filters.size())], &b = filters[dice.below(filters.size())];
        Pairs met;
        const Subscription once = layout.on_collision(a, b, into(met));
        tick();
        once.cancel();
        std::set<std::pair<Instance, Instance>> found, expected;
        for (const auto& [one, other] : met) found.insert(std::minmax(one, other));
        for (const Instance one : every(a))
            one.each_overlap(b, [&](Instance other) { expected.insert(std::minmax(one, other)); });
        CHECK(expected.size() > 20);
        CHECK(met.size() == expected.size());
        CHECK((found == expected));
        for (int count = 0; count < 60; ++count) {
            all[dice.below(all.size())].set_position(dice.vector(500));
            std::exchange(all[dice.below(all.size())], spawn()).destroy();
        }
    }
}

TEST_CASE_FIXTURE(Scene, "pairs among scattered still things are those that each finds for itself") {
    detail::Access::layout_state(layout).world.broad_phase.still_index().few = 0;
    Dice dice(3);
    const std::array layers{layer, layout.add_layer({.name = "second"})};
    Instances all{layout.add_layer({.name = "hud", .parallax = {0, 0}}).spawn(red, {}, {.size = {90, 90}})};
    const auto spawn = [&] {
        const Vec2 size(dice.one_in(300) ? 280 : 20);
        return layers[dice.below(2)].spawn(dice.one_in(2) ? red : blue, dice.vector(2000), {.size = size});
    };
    while (all.size() < 800) all.push_back(spawn());
    for (int round = 0; round < 6; ++round) {
        tick(3);
        const std::array found{pairs(), pairs(red, blue)};
        CHECK(layout.stats().collision_checks < 3000);
        Pairs expected;
        for (const Instance one : every(Filter::all())) {
            one.each_overlap(Filter::all(), [&](Instance other) {
                if (one < other) expected.emplace_back(one, other);
            });
        }
        CHECK(expected.size() > 20);
        CHECK(found[0] == expected);
        CHECK(std::ssize(found[1]) == std::ranges::count_if(expected, [](const auto& pair) {
                  return pair.first.type() != pair.second.type();
              }));
        for (int count = 0; count < 20; ++count) {
            all[dice.below(all.size())].set_position(dice.vector(2000));
            std::exchange(all[1 + dice.below(all.size() - 1)], spawn()).destroy();
        }
    }
}

TEST_CASE_FIXTURE(Forest, "a watch hears exactly of trees that no query has come near") {
    CollisionWatch watch(layout, Filter::with<Bark>());
    at(place(20'000), Filter::with<Bark>());
    CHECK(changes(watch).empty());
    const auto box = [](int at) { return std::vector{Rect::around(place(at), {16, 16})}; };
    trees[10].destroy();
    CHECK(changes(watch) == box(10));
    trees[3000].remove<Bark>();
    CHECK(changes(watch) == box(3000));
    trees[6000].set_collides(false);
    CHECK(changes(watch) == box(6000));
    trees[9000].set_shape(Shape::box({{0, 0}, {0.5, 0.5}}));
    CHECK(changes(watch) == box(9000));
    trees[12'000].set_position({-500, -500});
    const std::vector<Rect> ends = changes(watch);
    CHECK(ends.size() == 2);
    CHECK(std::ranges::count(ends, box(12'000)[0]) == 1);
    CHECK(layout.stats().cell_count < 100);
}

TEST_CASE_FIXTURE(Forest, "switching a layer's collisions visits none of its instances") {
    const Instance hero = layout.add_layer({.name = "actors"}).spawn(red, place(500));
    Pairs met, parted;
    layout.on_collision(red, tree, into(met));
    layout.on_separation(red, tree, into(parted));
    CollisionWatch watch(layout, tree);
    tick();
    for (const bool collides : {false, true}) {
        in_tick([&] { layer.set_collides(collides); }, Phase::early);
        CHECK(layout.stats().instances_ticked <= 1);
        CHECK(changes(watch).at(0).contains(place(20'000)));
        CHECK(at(place(20'000), tree).size() == (collides ? 1 : 0));
        if (!collides) trees[1].set_position({-300, 0});
    }
    CHECK(at({-300, 0}, tree) == Instances{trees[1]});
    CHECK(met == Pairs{{hero, trees[500]}, {hero, trees[500]}});
    CHECK(parted == Pairs{{hero, trees[500]}});
}

TEST_CASE_FIXTURE(Forest, "switching collision cells on again files only what is then searched") {
    CollisionWatch watch(layout, tree);
    layout.query_rect({{-99, -99}, {1e5, 1e5}}, tree, [](Instance) {});
    for (const bool cells : {false, true}) {
        layout.set_collision_cells(cells);
        CHECK(at(place(5000), tree) == Instances{trees[5000]});
        CHECK(layout.stats().cell_count < 100);
    }
    CHECK(changes(watch).empty());
    trees[10].destroy();
    CHECK(changes(watch) == std::vector{Rect::around(place(10), {16, 16})});
}

TEST_CASE_FIXTURE(Forest, "the first query finds those that have moved, come or gone while nobody asked") {
    const auto move_many = [&](double) {
        for (std::size_t at = 0; at < 3000; ++at) trees[at].move_by({0, -1000});
    };
    layout.on_tick(move_many);
    trees[1].set_collides(false);
    tick(3);
    trees[1].set_collides(true);
    trees[9000].destroy();
    tick();
    const Instance newcomer = layer.spawn(tree, place(9000));
    tick(3);
    CHECK(layout.stats().instances_ticked >= 3000);
    CHECK(at(place(1) + Vec2{0, -7000}) == Instances{trees[1]});
    CHECK(at(place(9000)) == Instances{newcomer});
    CHECK(at(place(2)).empty());
}

TEST_CASE_FIXTURE(Forest, "each and count cost as much as their filter") {
    const Layer hud = layout.add_layer({.name = "hud"});
    const Instance boss = hud.spawn(red, {});
    const Instance pet = hud.spawn(red, {});
    pet.add<Bark>();
    boss.add<Bark>();
    trees[9].move_to_layer(hud);
    tick(2);
    Instances found;
    in_tick([&] {
        layout.each<Bark>(red, [&](Instance one, Bark&) { found.push_back(one); });
        CHECK(found == Instances{pet, boss});  // the order of storage
        CHECK(every(Filter::all().on(hud)) == Instances{trees[9], boss, pet});
        CHECK(layout.count(Filter(tree).except(boss).except(trees[1]).except(trees[1])) == trees.size() - 1);
        CHECK(layout.count(Filter(things).on(layer).except(trees[9])) == trees.size() - 1);
        CHECK(layout.count(Filter::with<Bark>().except(pet)) == trees.size() + 1);
        CHECK(layout.count(Filter::any_of({Filter(red).except(pet), Filter(things).on(hud).except(boss)})) ==
              3);
    });
    CHECK(layout.stats().instances_ticked == 5);

    // Those that a callback brings to the layer still get their turn.
    found.clear();
    layout.each(Filter::all().on(hud), [&](Instance one) {
        found.push_back(one);
        for (const Instance other : {trees[3], trees[20]}) other.move_to_layer(hud);
        hud.spawn(blue, {});
    });
    CHECK(found == Instances{trees[9], trees[20], boss, pet});
}

TEST_CASE_FIXTURE(Forest, "short lives leave no long list of the dead behind the old") {
    trees[0].destroy();
    for (int round = 0; round < 20; ++round) {
        for (int count = 0; count < 500; ++count) layer.spawn(red, {}).destroy();
        tick();
    }
    const auto listed = detail::Access::layout_state(layout).world.instances().members(detail::every_type);
    CHECK(listed.size() < trees.size() + 3000);
    CHECK(every(Filter::all()) == Instances(trees.begin() + 1, trees.end()));
}

TEST_CASE_FIXTURE(Forest, "a changed tile retests only the pairs around it") {
    const ObjectType ground = engine.define({.name = "ground"});
    const Instance map = layer.spawn(ground, {});
    map.add(Tilemap({.tileset = Tileset({"tiles", {{.cell_collides = true}}})}));
    for (const int far : {-9, 700}) map.get<Tilemap>().set_tile({far, far}, {1});
    Pairs met, parted;
    layout.on_collision(tree, ground, into(met));
    layout.on_separation(ground, tree, into(parted));
    tick();
    for (const Tile tile : {Tile{1}, Tile{}}) {
        map.get<Tilemap>().set_tile({8, 0}, tile);
        tick();
        CHECK(layout.stats().collision_checks < 100);
    }
    CHECK(met == Pairs{{trees[2], map}});
    CHECK(parted == Pairs{{map, trees[2]}});
}

TEST_CASE_FIXTURE(Scene,
                  "subscriptions for single instances hear what broad ones would, and rest meanwhile") {
    Dice dice(5);
    const auto somewhere = [&] { return Vec2{dice.real(0, 150), dice.real(0, 150)}; };
    const Layer far = layout.add_layer({.name = "far", .parallax = {0.5, 0.5}});
    const Instance map = layer.spawn(blue, {});
    map.add(Tilemap({.tileset = Tileset({"tiles", {{.cell_collides = true}}})}));
    map.add<Bark>();
    Instances all;
    Pairs heard, expected;
    const auto add_red = [&] {
        const Instance one = all.emplace_back((dice.one_in(9) ? far : layer).spawn(red, somewhere()));
        const Filter others = dice.one_in(2) ? Filter(things) : Filter::with<Bark>();
        for (Pairs* log : {&heard, &expected}) {
            const Filter picked = Filter::picked({&one, 1});
            const Filter own = log == &heard ? picked : Filter::any_of({picked, picked});
            layout.on_collision(own, others, into(*log)).until_destroyed(one);
            layout.on_separation(others, own, into(*log)).until_destroyed(one);
            layout.on_destroyed(own, [log](Instance gone) { log->emplace_back(gone, gone); });
        }
    };
    for (int count = 0; count < 30; ++count) add_red();
    for (int step = 0; step < 400; ++step) {
        std::erase_if(all, [](Instance one) { return !one.alive(); });
        const Instance one = all[dice.below(all.size())];
        switch (dice.below(12)) {
        case 0: one.destroy(), add_red(); break;
        case 1: one.add<Bark>(); break;
        case 2: one.remove<Bark>(); break;
        case 3: one.report_contact(all[dice.below(all.size())]); break;
        case 4: camera.move_by({dice.real(-20, 20), 0}); break;
        case 5: far.set_collides(!dice.one_in(3)); break;
        case 6:
        case 7:
            map.get<Tilemap>().set_tile({dice.below(9), dice.below(9)}, Tile{dice.one_in(2) ? 1U : 0U});
            break;
        case 8: break;
        default: one.set_position(somewhere());
        }
        tick();
        REQUIRE(heard == expected);
    }
    CHECK(heard.size() > 300);
}

TEST_CASE_FIXTURE(Scene, "on_destroyed for one instance fires in the order of subscription, and then ends") {
    const Instance first = layer.spawn(red, {}), second = layer.spawn(red, {}), third = layer.spawn(red, {});
    std::string order;
    const Subscription once = layout.on_destroyed(second, [&](Instance) {
        order += "2";
        third.destroy();
    });
    layout.on_destroyed(red, [&](Instance) { order += "r"; });
    layout.on_destroyed(third, [&](Instance) { order += "3"; });
    layout.on_destroyed(first, [&](Instance) { order += "1"; });
    first.destroy();
    second.destroy();
    tick();
    CHECK(order == "2rr1r3");
    CHECK_FALSE(once);
    CHECK_THROWS_AS(layout.on_destroyed(first, [](Instance) {}), Error);
}

TEST_CASE_FIXTURE(Scene, "a long chain can be linked in any order") {
    constexpr std::size_t length = 3000;
    Instances links;
    for (std::size_t at = 0; at < length; ++at) links.push_back(layer.spawn(red, {}));
    tick();
    in_tick([&] {
        for (std::size_t at = length - 1; at > 0; --at) {
            links[at].set_parent(links[at - 1]);
            links[at].set_local_position({1, 0});
        }
    });
    CHECK(links.back().position() == Vec2{length - 1, 0});
    CHECK_THROWS_AS(links[0].set_parent(links.back()), Error);
    for (const std::size_t at : {2900U, 100U, 1500U}) links[at].set_local_position({2, 0});
    CHECK(links.back().position() == Vec2{length + 2, 0});
    CHECK(links[200].position() == Vec2{201, 0});
}

}  // namespace strata::test
