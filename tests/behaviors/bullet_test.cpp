#include "behaviors/walled_scene.hpp"
#include "support/dice.hpp"

namespace strata::test {
namespace {

struct FiringRange : WalledScene {
    explicit FiringRange(double tick_rate = 60) : WalledScene({.tick_rate = tick_rate}) {
        on_bullet_hit(layout, shot, [this](Instance, BulletHit hit) { hits.push_back(hit); });
        layout.on_collision(shot, Filter::any_of({stone, things}),
                            [this](Instance, Instance other) { collided.push_back(other); });
    }
    Instance fire(const Bullet& bullet, Vec2 from = {}) const {
        const Instance instance = layer.spawn(shot, from);
        instance.add(bullet);
        return instance;
    }
    Instance thin_enemy(double x) const { return put(red, {{x, -20}, {x + 1, 20}}); }

    ObjectType shot = engine.define({.name = "shot", .size = {4, 4}});
    std::vector<BulletHit> hits;
    Instances collided;
};

TEST_CASE("a fast bullet does not tunnel, and its collision fires although it is destroyed") {
    FiringRange s;
    const Instance wall = s.wall({{150, -50}, {152, 50}});
    const Instance bullet = s.fire({.speed = 6000});
    Vec2 collided_at{};
    s.layout.on_collision(s.shot, s.stone, [&](Instance shot, Instance) { collided_at = shot.position(); });
    s.tick();
    CHECK(s.hits.empty());
    s.tick();
    REQUIRE(s.hits.size() == 1);
    CHECK(s.hits[0].instance == wall);
    CHECK(s.hits[0].normal == Vec2{-1, 0});
    CHECK(near(s.hits[0].position, {148, 0}));
    CHECK(near(collided_at, {148, 0}));
    CHECK(s.collided == Instances{wall});
    CHECK(!bullet.alive());
}

TEST_CASE("a bullet stops at a solid or passes it, as it is told") {
    FiringRange s;
    s.tiles({{10, -3}, {1, 6}});
    const Instance stuck = s.fire({.speed = 6000, .gravity = {0, 100}, .at_solid = AtSolid::stop});
    const Instance ghost = s.fire({.speed = 6000, .at_solid = AtSolid::pass});
    s.tick(2);
    const Vec2 place = stuck.position();
    s.tick(8);
    CHECK(near(stuck.bounds().max.x, 160, 1e-3));
    CHECK(stuck.position() == place);
    CHECK(stuck.get<Bullet>().stopped);
    CHECK(near(ghost.position(), {1000, 0}));
    CHECK(s.hits.size() == 1);
    CHECK(s.collided.size() == 2);  // passing through is a collision too
}

TEST_CASE("a bullet flies the same way at any tick rate") {
    for (const int rate : {30, 60, 144}) {
        FiringRange s(rate);
        const Instance thrown = s.fire({.speed = 500, .direction = {3, -4}, .gravity = {0, 1000}});
        const Instance rocket = s.fire({.speed = 100, .acceleration = 50});
        const Instance braked = s.fire({.speed = 100, .acceleration = -130});
        s.tick(rate);
        CHECK(near(thrown.position(), {300, 100}));
        CHECK(near(thrown.angle(), angle_of({300, 600})));
        CHECK(near(rocket.get<Bullet>().distance, 125));
        CHECK(near(braked.position(), {100.0 * 100 / 260, 0}));
        CHECK(braked.get<Bullet>().speed == 0);
    }
}

TEST_CASE("a bullet starts along its instance's angle, which steers it while it faces its way") {
    FiringRange s;
    const Instance steered = s.fire({.speed = 60});
    const Instance spinning = s.fire({.speed = 60, .face_motion = false});
    for (const double angle : {90, 180}) {
        steered.set_angle(angle);
        spinning.set_angle(angle);
        s.tick(10);
    }
    CHECK(near(steered.position(), {-10, 10}));
    CHECK(near(spinning.position(), {0, 20}));
    steered.get<Bullet>().direction = {0, -5};
    s.tick();
    CHECK(steered.angle() == -90);
}

TEST_CASE("a bullet ends exactly at its range, and hits nothing beyond") {
    FiringRange s;
    s.wall({{253, -50}, {254, 50}});
    Vec2 end{};
    s.layout.on_destroyed(s.shot, [&](Instance shot) { end = shot.position(); });
    s.fire({.speed = 6000, .range = 250});
    s.tick(3);
    CHECK(near(end, {250, 0}));
    CHECK(s.hits.empty());
}

TEST_CASE("bounces in a box follow the unfolded straight line, several in a tick") {
    Dice dice(1);
    for (int round = 0; round < 20; ++round) {
        FiringRange s;
        for (const double side : {-53, 52}) {
            s.wall({{side, -53}, {side + 1, 53}});
            s.wall({{-53, side}, {53, side + 1}});
        }
        const Vec2 start = dice.vector(45);
        const Vec2 velocity = dice.vector(20'000);
        const Instance ball = s.fire({.speed = glm::length(velocity),
                                      .direction = velocity,
                                      .face_motion = false,
                                      .at_solid = AtSolid::bounce},
                                     start);
        s.tick(30);
        const auto folded = [](double x) { return std::abs(std::remainder(x + 50, 200.0)) - 50; };
        const Vec2 straight = start + velocity * 0.5;
        CHECK(near(ball.position(), {folded(straight.x), folded(straight.y)}, 1e-3));
        CHECK(double(s.hits.size()) ==
              std::abs(std::round(straight.x / 100)) + std::abs(std::round(straight.y / 100)));
    }
}

TEST_CASE("a dropped ball comes back to the height that its restitution gives") {
    for (const double restitution : {1.0, 0.5}) {
        FiringRange s;
        s.wall({{-50, 102}, {50, 103}});
        const Instance ball = s.fire(
            {.speed = 0, .gravity = {0, 1000}, .at_solid = AtSolid::bounce, .restitution = restitution});
        const std::size_t bounces = restitution == 1 ? 30 : 1;
        while (s.hits.size() < bounces) s.tick();
        const double height = 100 - ball.position().y + std::pow(ball.get<Bullet>().speed, 2) / 2000;
        CHECK(near(height, 100 * restitution * restitution, 1e-4));
    }
}

TEST_CASE("a ball that has bounced itself out rolls on in silence, over seams") {
    FiringRange s;
    for (double x = -32; x < 700; x += 32) s.wall({{x, 52}, {x + 32, 84}});
    const Instance ball = s.fire({.speed = 100,
                                  .gravity = {0, 1000},
                                  .face_motion = false,
                                  .at_solid = AtSolid::bounce,
                                  .restitution = 0.5});
    s.tick(120);
    const std::size_t bounces = s.hits.size();
    s.tick(240);
    CHECK(bounces > 2);
    CHECK(s.hits.size() == bounces);
    CHECK(near(ball.position(), {600, 50}, 1e-3));
}

TEST_CASE("no bouncing bullet escapes a cluttered room, and cells change no flight") {
    const auto play = [](std::uint64_t seed, bool cells) {
        Dice dice(seed);
        FiringRange s;
        s.layout.set_collision_cells(cells);
        const double tilt = dice.among({0.0, dice.real(0, 60)});
        for (int side = 0; side < 6; ++side) {
            const double angle = tilt + side * 60;
            s.layer.spawn(s.stone, heading(angle) * 150.0, {.size = {0.5, 200}, .angle = angle});
            const Instance rock =
                s.layer.spawn(s.stone, heading(angle) * 90.0, {.size = {30, 30}, .angle = dice.real(0, 90)});
            rock.set_shape(dice.among(
                {Shape::box(), Shape::circle(), Shape::polygon({{0, 0}, {0.5, 0.5}, {1, 0}, {0.5, 1}})}));
        }
        for (int count = 0; count < 8; ++count) {
            const Instance ball = s.fire({.speed = dice.among({0.0, 300.0, 9000.0}),
                                          .direction = dice.vector(1),
                                          .acceleration = dice.among({0.0, 0.0, 500.0, -100.0}),
                                          .gravity = dice.vector(dice.among({0.0, 2000.0})),
                                          .at_solid = AtSolid::bounce,
                                          .restitution = dice.among({0.0, 0.6, 1.0})},
                                         dice.vector(30));
            ball.set_size({dice.real(1, 20), dice.real(1, 6)});
            ball.set_shape(dice.among({Shape::box(), Shape::circle()}));
        }
        s.tick(120);
        std::vector<Vec2> ends;
        s.layout.each(s.shot, [&](Instance ball) {
            ends.push_back(ball.position());
            CHECK(glm::length(ball.position()) < 174);
            ball.each_overlap(s.stone, [&](Instance rock) { CHECK(ball.penetration(rock)->depth < 1e-4); });
        });
        return ends;
    };
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        CHECK(play(seed, true) == play(seed, false));
    }
}

TEST_CASE("a bullet faces its direction before it first flies") {
    FiringRange s;
    s.wall({{10, -50}, {11, 50}});
    const Instance added = s.fire({.direction = {0, 1}});
    CHECK(added.angle() == 90);
    const Instance changed = s.fire({});
    changed.get<Bullet>().direction = {0, 1};
    for (const Instance laser : {added, changed}) laser.set_size({40, 2});
    s.tick();
    CHECK(s.hits.empty());
}

TEST_CASE("a long bullet does not turn itself through a thin wall") {
    FiringRange s;
    s.wall({{100, -50}, {101, 50}});
    const Instance arrow = s.fire({.speed = 700, .at_solid = AtSolid::bounce});
    arrow.set_size({40, 2});
    arrow.set_origin({1, 0.5});
    s.tick(30);
    CHECK(near(arrow.position(), {-150, 0}, 1e-5));
    CHECK(arrow.angle() == 180);
    CHECK(s.hits.size() == 1);
}

TEST_CASE("a bullet spawned inside a wall hits it at once, unless the wall shot it") {
    FiringRange s;
    const Instance wall = s.wall({{-40, -40}, {5, 40}});
    const Instance destroyed = s.fire({});
    const Instance stopped = s.fire({.at_solid = AtSolid::stop});
    const Instance bounced = s.fire({.speed = 60, .direction = {-1, 0}, .at_solid = AtSolid::bounce});
    s.tick();
    CHECK(!destroyed.alive());
    CHECK(stopped.position() == Vec2{0, 0});
    CHECK(near(bounced.position(), {8, 0}, 1e-6));
    CHECK(s.hits.size() == 3);
    CHECK(s.collided.size() == 3);

    const Instance own = s.fire({.speed = 60, .direction = {-1, 0}, .shooter = wall});
    s.tick(60);
    CHECK(near(own.position(), {-60, 0}));
}

TEST_CASE("a bullet hits thin targets in the order of flight, as many as it pierces") {
    for (const int pierce : {0, 1, forever}) {
        FiringRange s;
        const Instance third = s.thin_enemy(70);
        const Instance first = s.thin_enemy(30);
        const Instance second = s.thin_enemy(50);
        const Instance bullet = s.fire({.speed = 6000, .targets = s.things, .pierce = pierce});
        s.tick();
        Instances expected{first, second, third};
        if (pierce != forever) expected.resize(std::size_t(pierce) + 1);
        Instances struck;
        for (const BulletHit& hit : s.hits) struck.push_back(hit.instance);
        CHECK(struck == expected);
        CHECK(near(s.hits[0].position, {28, 0}));
        std::ranges::sort(expected);
        CHECK(s.collided == expected);
        CHECK(bullet.alive() == (pierce == forever));
    }
}

TEST_CASE("a slow bullet pierces a thick target once, even if that is destroyed around it") {
    FiringRange s;
    const Instance first = s.put(s.red, {{-5, -20}, {40, 20}});
    const Instance second = s.put(s.red, {{60, -20}, {90, 20}});
    const Instance bullet = s.fire({.speed = 60, .targets = s.red, .pierce = 2});
    s.tick(70);
    second.destroy();
    s.tick(70);
    CHECK(s.hits.size() == 2);
    CHECK(s.collided == Instances{first, second});
    CHECK(bullet.get<Bullet>().pierce == 0);
}

TEST_CASE("a bullet spares its shooter and a target behind a wall") {
    FiringRange s;
    const Instance wall = s.wall({{40, -50}, {41, 50}});
    s.thin_enemy(60);
    s.fire({.speed = 6000, .targets = s.red, .shooter = s.thin_enemy(0)});
    s.tick();
    REQUIRE(s.hits.size() == 1);
    CHECK(s.hits[0].instance == wall);
}

TEST_CASE("a bullet and a thin target that fly at each other never swap places") {
    for (double start = 100; start < 160; start += 1.7) {
        FiringRange s;
        const Instance enemy = s.thin_enemy(start);
        s.layout.on_tick([&](double) { enemy.move_by({-40, 0}); }, Phase::movement);
        s.fire({.speed = 600, .targets = s.red});
        s.tick(6);
        REQUIRE(s.hits.size() == 1);
        CHECK(near(s.hits[0].position.x, (start - 2) / 5));
        CHECK(s.collided == Instances{enemy});
    }
}

TEST_CASE("a piercing bullet hits the circles that its line comes near") {
    Dice dice(2);
    std::size_t total = 0;
    for (int round = 0; round < 30; ++round) {
        FiringRange s;
        const Vec2 way = heading(dice.real(0, 360));
        Instances expected;
        for (int count = 0; count < 150; ++count) {
            const Instance enemy = s.layer.spawn(s.red, dice.vector(400));
            enemy.set_shape(Shape::circle());
            const double along = std::clamp(glm::dot(enemy.position(), way), 0.0, 1000.0);
            if (glm::distance(enemy.position(), way * along) < 7) expected.push_back(enemy);
        }
        const int ticks = dice.among({1, 7, 50});
        s.fire({.speed = 60'000.0 / ticks, .direction = way, .targets = s.red, .pierce = forever})
            .set_shape(Shape::circle());
        s.tick(ticks);
        std::ranges::sort(s.collided);
        CHECK(s.collided == expected);
        CHECK(s.hits.size() == expected.size());
        total += expected.size();
    }
    CHECK(total > 20);
}

TEST_CASE("bullets with nothing to hit search nothing") {
    Scene s;
    for (int count = 0; count < 100; ++count) s.layer.spawn(s.red, {}).add(Bullet{.targets = s.blue});
    s.tick(2);
    CHECK(s.layout.stats().collision_checks == 0);
    CHECK(s.layout.stats().cell_count == 0);
}

TEST_CASE("a bullet whose hit callback throws is still destroyed, in the next tick") {
    FiringRange s;
    s.wall({{5, -50}, {6, 50}});
    const Instance bullet = s.fire({});
    on_bullet_hit(bullet, [](BulletHit) { throw Error(ErrorCode::not_found, "no spark"); });
    CHECK_ERROR(not_found, "no spark", s.tick());
    s.tick();
    CHECK(!bullet.alive());
    CHECK(s.hits.size() == 1);
}

TEST_CASE("a bullet's bad numbers are refused, when added and when written later") {
    FiringRange s;
    const Instance good = s.fire({});
    const Instance bad = s.fire({});
    CHECK_ERROR(invalid_argument, "Bullet::speed must be zero or more", bad.add(Bullet{.speed = -1}));
    CHECK_ERROR(invalid_argument, "Bullet::restitution", bad.add(Bullet{.restitution = 2}));
    CHECK_ERROR(invalid_argument, "Bullet::pierce", bad.add(Bullet{.pierce = -2}));
    bad.get<Bullet>().gravity.y = not_a_number;
    CHECK_ERROR(invalid_argument, "instance " + std::to_string(bad.id()), s.tick());
    CHECK_ERROR(invalid_argument, "Bullet::gravity must be finite", s.tick());
    CHECK(good.position() == Vec2{0, 0});

    s.layout.set_time_scale(0);
    s.tick();
    CHECK(!good.get<Bullet>().memory.started);
}

}  // namespace
}  // namespace strata::test
