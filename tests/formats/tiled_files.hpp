// Small Tiled maps, written as a test needs them.
#pragma once

#include "support/checks.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

#include <strata/engine.hpp>
#include <strata/formats.hpp>
#include <strata/tilemap.hpp>

#include <algorithm>

namespace strata::test {

// A folder with a sheet of two tiles, and maps of 2 by 2 cells that use it.
struct TiledFiles {
    TiledFiles() { write_sheet("tiles.bmp"); }

    void write_sheet(const std::filesystem::path& name) const {
        // A BMP of 16 by 8 red pixels.
        std::string bytes = "BM";
        for (const int word : {438, 0, 54, 40, 16, 8, 0x180001, 0, 384, 0, 0, 0, 0}) {
            for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
        }
        for (int pixel = 0; pixel < 16 * 8; ++pixel) bytes.append("\0\0\xff", 3);
        write(name, bytes);
    }
    std::filesystem::path write(const std::filesystem::path& name, const std::string& text) const {
        write_text(dir / name, text);
        return dir / name;
    }
    Level tmx(const std::string& body, const LevelOptions& options = {}, const std::string& attributes = "") {
        const std::string text =
            "<map width='2' height='2' tilewidth='8' tileheight='8' " + attributes + ">\n" +
            "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='tiles.bmp'/>" + tiles +
            "</tileset>\n" + body + "</map>";
        return load_level(engine, write("map.tmx", text), options);
    }
    Level tmj(const std::string& layers, const LevelOptions& options = {}) {
        return load_level(engine,
                          write("map.json", R"({"width":2,"height":2,"tilewidth":8,"tileheight":8,
            "tilesets":[{"firstgid":1,"tilewidth":8,"tileheight":8,"image":"tiles.bmp"}],"layers":[)" +
                                                layers + "]}"),
                          options);
    }
    static std::string cells(const std::string& data) {
        return "<layer name='ground' width='2' height='2'><data " + data + "</data></layer>";
    }
    static Tile tile(const Level& level, int x, int y) {
        return level.tilemap("ground").get<Tilemap>().tile({x, y});
    }
    static const LevelObject& about(const Level& level, const char* name) {
        return level.object(name).get<LevelObject>();
    }
    static bool warns_of(const Level& level, std::string_view cause) {
        return std::ranges::any_of(level.warnings, [&](const std::string& warning) {
            return warning.find(cause) != std::string::npos;
        });
    }

    ScratchDir dir;
    Engine engine;
    std::string tiles;
};

}  // namespace strata::test
