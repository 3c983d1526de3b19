// Saving edits the document that is on disk, so that what another version put there survives.
#include "base/check.hpp"
#include "base/utf8.hpp"
#include "formats/replace_file.hpp"
#include "formats/settings_file.hpp"
#include "formats/source_file.hpp"

#include <nlohmann/json.hpp>

namespace strata {

using namespace detail;
namespace fs = std::filesystem;

namespace {

using Document = nlohmann::ordered_json;

void write_window(const Settings& settings, Document& document) {
    if (const std::optional<glm::ivec2> size = settings.window_size) {
        if (std::min(size->x, size->y) < 1 || std::max(size->x, size->y) > max_settings_window_side)
            reject("a window's size", "from 1 to " + std::to_string(max_settings_window_side), Vec2(*size));
        document["window"]["width"] = size->x;
        document["window"]["height"] = size->y;
    }
    if (settings.fullscreen) document["window"]["fullscreen"] = *settings.fullscreen;
    if (settings.vsync) document["window"]["vsync"] = *settings.vsync;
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
            document["game"][name] = written;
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
        Document& stored = document["bindings"][in_utf8(action, "an action's name")];
        for (const Document& old : stored) {
            if (!parse_control(old.get_ref<const std::string&>())) list.push_back(old);
        }
        stored = std::move(list);
    }
}

}  // namespace

void save_settings(const Settings& settings, const fs::path& path, SaveSettingsOptions options) {
    const ApiCall call;
    std::string old_text;
    bool broken = false;
    try {
        read_settings(path);
        old_text = settings_text(path);
    } catch (const Error&) {
        if (!options.replace_broken) throw;
        broken = true;
    }
    Document document = old_text.empty() ? Document::object() : Document::parse(old_text, nullptr, false);
    if (!document.is_object())
        fail(ErrorCode::bad_file, path_text(path) + ": the file changed while it was read");
    if (document["version"].is_null()) document["version"] = settings_version;
    write_window(settings, document);
    write_bindings(settings, document);
    write_options(settings, document);

    const std::string text = document.dump(2) + "\n";
    if (text.size() > max_settings_bytes) {
        fail(ErrorCode::limit_exceeded, path_text(path) + ": the settings take " +
                                            std::to_string(text.size()) + " bytes, and the limit is " +
                                            std::to_string(max_settings_bytes));
    }
    replace_file(path, text, "the settings", broken);
}

}  // namespace strata
