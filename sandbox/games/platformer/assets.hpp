// What the platformer loads once for each engine.
#pragma once

#include "games/kit/style.hpp"

#include <strata/formats.hpp>

namespace sandbox::fox {

using namespace strata;

// Pixels of art are the world's units, and the camera shows each this large.
inline constexpr double zoom = 2;

// A class in the Tiled map is the name of one of these.
struct Types {
    ObjectType tiles, hero, sprite, effect;
    ObjectType coin, gem, lantern, beacon, sign, toadstool, raft, thorns, water, spray, butterfly;
    ObjectType boar, spitter, wasp, seed;
    Family enemies;  // which can be landed on
    Family hazards;  // which cannot
    Family scenery;
};

struct Sounds {
    Sound jump, land, coin, gem, lantern, spring, stomp, hurt, splash, snort, spit, fanfare;
};

struct Assets {
    Types types;
    Sounds sounds;
    Music music;
    ClipSet clips;
    Image sky, twilight, clouds, peaks, ridges, sunbeams, mist;
    std::map<std::string, std::vector<ObjectType>, std::less<>> scenery;  // the kinds of "grass", and so on

    Image picture(std::string_view clip, std::size_t frame = 0) const;
};

const Assets& load_assets(const GameContext& context);

inline const Assets& assets_of(Layout layout) {
    return layout.engine().state<Assets>();
}

}  // namespace sandbox::fox
