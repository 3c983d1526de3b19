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
    // Over the project's sheet. Its second tile is animated.
    static std::string tileset(const std::string& attributes = "firstgid='1'") {
        return "<tileset " + attributes +
               " name='art' tilewidth='4' tileheight='4'><image source='art/sheet.bmp'/>"
               "<tile id='1'><animation><frame tileid='1' duration='50'/><frame tileid='0' "
               "duration='50'/></animation>"
               "</tile></tileset>";
    }
    static std::string ground(const std::string& attributes = "") {
        return "<layer name='ground' " + attributes + "><data encoding='csv'>1,3,4,0,0,3,0,1</data></layer>";
    }
    static std::string things(const std::string& objects, const std::string& name = "things") {
        return "<objectgroup name='" + name + "'>" + objects + "</objectgroup>";
    }
    // The pixels of a rectangle, with the camera at its middle.
    static std::vector<Color> picture(Layout layout, Rect area) {
        layout.camera().teleport(area.center());
        const Image image = layout.engine().render_image(layout, {}, area.size());
        std::vector<Color> pixels;
        for (int at = 0; at < image.size().x * image.size().y; ++at)
            pixels.push_back(image.pixel({at % image.size().x, at / image.size().x}));
        return pixels;
    }
    static Instance named(Layout layout, std::string_view name) {
        Instance found;
        layout.each_including_asleep<LevelObject>([&](Instance each, const LevelObject& about) {
            if (about.name == name) found = each;
        });
        return found;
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
