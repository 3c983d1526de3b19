#include "world_files.hpp"

#include <strata/random.hpp>

#include <spdlog/fmt/fmt.h>

#include <fstream>
#include <random>

namespace bench {
namespace {

namespace fs = std::filesystem;

constexpr int cells_across = 64, kinds_of_level = 4;

// A list with commas, of what `item` gives for each number below `count`.
template <class Item> std::string listed(int count, const Item& item, const char* separator = ",") {
    std::string text;
    for (int at = 0; at < count; ++at) text += (at == 0 ? "" : separator) + item(at);
    return text;
}

// An uncompressed TGA of 512 by 512 pixels.
void write_sheet(const fs::path& path) {
    std::string bytes("\0\0\2\0\0\0\0\0\0\0\0\0\0\2\0\2\x18\x20", 18);
    for (int at = 0; at < 512 * 512 * 3; ++at) bytes += static_cast<char>(at / 48 * 7 + at % 3 * 80);
    std::ofstream(path, std::ios::binary) << bytes;
}

const char* class_of(int object) {
    return object < 200 ? "tree" : "slime";
}

std::string tiled_level(strata::Random random) {
    const auto layer = [&](const char* name, int one_in) {
        const auto tile = [&](int) {
            return std::to_string(random.next() % one_in == 0 ? 1 + random.next() % 1024 : 0);
        };
        return fmt::format("<layer name='{}' width='64' height='64'><data encoding='csv'>{}</data></layer>",
                           name, listed(cells_across * cells_across, tile));
    };
    const auto object = [&](int at) {
        const strata::Vec2 place = random.point_in({{0, 0}, {1000, 1000}});
        return fmt::format("<object id='{}' class='{}' x='{:.0f}' y='{:.0f}' width='16' height='16'/>",
                           at + 1, class_of(at), place.x, place.y);
    };
    std::string text = "<map version='1.10' orientation='orthogonal' width='64' height='64' tilewidth='16' "
                       "tileheight='16'><tileset firstgid='1' source='sheet.tsx'/>";
    text += layer("ground", 1);
    text += layer("walls", 20);
    return text + "<objectgroup name='things'>" + listed(220, object, "") + "</objectgroup></map>";
}

std::string ldtk_level(strata::Random random) {
    const auto layer = [](const char* name, const char* type, int uid, const std::string& contents) {
        return fmt::format(R"({{"__identifier":"{}","__type":"{}","layerDefUid":{},"__cWid":64,"__cHei":64,)"
                           R"("__gridSize":16,{}}})",
                           name, type, uid, contents);
    };
    const auto tiles = [&](int every) {
        const auto tile = [&](int at) {
            const auto id = static_cast<int>(random.next() % 1024);
            return fmt::format(R"({{"px":[{},{}],"src":[{},{}],"f":0,"t":{}}})",
                               at * every % cells_across * 16, at * every / cells_across * 16, id % 32 * 16,
                               id / 32 * 16, id);
        };
        return R"("__tilesetDefUid":9,"gridTiles":[)" + listed(cells_across * cells_across / every, tile) +
               "]";
    };
    const auto entity = [&](int at) {
        const strata::Vec2 place = random.point_in({{0, 0}, {1000, 1000}});
        return fmt::format(
            R"({{"__identifier":"{}","iid":"e{}","defUid":5,"px":[{:.0f},{:.0f}],"fieldInstances":[]}})",
            class_of(at), at, place.x, place.y);
    };
    std::string text = R"({"pxWid":1024,"pxHei":1024,"fieldInstances":[],"layerInstances":[)";
    text += layer("things", "Entities", 1, R"("entityInstances":[)" + listed(220, entity) + "]");
    text += "," + layer("walls", "Tiles", 2, tiles(19));
    return text + "," + layer("ground", "Tiles", 3, tiles(1)) + "]}";
}

}  // namespace

WorldFiles::WorldFiles(Editor editor, int levels_across) {
    const bool is_tiled = editor == Editor::tiled;
    const fs::path folder = fs::temp_directory_path() / ("strata-" + std::to_string(std::random_device()()));
    path_ = folder / (is_tiled ? "all.world" : "all.ldtk");
    fs::create_directory(folder);
    write_sheet(folder / "sheet.tga");
    std::ofstream(folder / "sheet.tsx")
        << "<tileset name='sheet' tilewidth='16' tileheight='16' tilecount='1024' columns='32'>"
           "<image source='sheet.tga' width='512' height='512'/></tileset>";
    for (std::uint64_t kind = 0; kind < kinds_of_level; ++kind) {
        std::ofstream(folder / std::to_string(kind))
            << (is_tiled ? tiled_level(strata::Random(kind)) : ldtk_level(strata::Random(kind)));
    }

    // Each level is a file of its own, but they are links to a few, to spare the disk.
    const std::string levels = listed(levels_across * levels_across, [&](int at) {
        const int column = at % levels_across - levels_across / 2,
                  row = at / levels_across - levels_across / 2;
        const std::string name = fmt::format("at_{}_{}", column + 1000, row + 1000);
        const std::string file = name + (is_tiled ? ".tmx" : ".ldtkl");
        fs::create_hard_link(folder / std::to_string((column & 1) + 2 * (row & 1)), folder / file);
        if (is_tiled) {
            return fmt::format(R"({{"fileName":"{}","x":{},"y":{},"width":1024,"height":1024}})", file,
                               column * level_side, row * level_side);
        }
        return fmt::format(
            R"({{"identifier":"{0}","iid":"{0}","externalRelPath":"{1}","worldX":{2},"worldY":{3},)"
            R"("pxWid":1024,"pxHei":1024}})",
            name, file, column * level_side, row * level_side);
    });
    std::ofstream world(path_);
    if (is_tiled) {
        world << R"({"type":"world","maps":[)" << levels << "]}";
        return;
    }
    world
        << R"({"jsonVersion":"1.5.3","worldLayout":"Free","defs":{"layers":[{"uid":1},{"uid":2},{"uid":3}],)"
        << R"("entities":[{"uid":5,"width":16,"height":16,"pivotX":0,"pivotY":0}],"tilesets":[{"uid":9,)"
        << R"("identifier":"sheet","relPath":"sheet.tga","pxWid":512,"pxHei":512,"tileGridSize":16,)"
        << R"("spacing":0,"padding":0}]},"levels":[)" << levels << "]}";
}

}  // namespace bench
