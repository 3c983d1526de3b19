// A scene with one tilemap of 16 pixel cells at the origin.
#pragma once

#include "support/scene.hpp"

namespace strata::test {

inline constexpr Tile grass{1}, rock{2}, slope{3}, post{4}, ball{5};

struct Ground : Scene {
    Tilemap& map() const { return ground.get<Tilemap>(); }
    bool solid_at(Vec2 point) const { return !at(point, terrain).empty(); }

    Tileset tileset{{"tiles",
                     {{},
                      {.cell_collides = true},
                      {.shapes = {{Shape::polygon({{0, 1}, {1, 0}, {1, 1}})}}},  // rises to the right
                      {.size = {16, 48}, .shapes = {{.area = {{2, 0}, {6, 40}}}}},
                      {.shapes = {{Shape::circle()}}}}}};
    ObjectType terrain = engine.define({.name = "terrain", .components = {Tilemap({.tileset = tileset})}});
    Instance ground = layer.spawn(terrain, {0, 0});
};

}  // namespace strata::test
