// What a BMFont file says: where each character lies on its pages, and how it is set.
#pragma once

#include <strata/math.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace strata::detail {

inline constexpr int max_bmfont_pages = 256;
inline constexpr std::size_t max_bmfont_entries = 1'000'000;  // characters and pairs together

// What one channel of the pages holds.
enum class BmChannel : std::uint8_t { glyph, outline, glyph_and_outline, zero, one };

struct BmChar {
    glm::ivec2 corner{}, size{};
    Vec2 offset{};  // from the pen at the top of the line; it allows for any padding
    double advance = 0;
    int page = 0;
    int channels = 15;     // of a packed font: 1 for blue, 2 for green, 4 for red and 8 for alpha
    std::size_t line = 0;  // 0 in a binary file
};

struct BmDescription {
    double line_height = 0, base = 0;
    bool packed = false;
    std::array<BmChannel, 4> channels{};  // alpha, red, green and blue
    std::string charset{};                // as to_utf8 calls it, if the ids are not Unicode's
    std::map<int, std::string> pages{};   // an empty name stands for the font's own with ".png"
    std::map<char32_t, BmChar> chars{};
    std::map<std::pair<char32_t, char32_t>, double> kerning{};
};

// Whether these first bytes of a file look like one of the kinds.
bool starts_as_bmfont(std::string_view bytes);

// These throw `bad_file` or `limit_exceeded`, in a message that starts with `file`. The first reads any kind,
// and gives Unicode's ids, with U+FFFD for the glyph that stands for the missing ones.
BmDescription read_bmfont(std::string_view bytes, const std::string& file);
BmDescription read_tagged_bmfont(std::string_view text, const std::string& file);
BmDescription read_binary_bmfont(std::string_view bytes, const std::string& file);

// Call it after each addition.
void check_entry_count(const BmDescription& font, const std::string& file);
// From the name or the number that Windows has for a charset. Empty if it needs no conversion, or is unknown.
std::string code_page_of(std::string_view name_or_number);

}  // namespace strata::detail
