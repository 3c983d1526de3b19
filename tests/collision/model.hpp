// A layout as plain vectors, tested by brute force. It shares no code with the engine.
#pragma once

#include <strata/math.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace strata::test {

using Id = std::uint64_t;

// A convex polygon, or a circle as one point with a radius.
struct Piece {
    std::vector<Vec2> points;
    double radius = 0;
};

// The union of some pieces. They overlap each other, so that a concave outline has no seams.
struct Outline {
    explicit Outline(std::vector<Piece> parts = {});
    Outline moved(Vec2 offset) const;

    std::vector<Piece> pieces;
    Rect box{};
};

// Negative if `a` reaches into `b` anywhere along a motion, zero if it only touches, otherwise positive.
// Exact for small whole numbers.
double gap(const Outline& a, const Outline& b, Vec2 motion = {});
double gap(const Rect& a, const Rect& b);
std::vector<Vec2> corners(const Rect& box);

struct Thing {
    Id id = 0;
    std::size_t type = 0;
    std::size_t layer = 0;
    Vec2 position{};
    Vec2 size{};
    double angle = 0;
    Vec2 scale{1, 1};
    Vec2 flip{1, 1};  // -1 where flipped
    Vec2 origin{0.5, 0.5};
    std::vector<Piece> shape{};  // in fractions of the size; none for a circle
    bool alive = true;
    bool collides = true;
    bool visible = true;
    bool marked = false;  // what predicates ask about

    // From fractions of the size to the layer.
    Vec2 place(Vec2 fraction) const;
    Rect bounds() const;
};

struct Sheet {
    Vec2 parallax{1, 1};
    double scale = 1;
    double zoom_rate = 1;
    double angle = 0;
    bool collides = true;
    bool visible = true;
    bool y_sort = false;
    std::vector<Id> z_order{};
};

struct Model {
    static constexpr Vec2 half_view{160, 120};

    Thing& thing(Id id) { return things[id - 1]; }
    const Thing& thing(Id id) const { return things[id - 1]; }
    bool can_collide(const Thing& one) const {
        return one.alive && one.collides && layers[one.layer].collides;
    }

    Vec2 to_world(std::size_t layer, Vec2 point) const;
    Vec2 from_world(std::size_t layer, Vec2 point) const;
    Vec2 vector_to_world(std::size_t layer, Vec2 vector) const;
    Rect view_bounds(std::size_t layer) const;
    // In world coordinates.
    Outline outline(const Thing& one) const;
    // Everything that a layer would draw if all of it were in view, back to front.
    std::vector<Id> back_to_front(std::size_t layer) const;

    std::vector<Thing> things;
    std::vector<Sheet> layers;
    Vec2 camera = half_view;
    double zoom = 1;
    double camera_angle = 0;
};

}  // namespace strata::test
