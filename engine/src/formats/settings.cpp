// Loading settings, and carrying them to and from a game.
#include "api/tick_hooks.hpp"
#include "base/check.hpp"
#include "base/log.hpp"
#include "formats/json.hpp"
#include "formats/settings_file.hpp"
#include "formats/source_file.hpp"

#include <strata/input.hpp>

#include <algorithm>
#include <set>

namespace strata {

using namespace detail;
namespace fs = std::filesystem;

namespace {

class SettingsReader {
public:
    explicit SettingsReader(const fs::path& path) : file_(path) {}

    Settings read() {
        const Json root = file_.root();
        if (!root.is_object()) root.fail("expected an object");
        const int version = root.find("version").integer_or(settings_version);
        if (version < 1) root.at("version").fail("must be at least 1");
        if (version > settings_version)
            warn("version",
                 std::to_string(version) + " is newer than this build's " + std::to_string(settings_version));
        for (const auto& [key, value] : distinct_members(root)) {
            if (key == "window") {
                read_window(value);
            } else if (key == "bindings") {
                for (const auto& [action, list] : distinct_members(value))
                    read_binding(std::string(action), list);
            } else if (key == "game") {
                for (const auto& [name, option] : distinct_members(value))
                    read_option(std::string(name), option);
            } else if (key != "version") {
                warn(std::string(key), "this setting is not known");
            }
        }
        return std::move(settings_);
    }

private:
    // Saving would drop one of two.
    static std::vector<std::pair<std::string_view, Json>> distinct_members(Json object) {
        auto members = object.members();
        std::set<std::string_view> seen;
        for (const auto& [key, value] : members) {
            if (!seen.insert(key).second) value.fail("this key is there twice");
        }
        return members;
    }

    static int window_side(Json value) {
        const int side = value.integer();
        if (side < 1 || side > max_settings_window_side)
            value.fail("must be from 1 to " + std::to_string(max_settings_window_side));
        return side;
    }

    void warn(const std::string& place, const std::string& cause) {
        settings_.warnings.push_back(path_text(file_.path()) + ": " + place + ": " + cause);
    }

    void read_window(Json window) {
        for (const auto& [key, value] : distinct_members(window)) {
            if (key == "fullscreen" || key == "vsync") {
                if (value) (key == "vsync" ? settings_.vsync : settings_.fullscreen) = value.boolean();
            } else if (key != "width" && key != "height") {
                warn("window." + std::string(key), "this setting is not known");
            }
        }
        if (window.find("width") || window.find("height"))
            settings_.window_size =
                glm::ivec2{window_side(window.at("width")), window_side(window.at("height"))};
    }

    void read_option(std::string name, Json value) {
        if (value.is_bool()) {
            settings_.game.set(std::move(name), value.boolean());
        } else if (value.is_integer()) {
            settings_.game.set(std::move(name), value.integer64());
        } else if (value.is_number()) {
            settings_.game.set(std::move(name), value.number());
        } else if (value.is_string()) {
            settings_.game.set(std::move(name), value.string());
        } else if (value) {
            warn("game." + name, "only a bool, a number or a string is read");
        }
    }

    void read_binding(const std::string& action, Json list) {
        const std::vector<Json> items = list.items();
        std::vector<Control> controls;
        std::string unknown;
        for (const Json item : items) {
            if (const std::optional<Control> control = parse_control(item.string())) {
                controls.push_back(*control);
            } else {
                unknown.append(unknown.empty() ? "" : " or ").append(in_quotes(item.string()));
            }
        }
        // One for them all, since each warning repeats the action's name, which may be long.
        if (!unknown.empty()) warn("bindings." + action, "there is no control " + unknown);
        // If none can be used, the game's own bindings serve the player better than none.
        if (list && (items.empty() || !controls.empty())) settings_.bindings[action] = std::move(controls);
    }

    JsonFile file_;
    Settings settings_;
};

}  // namespace

std::string detail::settings_text(const fs::path& path) {
    std::error_code problem;
    const bool missing = fs::status(path, problem).type() == fs::file_type::not_found;
    const std::string text = missing ? std::string() : read_source_file(path, max_settings_bytes);
    // An editor leaves a line break or a byte-order mark in a file that a player has emptied.
    const std::size_t start = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    return text.find_first_not_of(" \t\r\n", start) == std::string::npos ? std::string() : text;
}

Settings detail::read_settings(const fs::path& path) {
    if (!settings_text(path).empty()) return SettingsReader(path).read();
    std::error_code ignored;
    if (!fs::exists(path, ignored)) return {};
    return {.warnings = {path_text(path) + ": the file is empty, so nothing is set"}};
}

Settings load_settings(const fs::path& path) {
    const ApiCall call;
    Settings settings = read_settings(path);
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
    for (const auto& [action, controls] : bindings) {
        if (input.has_action(action)) input.set_bindings(action, controls);
    }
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
        // One that was defined after `apply` has not seen the player's choice, and must not undo it.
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
