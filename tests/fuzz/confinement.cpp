// Maps and sheets name other files, and may name any. Escapes and encodings can hide a path from a search of
// the bytes, so this looks at the values that the loaders' own parsers find.
#include "base/file_kind.hpp"
#include "formats/json_text.hpp"
#include "fuzz/files.hpp"

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <algorithm>

namespace strata::fuzz {

namespace {

bool leads_outside(std::string_view value) {
    const bool has_drive = value.size() > 1 && value[1] == ':';
    return value.starts_with('/') || value.starts_with('\\') || has_drive ||
           value.find("..") != std::string_view::npos;
}

bool json_leads_outside(std::string_view file) {
    using nlohmann::json;
    bool found = false;
    const auto look = [&](int /*depth*/, json::parse_event_t /*event*/, const json& value) {
        found = found || (value.is_string() && leads_outside(value.get_ref<const std::string&>()));
        return true;
    };
    std::ignore = json::parse(file, look, /*allow_exceptions=*/false, /*ignore_comments=*/true);
    return found;
}

bool xml_leads_outside(std::string_view file) {
    pugi::xml_document document;
    document.load_buffer(file.data(), file.size());
    return !document
                .find_node([](pugi::xml_node node) {
                    return !node.find_attribute(
                                    [](pugi::xml_attribute it) { return leads_outside(it.value()); })
                                .empty();
                })
                .empty();
}

// Any line may name a picture.
bool atlas_leads_outside(std::string_view file) {
    if (detail::file_kind({}, file).syntax != detail::FileSyntax::atlas) return false;
    if (file.starts_with("\xEF\xBB\xBF")) file.remove_prefix(3);
    for (std::size_t at = 0; (at = file.find_first_not_of(" \t\r\n", at)) != std::string_view::npos;) {
        const std::string_view line = file.substr(at, file.find_first_of("\r\n", at) - at);
        if (leads_outside(line)) return true;
        at += line.size();
    }
    return false;
}

}  // namespace

bool may_lead_outside(std::string_view file) {
    return json_leads_outside(detail::escape_controls(file).value_or(std::string(file))) ||
           xml_leads_outside(file) || atlas_leads_outside(file);
}

}  // namespace strata::fuzz
