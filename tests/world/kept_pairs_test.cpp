// Searches for pairs keep much from one tick to the next, which every change has to reach.
#include "api/access.hpp"
#include "support/dice.hpp"
#include "support/scene.hpp"

namespace strata::test {
namespace {

// Slow actors, two of them huge, among scenery that changes now and then.
class Level : public Scene {
public:
    // If it is `late`, the first search comes when the scenery is already still.
    Level(bool cells, bool late) {
        detail::Access::layout_state(layout).world.broad_phase.still_index().few = 0;
        layout.set_collision_cells(cells);
        while (scenery_.size() < 110) scenery_.push_back(layer.spawn(blue, random_.vector(150)));
        for (std::size_t at = 0; at < scenery_.size(); at += 3) scenery_[at].set_shape(Shape::circle());
        while (actors_.size() < 45) actors_.push_back(layer.spawn(red, random_.vector(150)));
        for (const std::size_t at : {20, 44}) actors_[at].set_size({260, 270});
        const Instance map = layer.spawn(blue, {});
        map.add(Tilemap({.tileset = Tileset({"tiles", {{.cell_collides = true}}})}))
            .fill({{0, 0}, {4, 2}}, {1});
        if (late) tick(3);
        layout.on_tick([this](double) { play(); }, Phase::movement);
        layout.on_collision(red, blue, [this](Instance a, Instance b) { note('+', a, b); });
        layout.on_separation(red, blue, [this](Instance a, Instance b) { note('-', a, b); });
        layout.on_tick([this](double) {
            for (const auto& [a, b] : {std::pair<Filter, Filter>(blue, red), {red, things}, {things, things}})
                layout.each_overlap(a, b, [this](Instance x, Instance y) { note('=', x, y); });
        });
    }

    std::vector<std::tuple<char, std::uint64_t, std::uint64_t>> heard;

private:
    void note(char what, Instance a, Instance b) { heard.emplace_back(what, a.id(), b.id()); }

    // The first few take turns to stand, for long enough to become still.
    void play() {
        ++ticks_;
        for (std::size_t at = 0; at < actors_.size(); ++at) {
            if (at >= 10 || (ticks_ / 20 + at) % 2 == 0)
                actors_[at].move_by(heading(static_cast<double>(at * 37 + ticks_)) * 0.4);
        }
        while (random_.one_in(3)) change();
    }

    // To something that an actor overlaps or is about to, so that it shows.
    void change() {
        Instance& actor = actors_[random_.below(actors_.size())];
        Instance& piece = *std::ranges::min_element(
            scenery_, {}, [&](Instance other) { return distance(other.position(), actor.position()); });
        const Vec2 beside = actor.position() + random_.vector(9);
        switch (random_.below(11)) {
        case 0: return piece.set_position(beside);
        case 1: return piece.set_size(Vec2(25) + random_.vector(20));
        case 2: return piece.set_angle(random_.among({0.0, 45.0}));
        case 3: return piece.set_shape(Shape::circle());
        case 4: return piece.set_collides(!piece.collides());
        case 5: return (random_.one_in(2) ? actor : actors_[20]).teleport(random_.vector(150));
        case 6: return scenery_.push_back(layer.spawn(blue, beside));
        case 7: return std::exchange(piece, layer.spawn(blue, random_.vector(150))).destroy();
        case 8: return actors_[44].set_angle(random_.among({0.0, 10.0}));
        case 9: return actor.set_collides(!actor.collides() || !random_.one_in(2));
        default: return std::exchange(actor, layer.spawn(red, random_.vector(150))).destroy();
        }
    }

