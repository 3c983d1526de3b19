#include "formats/levels/level_source.hpp"

#include "base/check.hpp"
#include "base/files.hpp"
#include "formats/levels/level_builder.hpp"
#include "formats/levels/level_formats.hpp"
#include "formats/levels/level_saving.hpp"

#include <strata/archive.hpp>
#include <strata/engine.hpp>
#include <strata/folders.hpp>

#include <algorithm>

namespace strata::detail {

namespace {

// One of the engine's states.
struct LoadedLevels : detail::TransientState {
    using Key =
        std::tuple<std::filesystem::path, std::string, Filtering, bool, std::vector<std::filesystem::path>>;

    static Key key(const std::filesystem::path& path, const LevelSource& source) {
        std::vector<std::filesystem::path> moved;
        moved.reserve(source.moved.size());
        for (const MovedFile& file : source.moved) moved.push_back(file.to);
        return {full_path(path), source.level, source.image_def.filtering, source.image_def.mipmaps, moved};
    }

    std::set<Key> all;
};

}  // namespace

void LevelSource::fields(Archive& archive) {
    if (archive.hashing()) return;
    archive.records("paths", paths.size(), [&](std::size_t index) {
        path_field(archive, "file", archive.loading() ? paths.emplace_back() : paths[index]);
    });
    if (archive.loading() || !from_program.empty())
        archive.record("from_program", [&] { path_field(archive, "file", from_program); });
    archive("level", level, {});
    archive("filtering", image_def.filtering);
    archive("mipmaps", image_def.mipmaps);
    if (archive.loading() || !moved.empty()) archive("moved", moved);
    if (!archive.loading()) return;
    if (image_def.filtering > Filtering::linear) archive.refuse("a level's filtering is unknown");
    if (std::ranges::any_of(paths, &std::filesystem::path::empty)) archive.refuse("a level has no file");
}

LevelSource source_of_level(const std::filesystem::path& path, std::string level, const ImageDef& image_def) {
    LevelSource source{{full_path(path)}, {}, std::move(level), image_def};
    const std::filesystem::path way = source.paths.front().lexically_relative(program_folder());
    if (!way.empty() && *way.begin() != "..") return source;
    source.from_program = way;
    if (!path.has_root_path()) source.paths.insert(source.paths.begin(), path);
    return source;
}

void mark_level_loaded(Engine& engine, const LevelSource& source) {
    engine.state<LoadedLevels>().all.insert(LoadedLevels::key(source.paths.back(), source));
}

void load_level_assets(Engine& engine, const LevelSource& source) {
    engine.state<LevelSaving>();
    if (source.paths.empty()) return;
    std::vector<std::filesystem::path> places = source.paths;
    if (!source.from_program.empty())
        places.insert(places.end() - 1, normal_path(program_folder() / source.from_program));

    std::set<LoadedLevels::Key>& loaded = engine.state<LoadedLevels>().all;
    for (const std::filesystem::path& place : places) {
        if (loaded.contains(LoadedLevels::key(place, source))) return;
    }
    LevelBuilder::define_types(engine);
    const auto found = std::ranges::find_if(places, [](const std::filesystem::path& place) {
        std::error_code ignored;
        return std::filesystem::exists(place, ignored);
    });
    const std::filesystem::path& path = found != places.end() ? *found : places.back();
    read_level_assets(engine, path,
                      {.level = source.level,
                       .image_def = source.image_def,
                       .redirect = redirect_again(path, source.moved)});
    loaded.insert(LoadedLevels::key(path, source));
}

}  // namespace strata::detail
