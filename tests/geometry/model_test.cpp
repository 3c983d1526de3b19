#include "geometry/model.hpp"
#include "support/checks.hpp"

#include <limits>
#include <utility>

namespace strata::test {

using detail::cross;
using detail::dot;
using detail::length;

namespace {

// A polygon, or a centre with a radius.
struct Outline {
    std::vector<Vec2> points;
    double radius = 0;

    explicit Outline(const Placed& placed) {
        for (const Vec2 corner : placed.shape.points()) points.push_back(placed.pose.at(corner));
        if (!points.empty()) return;
        points = {placed.pose.at({0.5, 0.5})};
        radius = std::min(std::abs(placed.pose.extent.x), std::abs(placed.pose.extent.y)) / 2;
    }

    Vec2 after(std::size_t i) const { return points[(i + 1) % points.size()]; }

    bool encloses(Vec2 p) const {
        bool inside = false;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec2 a = points[i];
            const Vec2 b = after(i);
            if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x))
                inside = !inside;
        }
        return inside;
    }

    double distance(Vec2 p) const {
        double least = std::numeric_limits<double>::infinity();
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec2 edge = after(i) - points[i];
            const double share = edge == Vec2{0, 0} ? 0 : dot(p - points[i], edge) / dot(edge, edge);
            least = std::min(least, length(points[i] + edge * std::clamp(share, 0.0, 1.0) - p));
        }
        return least;
    }
};

bool straddles(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return cross(b - a, c - a) * cross(b - a, d - a) < 0;
}

}  // namespace

Placed Placed::moved(Vec2 offset) const {
    Placed result = *this;
    result.pose.position += offset;
    return result;
}

Placed box(Vec2 min, Vec2 max) {
    return {Shape(), {.position = min, .extent = max - min}};
}

Placed turned_box(Vec2 center, Vec2 size, double degrees) {
    return {Shape(), {center, heading(degrees), size, {0.5, 0.5}}};
}

Placed circle(Vec2 center, double radius) {
    return {Shape::circle(), {center, {1, 0}, Vec2{radius * 2}, {0.5, 0.5}}};
}

Placed polygon(std::vector<Vec2> points) {
    return {Shape::polygon(std::move(points)), {.extent = {1, 1}}};
}

Placed point(Vec2 at) {
    return box(at, at);
}

Placed floor_and_wall() {
    return polygon({{0, 80}, {80, 80}, {80, 0}, {100, 0}, {100, 100}, {0, 100}});
}

bool model_contains(const Placed& placed, Vec2 point) {
    const Outline outline(placed);
    return outline.radius > 0 ? outline.distance(point) < outline.radius : outline.encloses(point);
}

double model_gap(const Placed& a, const Placed& b) {
    const Outline first(a);
    const Outline second(b);
    double least = std::numeric_limits<double>::infinity();
    for (const Vec2 p : first.points) least = std::min(least, second.distance(p));
    for (const Vec2 p : second.points) least = std::min(least, first.distance(p));
    return least - first.radius - second.radius;
}

bool model_overlaps(const Placed& a, const Placed& b) {
    const Outline first(a);
    const Outline second(b);
    if (first.encloses(second.points[0]) || second.encloses(first.points[0])) return true;
    if (first.radius > 0 || second.radius > 0) return model_gap(a, b) < 0;
    for (std::size_t i = 0; i < first.points.size(); ++i) {
        for (std::size_t j = 0; j < second.points.size(); ++j) {
            if (straddles(first.points[i], first.after(i), second.points[j], second.after(j)) &&
                straddles(second.points[j], second.after(j), first.points[i], first.after(i))) {
                return true;
            }
        }
    }
    return false;
}

// The standard distributions differ between libraries, so these scale the engine's numbers themselves.
int Dice::whole(int low, int high) {
    return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1));
}

double Dice::real(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_()) / std::mt19937::max();
}

std::vector<Vec2> Dice::star(int corners, double least_radius) {
    std::vector<Vec2> points;
    for (int i = 0; i < corners; ++i) {
        const Vec2 outwards = heading((i + real(0, 0.45)) * 360 / corners);
        points.push_back(0.5 + outwards * real(least_radius, 0.5));
    }
    return points;
}

detail::Pose Dice::pose() {
    const auto side = [&] {
        const double size = real(5, 60);
        return whole(0, 1) == 0 ? size : -size;
    };
    return {vector(25),
            heading(whole(0, 1) == 0 ? whole(0, 3) * 90 : real(0, 360)),
            {side(), side()},
            0.5 + vector(0.5)};
}

Placed Dice::convex() {
    switch (whole(0, 3)) {
    case 0: return {Shape(), pose()};
    case 1: return {Shape::box({vector(0.3), 1.0 + vector(0.3)}), pose()};
    case 2: return {Shape::circle(), pose()};
    default: return {Shape::polygon(star(whole(3, 8), 0.5)), pose()};
    }
}

Placed Dice::any() {
    if (whole(0, 1) == 0) return convex();
    return {Shape::polygon(star(whole(4, 12), 0.05)), pose()};
}

Placed Dice::on_grid() {
    static const std::vector<Shape> shapes{
        Shape(),
        Shape::box({{0, 0}, {3, 2}}),
        Shape::polygon({{0, 0}, {3, 3}, {0, 3}}),
        Shape::polygon({{1, 0}, {2, 1}, {1, 2}, {0, 1}}),
        Shape::polygon({{0, 0}, {1, 0}, {1, 2}, {3, 2}, {3, 3}, {0, 3}}),
        Shape::polygon({{0, 0}, {1, 0}, {1, 2}, {2, 2}, {2, 0}, {3, 0}, {3, 3}, {0, 3}}),
        Shape::polygon({{0, 0}, {2, 2}, {4, 0}, {4, 3}, {0, 3}}),
        Shape::polygon(
            {{1, 0}, {2, 0}, {2, 1}, {3, 1}, {3, 2}, {2, 2}, {2, 3}, {1, 3}, {1, 2}, {0, 2}, {0, 1}, {1, 1}}),
    };
    return {
        shapes[static_cast<std::size_t>(whole(0, static_cast<int>(shapes.size()) - 1))],
        {Vec2{whole(-1, 1), whole(-1, 1)}, heading(whole(0, 3) * 90), Vec2{whole(0, 1) * 2 - 1, 1}, {1, 1}}};
}

TEST_CASE("the model tells crossing, nested and separate figures apart") {
    CHECK(model_overlaps(box({0, 4}, {10, 6}), box({4, 0}, {6, 10})));
    CHECK(model_overlaps(circle({90, 90}, 1), floor_and_wall()));
    CHECK_FALSE(model_overlaps(circle({70, 60}, 4), floor_and_wall()));
    CHECK(model_gap(circle({70, 60}, 4), floor_and_wall()) == 6);
}

}  // namespace strata::test
