#include "stats_file.hpp"

#include <spdlog/fmt/fmt.h>
#include <spdlog/fmt/ranges.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <vector>

using strata::Stats;

namespace sandbox {
namespace {

struct Field {
    const char* name;
    std::uint64_t Stats::* member;
};

constexpr std::array fields{
    Field{"collision_checks", &Stats::collision_checks},
    Field{"polygon_checks", &Stats::polygon_checks},
    Field{"moved_cells", &Stats::moved_cells},
    Field{"cell_count", &Stats::cell_count},
    Field{"instances_ticked", &Stats::instances_ticked},
    Field{"instances_considered", &Stats::instances_considered},
    Field{"instances_drawn", &Stats::instances_drawn},
    Field{"render_list_merges", &Stats::render_list_merges},
    Field{"draw_calls", &Stats::draw_calls},
    Field{"entries_hashed", &Stats::entries_hashed},
    Field{"render_cell_sorts", &Stats::render_cell_sorts},
    Field{"render_cell_count", &Stats::render_cell_count},
    Field{"image_bytes", &Stats::image_bytes},
    Field{"sound_bytes", &Stats::sound_bytes},
    Field{"atlas_bytes", &Stats::atlas_bytes},
    Field{"lights_drawn", &Stats::lights_drawn},
    Field{"lights_traced", &Stats::lights_traced},
};
static_assert(sizeof(Stats) == fields.size() * sizeof(std::uint64_t), "list every field of Stats");

}  // namespace

void save_stats(const Stats& stats, std::uint64_t state_hash, const std::string& path) {
    std::vector<std::string> lines;
    lines.reserve(fields.size() + 1);
    for (const Field& field : fields)
        lines.push_back(fmt::format("  \"{}\": {}", field.name, stats.*field.member));
    lines.push_back(fmt::format("  \"state_hash\": {}", state_hash));

    std::ofstream file(path);
    file << fmt::format("{{\n{}\n}}\n", fmt::join(lines, ",\n"));
    file.close();
    if (!file)
        throw std::system_error(errno, std::generic_category(), fmt::format("cannot write \"{}\"", path));
}

}  // namespace sandbox
