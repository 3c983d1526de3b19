#include "files/document.hpp"

#include "files/world_document.hpp"

#include <strata/formats/level.hpp>
#include <strata/formats/sheet.hpp>

#include <spdlog/fmt/fmt.h>

#include <stdexcept>

using namespace strata;

namespace sandbox {
namespace {

Document open_sheet(Engine& engine, const std::filesystem::path& path) {
    const Sheet sheet = load_sheet(engine, path);
    Document document{.layout = engine.add_layout({.name = "sheet", .background = {70, 74, 90}})};
    *document.sources = {{sheet.files.begin(), sheet.files.end()}, sheet.warnings};
    const Layer layer = document.layout.add_layer({.name = "frames"});
    const ObjectType type = engine.define({.name = "frame", .origin = {0, 0}});
    Vec2& end = document.area.max;
    for (const SheetFrame& frame : sheet.frames) {
        const Vec2 size = frame.image.size();
        layer.spawn(type, {end.x, 0}, {.size = size}).set_image(frame.image);
        end = {end.x + size.x, std::max(end.y, size.y)};
    }
    return document;
}

Document open_level(Engine& engine, const std::filesystem::path& path, const DocumentOptions& options) {
    if (options.whole) {
        const std::vector<LevelInfo> all = level_infos(path);
        if (all.size() > 1) return open_world(engine, path, all, options.storey);
    }
    const Level level = load_level(engine, path, {.level = options.level, .parallax = !options.art_only});
    Document document{
        .layout = level.layout, .area = level.bounds, .level = std::string(level.layout.name())};
    *document.sources = {{level.files.begin(), level.files.end()}, level.warnings};
    if (!options.art_only) document.levels = level_names(path);
    for (const Instance object : level.objects) {
        if (options.art_only && object.get<LevelObject>().kind == LevelObjectKind::text)
            object.set_visible(false);
    }
    return document;
}

}  // namespace

Document open_document(Engine& engine, const std::filesystem::path& path, const DocumentOptions& options) {
    if (!is_sheet_file(path)) return open_level(engine, path, options);
    if (!options.level.empty()) {
        throw std::invalid_argument(
            fmt::format("--level: \"{}\" is a sprite sheet, which has no levels", path.string()));
    }
    return open_sheet(engine, path);
}

}  // namespace sandbox
