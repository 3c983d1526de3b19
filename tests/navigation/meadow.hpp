// A scene with a solid tilemap and a navigation grid, both of 10 pixel cells from the origin.
#pragma once

#include "support/scene.hpp"

namespace strata::test {

inline Vec2 middle(int x, int y) {
    return {x * 10 + 5, y * 10 + 5};
}
inline Rect cells(int x, int y, int width = 1, int height = 1) {
    return {{x * 10, y * 10}, {(x + width) * 10, (y + height) * 10}};
}

struct Meadow : Scene {
    explicit Meadow(glm::ivec2 size = {20, 20}) { holder.add(NavGrid({cells(0, 0, size.x, size.y), 10})); }

    NavGrid& grid() const { return holder.get<NavGrid>(); }
    void fill(int x, int y, int width, int height, std::uint32_t tile = 1) const {
        ground.get<Tilemap>().fill({{x, y}, {width, height}}, {tile});
    }
    void dig(int x, int y, int width = 1, int height = 1) const { fill(x, y, width, height, 0); }
    Instance wall(Rect area) const { return layer.spawn(block, area.center(), {.size = area.size()}); }

    ObjectType marker = engine.define({.name = "marker", .collides = false});
    ObjectType block = engine.define({.name = "block", .size = {10, 10}, .components = {Solid{}}});
    ObjectType terrain = engine.define(
        {.name = "terrain",
         .components = {Solid{}, Tilemap({.tileset = Tileset({"rock", {{.cell_collides = true}}}),
                                          .grid = {{10, 10}}})}});
    Instance ground = layer.spawn(terrain, {0, 0});
    Instance holder = layer.spawn(marker, {0, 0});
};

}  // namespace strata::test
