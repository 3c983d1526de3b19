#include "formats/ldtk/project_file.hpp"

#include "base/check.hpp"
#include "base/digest.hpp"
#include "formats/json_text.hpp"
#include "formats/ldtk/project.hpp"
#include "formats/worlds/level_list.hpp"

namespace strata::detail::ldtk {
namespace {

std::string id_text(Json id) {
    return id.is_number() ? std::to_string(id.integer()) : id.string_or("");
}

std::uint64_t digest_of_text(std::string_view text) {
    Digest digest;
    digest.add(text);
    return digest.value();
}

// The project, with no layers in its levels.
std::unique_ptr<JsonFile> parse_outline(const std::filesystem::path& path, std::string_view text,
                                        std::span<const std::string_view> level_lists) {
    std::vector<std::string_view> layers;
    for (const std::string_view list : level_lists) {
        for (const std::string_view level : json_items(list))
            layers.push_back(json_member(level, "layerInstances"));
    }
    try {
        return std::make_unique<JsonFile>(JsonFile::Text{with_empty_arrays(text, layers)}, path);
    } catch (const Error& error) {
        // Only the whole text gives the right line.
        if (error.code() == ErrorCode::bad_file) const JsonFile whole({text}, path, {"intGridCsv"});
        throw;
    }
}

// A linear world stores no places, and nor does a project from before there were worlds.
void add_infos(const std::filesystem::path& path, Json world, std::vector<LevelInfo>& infos) {
    const std::string layout = world.find("worldLayout").string_or("");
    Vec2 next{};
    for (const Json level : world.find("levels").items()) {
        const bool is_linear = layout.starts_with("Linear") || !level.find("worldX");
        const Vec2 size{whole_number(level.at("pxWid"), 1), whole_number(level.at("pxHei"), 1)};
        const Vec2 corner =
            is_linear ? next : Vec2(coordinate(level.at("worldX")), coordinate(level.at("worldY")));
        next = corner + size * (layout == "LinearVertical" ? Vec2(0, 1) : Vec2(1, 0));
        const Json own_file = level.find("layerInstances") ? Json() : level.find("externalRelPath");
        infos.push_back({.bounds = {corner, corner + size},
                         .depth = level.find("worldDepth").integer_or(0),
                         .file = own_file ? own_file.path() : path,
                         .offset = corner});
    }
}

}  // namespace

ProjectFile::ProjectFile(const std::filesystem::path& path, std::string_view text,
                         std::vector<LevelInfo>* infos) {
    const std::string_view worlds = json_member(text, "worlds");
    std::vector<std::string_view> lists{json_member(text, "levels")};
    for (const std::string_view world : json_items(worlds)) lists.push_back(json_member(world, "levels"));
    const std::unique_ptr<JsonFile> outline = parse_outline(path, text, lists);

    std::vector<Json> owners = outline->root().find("worlds").items();
    owners.insert(owners.begin(), outline->root());
    lists.resize(owners.size());
    list_levels(owners[0], lists[0], "", "", text);
    for (std::size_t at = 1; at < owners.size(); ++at) {
        list_levels(owners[at], lists[at], owners[at].at("identifier").string(),
                    "worlds[" + std::to_string(at - 1) + "].", text);
    }
    if (levels_.empty()) outline->root().fail("the project has no levels");
    levels_.shrink_to_fit();

    std::map<std::string, int> uses;
    for (const LevelEntry& level : levels_) ++uses[level.name];
    for (LevelEntry& level : levels_) {
        if (uses[level.name] > 1 && !level.world.empty()) level.name = level.world + "/" + level.name;
    }
    const std::string header = with_empty_arrays(text, {lists[0], worlds, json_member(text, "toc")});
    header_ = std::make_unique<JsonFile>(JsonFile::Text{header}, path);
    digest_ = digest_of_text(header);

    if (infos == nullptr) return;
    for (const Json owner : owners) add_infos(path, owner, *infos);
    for (std::size_t at = 0; at < levels_.size(); ++at) {
        (*infos)[at].name = levels_[at].name;
        (*infos)[at].world = levels_[at].world;
    }
}

void ProjectFile::list_levels(Json owner, std::string_view list, const std::string& world,
                              const std::string& keys, std::string_view text) {
    constexpr std::size_t longest_name = 1024;  // since each level has a copy
    if (world.size() > longest_name)
        owner.fail("a world's name has at most " + std::to_string(longest_name) + " bytes",
                   ErrorCode::limit_exceeded);
    const std::vector<Json> levels = owner.find("levels").items();
    const std::vector<std::string_view> texts = json_items(list);
    if (texts.size() != levels.size()) owner.fail("the key of its levels is not written as LDtk writes it");
    for (std::size_t at = 0; at < levels.size(); ++at) {
        for (const char* key : {"iid", "uid"}) {
            if (const Json id = levels[at].find(key)) by_id_[id_text(id)] = levels_.size();
        }
        levels_.push_back({levels[at].at("identifier").string(), world, id_text(levels[at].find("iid")),
                           keys + "levels[" + std::to_string(at) + "]",
                           static_cast<std::size_t>(texts[at].data() - text.data()), texts[at].size(),
                           digest_of_text(texts[at])});
    }
}

std::size_t ProjectFile::level_index(const std::string& name) const {
    for (std::size_t at = 0; const LevelEntry& level : levels_) {
        if (name.empty() || name == level.name || name == level.world + "/" + level.name || name == level.iid)
            return at;
        ++at;
    }
    fail_to_find_level(path(), name, levels_.size(), [this](std::size_t at) { return levels_[at].name; });
}

std::string ProjectFile::level_name(Json id) const {
    const auto found = by_id_.find(id_text(id));
    return found == by_id_.end() ? "" : levels_[found->second].name;
}

std::unique_ptr<JsonFile> ProjectFile::read_level(std::size_t index) const {
    const LevelEntry& level = levels_[index];
    const std::string text = read_range(path(), path_text(path()) + ": the file", level.start, level.size);
    if (digest_of_text(text) != level.digest) return nullptr;
    return std::make_unique<JsonFile>(JsonFile::Text{text, level.start, level.keys}, path(),
                                      std::initializer_list<std::string_view>{"intGridCsv"});
}

}  // namespace strata::detail::ldtk
