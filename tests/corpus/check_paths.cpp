// Compares the path for each scenario of each NAME.map.scen in a folder with its published length.
#include "corpus/grid_map.hpp"

#include <cmath>
#include <iostream>

namespace {

using namespace corpus;

// Whether the points are neighbouring free cells from start to goal, with no corner cut.
bool is_legal(const GridMap& map, const Scenario& scenario, const strata::Path& path) {
    glm::ivec2 at = scenario.start;
    for (const strata::Vec2 point : path.points) {
        const glm::ivec2 next = point / MapLayout::cell;
        if (std::abs(next.x - at.x) > 1 || std::abs(next.y - at.y) > 1) return false;
        if (!map.free(next.x, next.y) || !map.free(next.x, at.y) || !map.free(at.x, next.y)) return false;
        at = next;
    }
    return at == scenario.goal;
}

// Returns whether all are right.
bool check(const std::filesystem::path& file) {
    const GridMap map = read_map(file.parent_path() / file.stem());
    const MapLayout layout(map);
    const std::vector<Scenario> scenarios = read_scenarios(file);
    std::size_t right = 0;
    for (const Scenario& scenario : scenarios) {
        const strata::Path path = layout.path(scenario, false);
        const double length = path.length() / MapLayout::cell;
        // Some files give only six digits.
        if (is_legal(map, scenario, path) && std::abs(length - scenario.length) < 1e-4) {
            ++right;
        } else {
            std::cout << "scenario " << &scenario - scenarios.data() << ": found " << length << ", published "
                      << scenario.length << '\n';
        }
    }
    std::cout << file.filename().string() << ": " << right << " of " << scenarios.size() << " are right\n";
    return right > 0 && right == scenarios.size();
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("usage: check_paths FOLDER");
    int files = 0;
    bool right = true;
    for (const auto& entry : std::filesystem::directory_iterator(argv[1])) {
        if (entry.path().extension() != ".scen") continue;
        ++files;
        right = check(entry.path()) && right;
    }
    if (files == 0) throw std::runtime_error("the folder has no .scen file");
    return right ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
