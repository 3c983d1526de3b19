#include "text/bmfont/description.hpp"

#include "assets/charset.hpp"
#include "base/check.hpp"
#include "base/utf8.hpp"

#include <algorithm>
#include <utility>

namespace strata::detail {

namespace {

constexpr char32_t invalid_char_id = 0xFFFFFFFF;

std::string_view without_lead(std::string_view text) {
    text = without_bom(text);
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

// Moves a font of one code page to Unicode's ids.
void convert_ids(BmDescription& font) {
    constexpr char32_t first_own = 0x80, last_byte = 0xFF;
    const auto is_wide = [](const auto& each) {
        return each.first > last_byte && each.first != invalid_char_id;
    };
    if (font.charset.empty() || std::ranges::any_of(font.chars, is_wide)) return;
    std::array<char32_t, last_byte + 1> table{};
    for (char32_t id = 0; id <= last_byte; ++id) {
        const std::string text =
            id < first_own ? "" : to_utf8(std::string(1, static_cast<char>(id)), font.charset).value_or("");
        std::string_view rest = text;
        table[id] = rest.empty() ? id : take_code_point(rest).value_or(id);
    }
    const auto converted = [&](char32_t id) { return id <= last_byte ? table[id] : id; };
    for (const auto& [id, entry] : std::exchange(font.chars, {})) font.chars[converted(id)] = entry;
    for (const auto& [pair, amount] : std::exchange(font.kerning, {}))
        font.kerning[{converted(pair.first), converted(pair.second)}] = amount;
}

}  // namespace

bool starts_as_bmfont(std::string_view bytes) {
    const std::string_view text = without_lead(bytes);
    if (!text.starts_with('<'))
        return bytes.starts_with("BMF") || text.starts_with("info ") || text.starts_with("common ");
    return text.find("<common") != std::string_view::npos || text.find("<Char ") != std::string_view::npos;
}

BmDescription read_bmfont(std::string_view bytes, const std::string& file) {
    BmDescription font = (bytes.starts_with("BMF") ? read_binary_bmfont : read_tagged_bmfont)(bytes, file);
    if (font.line_height <= 0) fail(ErrorCode::bad_file, file + ": it gives its lines no height");
    if (font.chars.empty()) fail(ErrorCode::bad_file, file + ": it has no characters");
    convert_ids(font);
    // BMFont gives the glyph for missing characters the id -1, and Hiero gives it 0.
    for (const char32_t id : {invalid_char_id, char32_t{0}}) {
        if (const auto found = font.chars.extract(id); found && found.mapped().size.x > 0)
            font.chars.emplace(0xFFFD, found.mapped());
    }
    font.chars.emplace(' ', BmChar{.advance = std::ceil(font.line_height / 4)});
    return font;
}

void check_entry_count(const BmDescription& font, const std::string& file) {
    if (font.chars.size() + font.kerning.size() > max_bmfont_entries)
        fail(ErrorCode::limit_exceeded, file + ": it has over 1,000,000 characters and kerning pairs");
}

std::string code_page_of(std::string_view name_or_number) {
    struct Charset {
        std::string_view name, number, code_page;
    };
    constexpr auto charsets = std::to_array<Charset>({
        {"ANSI", "0", "windows-1252"},
        {"GREEK", "161", "windows-1253"},
        {"TURKISH", "162", "windows-1254"},
        {"VIETNAMESE", "163", "windows-1258"},
        {"HEBREW", "177", "windows-1255"},
        {"ARABIC", "178", "windows-1256"},
        {"BALTIC", "186", "windows-1257"},
        {"RUSSIAN", "204", "windows-1251"},
        {"THAI", "222", "windows-874"},
        {"EASTEUROPE", "238", "windows-1250"},
    });
    for (const Charset& each : charsets) {
        if (each.name == name_or_number || each.number == name_or_number) return std::string(each.code_page);
    }
    return {};
}

}  // namespace strata::detail
