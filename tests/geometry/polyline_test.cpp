#include "geometry/cast.hpp"
#include "geometry/model.hpp"
#include "geometry/one_way.hpp"
#include "geometry/overlap.hpp"
#include "support/checks.hpp"

using namespace strata;
using namespace strata::detail;
using namespace strata::test;

namespace {

Placed in_pixels(const Shape& shape) {
    return {shape, {.extent = {1, 1}}};
}

Placed ell() {
    return in_pixels(Shape::polyline({{0, 0}, {0, 100}, {100, 100}}));
}

bool stops_at(const std::optional<Impact>& impact, double fraction, Vec2 normal) {
    return impact && near(impact->fraction, fraction, 1e-6) && near(impact->normal, normal);
}

}  // namespace

TEST_CASE("a polyline overlaps only what it passes through, and is left by the nearer side") {
    CHECK_FALSE(contains(ell(), {50, 50}));
    CHECK_FALSE(overlaps(ell(), box({0, 90}, {10, 100})));
    CHECK(overlaps(circle({50, 96}, 5), ell()));
    CHECK(near(penetration(box({40, 92}, {50, 102}), ell()).value().normal, {0, -1}));
    CHECK(near(penetration(box({40, 97}, {50, 107}), ell()).value().normal, {0, 1}));
    const Penetration nook = penetration(box({-3, 84}, {17, 104}), ell()).value();
    CHECK(near(nook.normal * nook.depth, {3, -4}, 1e-6));
}

TEST_CASE("a polyline stops rays and sweeps from both sides, however thin they are") {
    CHECK(stops_at(raycast(ell(), {50, 0}, {0, 200}), 0.5, {0, -1}));
    CHECK(stops_at(raycast(ell(), {50, 150}, {0, -200}), 0.25, {0, 1}));
    CHECK(raycast(ell(), {10, 90}, {-20, 20}));  // through the joint
    CHECK_FALSE(raycast(ell(), {101, 0}, {0, 200}));
    CHECK(stops_at(raycast(ell(), {50, 100}, {-100, -100}), 0.5, {1, 0}));  // a bounce
    for (const Placed& mover : {point({50, 60}), box({-5, 60}, {120, 60}), box({40, 50}, {50, 60}),
                                circle({50, 55}, 5), in_pixels(Shape::polyline({{20, 60}, {30, 60}}))}) {
        CHECK(sweep(mover, {0, 80}, ell()).has_value());
        if (PlacedShape(mover).bounds().min.x > 0)
            CHECK(stops_at(sweep(mover, {0, 80}, ell()), 0.5, {0, -1}));
    }
    CHECK(sweep(point({50, 60}), {0, 40}, ell()));  // which would lose its side there
    CHECK_FALSE(sweep(box({10, 90}, {20, 100}), {200, 0}, ell()));
    const auto alone = [](const Rect&, FunctionRef<void(const PlacedShape&)> fn) { fn(ell()); };
    CHECK_FALSE(one_way_sweep(box({40, 110}, {50, 120}), {0, -50}, ell(), {{0, -1}}, alone));
}

TEST_CASE("nothing gets out of a ring of lines, at any pose") {
    std::vector<Vec2> points;
    for (int i = 0; i <= 300; ++i) points.push_back(heading(i % 300 * 1.2) * (i % 2 == 0 ? 1.0 : 0.9));
    const Placed ring{Shape::polyline(points), {{5000, -300}, heading(33), {-70, 110}}};
    for (const Vec2 joint : points) {
        const Vec2 motion = (ring.pose.at(joint) - ring.pose.position) * 2.0;
        CHECK(near(raycast(ring, ring.pose.position, motion).value().fraction, 0.5));
        const Placed ball = circle(ring.pose.position, 2);
        CHECK_FALSE(overlaps(ball.moved(motion * (sweep(ball, motion, ring).value().fraction - 1e-9)), ring));
    }
}

TEST_CASE("a compound is open between its parts, and has no seams") {
    const Shape left = Shape::box({{0, 0}, {10, 50}}), right = Shape::box({{40, 0}, {50, 50}});
    const Placed arch =
        in_pixels(Shape::compound({Shape::compound({left, right}), Shape::box({{10, 0}, {40, 10}})}));
    CHECK(arch.shape.parts().size() == 3);
    CHECK_FALSE(contains(arch, {25, 30}));
    CHECK(contains(arch, {10, 5}));
    CHECK(stops_at(raycast(arch, {25, 110}, {0, -200}), 0.5, {0, 1}));
    CHECK_FALSE(sweep(box({0, -5}, {5, 0}), {60, 0}, arch));
    CHECK(stops_at(sweep(arch, {0, 100}, box({20, 60}, {30, 70})), 0.5, {0, -1}));
    CHECK(Shape::compound({left}) == left);
    CHECK(Shape::compound({left, right}) != Shape::compound({right, left}));
}

TEST_CASE("bad polylines and compounds are refused") {
    CHECK_ERROR(invalid_argument, "2 distinct points", Shape::polyline({{1, 1}, {1, 1}}));
    CHECK_ERROR(invalid_argument, "finite", Shape::polyline({{1, 1}, {HUGE_VAL, 1}}));
    CHECK_ERROR(invalid_argument, "at least 1", Shape::compound({}));
    CHECK_ERROR(limit_exceeded, "65537 parts", Shape::compound(std::vector<Shape>(Shape::max_parts + 1)));
}
