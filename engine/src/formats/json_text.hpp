// What is done to JSON as text, before it is parsed. None of it minds a text that is malformed.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace strata::detail {

struct JsonCounts {
    std::size_t values = 0;  // an empty array or object counts twice
    std::size_t packed = 0;  // the numbers of arrays that JsonFile would pack
};

// Takes no memory, whereas a parsed value may take twenty times that of its text.
JsonCounts count_json_values(std::string_view text, std::span<const std::string_view> packed_keys);

// A copy in which the control characters of strings are escaped, with CRLF as one line break. Nothing if
// there are none.
std::optional<std::string> escape_controls(std::string_view text);
// The place in the text of a place in that copy.
std::size_t offset_before_escaping(std::string_view text, std::string_view escaped, std::size_t offset);

}  // namespace strata::detail
