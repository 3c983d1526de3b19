// Saving edits the document that is on disk, so that what another version put there survives.
#include "base/check.hpp"
#include "base/log.hpp"
#include "base/replace_file.hpp"
#include "base/utf8.hpp"
#include "formats/settings_file.hpp"
#include "formats/source_file.hpp"
#include "replay/game_files.hpp"
#include "text/translation/language_code.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace strata {

using namespace detail;
namespace fs = std::filesystem;

namespace {

using Document = nlohmann::ordered_json;

// Makes it an object if it is none.
Document& group_in(Document& document, const char* name) {
    Document& group = document[name];
    if (!group.is_object()) group = Document::object();
    return group;
}

void write_window(const Settings& settings, Document& document) {
    if (const std::optional<glm::ivec2> size = settings.window_size) {
        if (std::min(size->x, size->y) < 1 || std::max(size->x, size->y) > max_settings_window_side)
            reject("a window's size", "from 1 to " + std::to_string(max_settings_window_side), Vec2(*size));
        group_in(document, "window")["width"] = size->x;
        group_in(document, "window")["height"] = size->y;
    }
    if (settings.fullscreen) group_in(document, "window")["fullscreen"] = *settings.fullscreen;
    if (settings.vsync) group_in(document, "window")["vsync"] = *settings.vsync;
}

void write_language(const std::string& code, Document& document) {
    if (code.empty()) {
        document.erase("language");
    } else {
        document["language"] = LanguageCode::checked(code).text();
    }
}

std::string in_utf8(const std::string& text, const std::string& what) {
    if (find_malformed_utf8(text)) fail(ErrorCode::invalid_argument, what + " is not UTF-8");
    return text;
}

void erase_member(Document& document, const char* group, const std::string& name) {
    if (const auto found = document.find(group); found != document.end() && found->is_object())
        found->erase(name);
}

Document option_value(const Property& value, const std::string& what) {
    if (value.is<bool>()) return value.as<bool>();
    if (value.is<std::int64_t>()) return value.as<std::int64_t>();
    if (value.is<double>()) return finite(value.as<double>(), what);
    if (!value.is<std::string>())
        fail(ErrorCode::invalid_argument, what + " must be a bool, a number or a string");
    return in_utf8(std::get<std::string>(value.value()), what);
}

void write_options(const Settings& settings, Document& document) {
    for (const auto& [name, value] : settings.game.entries()) {
        if (value.is_null()) {
            erase_member(document, "game", name);
        } else {
            const Document written =
                option_value(value, "the option " + in_quotes(in_utf8(name, "an option's name")));
            group_in(document, "game")[name] = written;
        }
    }
}

void write_bindings(const Settings& settings, Document& document) {
    for (const std::string& action : settings.reset_actions) {
        if (!settings.bindings.contains(action)) erase_member(document, "bindings", action);
    }
    for (const auto& [action, controls] : settings.bindings) {
        Document list = Document::array();
        for (const Control control : controls) list.push_back(to_string(control));
        Document& stored = group_in(document, "bindings")[in_utf8(action, "an action's name")];
        // What is no list counts as a list of one.
        for (const Document& old : stored.is_object() ? Document::array({stored}) : stored) {
            if (!old.is_string() || !parse_control(old.get_ref<const std::string&>())) list.push_back(old);
        }
        stored = std::move(list);
    }
}

// Null if there is none.
Document value_at(const Document& document, const SettingsPlace& place) {
    const Document* value = &document;
    for (const std::string& key : place) {
        if (!value->contains(key)) return nullptr;
        value = &value->at(key);
    }
    return *value;
}

// Whether saving replaces something that the player wrote and that never took effect.
bool replaces_mistake(const Settings& settings, const SettingsReading& old, const Document& before,
                      const Document& after) {
    std::vector<SettingsPlace> suspects = old.mistakes;
    if (OptionsFile* file = OptionsFile::of(settings.game)) {
        const std::scoped_lock lock(file->mutex);
        for (const auto& [name, value] : file->mistyped.entries()) {
            const Property* written = old.settings.game.find(name);
            if (written != nullptr && *written == value) suspects.push_back({"game", name});
        }
    }
    for (const auto& [name, value] : old.settings.game.entries()) {
        const Property* now = settings.game.find(name);
        if (now != nullptr && !now->is_null() &&
            (now->is<bool>() != value.is<bool>() || now->is<std::string>() != value.is<std::string>()))
            suspects.push_back({"game", name});
    }
    return old.has_key_twice || std::ranges::any_of(suspects, [&](const SettingsPlace& place) {
               const Document written = value_at(before, place);
               return !written.is_null() && written != value_at(after, place);
           });
}

// Under the first free name of NAME.bak, NAME.bak2 and so on, so that no earlier copy is lost.
void keep_copy_of(const fs::path& path) {
    const std::string bytes = read_source_file(path);
    fs::path copy = fs::path(path).concat(".bak");
    std::error_code unknown;
    for (int number = 2; fs::exists(copy, unknown); ++number)
        copy = fs::path(path).concat(".bak" + std::to_string(number));
    replace_file(copy, bytes, "the copy of the settings");
    log_warning(path_text(path) + ": saving replaces a mistake, so the old file is kept as " +
                path_text(copy.filename()));
}

}  // namespace

void save_settings(const Settings& settings, const fs::path& path, SaveSettingsOptions options) {
    const ApiCall call;
    SettingsReading old;
    bool broken = false;
    try {
        old = read_settings(path);
    } catch (const Error&) {
        if (!options.replace_broken) throw;
        broken = true;
    }
    const Document before = old.text.empty() ? Document::object() : Document::parse(old.text);
    Document document = before;
    if (document["version"].is_null()) document["version"] = settings_version;
    write_window(settings, document);
    if (settings.language) write_language(*settings.language, document);
    write_bindings(settings, document);
    write_options(settings, document);

    const std::string text = document.dump(2) + "\n";
    if (text.size() > max_settings_bytes) {
        fail(ErrorCode::limit_exceeded, path_text(path) + ": the settings take " +
                                            std::to_string(text.size()) + " bytes, and the limit is " +
                                            std::to_string(max_settings_bytes));
    }
    if (replay_forbids_writing(path)) return;
    if (broken || replaces_mistake(settings, old, before, document)) keep_copy_of(path);
    replace_file(path, text, "the settings");
}

}  // namespace strata
