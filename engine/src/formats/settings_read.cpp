// Reading the settings file. A mistake costs only the setting that it is in.
#include "base/check.hpp"
#include "base/utf8.hpp"
#include "formats/json.hpp"
#include "formats/settings_file.hpp"
#include "text/translation/language_code.hpp"

#include <set>

namespace strata::detail {

namespace fs = std::filesystem;

namespace {

// Null for an array or an object.
Property plain_value(Json value) {
    if (value.is_bool()) return value.boolean();
    if (value.is_integer() && std::abs(value.number()) < 0x1p63) return value.integer64();
    if (value.is_number()) return value.number();
    return value.is_string() ? Property(value.string()) : Property();
}

class SettingsReader {
public:
    SettingsReader(const fs::path& path, SettingsReading& result)
        : file_(JsonFile::Text{result.text}, path), result_(result), settings_(result.settings) {}

    void read() {
        if (!file_.root().is_object()) file_.root().fail("expected an object");
        each_member(file_.root(), [&](const std::string& key, Json value) {
            if (key == "version") {
                read_version(value);
            } else if (key == "window") {
                read_window(value);
            } else if (key == "bindings") {
                each_member(value, [&](const std::string& action, Json list) { read_binding(action, list); });
            } else if (key == "language") {
                read_language(value);
            } else if (key == "game") {
                each_member(value, [&](const std::string& name, Json option) { read_option(name, option); });
            } else {
                warn("this setting is not known");
            }
        });
    }

private:
    // Leaves out those that are null. `place_` leads to each in turn.
    void each_member(Json object, FunctionRef<void(const std::string&, Json)> fn) {
        if (!object.is_object()) return mistake("expected an object");
        std::set<std::string_view> seen;
        for (const auto& [key, value] : object.members()) {
            place_.emplace_back(key);
            if (!seen.insert(key).second) {
                warn("this key is there twice, and the later one counts");
                result_.has_key_twice = true;
            }
            if (value) fn(std::string(key), value);
            place_.pop_back();
        }
    }

    void warn(const std::string& cause) {
        std::string text = path_text(file_.path());
        for (const std::string& key : place_) text.append(&key == place_.data() ? ": " : ".").append(key);
        settings_.warnings.push_back(text + ": " + cause);
    }

    void mistake(const std::string& cause) {
        warn(cause + ", so it is skipped");
        result_.mistakes.push_back(place_);
    }

    // The value as a `T`, or what it plainly means as one.
    template <class T> std::optional<T> typed(Json json, const std::string& expected) {
        const Property value = plain_value(json);
        const auto as_wanted = [](const Property& candidate) -> std::optional<T> {
            try {
                return candidate.as<T>();
            } catch (const Error&) {
                return std::nullopt;
            }
        };
        if (const std::optional<T> exact = as_wanted(value)) return exact;
        for (const Property& meaning : other_meanings(value)) {
            if (const std::optional<T> converted = as_wanted(meaning)) {
                warn("expected " + expected + ", so it is converted");
                return converted;
            }
        }
        mistake("expected " + expected);
        return std::nullopt;
    }

    void read_version(Json value) {
        const int version = typed<int>(value, "a whole number").value_or(settings_version);
        if (version < 1) mistake("it must be at least 1");
        if (version > settings_version)
            warn(std::to_string(version) + " is newer than this build's " + std::to_string(settings_version));
    }

    std::optional<int> window_side(Json value) {
        const std::optional<int> side = typed<int>(value, "a whole number");
        if (!side || (*side >= 1 && *side <= max_settings_window_side)) return side;
        mistake("it must be from 1 to " + std::to_string(max_settings_window_side));
        return std::nullopt;
    }

    void read_window(Json window) {
        std::optional<int> width, height;
        each_member(window, [&](const std::string& key, Json value) {
            if (key == "fullscreen" || key == "vsync") {
                (key == "vsync" ? settings_.vsync : settings_.fullscreen) =
                    typed<bool>(value, "true or false");
            } else if (key == "width" || key == "height") {
                (key == "width" ? width : height) = window_side(value);
            } else {
                warn("this setting is not known");
            }
        });
        if (width && height) {
            settings_.window_size = glm::ivec2{*width, *height};
        } else if (width || height) {
            place_.emplace_back(width ? "width" : "height");
            mistake(width ? "there is no height to go with it" : "there is no width to go with it");
            place_.pop_back();
        }
    }

    void read_language(Json value) {
        const auto code = value.is_string() ? LanguageCode::parse(value.string()) : std::nullopt;
        if (!code) return mistake(R"(expected a code such as "de" or "pt_BR")");
        settings_.language = code->text();
    }

    void read_option(const std::string& name, Json json) {
        Property value = plain_value(json);
        if (value.is_null()) return mistake("expected a bool, a number or a string");
        settings_.game.set(name, std::move(value));
    }

    void read_binding(const std::string& action, Json list) {
        if (!list.is_array() && !list.is_string()) return mistake("expected a list of controls");
        if (list.is_string()) warn("expected a list of controls, so it is read as a list of one");
        const std::vector<Json> items = list.is_array() ? list.items() : std::vector{list};
        std::vector<Control> controls;
        std::string unknown;
        for (const Json item : items) {
            if (const auto control = item.is_string() ? parse_control(item.string()) : std::nullopt) {
                controls.push_back(*control);
            } else {
                unknown.append(unknown.empty() ? "" : " or ")
                    .append(item.is_string() ? in_quotes(item.string()) : "without quotes");
            }
        }
        // One for them all, since each warning repeats the action's name, which may be long.
        if (!unknown.empty()) warn("there is no control " + unknown);
        if (list.is_string() && controls.empty()) result_.mistakes.push_back(place_);
        // If none can be used, the game's own bindings serve the player better than none.
        if (items.empty() || !controls.empty()) settings_.bindings[action] = std::move(controls);
    }

    JsonFile file_;
    SettingsReading& result_;
    Settings& settings_;
    SettingsPlace place_;
};

}  // namespace

SettingsReading read_settings(const fs::path& path) {
    SettingsReading result;
    OptionsFile::of(result.settings.game)->path = path;
    try {
        result.text = read_source_file(path, max_settings_bytes);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::not_found) throw;
        return result;
    }
    // An editor leaves a line break or a byte-order mark in a file that a player has emptied.
    if (trimmed(without_bom(result.text)).empty()) {
        result.text.clear();
        result.settings.warnings.push_back(path_text(path) + ": the file is empty, so nothing is set");
    } else {
        SettingsReader(path, result).read();
    }
    return result;
}

}  // namespace strata::detail
