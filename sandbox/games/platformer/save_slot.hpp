#pragma once

#include <strata/layout.hpp>

#include <filesystem>
#include <string>

namespace sandbox::fox {

// The one save file. Trouble with it comes back as words for the player, and goes to the log in full.
class SaveSlot {
public:
    struct Loaded {
        strata::Layout layout;  // null if there is no game to continue
        std::string trouble;
    };

    explicit SaveSlot(std::filesystem::path file) : file_(std::move(file)) {}

    bool can_save() const { return !file_.empty(); }
    // A file that cannot be read is moved aside, so that no later save replaces it.
    Loaded load(strata::Engine& engine);
    std::string save(strata::Layout layout) const;

private:
    std::string set_aside(strata::Engine& engine);

    std::filesystem::path file_;
};

}  // namespace sandbox::fox
