#include "formats/tiled/project_file.hpp"

#include "base/check.hpp"
#include "base/files.hpp"
#include "formats/file_finder.hpp"
#include "formats/json.hpp"

#include <algorithm>

namespace strata::detail::tiled {

namespace {

namespace fs = std::filesystem;

// By name. A folder that cannot be listed has none.
std::vector<fs::path> project_files_in(const fs::path& folder) {
    std::vector<fs::path> found;
    std::error_code error, ignored;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        if (lower_extension(entry->path()) != ".tiled-project" || !entry->is_regular_file(ignored)) continue;
        // macOS leaves a file's attributes under such a name on other systems' disks.
        if (!path_text(entry->path().filename()).starts_with("._")) found.push_back(entry->path());
    }
    std::ranges::sort(found);
    return found;
}

// Negative if the map is not the project's. Otherwise greater, the nearer to the map a folder that it lists
// is.
std::ptrdiff_t claim_on(const fs::path& map_folder, const fs::path& project) {
    const JsonFile file(project);
    const std::vector<Json> folders = file.root().find("folders").items();
    std::ptrdiff_t claim = folders.empty() || project.parent_path() == map_folder ? 0 : -1;
    for (const Json listed : folders) {
        const fs::path folder = (listed.path() / "").parent_path();
        // A folder that is gone may be the map's, renamed or spelt otherwise.
        if (!is_present(folder)) claim = std::max<std::ptrdiff_t>(claim, 0);
        const fs::path way = map_folder.lexically_relative(folder);
        if (!way.empty() && *way.begin() != "..")
            claim = std::max(claim, std::distance(folder.begin(), folder.end()));
    }
    return claim;
}

std::vector<fs::path> search_for_projects(const fs::path& map) {
    const fs::path map_folder = full_path(map).parent_path();
    std::vector<fs::path> best;
    for (fs::path folder = map_folder, below; best.empty() && folder != below;
         below = std::exchange(folder, folder.parent_path())) {
        std::ptrdiff_t best_claim = 0;
        for (const fs::path& project : project_files_in(folder)) {
            const std::ptrdiff_t claim = claim_on(map_folder, project);
            if (claim < best_claim) continue;
            if (std::exchange(best_claim, claim) != claim) best.clear();
            // Relative if the map's path is, as the paths in the map then are.
            best.push_back(normal_path(map.parent_path() / project.lexically_relative(map_folder)));
        }
    }
    return best;
}

}  // namespace

std::vector<fs::path> find_project_files(const fs::path& map, SharedReads& shared) {
    return *shared.get<std::vector<fs::path>>("projects " + path_text(map.parent_path()),
                                              [&] { return search_for_projects(map); });
}

std::string project_key(const fs::path& map, SharedReads& shared) {
    return *shared.get<std::string>("project key " + path_text(map.parent_path()), [&] {
        std::string key;
        try {
            for (const fs::path& project : find_project_files(map, shared)) key += path_text(project) + "\n";
        } catch (const Error&) {
            key = path_text(map.parent_path());
        }
        return key;
    });
}

}  // namespace strata::detail::tiled
