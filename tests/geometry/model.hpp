// Figures for tests, and a slow model of them that shares no code with the engine's tests for overlap.
#pragma once

#include "geometry/placed_shape.hpp"

#include <random>
#include <vector>

namespace strata::test {

// A shape with a pose. It owns what its figure borrows.
struct Placed {
    Shape shape;
    detail::Pose pose;

    operator detail::PlacedShape() const { return {shape, pose}; }  // NOLINT(google-explicit-constructor)
    Placed moved(Vec2 offset) const;
};

Placed box(Vec2 min, Vec2 max);
Placed turned_box(Vec2 center, Vec2 size, double degrees);
Placed circle(Vec2 center, double radius);
Placed polygon(std::vector<Vec2> points);
Placed point(Vec2 at);

// A floor from (0, 80) to (100, 100) with a wall from x = 80. Its seam runs from (80, 80) to (100, 100).
Placed floor_and_wall();

// Point in polygon by counting crossings. Unreliable on the outline.
bool model_contains(const Placed& placed, Vec2 point);
// Edges cross, or one holds a point of the other. Unreliable for figures that touch.
bool model_overlaps(const Placed& a, const Placed& b);
// The distance between the outlines, if they do not cross.
double model_gap(const Placed& a, const Placed& b);

// Seeded random figures.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    int whole(int low, int high);
    double real(double low, double high);
    Vec2 vector(double reach) { return {real(-reach, reach), real(-reach, reach)}; }

    // Any kind of figure near the origin, turned and mirrored at random.
    Placed convex();
    Placed any();
    // Corners at whole numbers and edges at multiples of 45 degrees, so that exact touching is common.
    Placed on_grid();
    // A polygon whose corners go once round (0.5, 0.5) at varying distances.
    std::vector<Vec2> star(int corners, double least_radius);

private:
    detail::Pose pose();

    std::mt19937 engine_;
};

}  // namespace strata::test
