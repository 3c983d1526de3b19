// What a file holds, without loading it.
#include "base/check.hpp"
#include "base/within_memory.hpp"
#include "formats/tiled/map_file.hpp"
#include "formats/worlds/level_finder.hpp"
#include "formats/worlds/level_list.hpp"

#include <glm/common.hpp>

namespace strata {

using namespace detail;

namespace {

// Levels that lie on each other make as many pairs as the square of their number.
constexpr std::size_t max_meetings = std::size_t{1} << 22;

// For two whose bounds meet.
std::optional<NeighborDirection> direction_between(const LevelInfo& from, const LevelInfo& to) {
    using enum NeighborDirection;
    const auto side = [&](int axis) {
        return to.bounds.min[axis] >= from.bounds.max[axis]   ? 2U
               : to.bounds.max[axis] <= from.bounds.min[axis] ? 0U
                                                              : 1U;
    };
    constexpr std::array by_side{north_west, north,      north_east, west,      overlapping,
                                 east,       south_west, south,      south_east};
    const NeighborDirection direction = by_side[side(1) * 3 + side(0)];
    const std::int64_t rise = std::int64_t{to.depth} - from.depth;
    if (rise == 0) return direction;
    if (direction != overlapping || std::abs(rise) > 1) return std::nullopt;
    return rise > 0 ? above : below;
}

void find_neighbours(LevelList& list) {
    std::map<std::string_view, std::vector<std::size_t>> worlds;
    for (std::size_t at = 0; at < list.levels.size(); ++at) worlds[list.levels[at].world].push_back(at);
    std::size_t meetings = 0;
    for (const auto& [world, members] : worlds) {
        std::vector<Rect> boxes;
        for (const std::size_t index : members) boxes.push_back(list.levels[index].bounds);
        const LevelFinder finder(boxes);
        for (const std::size_t index : members) {
            LevelInfo& level = list.levels[index];
            for (const std::size_t met : finder.find(level.bounds)) {
                const LevelInfo& other = list.levels[members[met]];
                if (&other == &level) continue;
                meetings += 1 + other.name.size() / 64;
                if (meetings > max_meetings) {
                    fail(ErrorCode::limit_exceeded, path_text(list.path) + ": its levels have more than " +
                                                        std::to_string(max_meetings) + " neighbours in all");
                }
                if (const auto direction = direction_between(level, other))
                    level.neighbors.push_back({other.name, members[met], *direction});
            }
        }
    }
}

}  // namespace

std::vector<LevelInfo> level_infos(const std::filesystem::path& path) {
    const ApiCall call;
    return within_memory(path, [&] {
        LevelList list(path, LevelList::Detail::places);
        FileFinder finder(path, {});
        list.measure_maps(finder);
        for (LevelInfo& level : list.levels) {
            if (level.file == path) continue;
            const std::vector<std::filesystem::path> spellings = finder.matches(level.file);
            if (spellings.size() == 1) level.file = spellings[0];
        }
        find_neighbours(list);
        return std::move(list.levels);
    });
}

std::vector<std::string> level_names(const std::filesystem::path& path) {
    const ApiCall call;
    return within_memory(path, [&] {
        LevelList list(path, LevelList::Detail::names);
        if (list.is_lone_map) const tiled::MapFile checked(path);
        std::vector<std::string> names;
        names.reserve(list.levels.size());
        for (LevelInfo& level : list.levels) names.push_back(std::move(level.name));
        return names;
    });
}

}  // namespace strata
