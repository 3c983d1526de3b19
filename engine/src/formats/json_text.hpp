// What is done to JSON as text, before it is parsed. None of it minds a text that is malformed.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace strata::detail {

struct JsonCounts {
    std::size_t values = 0;  // an empty array or object counts twice
    std::size_t packed = 0;  // the numbers of arrays that JsonFile would pack
};

// Takes no memory, whereas a parsed value may take twenty times that of its text.
JsonCounts count_json_values(std::string_view text, std::span<const std::string_view> packed_keys);

// The text of an object's member; empty if there is none.
std::string_view json_member(std::string_view object, std::string_view key);
// The texts of an array's items.
std::vector<std::string_view> json_items(std::string_view array);
// A copy in which some arrays are empty. They must be parts of the text, and no parts of each other. Other
// values among them stay as they are.
std::string with_empty_arrays(std::string_view text, std::vector<std::string_view> arrays);

// A copy in which the control characters of strings are escaped, with CRLF as one line break. Nothing if
// there are none.
std::optional<std::string> escape_controls(std::string_view text);
// The place in the text of a place in that copy.
std::size_t offset_before_escaping(std::string_view text, std::string_view escaped, std::size_t offset);

}  // namespace strata::detail
