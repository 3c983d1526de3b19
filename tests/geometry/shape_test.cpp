#include "geometry/decompose.hpp"
#include "geometry/model.hpp"
#include "support/checks.hpp"

using namespace strata;
using namespace strata::detail;
using namespace strata::test;

namespace {

std::vector<Vec2> points_of(const Shape& shape) {
    return {shape.points().begin(), shape.points().end()};
}

double area(const std::vector<Vec2>& points) {
    double twice = 0;
    for (std::size_t i = 0; i < points.size(); ++i)
        twice += cross(points[i], points[(i + 1) % points.size()]);
    return twice / 2;
}

int reflex_corners(const std::vector<Vec2>& points) {
    int count = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 corner = points[(i + 1) % points.size()];
        if (cross(corner - points[i], points[(i + 2) % points.size()] - corner) < -1e-12) ++count;
    }
    return count;
}

void check_decomposition(const std::vector<Vec2>& points) {
    const std::vector<Vec2> outline = points_of(Shape::polygon(points));
    const Decomposition inside = decompose(outline);
    double total = 0;
    std::size_t surfaces = 0;
    for (const auto& piece : inside.pieces) {
        std::vector<Vec2> corners;
        for (const Corner& corner : piece) {
            corners.push_back(corner.at);
            if (!corner.seam) ++surfaces;
        }
        CHECK(reflex_corners(corners) == 0);
        CHECK(area(corners) > 0);
        total += area(corners);
    }
    CHECK(near(total, std::abs(area(points))));
    CHECK(surfaces == outline.size());
    CHECK(static_cast<int>(inside.pieces.size()) <= 2 * reflex_corners(outline) + 1);
    CHECK(inside.patches.size() == inside.pieces.size() - 1);
}

}  // namespace

TEST_CASE("shapes report their kind and corners") {
    CHECK(Shape::box().is_whole_box());
    CHECK(points_of(Shape()) == std::vector<Vec2>{{0, 0}, {1, 0}, {1, 1}, {0, 1}});
    const Shape part = Shape::box({{-1, 0}, {2, 0.5}});
    CHECK(part.kind() == Shape::Kind::box);
    CHECK_FALSE(part.is_whole_box());
    CHECK(points_of(part) == std::vector<Vec2>{{-1, 0}, {2, 0}, {2, 0.5}, {-1, 0.5}});
    CHECK(Shape::circle().kind() == Shape::Kind::circle);
    CHECK(Shape::circle().points().empty());
    CHECK(floor_and_wall().shape.kind() == Shape::Kind::polygon);
}

TEST_CASE("an untidy polygon equals the clean one") {
    const std::vector<Vec2> clean{{0, 0}, {1, 0}, {1, 1}};
    CHECK(points_of(Shape::polygon({{0, 0}, {1, 1}, {1, 0}})) == clean);
    CHECK(points_of(Shape::polygon({{0, 0}, {1, 0}, {1, 1}, {0, 0}})) == clean);
    CHECK(points_of(Shape::polygon({{0, 0}, {0, 0}, {1, 0}, {1, 0}, {1, 0}, {1, 1}, {0, 0}, {0, 0}})) ==
          clean);
    CHECK(points_of(Shape::polygon({{0, 0}, {0.3, 0}, {1, 0}, {1, 1}, {0.7, 0.1 * 7}, {0.1, 0.1}})) == clean);
}

TEST_CASE("a bad shape is refused with its cause") {
    CHECK_ERROR(invalid_argument, "inside out", Shape::box({{1, 0}, {0, 1}}));
    CHECK_ERROR(invalid_argument, "finite", Shape::box({{0, 0}, {std::nan(""), 1}}));
    CHECK_ERROR(invalid_argument, "finite", Shape::polygon({{0, 0}, {1, 0}, {std::nan(""), 1}}));
    CHECK_ERROR(invalid_argument, "at least 3 distinct points", Shape::polygon({}));
    CHECK_ERROR(invalid_argument, "no area", Shape::polygon({{0, 0}, {1, 1}, {2, 2}, {0.5, 0.5}}));
    CHECK_ERROR(invalid_argument, "no area", Shape::polygon({{1, 1}, {1, 1}, {1, 1}, {1, 1}}));
    CHECK_ERROR(invalid_argument, "crosses itself", Shape::polygon({{0, 0}, {1, 1}, {1, 0}, {0, 1}}));
    CHECK_ERROR(invalid_argument, "crosses itself", Shape::polygon({{0, 0}, {2, 0}, {2, 2}, {1, 0}, {0, 2}}));
    CHECK_ERROR(invalid_argument, "crosses itself", Shape::polygon({{0, 0}, {3, 0}, {2, 0}, {2, 2}}));
    CHECK_ERROR(limit_exceeded, "1025 points", Shape::polygon(Dice(1).star(1025, 0.5)));
}

TEST_CASE("a polygon is cut into few convex pieces that tile it") {
    CHECK(decompose(floor_and_wall().shape.points()).pieces.size() == 2);
    Dice dice(2);
    for (int run = 0; run < 100; ++run) {
        check_decomposition(dice.star(dice.whole(3, 30), 0.02));
        check_decomposition(points_of(dice.on_grid().shape));
    }
    check_decomposition(dice.star(Shape::max_points, 0.5));
    check_decomposition(dice.star(Shape::max_points, 0.1));

    // The corners of stairs in tenths are in line only up to rounding.
    std::vector<Vec2> stairs{{0, 3}};
    for (int step = 0; step < 30; ++step) {
        stairs.insert(stairs.end(), {Vec2{step, step} * 0.1, Vec2{step + 1, step} * 0.1});
    }
    stairs.emplace_back(3, 3);
    check_decomposition(stairs);
}

TEST_CASE("a figure's bounds are tight") {
    const Pose mirrored{{10, 20}, {1, 0}, {-8, 4}, {0, 0}};
    CHECK(PlacedShape(Shape::box({{0.25, 0}, {0.5, 1}}), mirrored).bounds() == Rect{{6, 20}, {8, 24}});
    CHECK(PlacedShape(Shape::circle(), mirrored).bounds() == Rect{{4, 20}, {8, 24}});
    CHECK(PlacedShape(Shape::polygon({{0, 0}, {0.5, 0}, {0, 0.5}}), mirrored).bounds() ==
          Rect{{6, 20}, {10, 22}});
    CHECK(PlacedShape::circle({1, 2}, 3).bounds() == Rect{{-2, -1}, {4, 5}});
    const Placed turned = turned_box({0.1, 0.7}, {3.3, 9.1}, 33);
    CHECK(PlacedShape(turned).bounds() == turned.pose.bounds());
    CHECK_FALSE(PlacedShape(turned).is_upright_box());
    CHECK(PlacedShape(turned_box({0, 0}, {2, 4}, 270)).is_upright_box());
}
