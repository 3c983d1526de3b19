// The project's files, which are seeds, and the scratch folder, which is all that a loader may touch.
#pragma once

#include "fuzz/target.hpp"

#include <filesystem>
#include <span>
#include <vector>

namespace strata::fuzz {

// By its path from the project's root.
std::string project_file(const std::filesystem::path& path);
// The files of one of its folders, by their names.
Seeds seeds_in(const std::filesystem::path& folder);
// Those of tests/fuzz/seeds/`target`, by their stems.
Seeds written_seeds(std::string_view target);

// In a folder that lasts as long as the process. It starts with the pictures that the seeds name.
std::filesystem::path scratch_file(std::string_view name);

// Whether JSON, XML or an atlas has a value that, taken as a path, could lead out of its folder.
bool may_lead_outside(std::string_view file);

// One input as several files, each after a line "=== NAME". They lie in the scratch folder while this lives.
class Bundle {
public:
    explicit Bundle(std::string_view input);
    Bundle(const Bundle&) = delete;
    Bundle& operator=(const Bundle&) = delete;
    ~Bundle();

    // False if there is nothing to load. A file that has an odd name or may lead outside is left out.
    explicit operator bool() const { return !paths_.empty(); }
    const std::filesystem::path& first() const { return paths_.front(); }

private:
    std::vector<std::filesystem::path> paths_;
};

// An input for a save or a replay is either a whole file, or else contents that are yet to be packed.
bool is_packed(std::string_view input);
// With the checksum that lets the rest of it be read.
std::string with_right_checksum(std::string packed);

inline std::string as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace strata::fuzz
