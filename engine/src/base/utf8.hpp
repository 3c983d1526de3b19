#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace strata::detail {

// Removes the first character from text that is not empty. For a malformed one it returns nothing, and
// removes the bytes that could have begun a character, or else one, as Unicode recommends.
std::optional<char32_t> take_code_point(std::string_view& text);

// The offset of the first malformed character, if there is one.
std::optional<std::size_t> find_malformed_utf8(std::string_view text);

// Appends text with U+FFFD for each malformed character.
void append_valid_utf8(std::string& out, std::string_view text);

// It is at most U+10FFFF.
void append_code_point(std::string& out, char32_t code);

// Without the byte-order mark that some editors put first.
std::string_view without_bom(std::string_view text);
// Without blanks at either end.
std::string_view trimmed(std::string_view text, std::string_view blanks = " \t\r\n");

// With A to Z in lower case, whatever the locale.
std::string ascii_lower(std::string_view text);

}  // namespace strata::detail
