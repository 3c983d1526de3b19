// The moving boxes that the collision races share.
#pragma once

#include "race.hpp"

#include <strata/math.hpp>

namespace bench {

using strata::Rect;
using strata::Vec2;

inline constexpr double tick_seconds = 1.0 / 60;

struct Mover {
    Vec2 position, size, velocity;

    Rect box() const { return Rect::around(position, size); }
};

struct MoverScene {
    Vec2 area;
    std::vector<Mover> movers;
};

// Boxes of 8 to 64 pixels at 100 pixels a second, a thousand to every 4270 by 2400.
MoverScene sparse_scene(int count);
// Ten thousand boxes of 8 to 32 pixels in 1920 by 1080.
MoverScene crowd_scene();

// One tick of travel, turning back at the edges of the area.
inline Vec2 travel(Vec2 position, Vec2& velocity, Vec2 area) {
    position += velocity * tick_seconds;
    if (position.x < 0 || position.x > area.x) velocity.x = -velocity.x;
    if (position.y < 0 || position.y > area.y) velocity.y = -velocity.y;
    return position;
}

// Summed over a tick's pairs, this does not depend on their order or on which way round each is.
inline std::uint64_t pair_digest(std::uint64_t a, std::uint64_t b) {
    return mix(1, a) * mix(1, b);
}

// The peers. Each step moves every box, updates the index and visits every overlapping pair.
Contender chipmunk_hash(const MoverScene& scene, double cell_size);
Contender chipmunk_tree(const MoverScene& scene, double lookahead);
Contender box2d_tree(const MoverScene& scene, double pixels_per_metre);

}  // namespace bench
