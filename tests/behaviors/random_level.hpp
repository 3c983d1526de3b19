// A closed room of random boxes, slopes, tiles and moving platforms, and a model of it that shares no code
// with the engine's geometry. It is laid out with gravity down, and turned by quarters.
#pragma once

#include "course.hpp"
#include "support/dice.hpp"

#include <algorithm>

namespace strata::test {

// Convex, or a circle: one corner and a radius.
struct ModelShape {
    std::vector<Vec2> corners;
    double radius = 0;

    ModelShape moved(Vec2 offset) const {
        ModelShape result = *this;
        for (Vec2& corner : result.corners) corner += offset;
        return result;
    }
    std::pair<double, double> extent(Vec2 axis) const {
        std::pair range{infinity, -infinity};
        for (const Vec2 corner : corners) {
            const double at = corner.x * axis.x + corner.y * axis.y;
            range = {std::min(range.first, at - radius), std::max(range.second, at + radius)};
        }
        return range;
    }
    // How deep the two are in each other; below 0 if they are apart. `other` is no circle.
    double depth_in(const ModelShape& other) const {
        double depth = infinity;
        const auto along = [&](Vec2 way) {
            if (way == Vec2{0, 0}) return;
            const Vec2 axis = way / std::hypot(way.x, way.y);
            const auto [low, high] = extent(axis);
            const auto [other_low, other_high] = other.extent(axis);
            depth = std::min({depth, high - other_low, other_high - low});
        };
        for (const auto* points : {&corners, &other.corners}) {
            for (std::size_t i = 0; i < points->size(); ++i) {
                const Vec2 edge = (*points)[(i + 1) % points->size()] - (*points)[i];
                along({edge.y, -edge.x});
            }
        }
        if (radius > 0) {
            for (const Vec2 corner : other.corners) along(corner - corners[0]);
        }
        return depth;
    }
};

struct ModelPiece {
    ModelShape shape;  // about its centre, unturned
    Vec2 home{};
    bool one_way = false;
    Vec2 swing{};     // it goes to and fro by this much
    double tilt = 0;  // and by so many degrees
    double pace = 0;  // degrees of its cycle in a tick
    Moment moment{Phase::movement};
    Instance instance{};

    bool moves() const { return pace != 0; }
    Vec2 center(int tick) const { return home + swing * heading(pace * tick).y; }
    double angle(int tick) const { return tilt * heading(pace * tick).y; }
    // A point of the room, as the piece sees it.
    Vec2 local(Vec2 point, int tick) const {
        return moves() ? rotated(point - center(tick), -angle(tick)) : point - home;
    }
    ModelShape at(int tick) const {
        ModelShape result = shape;
        for (Vec2& corner : result.corners) corner = center(tick) + rotated(corner, angle(tick));
        return result;
    }
};

class RandomLevel : public Course {
public:
    static constexpr Vec2 room{480, 320};

    explicit RandomLevel(std::uint64_t seed) : dice(seed), quarters(static_cast<int>(seed % 4)) {
        corner_ = dice.among<Vec2>({{0, 0}, {0, 0}, {-1000.1, 77.7}, {1e7, -1e7}});
        for (const Rect wall : {Rect{{-2, -2}, {0, room.y + 2}}, Rect{{room.x, -2}, room + 2.0},
                                Rect{{0, -2}, {room.x, 0}}, Rect{{0, room.y}, {room.x, room.y + 2}}})
            add({.shape = outline(wall.size(), 0), .home = wall.center()});
        for (int i = 0; i < 9; ++i) add_sprite(false);
        for (std::size_t i = dice.below(4); i > 0; --i) add_sprite(true);
        // A blade that crosses more than a body in a tick, and a lift to fall on.
        if (dice.one_in(2))
            add({.shape = outline({1, 80}, 0),
                 .home = any_place(),
                 .swing = {100, 0},
                 .pace = 25,
                 .moment = any_moment()});
        add({.shape = outline({120, 2}, 0),
             .home = any_place(),
             .one_way = true,
             .swing = {0, 100},
             .pace = dice.real(2, 8),
             .moment = any_moment()});
        add_tiles(false);
        add_tiles(true);
        layout.on_tick([this](double) { ++now; }, Phase::early, -1);
    }

    Vec2 to_layer(Vec2 point) const { return corner_ + rotated(point, 90 * quarters); }
    Vec2 to_room(Vec2 point) const { return rotated(point - corner_, -90 * quarters); }
    Vec2 any_place() {
        const Vec2 place{dice.real(30, room.x - 30), dice.real(30, room.y - 30)};
        return dice.one_in(2) ? place : glm::round(place / 16.0) * 16.0;
    }

