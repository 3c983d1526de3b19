#include "formats/worlds/level_list.hpp"

#include "base/check.hpp"
#include "base/file_kind.hpp"
#include "formats/json_text.hpp"
#include "formats/tiled/map_file.hpp"
#include "formats/tiled/world_file.hpp"

#include <algorithm>

namespace strata::detail {

LevelList::LevelList(const std::filesystem::path& file, Detail detail) : path(file) {
    const std::string extension = lower_extension(path);
    const bool is_xml = extension == ".tmx" || extension == ".xml";
    if (!is_xml && extension != ".tmj" && extension != ".json" && extension != ".ldtk" &&
        extension != ".world") {
        fail(ErrorCode::bad_file, path_text(path) +
                                      ": a level's name ends in .tmx, .tmj, .world, .ldtk or .json" +
                                      file_kind(path).remark());
    }
    const std::string text = is_xml ? "" : read_source_file(path);
    const auto has = [&](std::string_view key) { return !json_member(text, key).empty(); };
    if (has("jsonVersion") || has("levels") || has("worlds")) {
        project =
            std::make_shared<ldtk::ProjectFile>(path, text, detail == Detail::places ? &levels : nullptr);
        for (std::size_t at = levels.size(); at < project->levels().size(); ++at)
            levels.push_back({.name = project->levels()[at].name});
    } else if (has("maps") || has("patterns") || (extension == ".world" && !has("layers"))) {
        levels = tiled::read_world(JsonFile({text}, path));
    } else {
        is_lone_map = true;
        levels.push_back({.name = path_text(path.stem()), .file = path});
    }
}

std::size_t LevelList::index_of(const std::string& name) const {
    if (project) return project->level_index(name);
    const auto found = name.empty() ? levels.begin() : std::ranges::find(levels, name, &LevelInfo::name);
    if (found == levels.end())
        fail_to_find_level(path, name, levels.size(), [this](std::size_t at) { return levels[at].name; });
    return static_cast<std::size_t>(found - levels.begin());
}

void LevelList::measure_maps(FileFinder& finder) {
    for (LevelInfo& level : levels) {
        if (level.bounds.size() != Vec2{}) continue;
        try {
            const Rect own = tiled::MapFile(is_lone_map ? path : finder.follow(level.file)).bounds();
            level.bounds = {level.offset + own.min, level.offset + own.max};
        } catch (const Error&) {
            if (is_lone_map) throw;
        }
    }
}

void fail_to_find_level(const std::filesystem::path& file, const std::string& name, std::size_t count,
                        FunctionRef<std::string(std::size_t)> name_at) {
    constexpr std::size_t most_listed = 20;
    std::string names;
    for (std::size_t at = 0; at < std::min(count, most_listed); ++at)
        names += (at == 0 ? "" : ", ") + in_quotes(name_at(at));
    fail(ErrorCode::not_found, path_text(file) + ": there is no level " + in_quotes(name) + "; it has " +
                                   names + (count > most_listed ? " and more" : ""));
}

}  // namespace strata::detail
