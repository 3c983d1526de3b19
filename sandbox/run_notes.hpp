#pragma once

#include <strata/recording.hpp>

#include <filesystem>

namespace sandbox {

// What a replay needs from the command line, besides the seed.
struct RunNotes {
    std::string scene;
    std::vector<std::string> assignments;  // each KEY=VALUE

    strata::Recording::Notes notes() const;
    // Throws std::runtime_error, naming the file, if another program recorded it.
    static RunNotes read(const strata::Recording::Notes& notes, const std::filesystem::path& file);
    // Puts the viewer's settings on top of the recorded ones. A game replaces or renames its save file, and a
    // replay may come from anyone, so this throws std::runtime_error if only the replay names one.
    void add_viewers(const std::vector<std::string>& more);
};

}  // namespace sandbox
