#include "geometry/cast.hpp"
#include "geometry/model.hpp"
#include "geometry/overlap.hpp"
#include "support/checks.hpp"

using namespace strata;
using namespace strata::detail;
using namespace strata::test;

namespace {

constexpr Impact miss{-1, {0, 0}};

bool hits(const std::optional<Impact>& impact, double fraction, Vec2 normal) {
    return near(impact.value_or(miss).fraction, fraction) && near(impact.value_or(miss).normal, normal);
}

// Nothing overlaps before the impact, and something does just after it.
template <class Overlaps>
void check_by_stepping(const std::optional<Impact>& impact, Vec2 motion, const Overlaps& overlaps_at) {
    const double end = impact ? impact->fraction : 1;
    bool early = false;
    for (int step = 0; step < 32 && end > 0; ++step) early = early || overlaps_at(motion * (end * step / 32));
    CHECK_FALSE(early);
    if (!impact) return;
    CHECK(impact->fraction >= 0);
    CHECK(impact->fraction < 1);
    CHECK(overlaps_at(motion * (end + 0x1p-24)));
    CHECK(near(length(impact->normal), 1));
    CHECK(dot(impact->normal, motion) < 0);
}

}  // namespace

TEST_CASE("a ray that starts in one arm of a concave shape hits the other") {
    const Placed cup = polygon({{0, 0}, {10, 0}, {10, 20}, {30, 20}, {30, 0}, {40, 0}, {40, 30}, {0, 30}});
    CHECK(hits(raycast(cup, {5, 5}, {100, 0}), 0.25, {-1, 0}));
    CHECK_FALSE(raycast(cup, {5, 5}, {20, 0}));
    CHECK_FALSE(raycast(cup, {5, 25}, {100, 0}));
}

TEST_CASE("a ray hits only what it enters") {
    for (const Placed& wall : {box({10, 0}, {20, 10}), polygon({{10, 0}, {20, 0}, {20, 10}, {10, 10}})}) {
        CHECK(hits(raycast(wall, {0, 5}, {40, 0}), 0.25, {-1, 0}));
        CHECK(hits(raycast(wall, {10, 5}, {1, 0}), 0, {-1, 0}));
        CHECK_FALSE(raycast(wall, {10, 5}, {-1, 0}));
        CHECK_FALSE(raycast(wall, {0, 5}, {10, 0}));
        CHECK_FALSE(raycast(wall, {0, 0}, {40, 0}));
        CHECK_FALSE(raycast(wall, {5, 5}, {10, -10}));
        CHECK_FALSE(raycast(wall, {11, 5}, {40, 0}));
        CHECK_FALSE(raycast(wall, {10, 5}, {0, 0}));
    }
    CHECK(hits(raycast(circle({10, 0}, 5), {0, 3}, {12, 0}), 0.5, {-0.8, 0.6}));
    CHECK(hits(raycast(circle({10, 0}, 5), {5, 0}, {12, 0}), 0, {-1, 0}));
    CHECK_FALSE(raycast(circle({10, 0}, 5), {0, 5}, {20, 0}));
    CHECK_FALSE(raycast(circle({10, 0}, 5), {0, 0}, {5, 0}));
}

TEST_CASE("a thin wall blocks a ray from both ends and stops a bullet") {
    CHECK(hits(raycast(box({500, -50}, {501, 50}), {0, 0}, {1000, 30}), 0.5, {-1, 0}));
    CHECK(hits(raycast(box({500, -50}, {501, 50}), {1000, 30}, {-1000, -30}), 0.499, {1, 0}));
    CHECK(hits(sweep(box({98, -2}, {102, 2}), {100, 0}, box({150, -50}, {152, 50})), 0.48, {-1, 0}));
    CHECK(hits(sweep(circle({100, 0}, 2), {100, 0}, box({150, -50}, {150, 50})), 0.48, {-1, 0}));
}

