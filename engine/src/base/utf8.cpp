#include "base/utf8.hpp"

#include <algorithm>

namespace strata::detail {

std::optional<char32_t> take_code_point(std::string_view& text) {
    const char32_t lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) return lead;
    if (lead < 0xC2 || lead > 0xF4) return std::nullopt;

    // The second byte's range rules out overlong forms, surrogates and all beyond U+10FFFF.
    char32_t least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    char32_t most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    int missing = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    char32_t code = lead & (0x3FU >> missing);
    for (; missing > 0; --missing, least = 0x80, most = 0xBF) {
        if (text.empty()) return std::nullopt;
        const char32_t next = static_cast<unsigned char>(text.front());
        if (next < least || next > most) return std::nullopt;
        code = code << 6 | (next & 0x3F);
        text.remove_prefix(1);
    }
    return code;
}

std::optional<std::size_t> find_malformed_utf8(std::string_view text) {
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t offset = text.size() - rest.size();
        if (!take_code_point(rest)) return offset;
    }
    return std::nullopt;
}

void append_valid_utf8(std::string& out, std::string_view text) {
    while (!text.empty()) {
        const std::string_view before = text;
        const bool valid = take_code_point(text).has_value();
        out += valid ? before.substr(0, before.size() - text.size()) : "\xEF\xBF\xBD";
    }
}

void append_code_point(std::string& out, char32_t code) {
    const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    out += static_cast<char>((more > 0 ? 0xFF80U >> more : 0) | code >> 6 * more);
    for (int left = more - 1; left >= 0; --left) out += static_cast<char>(0x80 | (code >> 6 * left & 0x3F));
}

std::string_view without_bom(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string_view trimmed(std::string_view text, std::string_view blanks) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string ascii_lower(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

}  // namespace strata::detail
