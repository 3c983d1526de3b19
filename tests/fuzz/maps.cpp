// Tiled worlds and maps with their tilesets, templates and project, and LDtk projects with their levels and
// pictures.
#include "fuzz/exercise.hpp"
#include "fuzz/files.hpp"
#include "support/aseprite_file.hpp"

#include <strata/formats.hpp>
#include <strata/strata.hpp>

namespace strata::fuzz {

namespace {

// 4 by 4 pixels from a palette, with one layer and one cel of 2 by 2.
std::string aseprite_picture() {
    using test::aseprite::words;
    const auto chunk = [](int type, const std::string& body) {
        return words({static_cast<int>(body.size()) + 6, 0, type}) + body;
    };
    std::string header = words({0, 0, 0xA5E0, 1, 4, 4, 8, 1});
    header.resize(128);
    return header + words({0, 0, 0xF1FA, 4, 100, 0, 4, 0}) + chunk(0x0004, words({1, 0x0100, 9, 9})) +
           chunk(0x2019, words({2, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0x20FF, 0xFF40})) +
           chunk(0x2004, words({1, 0, 0, 0, 0, 0, 255, 0, 0})) +
           chunk(0x2005, words({0, 1, 1, 255, 0, 0, 0, 0, 2, 2, 0x0100, 0x0101}));
}

Seeds map_seeds() {
    Seeds seeds = written_seeds("maps");
    seeds.at("ldtk-aseprite") += "=== art.aseprite\n" + aseprite_picture();
    std::string& ledges = seeds["ledges"] = "=== ledges.tmx\n" + project_file("assets/examples/ledges.tmx");
    ledges.erase(ledges.find("../player.png"), 3);
    return seeds;
}

bool run_map(std::string_view input) {
    const Bundle files(input);
    if (!files) return false;
    Engine engine;
    engine.define({.name = "coin", .size = {4, 4}, .components = {Solid{}}});
    const Bystander bystander(engine);
    LevelOptions options{.solid_layers = {"ground"}, .solid_values = {1}};
    if (std::filesystem::exists(scratch_file("project.json")))
        options.tiled_project = scratch_file("project.json");
    Level level;
    if (!succeeds([&] {
            options.level = level_names(files.first()).back();
            level_infos(files.first());
            level = load_level(engine, files.first(), options);
        })) {
        bystander.require_untouched();
        return false;
    }
    exercise(level.layout);
    return true;
}

}  // namespace

const Target maps{"maps", map_seeds, run_map, mutate_text};

}  // namespace strata::fuzz
