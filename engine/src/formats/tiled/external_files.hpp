// Reads what a map shares with other files, each of them once: tilesets, templates, images and classes.
#pragma once

#include "formats/tiled/map.hpp"
#include "formats/tiled/properties.hpp"

namespace strata::detail::tiled {

inline constexpr std::size_t max_template_nesting = 16;

// The nodes that describe single tiles, by id. JSON before Tiled 1.2 has the ids as keys.
std::vector<std::pair<std::uint32_t, Node>> described_tiles(const Node& tileset, const char* key);

// What a tileset, a tile or an image layer says of its picture. The path may be empty.
struct PictureReference {
    std::filesystem::path path{};
    std::optional<Color> key{};
};
PictureReference picture_of(const Node& owner);

class ExternalFiles {
public:
    explicit ExternalFiles(LevelLoad& load) : load_(load), properties_(load) {}

    PropertyReader& properties() { return properties_; }
    // The image of a tileset, tile or image layer; null if it has none. Given `missing`, a file that cannot
    // be read is noted there, and is no error.
    PictureRef image(const Node& owner, std::filesystem::path* missing);
    // Throws for such a file or a missing tileset, now that something needs it. The path may be empty.
    void require(const std::filesystem::path& missing, const Node& place, const std::string& user);
    // Adds an embedded or external tileset.
    void add_tileset(const Node& reference, MapTilesets& tilesets);
    // With what it takes from its template, its tile and its class.
    Object object(const Node& node, const MapTilesets& tilesets);

private:
    // In tileset.cpp.
    std::shared_ptr<const MapTileset> shared_tileset(const Node& reference, const std::string& source,
                                                     FunctionRef<MapTileset(ExternalFiles&)> read);
    std::filesystem::path identity_of(const Node& tileset);
    MapTileset read_tileset(const Node& node, std::filesystem::path identity);
    void count_tiles(const Node& place, double count);
    void cut_sheet(const Node& node, const PictureRef& sheet, MapTileset& set);
    void read_tile_image(const Node& node, TileKind& kind);
    void read_tile_shapes(const Node& node, const Node& tileset, TileKind& tile);
    void read_animation(const Node& node, const MapTileset& set, TileKind& kind);

    // In object.cpp. These leave out what comes from the tile and the class, which an instance may change.
    Object read_object(const Node& node, const MapTilesets& tilesets);
    const Object& object_template(const std::filesystem::path& path);
    void read_text(const Node& node, Object& object);

    LevelLoad& load_;
    PropertyReader properties_;
    std::map<std::filesystem::path, std::shared_ptr<const MapTileset>> tilesets_;
    std::map<std::filesystem::path, int> namesakes_;  // how many tilesets of a file have one name
    std::map<std::filesystem::path, Object> templates_;
    std::set<std::filesystem::path> open_templates_, missing_tilesets_;
    double tiles_cut_ = 0;
};

}  // namespace strata::detail::tiled
