#include "formats/levels/moved_files.hpp"

#include "base/files.hpp"
#include "formats/levels/level_saving.hpp"

#include <strata/archive.hpp>

#include <algorithm>

namespace strata::detail {

namespace fs = std::filesystem;

namespace {

// The full path where there is none, as to another drive.
fs::path way_from_level(const fs::path& level, const fs::path& file) {
    const fs::path way = full_path(file).lexically_relative(full_path(level).parent_path());
    return way.empty() ? full_path(file) : way;
}

std::size_t shared_ending(const fs::path& a, const fs::path& b) {
    std::size_t parts = 0;
    for (auto x = a.end(), y = b.end(); x != a.begin() && y != b.begin() && *--x == *--y;) ++parts;
    return parts;
}

}  // namespace

void MovedFile::fields(Archive& archive) {
    archive.record("from", [&] { path_field(archive, "file", from); });
    archive.record("to", [&] { path_field(archive, "file", to); });
    archive.record("whole", [&] { path_field(archive, "file", whole); });
}

std::vector<MovedFile> moved_files(const fs::path& level, const FileFinder& finder) {
    std::vector<MovedFile> moved;
    for (const auto& [from, to] : finder.moved())
        moved.push_back({way_from_level(level, from), way_from_level(level, to), full_path(to)});
    return moved;
}

FileFinder::Redirect redirect_again(const fs::path& level, const std::vector<MovedFile>& moved) {
    if (moved.empty()) return {};
    return [level, moved](const fs::path& missing) {
        // The way to a path that the editor wrote in full changes when the level moves, but not its ending.
        const fs::path way = way_from_level(level, missing);
        const MovedFile& nearest = *std::ranges::max_element(moved, {}, [&](const MovedFile& each) {
            return each.from == way ? SIZE_MAX : shared_ending(each.from, way);
        });
        if (shared_ending(nearest.from, way) == 0) return fs::path();
        const fs::path near_level = normal_path(level.parent_path() / nearest.to);
        return is_present(near_level) ? near_level : nearest.whole;
    };
}

}  // namespace strata::detail
