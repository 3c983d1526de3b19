// The levels of a file, whichever kind it is.
#pragma once

#include "formats/file_finder.hpp"
#include "formats/ldtk/project_file.hpp"

#include <strata/function_ref.hpp>

namespace strata::detail {

struct LevelList {
    // Only `places` gives the levels of a project their bounds and files.
    enum class Detail : std::uint8_t { names, places };

    LevelList(const std::filesystem::path& file, Detail detail);

    // As LevelOptions::level picks it. Throws `not_found`.
    std::size_t index_of(const std::string& name) const;
    // Opens the maps whose sizes their world does not give. One that cannot be read stays a point, for its
    // own load to refuse.
    void measure_maps(FileFinder& finder);

    std::filesystem::path path;
    std::vector<LevelInfo> levels;                     // without neighbours
    std::shared_ptr<const ldtk::ProjectFile> project;  // null unless it is LDtk's
    bool is_lone_map = false;                          // which has yet to be checked
};

// Throws `not_found`, with the first of the names that there are.
[[noreturn]] void fail_to_find_level(const std::filesystem::path& file, const std::string& name,
                                     std::size_t count, FunctionRef<std::string(std::size_t)> name_at);

}  // namespace strata::detail
