#include "geometry/model.hpp"
#include "geometry/overlap.hpp"
#include "support/checks.hpp"

using namespace strata;
using namespace strata::detail;
using namespace strata::test;

namespace {

void check_way_out(const Placed& a, const Placed& b, Vec2 normal, double depth) {
    const Penetration way = penetration(a, b).value_or(Penetration{});
    CHECK(near(way.normal, normal));
    CHECK(near(way.depth, depth));
}

// Grid figures are made of quarter cells, so one sample in each decides exactly.
bool share_a_quarter_cell(const Placed& a, const Placed& b) {
    const Rect cells = PlacedShape(a).bounds();
    for (int y = 0; y < cells.size().y; ++y) {
        for (int x = 0; x < cells.size().x; ++x) {
            for (const Vec2 quarter : {Vec2{0.5, 0.2}, Vec2{0.8, 0.5}, Vec2{0.5, 0.8}, Vec2{0.2, 0.5}}) {
                const Vec2 sample = cells.min + Vec2{x, y} + quarter;
                if (model_contains(a, sample) && model_contains(b, sample)) return true;
            }
        }
    }
    return false;
}

}  // namespace

TEST_CASE("touching is not overlapping, near the origin and far from it") {
    const std::vector<std::pair<Placed, Placed>> left_and_right{
        {box({0, 0}, {10, 10}), box({10, 0}, {20, 10})},
        {turned_box({0, 0}, {4, 20}, 90), box({10, -5}, {20, 5})},
        {polygon({{0, 0}, {7, 0}, {0, 3}}), polygon({{7, 0}, {7, 3}, {0, 3}})},
        {circle({0, 0}, 2), circle({3, 4}, 3)},
        {circle({-3, -4}, 5), box({0, 0}, {10, 10})},
        {box({60, 60}, {80, 80}), floor_and_wall()},
        {circle({70, 70}, 10), floor_and_wall()},
    };
    for (const auto& [left, right] : left_and_right) {
        for (const Vec2 far : {Vec2{0, 0}, Vec2{1e7, -1e7}, Vec2{-1e12, 1e12}}) {
            CHECK_FALSE(overlaps(left.moved(far), right.moved(far)));
            CHECK(overlaps(left.moved(far + Vec2{0.001, 0}), right.moved(far)));
        }
    }
}

TEST_CASE("a seam is interior, and its ends are not") {
    const Placed shape = floor_and_wall();
    CHECK(contains(shape, {90, 90}));
    CHECK_FALSE(contains(shape, {80, 80}));
    CHECK_FALSE(contains(shape, {100, 100}));
    const Placed along_the_seam = turned_box({90, 90}, {10, 0}, 45);
    CHECK(overlaps(along_the_seam, shape));
    CHECK(near(penetration(point({95, 95}), shape).value_or(Penetration{}).depth, 5));
}

TEST_CASE("a figure without width or size is a segment or a point") {
    const Placed wall = box({0, 0}, {10, 10});
    CHECK(overlaps(point({5, 5}), wall));
    CHECK_FALSE(overlaps(point({0, 5}), wall));
    CHECK(overlaps(circle({5, 5}, 0), circle({6, 5}, 2)));
    CHECK(overlaps(turned_box({-1, 5}, {10, 0}, 30), wall));
    CHECK_FALSE(overlaps(turned_box({-1, -1}, {10, 0}, -45), wall));
    CHECK_FALSE(contains(turned_box({0, 0}, {10, 0}, 30), {0, 0}));
    Placed flattened = floor_and_wall();
    flattened.pose.extent.x = 0;
    check_way_out(flattened.moved({1, -50}), wall, {-1, 0}, 1);
}

TEST_CASE("penetration gives the shortest way out") {
    check_way_out(box({8, 0}, {18, 10}), box({0, 0}, {10, 10}), {1, 0}, 2);
    check_way_out(circle({3, 4}, 4), circle({0, 0}, 2), {0.6, 0.8}, 1);
    check_way_out(circle({0, 0}, 4), circle({0, 0}, 2), {0, -1}, 6);
    check_way_out(circle({2, 5}, 1), box({0, 0}, {10, 10}), {-1, 0}, 3);
    check_way_out(box({0, 0}, {10, 10}), circle({-3, -4}, 6), {0.6, 0.8}, 1);
    check_way_out(box({20, 71}, {30, 81}), floor_and_wall(), {0, -1}, 1);
    check_way_out(box({73, 74}, {83, 84}), floor_and_wall(), {-0.6, -0.8}, 5);
    check_way_out(floor_and_wall(), circle({78, 79}, 5), {0.6, 0.8}, 5);
}

