#pragma once

#include <strata/layout.hpp>

#include <filesystem>
#include <string>

namespace sandbox {

// A game's one save file. Trouble with it comes back as words for the player, and goes to the log in full.
class SaveSlot {
public:
    struct Loaded {
        strata::Layout layout;  // null if there is no game to continue
        std::string trouble;
    };

    explicit SaveSlot(std::filesystem::path file) : file_(std::move(file)) {}

    bool can_save() const { return !file_.empty(); }
    // A file that cannot be read is moved aside, so that no later save replaces it.
    // `is_ours` tells the save of this game from another's.
    Loaded load(strata::Engine& engine, bool (*is_ours)(strata::Layout));
    std::string save(strata::Layout layout) const;
    // Opens the pause menu, which offers "Save" if there is a file for that.
    void pause(strata::Layout game, std::string text) const;

private:
    std::string set_aside(strata::Engine& engine);

    std::filesystem::path file_;
};

// Opens a menu that tells how loading went, unless there was nothing to load.
void greet(strata::Layout game, const SaveSlot::Loaded& found);

}  // namespace sandbox
