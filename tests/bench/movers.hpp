// The scenes of boxes that the collision races share.
#pragma once

#include "race.hpp"

#include <strata/math.hpp>

#include <random>

namespace bench {

using strata::Rect;
using strata::Vec2;

inline constexpr double tick_seconds = 1.0 / 60;

struct Mover {
    Vec2 position, size, velocity;

    Rect box() const { return Rect::around(position, size); }
};

// Ids count from 1, through the movers and then the still boxes. Two still boxes are never a pair.
struct MoverScene {
    Vec2 area;
    std::vector<Mover> movers{};
    std::vector<Mover> still{};
};

// Makes boxes of 8 pixels or more that go at 100 pixels a second, anywhere in an area.
class Scatter {
public:
    explicit Scatter(Vec2 area, double largest = 64, std::uint64_t seed = 1)
        : area_(area), largest_(largest), random_(seed) {}

    Mover next();
    std::vector<Mover> next(int count);

private:
    double between(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }

    Vec2 area_;
    double largest_;
    std::mt19937_64 random_;
};

// Boxes of 8 to 64 pixels, a thousand to every 4270 by 2400.
MoverScene sparse_scene(int movers, int still = 0);
// Ten thousand movers of 8 to 32 pixels in 1920 by 1080.
MoverScene crowd_scene();
// 1,000 movers among 100,000 still boxes. Ten of the movers are strips that are 5,000 pixels wide, or
// squares.
enum class Giants { strips, squares };
MoverScene mixed_scene(Giants giants);

// One tick of travel, turning back at the edges of the area.
inline Vec2 travel(Vec2 position, Vec2& velocity, Vec2 area) {
    position += velocity * tick_seconds;
    if (position.x < 0 || position.x > area.x) velocity.x = -velocity.x;
    if (position.y < 0 || position.y > area.y) velocity.y = -velocity.y;
    return position;
}

// Rect::overlaps for the peers' callbacks. Whether a candidate overlaps is hard to predict, so a branch on
// each comparison would charge a peer for time that is not its own.
inline std::uint64_t one_if_overlapping(const Rect& a, const Rect& b) {
    return static_cast<std::uint64_t>(a.min.x < b.max.x) & static_cast<std::uint64_t>(b.min.x < a.max.x) &
           static_cast<std::uint64_t>(a.min.y < b.max.y) & static_cast<std::uint64_t>(b.min.y < a.max.y);
}

// Summed over a tick's pairs, this does not depend on their order or on which way round each is.
inline std::uint64_t pair_digest(std::uint64_t a, std::uint64_t b) {
    return mix(1, a) * mix(1, b);
}

}  // namespace bench
