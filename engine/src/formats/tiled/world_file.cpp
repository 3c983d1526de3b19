#include "formats/tiled/world_file.hpp"

#include "base/check.hpp"
#include "formats/tiled/node.hpp"
#include "formats/tiled/pattern.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace strata::detail::tiled {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_patterns = 256;

Vec2 whole_pair(const Node& node, const char* x, const char* y, glm::ivec2 fallback = {}) {
    return {node.integer(x, fallback.x), node.integer(y, fallback.y)};
}

LevelInfo map_at(fs::path file, Vec2 corner, Vec2 size) {
    return {.bounds = {corner, corner + size}, .file = std::move(file), .offset = corner};
}

std::vector<fs::path> names_beside(const fs::path& world) {
    std::vector<fs::path> names;
    std::error_code error, ignored;
    const fs::path folder = world.has_parent_path() ? world.parent_path() : ".";
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        // A pattern need not match a whole name, so it also meets hidden files and editors' backups.
        const fs::path name = entry->path().filename();
        const std::string kind = lower_extension(name);
        const bool is_map = kind == ".tmx" || kind == ".tmj" || kind == ".json" || kind == ".xml";
        if (is_map && !path_text(name).starts_with('.') && entry->is_regular_file(ignored))
            names.push_back(name);
    }
    if (error)
        fail(ErrorCode::bad_file, path_text(world) + ": its folder cannot be listed: " + error.message());
    std::ranges::sort(names);
    return names;
}

// As in Tiled, what is no number of 32 bits counts as zero.
double captured_number(const std::u32string& captured) {
    std::string text;
    for (const char32_t letter : captured) text += letter < 128 ? static_cast<char>(letter) : '?';
    if (text.starts_with('+')) text.erase(0, 1);
    const double number = parse_number(text).value_or(0);
    return number == std::floor(number) && std::abs(number) <= INT32_MAX ? number : 0;
}

void add_matches(const Node& rule, std::span<const fs::path> names, std::set<fs::path>& taken,
                 std::vector<LevelInfo>& maps) {
    const std::string& text = rule.json().at("regexp").string();
    const Pattern pattern = rule.blamed([&] { return Pattern(text); });
    const Vec2 step = whole_pair(rule, "multiplierX", "multiplierY", {1, 1});
    const Vec2 offset = whole_pair(rule, "offsetX", "offsetY");
    const Vec2 size = whole_pair(rule, "mapWidth", "mapHeight", glm::abs(step));
    if (step.x == 0 || step.y == 0) rule.fail("a multiplier must not be 0");
    if (size.x <= 0 || size.y <= 0) rule.fail("the maps' width and height must be positive");
    for (const fs::path& name : names) {
        const auto numbers = pattern.search(path_text(name));
        if (!numbers) continue;
        const fs::path file = normal_path(rule.file().parent_path() / name);
        const Vec2 cell{captured_number((*numbers)[0]), captured_number((*numbers)[1])};
        if (taken.insert(file).second) maps.push_back(map_at(file, cell * step + offset, size));
    }
}

// Each gets the shortest that is its own: the stem, the way to it, or that with the extension.
void name_maps(const fs::path& world, std::vector<LevelInfo>& maps) {
    const auto way = [&](const fs::path& file, bool with_extension) {
        fs::path relative = full_path(file).lexically_relative(full_path(world).parent_path());
        if (relative.empty()) relative = file;
        if (!with_extension) relative.replace_extension();
        const std::u8string text = relative.generic_u8string();
        return std::string(text.begin(), text.end());
    };
    for (LevelInfo& map : maps) map.name = path_text(map.file.stem());
    for (const bool with_extension : {false, true}) {
        std::map<std::string, std::set<fs::path>> files;
        for (const LevelInfo& map : maps) files[map.name].insert(map.file);
        for (LevelInfo& map : maps) {
            if (files[map.name].size() > 1) map.name = way(map.file, with_extension);
        }
    }
    // A map may be listed twice.
    std::map<std::string, int> uses;
    for (const LevelInfo& map : maps) uses[map.name] = 0;
    for (LevelInfo& map : maps) {
        int& count = uses[map.name];
        if (++count == 1) continue;
        while (!uses.emplace(map.name + " " + std::to_string(count), 0).second) ++count;
        map.name += " " + std::to_string(count);
    }
}

}  // namespace

std::vector<LevelInfo> read_world(const JsonFile& file) {
    const Node root(file.path(), file.root());
    std::vector<LevelInfo> maps;
    std::set<fs::path> taken;
    for (const Node& map : root.list("maps", {})) {
        if (map.json().at("fileName").string().empty()) map.fail("the map has no file");
        const Vec2 size = whole_pair(map, "width", "height");
        maps.push_back(map_at(map.path("fileName"), whole_pair(map, "x", "y"),
                              size.x > 0 && size.y > 0 ? size : Vec2{}));
        taken.insert(maps.back().file);
    }
    const std::vector<Node> rules = root.list("patterns", {});
    if (rules.size() > max_patterns)
        root.fail("a world has at most " + std::to_string(max_patterns) + " patterns",
                  ErrorCode::limit_exceeded);
    const std::vector<fs::path> names = rules.empty() ? std::vector<fs::path>() : names_beside(file.path());
    for (const Node& rule : rules) add_matches(rule, names, taken, maps);
    if (maps.empty())
        root.fail(rules.empty() ? "the world has no maps"
                                : "no map in the world's folder matches its patterns");
    name_maps(file.path(), maps);
    return maps;
}

}  // namespace strata::detail::tiled
