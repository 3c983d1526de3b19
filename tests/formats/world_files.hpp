// Small Tiled worlds and LDtk projects of several levels.
#pragma once

#include "formats/ldtk_files.hpp"

#include <strata/formats/world.hpp>

namespace strata::test {

struct WorldFiles : LdtkFiles {
    // Of 4 by 2 cells of 4 pixels.
    std::filesystem::path map(const std::string& name, const std::string& body = "",
                              const std::string& attributes = "") const {
        return write(name, "<map width='4' height='2' tilewidth='4' tileheight='4' " + attributes + ">" +
                               body + "</map>");
    }
    std::filesystem::path world(const std::string& members) const {
        return write("all.world", R"({"type": "world", )" + members + "}");
    }
    static std::string listed(const std::string& file, int x, int y = 0, int width = 16) {
        return R"({"fileName": ")" + file + R"(", "x": )" + std::to_string(x) + R"(, "y": )" +
               std::to_string(y) + R"(, "height": 8, "width": )" + std::to_string(width) + "}";
    }
    // Of 12 by 8 pixels.
    static std::string room(const std::string& name, int x, int y, int depth = 0,
                            const std::string& layers = "") {
        return with(level(layers, name), "\"pxWid\"",
                    R"("worldX": )" + std::to_string(x) + R"(, "worldY": )" + std::to_string(y) +
                        R"(, "worldDepth": )" + std::to_string(depth) + R"(, "pxWid")");
    }
};

}  // namespace strata::test
