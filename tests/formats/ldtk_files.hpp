// Small LDtk projects, written as a test needs them.
#pragma once

#include "support/checks.hpp"
#include "support/scratch_dir.hpp"

#include <strata/formats/level.hpp>
#include <strata/strata.hpp>

#include <fstream>

namespace strata::test {

// Text with `part` replaced, which must occur in it.
inline std::string with(std::string text, std::string_view part, std::string_view by) {
    const std::size_t at = text.find(part);
    REQUIRE_MESSAGE(at != std::string::npos, part);
    return text.replace(at, part.size(), by);
}

// Numbers of 16 bits, low byte first.
inline std::string words(std::initializer_list<int> list) {
    std::string bytes;
    for (const int word : list) bytes += {static_cast<char>(word & 255), static_cast<char>(word >> 8)};
    return bytes;
}

// A project with 4-pixel cells. Its sheet has 2x2 tiles, and its pixel (x, y) has the colour (x, y, 0).
class LdtkFiles {
public:
    LdtkFiles() {
        std::string bitmap = "BM" + words({246, 0, 0, 0, 54, 0, 40, 0, 8, 0, 8, 0, 1, 24});
        bitmap.resize(54);
        for (int y = 7; y >= 0; --y) {
            for (char x = 0; x < 8; ++x) bitmap += {0, static_cast<char>(y), x};
        }
        write("art/sheet.bmp", bitmap);
    }

    static std::string layer(const std::string& name, const std::string& type, const std::string& members) {
        return R"({"__identifier": ")" + name + R"(", "__type": ")" + type +
               R"(", "layerDefUid": 1, "__gridSize": 4, "__cWid": 3, "__cHei": 2, )" + members + "}";
    }
    static std::string tiles(const std::string& list) {
        return layer("Art", "AutoLayer", R"("__tilesetDefUid": 2, "autoLayerTiles": [)" + list + "]");
    }
    static std::string entity(const std::string& members) {
        return layer("Things", "Entities",
                     R"("entityInstances": [{"__identifier": "Door", "defUid": 3,
            "iid": "door", "px": [8, 4], "__pivot": [0.5, 1], "width": 8, "height": 4, )" +
                         members + "}]");
    }
    static std::string level(const std::string& layers, const std::string& name = "Cave") {
        return R"({"identifier": ")" + name + R"(", "pxWid": 12, "pxHei": 8, "__bgColor": "#102030",
            "layerInstances": [)" +
               layers + "]}";
    }
    static std::string project_of(const std::string& levels) {
        return R"({"jsonVersion": "1.5.3", "defs": {
            "layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "rock", "color": "#808080"},
                                                    {"value": 3, "identifier": "water", "color": "#0000FF"}]}],
            "tilesets": [{"uid": 2, "identifier": "Sheet", "relPath": "art/sheet.bmp", "pxWid": 8, "pxHei": 8,
                          "tileGridSize": 4, "spacing": 0, "padding": 0,
                          "enumTags": [{"enumValueId": "Icy", "tileIds": [1]}],
                          "customData": [{"tileId": 1, "data": "slippery"}]}],
            "entities": [{"uid": 3, "tags": ["exit"], "width": 2, "height": 6, "tileRenderMode": "Stretch"}]},
            "levels": [)" +
               levels + "]}";
    }
    static std::string project(const std::string& layers) { return project_of(level(layers)); }

    std::filesystem::path write(const std::filesystem::path& name, const std::string& bytes) const {
        std::filesystem::create_directories((dir / name).parent_path());
        std::ofstream(dir / name, std::ios::binary) << bytes;
        return dir / name;
    }
    Level load(const std::string& text, const LevelOptions& options = {}) {
        return load_level(engine, write("game.ldtk", text), options);
    }

    ScratchDir dir;
    Engine engine;
};

}  // namespace strata::test
