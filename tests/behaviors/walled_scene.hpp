// A scene in which solids are quickly put up.
#pragma once

#include "support/scene.hpp"

namespace strata::test {

struct WalledScene : Scene {
    using Scene::Scene;

    Instance put(ObjectType type, Rect box) const {
        return layer.spawn(type, box.center(), {.size = box.size()});
    }
    Instance wall(Rect box) const { return put(stone, box); }
    // A solid tilemap of 16 pixel tiles, with one block filled.
    Instance tiles(TileRange block) const {
        const Instance map = layer.spawn(stone, {});
        const Tileset tileset({.name = "plain", .tiles = {{.cell_collides = true}}});
        map.add(Tilemap({.tileset = tileset})).fill(block, {1});
        return map;
    }

    ObjectType stone = engine.define({.name = "stone", .components = {Solid{}}});
};

}  // namespace strata::test
