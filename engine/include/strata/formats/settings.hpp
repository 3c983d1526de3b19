/// @file
/// A file for what a player has chosen: the window, the key bindings, the language and the game's own
/// options.
#pragma once

#include <strata/app.hpp>
#include <strata/controls.hpp>
#include <strata/error.hpp>
#include <strata/formats/game_options.hpp>

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace strata {

/// A player's choices. Whatever is unset leaves the game's own default.
struct Settings {
    std::optional<glm::ivec2> window_size{};  ///< When not fullscreen. From 1 to 16,384 each way.
    std::optional<bool> fullscreen{};         ///< See WindowConfig.
    std::optional<bool> vsync{};              ///< See WindowConfig.
    /// By action, including those that the game does not define. An empty list means unbound.
    std::map<std::string, std::vector<Control>, std::less<>> bindings{};
    /// Actions whose bindings saving takes out of the file, unless `bindings` has them.
    std::set<std::string, std::less<>> reset_actions{};
    /// The game's own options, such as a volume: bools, numbers and strings. Saving takes a null one out of
    /// the file.
    GameOptions game{};
    /// What load_settings found in the file and could not use as it is. Each is logged too.
    std::vector<std::string> warnings{};
    /// A code for `set_language`. Saving takes an empty one out of the file.
    std::optional<std::string> language{};

    /// The game's own options with these choices in their place, for opening the window.
    WindowConfig applied_to(WindowConfig defaults) const;
    /// Changes an open window. Throws as App's setters do.
    void apply(App& app) const;
    /// Rebinds the actions, also those that are defined later. Throws `invalid_argument` for a control that
    /// names nothing.
    void apply(Input input) const;
    /// Chooses the language. Throws as `set_language` does.
    void apply(Engine& engine) const;

    /// Takes the window's state. While it is fullscreen, the size stays what it was.
    void capture(const App& app);
    /// Takes the bindings of each action that has been rebound. One that is back at its defaults joins
    /// `reset_actions`, so that it follows those of the game's later versions.
    void capture(Input input);
    /// Takes the language, if one has been chosen. One that merely follows the system's is not stored.
    void capture(Engine& engine);
};

/// Reads a settings file of any version. No file makes it throw: a mistake gives a warning with the file, the
/// place and the cause, and costs only that setting. A file that is missing, empty, unreadable or not JSON
/// gives nothing set.
Settings load_settings(const std::filesystem::path& path);

/// Options for save_settings.
struct SaveSettingsOptions {
    /// Whether a file that is too large or is no JSON object is replaced, once a copy is made. If not, saving
    /// throws `bad_file` or `limit_exceeded`.
    bool replace_broken = true;
};

/// Writes what is set into the file, in one step, and keeps everything else that the file holds. It makes the
/// file and its folders if need be. Before it replaces a player's mistake, it copies the file to its name
/// plus
/// ".bak", or ".bak2" and so on. While a Replayer plays, it writes nothing. Throws `invalid_argument` for a
/// bad value, `limit_exceeded`, `bad_file` if the old file cannot be read, or `platform` if the new one
/// cannot be written, and then the file is as it was.
void save_settings(const Settings& settings, const std::filesystem::path& path,
                   SaveSettingsOptions options = {});

}  // namespace strata
