// LDtk's and Tiled's worlds: their lists of levels, and those levels placed in a layout and streamed.
#include "fuzz/exercise.hpp"
#include "fuzz/files.hpp"

#include <strata/formats.hpp>
#include <strata/strata.hpp>

#include <ranges>

namespace strata::fuzz {

namespace {

Seeds world_seeds() {
    Seeds seeds = written_seeds("worlds");
    const Seeds levels = written_seeds("maps");
    for (const char* name : {"tiled-world", "tiled-xml", "ldtk"}) seeds[name] = levels.at(name);
    return seeds;
}

// So that a part has something of each kind to keep.
void disturb(Layout layout) {
    int count = 0;
    layout.each(Filter::all(), [&](Instance each) {
        if (auto* const map = each.find<Tilemap>()) {
            map->set_tile({0, 0}, {});
        } else if (++count % 3 == 0) {
            each.destroy();
        } else if (count % 3 == 1) {
            each.move_by({20, 0});
        }
    });
}

void visit(Layout layout, Vec2 place) {
    attempt([&] { layout.camera().teleport(place); });
    for (int tick = 0; tick < 4; ++tick) attempt([&] { layout.engine().tick(); });
}

bool run_world(std::string_view input) {
    const Bundle files(input);
    if (!files) return false;
    Engine engine({.viewport = {64, 64}});
    engine.define({.name = "coin", .size = {4, 4}, .components = {Solid{}}});
    const Bystander bystander(engine);
    const LevelOptions options{.solid_layers = {"ground"}, .solid_values = {1}};
    std::vector<LevelInfo> levels;
    if (!succeeds([&] {
            levels = level_infos(files.first());
            define_stream(engine, "world", files.first(),
                          {.stream = {.distance = 150, .budget = 70}, .levels = options});
        })) {
        bystander.require_untouched();
        return false;
    }

    const Layout placed = engine.add_layout({.name = "placed"});
    for (const LevelInfo& level : levels | std::views::take(2)) {
        LevelOptions own = options;
        own.level = level.name;
        own.offset = level.offset;
        attempt([&] { unload_level(load_level_into(placed, files.first(), own)); });
        require(placed.count(Filter::all()) == 0, "a level that is refused or unloaded leaves no instance");
    }

    const Layout streamed = engine.add_layout({.name = "streamed"});
    add_stream(streamed, "world");
    engine.go_to(streamed);
    for (const LevelInfo& level : levels | std::views::take(2)) {
        visit(streamed, level.bounds.center());
        attempt([&] { disturb(streamed); });
        visit(streamed, level.bounds.min - 1e4);
    }
    exercise(streamed);
    visit(streamed, levels.front().bounds.center());
    exercise(streamed);
    return true;
}

}  // namespace

const Target worlds{"worlds", world_seeds, run_world, mutate_text};

}  // namespace strata::fuzz
