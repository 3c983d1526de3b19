// The one colour that each kind of tile has from far away.
#pragma once

#include "tilemap/tile_kind.hpp"

#include <glm/vec4.hpp>

#include <unordered_map>

namespace strata::detail {

class TileColors {
public:
    using Index = std::uint32_t;
    // Premultiplied, from 0 to 1.
    using Mean = glm::vec4;

    struct Kind {
        const TileKind* kind = nullptr;
        Mean in_cell{};     // over its own cell
        Mean in_picture{};  // over its picture's box
        bool is_animated = false;
        bool overhangs = false;  // its pictures may reach out of its cell's box
        bool is_large = false;   // it reaches further than `most_cells`, and is no matter of one colour
    };
    // What `advance` found.
    struct Changes {
        bool animated = false;
        bool still = false;
    };

    static constexpr double most_cells = 8;

    // Index 0 is an empty cell.
    const Kind& operator[](Index index) const { return kinds_[index]; }
    std::size_t count() const { return kinds_.size(); }
    Index index_of(std::uint32_t id, const TilesetData& tileset, const TileGrid& grid) {
        const Index known = indices_.find(id);
        return known != none ? known : add(id, tileset.kind(id), grid);
    }
    // Follows the tiles' animations, and changes to their images.
    Changes advance(double seconds, const TileGrid& grid);
    double seconds() const { return seconds_; }
    // That of the images; null until one has been met.
    Engine* engine() const { return engine_; }

private:
    struct Measured {
        std::uint64_t version = 0;
        Mean in_cell{}, in_picture{};
    };

    Index add(std::uint32_t id, const TileKind& kind, const TileGrid& grid);
    bool update(Kind& kind, const TileGrid& grid);

    std::vector<Kind> kinds_{1};
    IndexMap indices_;
    std::unordered_map<const TileKind::Picture*, Measured> pictures_;
    double seconds_ = 0;
    Engine* engine_ = nullptr;
};

}  // namespace strata::detail
