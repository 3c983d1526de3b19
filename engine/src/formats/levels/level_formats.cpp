#include "formats/levels/level_formats.hpp"

#include "base/within_memory.hpp"
#include "formats/levels/level_saving.hpp"
#include "formats/worlds/level_list.hpp"

#include <strata/engine.hpp>

namespace strata {

using namespace detail;

Level load_level(Engine& engine, const std::filesystem::path& path, const LevelOptions& options) {
    const ApiCall call;
    return within_memory(path, [&] {
        const LevelList list(path, LevelList::Detail::names);
        const std::filesystem::path& file = list.levels[list.index_of(options.level)].file;
        engine.state<LevelSaving>();
        const bool in_world = !list.project && !list.is_lone_map;
        LevelLoad load(engine, in_world ? FileFinder(path, options.redirect).follow(file) : path, options);
        if (in_world) load.add_file(path);
        return list.project ? load_ldtk(load, *list.project) : load_tiled(load);
    });
}

void detail::read_level_assets(Engine& engine, const std::filesystem::path& path,
                               const LevelOptions& options) {
    within_memory(path, [&] {
        const LevelList list(path, LevelList::Detail::names);
        LevelLoad load(engine, path, options);
        list.project ? load_ldtk_assets(load, *list.project) : load_tiled_assets(load);
    });
}

}  // namespace strata