TEST_CASE("a ray along a seam hits, with the normal of a surface") {
    const auto inner = raycast(floor_and_wall(), {70, 70}, {20, 20});
    CHECK((hits(inner, 0.5, {0, -1}) || hits(inner, 0.5, {-1, 0})));
    const auto outer = raycast(floor_and_wall(), {110, 110}, {-20, -20});
    CHECK((hits(outer, 0.5, {0, 1}) || hits(outer, 0.5, {1, 0})));
    CHECK(hits(raycast(floor_and_wall(), {0, 80}, {160, 0}), 0.5, {-1, 0}));
    CHECK_FALSE(raycast(floor_and_wall(), {10, 90}, {200, 0}));
}

TEST_CASE("at a corner, the surface that blocks less gives the normal") {
    const Placed body = box({0, 0}, {10, 10});
    const Placed block = box({10, 10}, {20, 20});
    CHECK(hits(sweep(body, {1, 5}, block), 0, {-1, 0}));
    CHECK(hits(sweep(body, {5, 1}, block), 0, {0, -1}));
    CHECK(hits(sweep(body, {5, 5}, block), 0, {0, -1}));
    CHECK(hits(sweep(body, {20, 0}, polygon({{20, 10}, {60, -20}, {60, 10}})), 0.5, {-0.6, -0.8}));
}

TEST_CASE("a sweep that starts overlapping hits only if it goes deeper") {
    for (const Placed& floor :
         {box({0, 80}, {100, 100}), turned_box({50, 90}, {100, 20}, 1e-15), floor_and_wall()}) {
        for (const Placed& body : {box({20, 71}, {30, 81}), circle({25, 76}, 5), point({25, 81})}) {
            CHECK(hits(sweep(body, {3, 1}, floor), 0, {0, -1}));
            CHECK_FALSE(sweep(body, {3, 0}, floor));
            CHECK_FALSE(sweep(body, {3, -1}, floor));
            CHECK_FALSE(sweep(body, {0, 0}, floor));
        }
    }
    CHECK_FALSE(sweep(circle({0, 0}, 1), {0, 1}, circle({0, 0}, 2)));
    CHECK_FALSE(sweep(box({0, 0}, {2, 2}), {0, 1}, box({0, 0}, {2, 2})));
}

TEST_CASE("a body a hair inside a concave floor crosses its seams and still hits its walls") {
    // A plateau with a ramp up on the left and a ramp down on the right, and a notch beneath for more seams.
    const Placed hill = polygon({{-40, -30}, {0, 0}, {100, 0}, {140, 30}, {140, 90}, {100, 20}, {-40, 90}});
    for (const double hair : {0.0, 1e-9, 1e-3}) {
        CAPTURE(hair);
        const Placed body = box({40, hair - 10}, {50, hair});
        CHECK(hits(sweep(body.moved({0, 80}), {60, 0}, floor_and_wall()), 0.5, {-1, 0}));
        CHECK(hits(sweep(circle({45, 75 + hair}, 5), {60, 0}, floor_and_wall()), 0.5, {-1, 0}));
        CHECK(hits(sweep(floor_and_wall(), {-60, 0}, body.moved({0, 80})), 0.5, {1, 0}));
        CHECK_FALSE(sweep(body, {200, 0}, hill));
        CHECK_FALSE(sweep(body.moved({55, 0}), {-20, 0}, hill));
        CHECK_FALSE(sweep(circle({45, hair - 5}, 5), {200, 0}, hill));
        CHECK(hits(sweep(body, {-80, 0}, hill), 0.5, {0.6, -0.8}));
    }
}

TEST_CASE("sliding along a slope after landing on it is no hit") {
    Dice dice(8);
    for (int run = 0; run < 300; ++run) {
        CAPTURE(run);
        const Placed slope = turned_box({0, 300}, {2000, 20}, dice.real(-50, 50));
        const Placed body = dice.any();
        const Impact landing = sweep(body, {0, 600}, slope).value_or(miss);
        REQUIRE(landing.fraction > 0);
        const Placed landed = body.moved({0, 600 * landing.fraction});
        const Vec2 along{-landing.normal.y, landing.normal.x};
        CHECK_FALSE(sweep(landed, along * dice.real(-50, 50), slope));
        CHECK_FALSE(sweep(landed, landing.normal, slope));
        CHECK(hits(sweep(landed, {0, 10}, slope), 0, landing.normal));
    }
}