TEST_CASE("overlap and containment agree with edge crossing") {
    Dice dice(3);
    int overlapping = 0;
    for (int run = 0; run < 2000; ++run) {
        CAPTURE(run);
        const Placed a = dice.any();
        const Placed b = dice.any();
        const bool expected = model_overlaps(a, b);
        overlapping += expected ? 1 : 0;
        CHECK(overlaps(a, b) == expected);
        CHECK(overlaps(b.moved({1e7, 1e7}), a.moved({1e7, 1e7})) == expected);
        const Vec2 sample = a.pose.at(0.5 + dice.vector(0.6));
        CHECK(contains(a, sample) == model_contains(a, sample));
    }
    CHECK(overlapping > 400);
    CHECK(overlapping < 1600);
}

TEST_CASE("on a grid, where much touches exactly, overlap agrees with sampling") {
    Dice dice(4);
    for (int run = 0; run < 1500; ++run) {
        CAPTURE(run);
        const Placed a = dice.on_grid();
        const Placed b = dice.on_grid();
        CHECK(overlaps(a, b) == share_a_quarter_cell(a, b));
        const Vec2 sample = Vec2{dice.whole(-4, 4), dice.whole(-4, 4)} * 0.5;
        bool surrounded = true;
        for (int i = 0; i < 8; ++i)
            surrounded = surrounded && model_contains(a, sample + heading(20 + i * 45) * 0.1);
        CHECK(contains(a, sample) == surrounded);
    }
}

TEST_CASE("moving by the penetration leaves two figures touching") {
    Dice dice(5);
    for (int run = 0; run < 1500; ++run) {
        CAPTURE(run);
        const bool grid = run % 3 == 0;
        const Placed a = grid ? dice.on_grid() : dice.any();
        const Placed b = grid ? dice.on_grid() : dice.any();
        const std::optional<Penetration> way = penetration(a, b);
        REQUIRE(way.has_value() == overlaps(a, b));
        if (!way) continue;
        CHECK(near(length(way->normal), 1));
        const Placed out = a.moved(way->normal * way->depth);
        CHECK(near(model_gap(out, b), 0));
        CHECK(penetration(out, b).value_or(Penetration{}).depth < 1e-9);
        if (!grid) CHECK_FALSE(model_overlaps(a.moved(way->normal * (way->depth + 1e-7)), b));
    }
}

TEST_CASE("a corner that rounding leaves in a sharp nook is not thrown out of the far side") {
    for (int run = 0; run < 400; ++run) {
        CAPTURE(run);
        const detail::Pose turned{.axis = heading(run * 0.9), .extent = {1, 1}};
        const Placed notched{
            Shape::polygon({{-9, -20}, {-3, -20}, {0, 0}, {3, -20}, {9, -20}, {9, 9}, {-9, 9}}), turned};
        const Placed spike{Shape::polygon({{-1, -15}, {1, -15}, {0, 0}}), turned};
        const Placed seated = spike.moved(heading(run * 37) * 4e-15);
        CHECK(penetration(seated, notched).value_or(Penetration{}).depth < 1e-9);
    }
}

TEST_CASE("no shorter move than the penetration parts convex figures") {
    Dice dice(6);
    for (int run = 0; run < 300; ++run) {
        CAPTURE(run);
        const Placed a = dice.convex();
        const Placed b = dice.convex();
        const std::optional<Penetration> way = penetration(a, b);
        for (int degrees = 0; way && degrees < 360; degrees += 10) {
            CHECK(model_overlaps(a.moved(heading(degrees) * way->depth * 0.999), b));
        }
    }
}

TEST_CASE("overlap and penetration hold at any scale") {
    for (const double scale : {1e-200, 1e24, 1e300}) {
        Dice dice(7);
        for (int run = 0; run < 200; ++run) {
            CAPTURE(scale);
            CAPTURE(run);
            Placed a = dice.any().moved({200, 200});
            Placed b = dice.any().moved({200, 200});
            const double depth = penetration(a, b).value_or(Penetration{}).depth;
            for (Pose* pose : {&a.pose, &b.pose}) {
                pose->position *= scale;
                pose->extent *= scale;
            }
            CHECK(overlaps(a, b) == (depth > 0));
            CHECK(near(penetration(a, b).value_or(Penetration{}).depth / scale, depth));
        }
    }
}
