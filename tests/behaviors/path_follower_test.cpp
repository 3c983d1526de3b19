#include "navigation/meadow.hpp"
#include "support/dice.hpp"

using namespace strata;
using namespace strata::test;

namespace {

struct Parade : Meadow {
    explicit Parade(glm::ivec2 size = {30, 30}) : Meadow(size) {
        on_arrived(layout, Filter::all(), into(arrivals));
        on_no_path(layout, Filter::all(), into(failures));
    }

    Instance enlist(Vec2 at, const PathFollower& settings = {}, double side = 8) const {
        const Instance unit = layer.spawn(red, at, {.size = Vec2(side)});
        unit.add(settings);
        return unit;
    }
    static PathFollower& orders(Instance unit) { return unit.get<PathFollower>(); }
    static void send(Instance unit, Vec2 goal, bool by_flow) {
        by_flow ? orders(unit).flow_to(goal) : orders(unit).go_to(goal);
    }
    // Ticks until none is busy, and returns how often that took.
    int march(int limit = 1000) {
        int ticks = 0;
        int in_solids = 0;
        for (bool busy = true; busy && ticks < limit; ++ticks) {
            tick();
            busy = false;
            layout.each<PathFollower>([&](Instance unit, const PathFollower& follower) {
                busy = busy || follower.busy();
                unit.each_overlap(Filter::with<Solid>(), [&](Instance solid) {
                    in_solids += unit.penetration(solid)->depth > 1e-6;
                });
            });
        }
        CHECK(in_solids == 0);
        return ticks;
    }

    Instances arrivals;
    Instances failures;
};

bool either_way_of_following() {
    bool by_flow = false;
    SUBCASE("along a path") {}
    SUBCASE("along a flow field") {
        by_flow = true;
    }
    return by_flow;
}

}  // namespace

TEST_CASE_FIXTURE(Parade, "a follower speeds up, brakes and stops on its goal") {
    const Instance unit = enlist({25, 55});
    int heard = 0;
    on_arrived(unit, [&] { ++heard; });
    send(unit, {273, 55}, either_way_of_following());
    tick();
    CHECK(orders(unit).status == FollowStatus::waiting);
    tick(6);
    CHECK(near(orders(unit).velocity, {100, 0}));
    tick(20);
    CHECK(near(orders(unit).velocity, {200, 0}));
    double last_speed = 0;
    for (int ticks = 0; ticks < 100 && orders(unit).busy(); ++ticks, tick())
        last_speed = orders(unit).velocity.x;
    CHECK(last_speed < 100);
    CHECK(near(unit.position(), {273, 55}));
    CHECK(unit.angle() == 0);
    tick(5);
    CHECK(heard == 1);
}

TEST_CASE_FIXTURE(Parade, "a follower plans again as soon as a wall is built across its way") {
    const Instance unit = enlist(middle(1, 2));
    send(unit, middle(28, 2), either_way_of_following());
    tick(10);
    wall(cells(20, 0, 1, 25));
    tick(4);
    CHECK(orders(unit).velocity.y > 50);
    CHECK(march() < 200);
    CHECK(near(unit.position(), middle(28, 2)));
}

TEST_CASE_FIXTURE(Parade, "a follower that is walled off goes as near as it can, or gives up") {
    const bool by_flow = either_way_of_following();
    const Instance keen = enlist(middle(1, 2));
    const Instance strict = enlist(middle(1, 5), {.partial = false});
    for (const Instance unit : {keen, strict}) send(unit, middle(28, 12), by_flow);
    tick(10);
    const Instance gate = wall(cells(20, 0, 1, 30));
    march();
    CHECK(failures == Instances{strict});
    CHECK(arrivals == Instances{keen});
    CHECK(orders(keen).falls_short);
    CHECK(near(keen.position(), middle(19, 12)));

    keen.teleport(middle(1, 2));
    send(keen, middle(28, 12), by_flow);
    tick(10);
    gate.destroy();
    march();
    CHECK_FALSE(orders(keen).falls_short);
    CHECK(near(keen.position(), middle(28, 12)));
}

TEST_CASE_FIXTURE(Parade, "a follower that turns faces its way before it drives") {
    const Instance tank = enlist(middle(20, 20), {.turn_speed = 90});
    orders(tank).go_to(middle(5, 20));
    tick(60);
    CHECK(tank.position() == middle(20, 20));
    CHECK(near(std::abs(tank.angle()), 88.5));
    march();
    CHECK(near(tank.position(), middle(5, 20)));
}

