#include "formats/levels/level_reading.hpp"

#include "base/check.hpp"
#include "base/within_memory.hpp"

#include <unordered_set>

namespace strata::detail {

namespace {

void add_color_layer(LevelLoad& load, LevelData& level) {
    LayerData layer{.def = {.name = color_layer_name}};
    layer.scenery.push_back(
        {level.bounds.min, level.bounds.size(), load.white(),
         [color = level.def.background](Instance instance) { instance.set_tint(color); }});
    level.layers.insert(level.layers.begin(), std::move(layer));
}

// An object goes by its id, which outlasts edits to the level. The rest go by their places in their layers.
void give_keys(LevelData& level) {
    std::map<std::string_view, int> repeats;
    std::unordered_set<std::string_view> ids;
    for (LayerData& layer : level.layers) {
        const std::string stem = layer.def.name + "/" + std::to_string(repeats[layer.def.name]++);
        const auto place = [&](const char* kind, const auto& item, const auto& all) {
            return stem + kind + std::to_string(&item - all.data());
        };
        for (TilemapData& map : layer.tilemaps) map.key = place("/tiles ", map, layer.tilemaps);
        for (SceneryData& picture : layer.scenery) picture.key = place("/picture ", picture, layer.scenery);
        for (ObjectData& object : layer.objects) {
            const std::string& id = object.about.id;
            object.key = !id.empty() && ids.insert(id).second ? id : place("/object ", object, layer.objects);
        }
    }
}

void list_steps(LevelData& level) {
    std::vector<LevelStep> hooks;
    for (std::uint32_t at = 0; at < level.layers.size(); ++at) {
        const LayerData& layer = level.layers[at];
        level.steps.push_back({LevelStep::layer, at});
        for (std::uint32_t map = 0; map < layer.tilemaps.size(); ++map) {
            for (std::uint32_t band = 0; band < layer.tilemaps[map].cells.band_count(); ++band)
                level.steps.push_back({LevelStep::band, at, map, band});
        }
        for (std::uint32_t index = 0; index < layer.scenery.size(); ++index)
            level.steps.push_back({LevelStep::scenery, at, index});
        for (std::uint32_t index = 0; index < layer.objects.size(); ++index) {
            level.steps.push_back({LevelStep::object, at, index});
            hooks.push_back({LevelStep::hook, at, index});
        }
    }
    level.object_count = hooks.size();
    level.steps.insert(level.steps.end(), hooks.begin(), hooks.end());
}

void check_solid_layers(LevelLoad& load, const LevelData& level) {
    for (const std::string& name : load.options().solid_layers) {
        const auto is_it = [&](const LayerData& layer) {
            return layer.def.name == name && layer.is_for_tiles;
        };
        if (std::ranges::none_of(level.layers, is_it))
            load.warn("there is no tile layer " + in_quotes(name) + " to make solid");
    }
}

}  // namespace

LevelData read_level(const LevelList& list, std::size_t index, const ReadOptions& options,
                     const FileFinder::Redirect& redirect, Warnings& warnings) {
    const bool is_listed_map = !list.project && !list.is_lone_map;
    SharedReads shared{options.cache};
    const std::filesystem::path file =
        is_listed_map ? FileFinder(list.path, redirect, &shared).follow(list.levels[index].file) : list.path;
    return within_memory(file, [&] {
        LevelLoad load(file, options, redirect, warnings);
        load.add_file(file);
        load.add_file(list.path);
        LevelData level = list.project ? read_ldtk(load, *list.project, index) : read_tiled(load);
        // In a world, many a part lacks a layer that others have.
        if (!options.is_part) check_solid_layers(load, level);
        if (options.draws_background && level.has_background) add_color_layer(load, level);
        if (options.is_part) give_keys(level);
        list_steps(level);
        for (LayerData& layer : level.layers) {
            if (!options.parallax) layer.def.parallax = {1, 1};
        }
        level.def.name = level.name = list.levels[index].name;
        if (list.project) level.name_in_file = level.name;
        level.options = options;
        level.tally = static_cast<const LevelTally&>(load);
        level.files.assign(load.files().begin(), load.files().end());
        level.moved = moved_files(file, load.finder());
        level.pictures = load.pictures();
        level.kept = std::move(load.shared().kept);
        level.kept.insert(level.kept.end(), shared.kept.begin(), shared.kept.end());
        level.warnings = std::move(warnings);
        return level;
    });
}

LevelData read_level(const std::filesystem::path& path, const std::string& level, const ReadOptions& options,
                     const FileFinder::Redirect& redirect, Warnings& warnings) {
    const LevelList list = within_memory(path, [&] { return LevelList(path, LevelList::Detail::names); });
    return read_level(list, list.index_of(level), options, redirect, warnings);
}

}  // namespace strata::detail
