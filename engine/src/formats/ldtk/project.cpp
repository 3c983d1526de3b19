#include "formats/ldtk/project.hpp"

#include "base/check.hpp"

#include <glm/common.hpp>
#include <spdlog/fmt/fmt.h>

#include <algorithm>

namespace strata::detail::ldtk {
namespace {

void check_version(Json written, LevelLoad& load) {
    const std::optional<Version> version = parse_version(written.string());
    if (!version) written.fail(in_quotes(written.string()) + " is not a version");
    if (*version < Version{0, 5, 0})
        written.fail(
            fmt::format("version {} is older than 0.5; open it in LDtk and save it", written.string()));
    if (*version >= Version{1, 6, 0})
        load.warn(fmt::format("version {} is newer than 1.5, so what it adds is ignored", written.string()));
}

std::map<int, Json> by_uid(Json list) {
    std::map<int, Json> found;
    for (const Json def : list.items()) found.emplace(def.at("uid").integer(), def);
    return found;
}

}  // namespace

int whole_number(Json value, int least, int most) {
    const std::int64_t number = value.integer64();
    if (number < least) value.fail(fmt::format("must be at least {}, but is {}", least, number));
    if (number > most)
        value.fail(fmt::format("{} is past the limit of {}", number, most), ErrorCode::limit_exceeded);
    return static_cast<int>(number);
}

int coordinate(Json value) {
    return whole_number(value, -max_coordinate);
}

std::vector<Json> tuple(Json array, std::size_t count) {
    std::vector<Json> items = array.items();
    if (items.size() != count)
        array.fail(fmt::format("expected {} numbers, but found {}", count, items.size()));
    return items;
}

glm::ivec2 pixel_pair(Json array) {
    const std::vector<Json> items = tuple(array, 2);
    return {coordinate(items[0]), coordinate(items[1])};
}

Vec2 number_pair(Json array) {
    const std::vector<Json> items = tuple(array, 2);
    for (const Json item : items) {
        if (std::abs(item.number()) > max_coordinate) {
            item.fail(fmt::format("{} is past the limit of {}", item.number(), max_coordinate),
                      ErrorCode::limit_exceeded);
        }
    }
    return {items[0].number(), items[1].number()};
}

Project::Project(LevelLoad& load, const ProjectFile& file) : load_(load), file_(file) {
    check_version(file.root().at("jsonVersion"), load);
    const Json defs = file.root().at("defs");
    layers_ = by_uid(defs.find("layers"));
    entities_ = by_uid(defs.find("entities"));
    tilesets_ = by_uid(defs.find("tilesets"));
    fields_ = by_uid(defs.find("levelFields"));
    for (const auto& [uid, entity] : entities_) fields_.merge(by_uid(entity.find("fieldDefs")));
}

std::string Project::level_name(Json id) const {
    std::string name = file_.level_name(id);
    load_.count_copy(name.size());
    return name;
}

Json Project::find_field_def(Json uid) const {
    const auto found = uid ? fields_.find(uid.integer()) : fields_.end();
    return found != fields_.end() ? found->second : Json();
}

Json Project::definition(const Definitions& known, Json uid, std::string_view kind) {
    const auto found = known.find(uid.integer());
    if (found == known.end())
        uid.fail(fmt::format("the project defines no {} with the UID {}", kind, uid.integer()));
    return found->second;
}

std::filesystem::path Project::path(Json written) const {
    return resolve_path(load_.path(), written.string());
}

PictureRef Project::image(Json written, bool is_shown) {
    const auto [entry, is_new] = images_.try_emplace(written.string());
    try {
        if (!entry->second && (is_shown || is_new))
            entry->second = is_shown ? load_.image(path(written)) : load_.optional_image(path(written));
    } catch (const Error& error) {
        written.fail(cause_of(error), error.code());
    }
    return entry->second;
}

PictureRef Project::tileset_image(Json def, bool is_shown) {
    if (const Json written = def.find("relPath")) return image(written, is_shown);
    const char* cause = def.find("embedAtlas") ? "is an icon atlas built into LDtk" : "has no image";
    load_.warn(fmt::format("tileset {} {}, so its tiles are not drawn",
                           in_quotes(def.at("identifier").string()), cause));
    return {};
}

PictureRef Project::tileset_part(Json def, glm::ivec2 corner, glm::ivec2 size) {
    const PictureRef sheet = tileset_image(def, true);
    if (!sheet) return {};
    size = glm::min(size, sheet.size() - corner);
    if (std::min(corner.x, corner.y) >= 0 && std::min(size.x, size.y) > 0) return sheet.region(corner, size);
    load_.warn(fmt::format("tiles that lie outside the image of tileset {} are not drawn",
                           in_quotes(def.at("identifier").string())));
    return {};
}

}  // namespace strata::detail::ldtk