    Moment any_moment() { return every_moment.at(dice.below(every_moment.size())); }
    // The pieces go on moving, as a paddle does that follows the mouse through a hit-stop.
    bool paused() const { return layout.time_scale() == 0; }

    std::string describe(const ModelPiece& piece) const {
        std::string story = std::string(piece.moves() ? "\n  moving " : "\n  still ") +
                            (piece.one_way ? "jump-through " : "solid ") +
                            std::to_string(piece.instance.id());
        for (const Vec2 corner : piece.at(now).corners)
            story += std::string(" ") + doctest::toString(corner).c_str();
        if (!piece.moves()) return story;
        return story + " by " + doctest::toString(piece.center(now) - piece.center(now - 1)).c_str() +
               " in phase " + std::to_string(static_cast<int>(piece.moment.phase)) + " at " +
               std::to_string(piece.moment.order);
    }

    Dice dice;
    int quarters;
    int now = 0;
    std::vector<ModelPiece> pieces;

private:
    // A box, or a triangle that rises (1) or falls (2) to the right.
    static ModelShape outline(Vec2 size, int kind) {
        const Vec2 half = size / 2.0;
        ModelShape shape{{-half, {half.x, -half.y}, half, {-half.x, half.y}}};
        if (kind > 0) shape.corners.erase(shape.corners.begin() + kind - 1);
        return shape;
    }

    void add(ModelPiece piece) {
        const Vec2 size{piece.shape.extent({1, 0}).second * 2, piece.shape.extent({0, 1}).second * 2};
        piece.instance = layer.spawn(blue, to_layer(piece.home));
        piece.instance.set_size(size);
        piece.instance.set_angle(90 * quarters);
        if (piece.shape.corners.size() == 3) {
            std::vector<Vec2> fractions = piece.shape.corners;
            for (Vec2& fraction : fractions) fraction = fraction / size + 0.5;
            piece.instance.set_shape(Shape::polygon(fractions));
        }
        mark(piece.instance, piece.one_way);
        pieces.push_back(piece);
        if (!piece.moves()) return;
        const auto move = [this, piece](double) {
            piece.instance.set_position(to_layer(piece.center(now)));
            piece.instance.set_angle(90 * quarters + piece.angle(now));
        };
        layout.on_tick(move, piece.moment.phase, piece.moment.order);
    }

    static void mark(Instance instance, bool one_way) {
        if (one_way) {
            instance.add(JumpThrough{});
        } else {
            instance.add(Solid{});
        }
    }

    void add_sprite(bool moving) {
        const auto side = [&] { return dice.among({1.0, 16.0, 32.0, 64.0, dice.real(2, 120)}); };
        const Vec2 size{std::max(side(), moving ? 1.0 : 16.0), side()};
        ModelPiece piece{.shape = outline(size, dice.among({0, 0, 0, 1, 2})),
                         .home = any_place(),
                         .one_way = dice.one_in(4)};
        if (!moving && dice.one_in(3)) piece.home.y = room.y - size.y / 2;
        if (moving) {
            piece.swing = dice.vector(150) * dice.among<Vec2>({{1, 0}, {0, 1}, {1, 1}});
            piece.tilt = dice.one_in(4) ? dice.real(-40, 40) : 0;
            piece.pace = dice.among({1.0, 3.0, dice.real(1, 15)});
            piece.moment = any_moment();
        }
        add(piece);
    }

    void add_tiles(bool one_way) {
        const Instance map = tiles(to_layer({0, 0}));
        map.set_angle(90 * quarters);
        mark(map, one_way);
        for (int run = 0; run < (one_way ? 2 : 6); ++run) {
            glm::ivec2 cell{any_place() / 16.0};
            if (!one_way && dice.one_in(2)) cell.y = 19;
            for (std::size_t left = 1 + dice.below(6); left > 0 && cell.y < 20; --left, ++cell.x) {
                const int kind = one_way ? 0 : dice.among({0, 0, 1, 2});
                if (!map.get<Tilemap>().tile(cell)) {
                    map.get<Tilemap>().set_tile(cell, {static_cast<std::uint32_t>(kind + 1)});
                    pieces.push_back({.shape = outline({16, 16}, kind),
                                      .home = Vec2{cell} * 16.0 + 8.0,
                                      .one_way = one_way,
                                      .instance = map});
                }
                if (kind == 1 && dice.one_in(2)) --cell.y;
            }
        }
    }

    Vec2 corner_{};
};

}  // namespace strata::test
