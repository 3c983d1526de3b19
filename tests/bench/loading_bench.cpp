// What the size of a Tiled map costs to load.
#include "race.hpp"

#include <strata/formats.hpp>
#include <strata/strata.hpp>

#include <fstream>
#include <random>

namespace bench {
namespace {

using namespace strata;

// A map in a file of its own: one layer of CSV, 1,000 tiles wide, and an object for every 200 tiles. It keeps
// one loaded copy, to show the memory that takes.
class MapLoads {
public:
    explicit MapLoads(int rows) : rows_(rows) {
        std::ofstream file(path_);
        const std::string size = "width='1000' height='" + std::to_string(rows) + "'";
        file
            << "<map version='1.8' orientation='orthogonal' " << size << " tilewidth='16' tileheight='16'>"
            << "<tileset firstgid='1' name='tiles' tilewidth='16' tileheight='16' tilecount='8' columns='0'>";
        for (int id = 0; id < 8; ++id) file << "<tile id='" << id << "'/>";
        file << "</tileset><layer id='1' name='ground' " << size << "><data encoding='csv'>";
        for (int at = 0; at < 1000 * rows; ++at) file << (at == 0 ? "" : ",") << 1 + at * 7 % 8;
        file << "</data></layer><objectgroup id='2' name='things'>";
        for (int at = 0; at < 5 * rows; ++at) {
            file << "<object id='" << at + 1 << "' x='" << at % 5 * 3000 << "' y='" << at * 3
                 << "' width='9' height='9'/>";
        }
        file << "</objectgroup></map>";
        file.close();
        load_level(kept_, path_);
    }
    MapLoads(const MapLoads&) = delete;
    MapLoads& operator=(const MapLoads&) = delete;
    ~MapLoads() { std::filesystem::remove(path_); }

    // Tiles and objects a row.
    std::uint64_t step() const {
        Engine engine;
        const Level level = load_level(engine, path_);
        const std::size_t tiles = level.tilemap("ground").get<Tilemap>().tile_count();
        if (tiles == 0) throw std::runtime_error("the map came out empty");
        return (tiles + level.objects.size()) / static_cast<std::size_t>(rows_);
    }

private:
    int rows_;
    std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                  ("strata-" + std::to_string(std::random_device()()) + ".tmx");
    Engine kept_;
};

std::vector<Contender> sizes() {
    return {contender<MapLoads>("1,000,000 tiles, 5,000 objects", 1000),
            contender<MapLoads>("10,000,000 tiles, 50,000 objects", 10'000)};
}

const bool added = add_race({"Loading a Tiled map", sizes, 5, 1});

}  // namespace
}  // namespace bench
