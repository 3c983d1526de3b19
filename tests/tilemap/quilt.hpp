// The same tiles as one map or as four, for tests of the seams between maps.
#pragma once

#include <strata/strata.hpp>

namespace strata::test {

// A digit is a tile's id. The maps are solid, cast shadows, and have cells of 16 pixels. Parts meet in the
// middle, and each has its own origin.
inline std::vector<Instance> lay_quilt(Layer layer, const Tileset& tiles,
                                       std::span<const std::string_view> rows, bool in_parts) {
    Engine& engine = layer.layout().engine();
    if (!engine.find_type("patch")) engine.define({.name = "patch", .components = {Solid{}, Occluder{}}});
    const glm::ivec2 size = glm::ivec2{rows.front().size(), rows.size()} / (in_parts ? 2 : 1);
    std::vector<Instance> maps;
    for (int part = 0; part < (in_parts ? 4 : 1); ++part) {
        const glm::ivec2 corner = glm::ivec2{part % 2, part / 2} * size;
        maps.push_back(layer.spawn(engine.type("patch"), corner * 16));
        Tilemap& map = maps.back().add(Tilemap({.tileset = tiles}));
        for (int at = 0; at < size.x * size.y; ++at) {
            const glm::ivec2 cell{at % size.x, at / size.x};
            const char digit = rows[corner.y + cell.y][corner.x + cell.x];
            if (digit != '.') map.set_tile(cell, {static_cast<std::uint32_t>(digit - '0')});
        }
    }
    return maps;
}

}  // namespace strata::test