TEST_CASE("a body sunk a hair into any figure can leave it, and cannot go further in") {
    Dice dice(12);
    for (int run = 0; run < 600; ++run) {
        CAPTURE(run);
        const Vec2 start = heading(dice.real(0, 360)) * 200.0;
        const Placed a = dice.any().moved(start);
        const Placed b = dice.any();
        const auto landing = sweep(a, -start, b);
        if (!landing) continue;
        const Placed sunk = a.moved(start * -landing->fraction - landing->normal * 1e-8);
        CHECK_FALSE(sweep(sunk, landing->normal * 1e-4, b));
        const Vec2 motion = dice.vector(30);
        const auto impact = sweep(sunk, motion, b);
        const Placed stopped = sunk.moved(motion * (impact ? impact->fraction : 1));
        CHECK(penetration(stopped, b).value_or(Penetration{}).depth < 1e-6);
        if (impact) CHECK(near(model_gap(stopped, b), 0, 1e-6));
    }
}

TEST_CASE("casts agree with fine stepping, and their normals with the outlines") {
    Dice dice(9);
    int hit_count = 0;
    for (int run = 0; run < 900; ++run) {
        CAPTURE(run);
        const bool ray = run % 3 == 0;
        const Vec2 start = dice.vector(70);
        const Placed a = ray ? point(start) : dice.any().moved(start);
        const Placed b = dice.any();
        const Vec2 motion = dice.vector(30) - start * 1.5;
        if (model_overlaps(a, b)) continue;
        const auto impact = ray ? raycast(b, start, motion) : sweep(a, motion, b);
        check_by_stepping(impact, motion, [&](Vec2 offset) { return model_overlaps(a.moved(offset), b); });
        if (!impact) continue;
        ++hit_count;
        // Only along the true normal does the gap grow as fast as the body moves.
        CHECK(near(model_gap(a.moved(motion * impact->fraction + impact->normal * 1e-5), b), 1e-5, 1e-10));
    }
    CHECK(hit_count > 200);
}

TEST_CASE("on a grid, where much grazes exactly, casts agree with stepping") {
    Dice dice(10);
    for (int run = 0; run < 2000; ++run) {
        CAPTURE(run);
        const Vec2 start{dice.whole(-3, 3), dice.whole(-3, 3)};
        const Placed a = run % 2 == 0 ? point(start) : dice.on_grid().moved(start);
        const Placed b = dice.on_grid();
        const Vec2 motion = Vec2{dice.whole(-1, 1), dice.whole(-1, 1)} * 4.0;
        if (overlaps(a, b)) continue;
        const auto impact = sweep(a, motion, b);
        check_by_stepping(impact, motion, [&](Vec2 offset) { return overlaps(a.moved(offset), b); });
        // Every surface lies at a multiple of 45 degrees, as not every seam does.
        if (impact) CHECK(near(std::remainder(angle_of(impact->normal), 45), 0));
    }
}

TEST_CASE("casts hold far away and at any scale") {
    Dice dice(11);
    for (int run = 0; run < 200; ++run) {
        CAPTURE(run);
        const Placed a = dice.any().moved({200, 400});
        const Placed b = dice.any().moved({400, 400});
        const Vec2 motion{300, 10};
        const Impact expected = sweep(a, motion, b).value_or(miss);
        const Impact far = sweep(a.moved({1e7, -1e7}), motion, b.moved({1e7, -1e7})).value_or(miss);
        CHECK(near(far.fraction, expected.fraction));
        for (const double scale : {1e-200, 1e24, 1e300}) {
            const auto scaled = [&](Placed placed) {
                placed.pose.position *= scale;
                placed.pose.extent *= scale;
                return placed;
            };
            const Impact actual = sweep(scaled(a), motion * scale, scaled(b)).value_or(miss);
            CHECK(hits(actual, expected.fraction, expected.normal));
        }
    }
}