TEST_CASE_FIXTURE(Parade, "a chaser that is given a new goal every tick catches up, even on a small budget") {
    grid().set_budget(20);
    fill(15, 0, 1, 20);
    const Instance hound = enlist(middle(2, 2));
    Vec2 hare = middle(25, 2);
    for (int ticks = 0; ticks < 300; ++ticks, tick()) orders(hound).go_to(hare += Vec2(0, 0.5));
    CHECK(glm::distance(hound.position(), hare) < 10);
}

TEST_CASE_FIXTURE(Parade, "a follower stops, pauses, and gives up when its grid is gone") {
    const bool by_flow = either_way_of_following();
    const Instance unit = enlist(middle(1, 1));
    const Instance loyal = enlist(middle(1, 1), {.grid = holder});
    send(unit, middle(28, 28), by_flow);
    tick();
    orders(unit).stop();
    tick(5);
    CHECK(unit.position() == middle(1, 1));

    for (const Instance each : {unit, loyal}) send(each, middle(28, 28), by_flow);
    tick(10);
    const Vec2 paused_at = unit.position();
    layout.set_time_scale(0);
    tick(5);
    CHECK(unit.position() == paused_at);
    layout.set_time_scale(1);

    const Instance spare = layer.spawn(marker, {});
    spare.add(NavGrid({cells(0, 0, 30, 30), 20}));
    holder.destroy();
    tick(5);
    CHECK(failures == Instances{loyal});
    CHECK(orders(unit).status == FollowStatus::moving);
    spare.remove<NavGrid>();
    tick(5);
    CHECK(failures == Instances{loyal, unit});
    CHECK(arrivals.empty());
}

TEST_CASE_FIXTURE(Parade, "a follower in a wall walks out if it is near the edge, and else gives up") {
    const bool by_flow = either_way_of_following();
    wall(cells(10, 10, 12, 12));
    const Instance shallow = enlist(middle(10, 15));
    const Instance deep = enlist(middle(16, 16));
    const Instance huge = enlist(middle(2, 2), {.width = 500});
    for (const Instance unit : {shallow, deep, huge}) send(unit, middle(2, 28), by_flow);
    tick(120);
    std::ranges::sort(failures);
    CHECK(arrivals == Instances{shallow});
    CHECK(failures == Instances{deep, huge});
}

TEST_CASE_FIXTURE(Parade, "a follower's bad values are named before anything moves") {
    CHECK_ERROR(invalid_argument, "PathFollower::max_speed", enlist({}, {.max_speed = -1}));
    CHECK_ERROR(invalid_argument, "PathFollower::width", enlist({}, {.width = not_a_number}));
    const Instance good = enlist(middle(1, 1));
    const Instance bad = enlist(middle(1, 1));
    CHECK_ERROR(invalid_argument, "PathFollower::goal", orders(good).go_to({infinity, 0}));
    CHECK(orders(good).status == FollowStatus::idle);
    orders(good).go_to(middle(20, 20));
    tick(5);
    const Vec2 before = good.position();
    orders(bad).acceleration = not_a_number;
    CHECK_ERROR(invalid_argument, "of type \"red\": PathFollower::acceleration", tick());
    CHECK(good.position() == before);
}

TEST_CASE("followers of any width reach what can be reached, however they are shoved") {
    int journeys = 0;
    for (std::uint64_t seed = 1; seed <= 120; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Parade parade;
        const auto anywhere = [&] { return Vec2(150) + dice.vector(140); };
        for (int made = 0; made < 8; ++made) {
            parade.layer.spawn(parade.block, anywhere(), {{dice.real(5, 90), 3}, dice.real(0, 180)});
            const glm::ivec2 corner = anywhere() / 10.0;
            parade.fill(corner.x, corner.y, 1, static_cast<int>(dice.below(8)));
        }
        const double side = dice.among({3.0, 8.0, 10.0, 14.0, 20.0});
        const Instance unit = parade.enlist(anywhere(), {.max_speed = dice.among({200.0, 2000.0})}, side);
        if (dice.one_in(2)) unit.set_shape(Shape::circle());
        const Vec2 goal = anywhere();
        if (unit.first_overlap(Filter::with<Solid>()) ||
            !parade.grid().reachable(unit.position(), goal, side))
            continue;
        ++journeys;
        Parade::send(unit, goal, dice.one_in(2));
        for (int shoves = 0; shoves < 4 && Parade::orders(unit).busy(); ++shoves, parade.tick(6)) {
            move_and_slide(unit, dice.vector(12));
        }
        CHECK(parade.march() < 400);
        CHECK(parade.failures.empty());
        CHECK(glm::distance(unit.position(), goal) < side + 10);
    }
    CHECK(journeys > 25);
}

