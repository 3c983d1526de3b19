#pragma once

#include <strata/recording.hpp>

#include <filesystem>

namespace sandbox {

// What a replay needs from the command line, besides the seed.
struct RunNotes {
    std::string scene;
    std::vector<std::string> assignments;  // each KEY=VALUE
    bool keeps_files = false;              // whether `save=auto` means a file

    strata::Recording::Notes notes() const;
    // Throws std::runtime_error, naming the file, if another program recorded it.
    static RunNotes read(const strata::Recording::Notes& notes, const std::filesystem::path& file);
};

}  // namespace sandbox
