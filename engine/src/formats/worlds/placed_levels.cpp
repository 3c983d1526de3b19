// Placing a level into a layout that exists, and taking it out again.
#include "formats/worlds/placed_levels.hpp"

#include "api/departure.hpp"
#include "api/find_state.hpp"
#include "api/prepared_spawn.hpp"
#include "api/undo.hpp"
#include "base/within_memory.hpp"
#include "formats/levels/level_placing.hpp"
#include "formats/levels/level_reading.hpp"
#include "formats/worlds/shared_layers.hpp"

#include <strata/archive.hpp>
#include <strata/formats/world.hpp>

namespace strata {

using namespace detail;

namespace {

bool is_resident(Instance instance) {
    for (; instance; instance = instance.parent()) {
        if (instance.has<Resident>()) return true;
    }
    return false;
}

}  // namespace

void PlacedLevels::Record::tidy() {
    const auto is_gone = [](Instance instance) { return !instance.alive(); };
    std::erase_if(instances, is_gone);
    std::erase_if(level.objects, is_gone);
    std::erase_if(level.layers, [](const LevelLayer& each) { return !each.layer; });
    for (LevelLayer& each : level.layers) std::erase_if(each.tilemaps, is_gone);
}

void PlacedLevels::Record::fields(Archive& archive) {
    archive("placement", level.placement);
    archive("name", level.name);
    archive("bounds", level.bounds);
    if (archive.hashing()) return;  // the instances and layers are hashed themselves
    tidy();
    archive("properties", level.properties, {});
    archive("tilemap_type", level.tilemap_type);
    archive("objects", level.objects);
    archive("instances", instances);
    archive.records("layers", level.layers.size(), [&](std::size_t index) {
        LevelLayer& each = archive.loading() ? level.layers.emplace_back() : level.layers[index];
        archive("layer", each.layer);
        archive("class_name", each.class_name, {});
        archive("properties", each.properties, {});
        archive("tilemaps", each.tilemaps);
    });
    if (archive.loading()) level.layout = archive.layout();
}

void PlacedLevels::fields(Archive& archive) {
    if (archive.hashing() && last_placement == 0) return;
    archive("last", last_placement);
    archive("levels", records);
}

Level load_level_into(Layout layout, const std::filesystem::path& path, const LevelOptions& options) {
    const ApiCall call;
    Engine& engine = layout.engine();
    ReadOptions reading = read_options(engine, options);
    reading.shares_layout = true;
    reading.draws_background = options.background;
    Warnings warnings;
    LevelData data = read_level(path, options.level, reading, options.redirect, warnings);

    UndoLog::Transaction all_or_nothing(undo_log_of(layout));
    LevelPlacing placing =
        within_memory(path, [&] { return LevelPlacing(engine, std::move(data), options, layout); });
    Level level = placing.finish();
    auto& placed = layout.state<PlacedLevels>();
    level.placement = ++placed.last_placement;
    const Instance first = placing.first_instance();
    PlacedLevels::Record& record = placed.records.emplace_back(PlacedLevels::Record{
        level, first != Instance() ? instances_since(layout, first) : std::vector<Instance>()});
    record.level.warnings = {};
    record.level.files = {};
    // For a transaction around this one.
    undo_log_of(layout).add([&placed, placement = level.placement] {
        std::erase_if(placed.records, [&](const auto& each) { return each.level.placement == placement; });
    });
    all_or_nothing.commit();
    return level;
}

void unload_level(const Level& level) {
    const ApiCall call;
    if (level.placement == 0) {
        fail(ErrorCode::invalid_argument,
             "only a level from load_level_into can be unloaded; remove the layout of one from load_level");
    }
    const Layout layout = level.layout;
    auto* const placed = layout ? find_state<PlacedLevels>(layout) : nullptr;
    if (placed == nullptr) return;
    const auto found = std::ranges::find(placed->records, level.placement,
                                         [](const auto& each) { return each.level.placement; });
    if (found == placed->records.end()) return;
    PlacedLevels::Record record = std::move(*found);
    placed->records.erase(found);

    std::erase_if(record.instances, is_resident);
    remove_quietly(layout, record.instances);
    record.tidy();
    const auto is_in_use = [&](Layer layer) {
        return layout.count(Filter::all().on(layer)) > 0 ||
               std::ranges::any_of(placed->records, [&](const auto& other) {
                   return std::ranges::count(other.level.layers, layer, &LevelLayer::layer) > 0;
               });
    };
    for (const LevelLayer& each : record.level.layers) {
        if (each.layer && layout.state<SharedLayers>().is_passing(each.layer) && !is_in_use(each.layer))
            layout.remove_layer(each.layer);
    }
}

std::vector<Level> placed_levels(Layout layout) {
    const ApiCall call;
    std::vector<Level> levels;
    auto* const placed = find_state<PlacedLevels>(layout);
    if (placed == nullptr) return levels;
    for (PlacedLevels::Record& record : placed->records) {
        record.tidy();
        levels.push_back(record.level);
    }
    return levels;
}

}  // namespace strata