TEST_CASE("a crowd comes to rest when its goal is in a dead end, or behind a wall") {
    const bool by_flow = either_way_of_following();
    for (const Vec2 goal : {middle(28, 15), middle(25, 5)}) {
        Parade parade;
        parade.fill(15, 0, 15, 14);
        parade.fill(15, 17, 15, 13);
        for (int made = 0; made < 80; ++made) {
            const Instance unit = parade.enlist(middle(1 + made % 8, 10 + made / 8));
            unit.set_shape(Shape::circle());
            unit.add(Crowd{});
            Parade::send(unit, goal, by_flow);
        }
        CHECK(parade.march() < 1000);
        CHECK(parade.arrivals.size() == 80);
    }
}

TEST_CASE("followers that are copied every tick, with their grid, go on exactly as the originals") {
    std::array<Parade, 2> games;
    for (Parade& game : games) {
        game.grid().set_budget(150);
        for (int made = 0; made < 20; ++made) {
            const Instance unit = game.enlist(middle(1 + made % 5, 1 + made / 5));
            unit.add(Crowd{});
            Parade::send(unit, middle(25, 5), made % 2 == 0);
        }
    }
    for (int ticks = 0; ticks < 300; ++ticks) {
        for (Parade& game : games) {
            if (ticks < 40) game.fill(15, ticks / 2, 1, 1);
            game.tick();
        }
        Parade& copied = games[1];
        copied.holder.add(NavGrid(copied.grid()));
        for (const Instance unit : copied.every(copied.red)) unit.add(PathFollower(Parade::orders(unit)));
    }
    REQUIRE(games[0].arrivals.size() == 20);
    REQUIRE(games[1].arrivals.size() == 20);
    for (std::size_t at = 0; at < 20; ++at)
        CHECK(games[0].arrivals[at].position() == games[1].arrivals[at].position());
}

TEST_CASE("500 that share a goal get through a gate, gather round it and come to rest") {
    const bool by_flow = either_way_of_following();
    Parade parade({90, 50});
    parade.fill(35, 0, 1, 20);
    parade.fill(35, 30, 1, 20);
    const Vec2 goal = middle(65, 20);
    for (int made = 0; made < 500; ++made) {
        const Instance unit = parade.enlist(middle(5 + made % 20, 10 + made / 20));
        unit.set_shape(Shape::circle());
        unit.add(Crowd{});
        Parade::send(unit, goal, by_flow);
    }
    CHECK(parade.march(1200) < 1200);
    CHECK(parade.grid().flow_field_count() == (by_flow ? 1 : 0));
    REQUIRE(parade.arrivals.size() == 500);
    double farthest = 0;
    for (const Instance unit : parade.arrivals)
        farthest = std::max(farthest, glm::distance(unit.position(), goal));
    CHECK(farthest < 150);  // packed tight, they would fill a circle of radius 94
}

TEST_CASE("a follower that is thrown beyond impassable ground plans again") {
    Parade s;
    const Rect lake = cells(0, 10, 26, 4);
    s.grid().set_cost(lake, NavGrid::impassable);
    const Instance unit = s.enlist(middle(2, 3));
    Parade::send(unit, middle(20, 3), false);
    s.tick(5);
    unit.teleport(middle(2, 23));
    int wet = 0;
    s.layout.on_tick([&](double) { wet += lake.contains(unit.position()); });
    s.march();
    CHECK(wet == 0);
    CHECK(s.arrivals == Instances{unit});
}

TEST_CASE("solid followers walk round each other") {
    for (const int variant : {0, 1, 2, 3}) {
        CAPTURE(variant);
        const bool by_flow = variant % 2 == 1;
        Parade s;
        const auto enlist_solid = [&](Vec2 at) {
            const Instance unit = s.enlist(at, {}, 16);
            unit.add(Solid{});
            return unit;
        };
        const Instance first = enlist_solid({25, 155});
        Parade::send(first, {275, 155}, by_flow);
        if (variant < 2) {  // head-on
            const Instance second = enlist_solid({245, 155});
            Parade::send(second, {55, 155}, by_flow);
            CHECK(s.march() < 200);
            CHECK(near(second.position(), {55, 155}, 1e-5));
        } else {  // out of a nook of those that stand
            for (const Vec2 at : {Vec2{150, 155}, {150, 139}, {150, 171}, {134, 130}, {134, 180}})
                enlist_solid(at);
            CHECK(s.march() < 300);
        }
        CHECK(near(first.position(), {275, 155}, 1e-5));
        CHECK(s.failures.empty());
    }
}

