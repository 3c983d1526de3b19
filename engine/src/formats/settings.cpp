// Loading settings, and carrying them to and from a game.
#include "api/tick_hooks.hpp"
#include "base/check.hpp"
#include "base/log.hpp"
#include "formats/settings_file.hpp"

#include <strata/input.hpp>
#include <strata/translation.hpp>

namespace strata {

using namespace detail;
namespace fs = std::filesystem;

Settings load_settings(const fs::path& path) {
    const ApiCall call;
    Settings settings;
    try {
        settings = read_settings(path).settings;
    } catch (const Error& error) {
        settings.warnings.push_back(cause_of(error) + "; nothing is set");
    }
    for (const std::string& warning : settings.warnings) log_warning(warning);
    return settings;
}

WindowConfig Settings::applied_to(WindowConfig defaults) const {
    defaults.size = window_size.value_or(defaults.size);
    defaults.fullscreen = fullscreen.value_or(defaults.fullscreen);
    defaults.vsync = vsync.value_or(defaults.vsync);
    return defaults;
}

void Settings::apply(App& app) const {
    const ApiCall call;
    // First, since it is what can be out of range. A fullscreen window keeps it for later.
    if (window_size) app.set_window_size(*window_size);
    if (fullscreen) app.set_fullscreen(*fullscreen);
    if (vsync) app.set_vsync(*vsync);
}

void Settings::apply(Input input) const {
    const ApiCall call;
    // `to_string` refuses a bad control before anything is rebound.
    for (const auto& [action, controls] : bindings) {
        for (const Control control : controls) to_string(control);
    }
    choose_bindings(input, bindings);
}

void Settings::apply(Engine& engine) const {
    const ApiCall call;
    if (language) set_language(engine, *language);
}

void Settings::capture(Engine& engine) {
    if (std::optional<std::string> chosen = chosen_language(engine)) language = std::move(chosen);
}

void Settings::capture(const App& app) {
    const ApiCall call;
    fullscreen = app.fullscreen();
    vsync = app.vsync();
    if (!app.fullscreen()) window_size = app.window_size();
}

void Settings::capture(Input input) {
    const ApiCall call;
    for (const std::string& action : input.actions()) {
        // One that has not seen the player's choice must not undo it.
        if (!was_rebound(input, action)) continue;
        std::vector<Control> controls = input.bindings(action);
        if (const auto chosen = bindings.find(action); chosen != bindings.end() && chosen->second == controls)
            continue;
        if (controls == input.default_bindings(action)) {
            bindings.erase(action);
            reset_actions.insert(action);
        } else {
            bindings[action] = std::move(controls);
            reset_actions.erase(action);
        }
    }
}

}  // namespace strata
