// The picture that every way of drawing sprites has to make.
#pragma once

#include "screen.hpp"

#include <strata/random.hpp>

namespace bench {

struct Sprite {
    strata::Vec2 corner;
    int image;
};

inline std::vector<Sprite> scatter_sprites() {
    constexpr glm::ivec2 last{Screen::size.x - image_side, Screen::size.y - image_side};
    strata::Random random(1);
    std::vector<Sprite> sprites(10'000);
    for (std::size_t at = 0; at < sprites.size(); ++at) {
        sprites[at] = {{random.integer(0, last.x), random.integer(0, last.y)},
                       static_cast<int>(at % image_count)};
    }
    return sprites;
}

// It needs an X display.
Contender sfml_sprites(std::string name, SharedScreen screen, int images_per_texture);

}  // namespace bench