TEST_CASE("solid followers gather round one goal, with a Crowd or without") {
    for (const bool crowded : {false, true}) {
        Parade s;
        for (int nth = 0; nth < 20; ++nth) {
            const Instance unit = s.enlist({20 + nth % 4 * 20, 20 + nth / 4 * 20}, {}, 16);
            unit.add(Solid{});
            if (crowded) unit.add(Crowd{});
            Parade::send(unit, {200, 200}, nth % 2 == 0);
        }
        CHECK(s.march() < 400);
        CHECK(s.arrivals.size() == 20);
        for (const Instance unit : s.arrivals) CHECK(glm::distance(unit.position(), {200, 200}) < 80);
    }
}

TEST_CASE_FIXTURE(Parade, "a solid blocks cells only while neither it nor its parent is a follower") {
    const Instance unit = layer.spawn(red, {155, 155});
    const Instance hull = layer.spawn(red, {55, 155});
    const auto blocks = [&](Instance solid) {
        return grid().highest_cost(solid.position(), solid.position(), 0) == NavGrid::impassable;
    };
    for (const Instance each : {unit, hull}) each.add(Solid{});
    CHECK(blocks(unit));
    unit.add(PathFollower{});
    CHECK(!blocks(unit));
    hull.set_parent(unit);
    CHECK(!blocks(hull));
    unit.remove<PathFollower>();
    CHECK(blocks(unit));
    CHECK(blocks(hull));
}

TEST_CASE_FIXTURE(Parade, "a follower is knocked back by its velocity, as far as a wall, and then goes on") {
    const Instance idle = enlist({150, 50});
    orders(idle).velocity = {400, 0};
    const Instance walker = enlist({150, 150});
    send(walker, {280, 150}, false);
    tick(15);
    CHECK(near(idle.position(), {190, 50}));
    CHECK(orders(idle).velocity == Vec2{0, 0});

    const double struck_at = walker.position().x;
    layer.spawn(blue, {struck_at - 40, 150}).add(Solid{});
    orders(walker).velocity = {-900, 0};
    double least = infinity;
    for (int step = 0; step < 20; ++step) {
        send(walker, {280, 150}, step > 0);
        tick();
        least = std::min(least, walker.position().x);
    }
    CHECK(near(least, struck_at - 31, 4));
    march();
    CHECK(near(walker.position(), {280, 150}, 1e-5));
}

TEST_CASE("solid followers pass each other in a corridor, from any side") {
    for (const int breadth : {5, 12}) {
        for (const double y : {112.0, 115.0, 120.0, 131.0}) {
            Parade s;
            s.fill(10, 0, 10, 10);
            s.fill(10, 10 + breadth, 10, 20 - breadth);
            for (const double x : {25.0, 275.0}) {
                const Instance unit = s.enlist({x, y}, {}, 16);
                unit.add(Solid{});
                Parade::send(unit, {300 - x, y}, false);
            }
            CHECK(s.march() < 400);
        }
    }
}

TEST_CASE("solid chasers reach the hero, solid or not, and do not move it") {
    for (const bool is_solid : {false, true}) {
        Parade s;
        const Instance hero = s.layer.spawn(s.blue, {150, 150}, {.size = {20, 20}});
        hero.add(TopDown{});
        if (is_solid) hero.add(Solid{});
        Instances chasers;
        for (int nth = 0; nth < 4; ++nth)
            chasers.emplace_back(s.enlist({30 + 60 * nth, 30}, {}, 16)).add(Solid{});
        Pairs met;
        s.layout.on_collision(s.blue, s.red, into(met));
        for (int tick = 0; tick < 200; ++tick) {
            for (const Instance chaser : chasers) Parade::send(chaser, hero.position(), false);
            s.tick();
        }
        CHECK(hero.position() == Vec2{150, 150});
        CHECK(met.size() >= 2);
        CHECK(met.size() <= 8);
    }
}
