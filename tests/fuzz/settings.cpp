// The settings file, which saving edits in place.
#include "fuzz/files.hpp"
#include "support/small_game.hpp"
#include "support/text_files.hpp"

#include <strata/formats.hpp>

namespace strata::fuzz {

namespace {

Seeds settings_seeds() {
    Seeds seeds = written_seeds("settings");
    seeds["version-1"] = project_file("tests/formats/fixtures/settings-v1.json");
    return seeds;
}

bool run_settings(std::string_view input) {
    const std::filesystem::path file = scratch_file("settings.json");
    test::write_text(file, std::string(input));
    Settings chosen = load_settings(file);
    const bool is_sound = chosen.warnings.empty() || !chosen.warnings[0].ends_with("; nothing is set");
    for (const auto& [name, value] : chosen.game.entries()) {
        chosen.game.get(name, 0);
        chosen.game.get(name, false);
    }

    test::SmallGame game;
    game.input.define_action("jump", {Key::up});
    chosen.apply(game.input);
    game.tick(1);
    chosen.capture(game.input);
    chosen.vsync = !chosen.vsync.value_or(false);
    if (!succeeds([&] { save_settings(chosen, file); })) {
        require(test::read_text(file) == input, "a refused save leaves the settings file as it was");
        return is_sound;
    }
    if (const auto copy = std::filesystem::path(file).concat(".bak"); std::filesystem::exists(copy)) {
        require(test::read_text(copy) == input, "the copy of a settings file is whole");
        std::filesystem::remove(copy);
    }
    const Settings again = load_settings(file);
    require(again.window_size == chosen.window_size && again.fullscreen == chosen.fullscreen &&
                again.vsync == chosen.vsync && again.bindings == chosen.bindings &&
                again.game == chosen.game && again.language == chosen.language,
            "settings load as they were saved");
    return is_sound;
}

}  // namespace

const Target settings{"settings", settings_seeds, run_settings, mutate_text};

}  // namespace strata::fuzz
