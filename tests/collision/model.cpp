#include "model.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace strata::test {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

Vec2 turned(Vec2 vector, double degrees) {
    double cosine = std::cos(degrees * std::numbers::pi / 180);
    double sine = std::sin(degrees * std::numbers::pi / 180);
    if (std::fmod(degrees, 90) == 0) {
        cosine = std::round(cosine);
        sine = std::round(sine);
    }
    return {vector.x * cosine - vector.y * sine, vector.x * sine + vector.y * cosine};
}

void include(Rect& box, Vec2 point, double radius = 0) {
    box = {{std::min(box.min.x, point.x - radius), std::min(box.min.y, point.y - radius)},
           {std::max(box.max.x, point.x + radius), std::max(box.max.y, point.y + radius)}};
}

const Rect no_box{{infinity, infinity}, {-infinity, -infinity}};

// How far apart the shadows of two pieces are along a direction.
double gap_along(double x, double y, const Piece& a, const Piece& b, Vec2 motion) {
    if (x == 0 && y == 0) return -infinity;
    double low = infinity;
    double high = -infinity;
    for (const Vec2& p : a.points) {
        for (const Vec2& q : b.points) {
            const double along = (q.x - p.x) * x + (q.y - p.y) * y;
            low = std::min(low, along);
            high = std::max(high, along);
        }
    }
    const double travel = motion.x * x + motion.y * y;
    return std::max(low - std::max(travel, 0.0), std::min(travel, 0.0) - high) / std::sqrt(x * x + y * y) -
           a.radius - b.radius;
}

// Tries every direction that could separate the two.
double gap(const Piece& a, const Piece& b, Vec2 motion) {
    double widest = std::max(gap_along(1, 0, a, b, motion), gap_along(-motion.y, motion.x, a, b, motion));
    const auto attempt = [&](double x, double y) {
        widest = std::max(widest, gap_along(x, y, a, b, motion));
    };
    for (const Piece* piece : {&a, &b}) {
        Vec2 previous = piece->points.back();
        for (const Vec2& point : piece->points) {
            attempt(previous.y - point.y, point.x - previous.x);
            previous = point;
        }
    }
    if (a.radius + b.radius == 0) return widest;
    for (const Vec2& p : a.points) {
        for (const Vec2& q : b.points) {
            attempt(q.x - p.x, q.y - p.y);
            attempt(q.x - p.x - motion.x, q.y - p.y - motion.y);
        }
    }
    return widest;
}

// The design's formulas for where a layer appears, relative to the middle of the screen.
struct Lens {
    Lens(const Model& model, const Sheet& sheet)
        : center(Model::half_view + (model.camera - Model::half_view) * sheet.parallax),
          scale(1 + (sheet.scale * model.zoom - 1) * sheet.zoom_rate),
          angle(model.camera_angle + sheet.angle) {}

    Vec2 to_screen(Vec2 point) const { return scale * turned(point - center, -angle); }
    Vec2 from_screen(Vec2 point) const { return center + turned(point / scale, angle); }

    Vec2 center;
    double scale;
    double angle;
};

}  // namespace

Outline::Outline(std::vector<Piece> parts) : pieces(std::move(parts)), box(no_box) {
    for (const Piece& piece : pieces) {
        for (const Vec2 point : piece.points) include(box, point, piece.radius);
    }
}

Outline Outline::moved(Vec2 offset) const {
    std::vector<Piece> parts = pieces;
    for (Piece& piece : parts) {
        for (Vec2& point : piece.points) point += offset;
    }
    return Outline(std::move(parts));
}

double gap(const Rect& a, const Rect& b) {
    return std::max(std::max(a.min.x - b.max.x, b.min.x - a.max.x),
                    std::max(a.min.y - b.max.y, b.min.y - a.max.y));
}

double gap(const Outline& a, const Outline& b, Vec2 motion) {
    if (gap(a.box, b.box) > 1 + std::abs(motion.x) + std::abs(motion.y)) return infinity;
    double least = infinity;
    for (const Piece& one : a.pieces) {
        for (const Piece& other : b.pieces) least = std::min(least, gap(one, other, motion));
    }
    return least;
}

std::vector<Vec2> corners(const Rect& box) {
    return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

Vec2 Thing::place(Vec2 fraction) const {
    return position + turned((fraction - origin) * size * scale * flip, angle);
}

Rect Thing::bounds() const {
    Rect box = no_box;
    for (const Vec2 corner : corners({{0, 0}, {1, 1}})) include(box, place(corner));
    return box;
}

Vec2 Model::to_world(std::size_t layer, Vec2 point) const {
    return Lens(*this, {}).from_screen(Lens(*this, layers[layer]).to_screen(point));
}

Vec2 Model::from_world(std::size_t layer, Vec2 point) const {
    return Lens(*this, layers[layer]).from_screen(Lens(*this, {}).to_screen(point));
}

Vec2 Model::vector_to_world(std::size_t layer, Vec2 vector) const {
    return turned(vector, -layers[layer].angle) * Lens(*this, layers[layer]).scale / zoom;
}

Rect Model::view_bounds(std::size_t layer) const {
    const Lens lens(*this, layers[layer]);
    Rect box = no_box;
    for (const Vec2 corner : corners({-half_view, half_view})) include(box, lens.from_screen(corner));
    return box;
}

Outline Model::outline(const Thing& one) const {
    const Lens world(*this, {});
    const Lens own(*this, layers[one.layer]);
    std::vector<Piece> pieces = one.shape;
    if (pieces.empty()) {
        const Vec2 sides = one.size * one.scale * own.scale / world.scale;
        pieces.push_back({{{0.5, 0.5}}, std::min(std::abs(sides.x), std::abs(sides.y)) / 2});
    }
    for (Piece& piece : pieces) {
        for (Vec2& point : piece.points) point = world.from_screen(own.to_screen(one.place(point)));
    }
    return Outline(std::move(pieces));
}

std::vector<Id> Model::back_to_front(std::size_t layer) const {
    const Sheet& sheet = layers[layer];
    std::vector<Id> ids = sheet.z_order;
    std::erase_if(ids, [&](Id id) { return !(sheet.visible && thing(id).alive && thing(id).visible); });
    if (sheet.y_sort) std::ranges::stable_sort(ids, {}, [&](Id id) { return thing(id).position.y; });
    return ids;
}

}  // namespace strata::test