    Dice random_{1};
    std::size_t ticks_ = 0;
    Instances actors_;
    Instances scenery_;
};

// 200 slow movers among 10,000 still boxes. Returns the checks of 40 ticks, once they are under way.
std::uint64_t checks_among_scenery(bool by_all, bool moves_scenery) {
    Scene scene;
    Dice dice(2);
    Instances scenery, movers;
    while (scenery.size() < 10'000) scenery.push_back(scene.layer.spawn(scene.blue, dice.vector(3000)));
    while (movers.size() < 200) movers.push_back(scene.layer.spawn(scene.red, dice.vector(3000)));
    scene.layout.on_tick([&](double) {
        for (const Instance mover : movers) mover.move_by({0.1, 0});
        if (moves_scenery) scenery[dice.below(scenery.size())].move_by({1, 0});
        scene.pairs(scene.red, by_all ? Filter::all() : Filter(scene.blue));
    });
    scene.tick(10);
    std::uint64_t checks = 0;
    for (int tick = 0; tick < 40; ++tick) {
        scene.tick();
        checks += scene.layout.stats().collision_checks;
    }
    return checks;
}

}  // namespace

TEST_CASE("actors meet scenery that seldom changes just as they do without collision cells") {
    for (const bool late : {false, true}) {
        Level with_cells(true, late);
        Level without(false, late);
        for (int tick = 0; tick < 150; ++tick) {
            with_cells.tick();
            without.tick();
        }
        CHECK(without.heard.size() > 20'000);
        CHECK((with_cells.heard == without.heard));
    }
}

TEST_CASE_FIXTURE(Scene, "each of thousands of movers meets its own piece of scenery") {
    Pairs expected;
    for (int at = 0; at < 4200; ++at) {
        const Vec2 place = Vec2{at % 70, at / 70} * 40.0;
        const Instance piece = layer.spawn(blue, place);
        expected.emplace_back(layer.spawn(red, place), piece);
    }
    layout.on_tick([&](double) { layout.each(red, [](Instance mover) { mover.move_by({1, 0}); }); });
    for (int round = 0; round < 5; ++round) {
        tick();
        expected.back().first.destroy();
        expected.pop_back();
        REQUIRE((pairs(red, blue) == expected));
    }
}

TEST_CASE("still cells know an instance whose id is too large for their tags") {
    Scene scene;
    detail::SharedWorldData shared{.viewport = {800, 600}, .last_id = (std::uint64_t{1} << 31) - 3};
    detail::World world(shared, detail::Access::layout_state(scene.layout), 1, {.name = "own"});
    const detail::TypeId type = shared.types.define({.name = "box", .size = {9, 9}});
    const detail::LayerIndex layer = world.add_layer({.name = "main"});
    detail::StillCells::Tags tags;
    detail::StillCells still(world, tags, {});
    for (int count = 0; count < 6; ++count) {
        const detail::InstanceKey key = world.spawn(type, layer, {}, {.angle = count % 2 * 30.0});
        still.insert(detail::slot_of(key));
        CHECK(still.key(detail::slot_of(key)) == key);
        CHECK(still.is_shape(detail::slot_of(key)) == (count % 2 == 0));
    }
}

TEST_CASE("slow movers test little of the scenery, even through Filter::all() or while a piece of it moves") {
    // A search of the cells would test about 14 boxes for each mover in each tick.
    for (const auto& [by_all, moves_scenery] : {std::pair(false, false), {true, false}, {false, true}})
        CHECK(checks_among_scenery(by_all, moves_scenery) < 3 * 200 * 40);
}

TEST_CASE_FIXTURE(Scene, "scenery that touches nothing does not make the movers search anew in every tick") {
    for (int count = 0; count < 12'000; ++count) layer.spawn(blue, {count % 100 * 30, count / 100 * 30});
    Instances movers(1500);
    for (int count = 0; Instance & mover : movers) {
        mover = layer.spawn(red, {count % 100 * 30 + 8, count / 100 * 30});
        ++count;
    }
    layout.on_tick([&](double) {
        for (const Instance mover : movers) mover.move_by({0, 0.01});
    });
    for (int round = 0; round < 40; ++round) {
        tick();
        REQUIRE(pairs().size() == movers.size());
    }
    CHECK(layout.stats().collision_checks < 3 * movers.size());
}

TEST_CASE_FIXTURE(Scene, "tens of thousands of movers each meet their partner, in either order") {
    Instances movers(17'000);
    for (std::size_t at = 0; at < movers.size(); ++at) {
        const std::size_t couple = at * 7919 % movers.size() / 2;
        movers[at] = layer.spawn(red, {couple % 100 * 40, couple / 100 * 40});
    }
    for (int round = 0; round < 3; ++round) {
        in_tick([&] {
            for (const Instance mover : movers) mover.move_by({1, 0});
        });
        Pairs any;
        layout.each_overlap(red, red, into(any), Order::any);
        std::ranges::sort(any);
        REQUIRE(any.size() == movers.size() / 2);
        REQUIRE(any == pairs(red, red));
    }
}

}  // namespace strata::test
