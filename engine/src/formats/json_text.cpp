#include "formats/json_text.hpp"

#include "base/utf8.hpp"

#include <algorithm>
#include <cstdint>

namespace strata::detail {

namespace {

constexpr std::string_view escape_start = "\\u00";  // and two digits

// The offset of the quote that ends a string, or the text's size.
std::size_t closing_quote(std::string_view text, std::size_t opening) {
    std::size_t at = opening + 1;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
    return std::min(at, text.size());
}

bool is_control(char letter) {
    return static_cast<unsigned char>(letter) < ' ';
}

// Counts the commas of an array that holds only whole numbers of 32 bits, and moves to its end.
std::optional<std::size_t> skip_numbers(std::string_view text, std::size_t& opening) {
    std::size_t commas = 0, at = opening + 1;
    for (std::uint64_t number = 0; at < text.size() && text[at] != ']'; ++at) {
        const char letter = text[at];
        if (letter == ',') {
            ++commas;
            number = 0;
        } else if (letter >= '0' && letter <= '9') {
            number = number * 10 + static_cast<std::uint64_t>(letter - '0');
            if (number > UINT32_MAX) return std::nullopt;
        } else if (letter != ' ' && !is_control(letter)) {
            return std::nullopt;
        }
    }
    opening = at;
    return commas;
}

std::string_view without_blanks(std::string_view text) {
    return trimmed(without_bom(text));
}

// Takes an item, or a key with its value, and the comma after it, from the rest of an array or an object.
std::string_view take_element(std::string_view& rest) {
    std::size_t at = 0;
    for (std::size_t depth = 0; at < rest.size(); ++at) {
        const char letter = rest[at];
        if (letter == '"') {
            at = closing_quote(rest, at);
        } else if (letter == '[' || letter == '{') {
            ++depth;
        } else if (letter == ']' || letter == '}') {
            if (depth-- == 0) break;
        } else if (letter == ',' && depth == 0) {
            break;
        }
    }
    const std::string_view element = without_blanks(rest.substr(0, at));
    rest = at < rest.size() && rest[at] == ',' ? rest.substr(at + 1) : std::string_view();
    return element;
}

std::string_view after_bracket(std::string_view text, char bracket) {
    text = without_blanks(text);
    return text.starts_with(bracket) ? text.substr(1) : std::string_view();
}

}  // namespace

std::string_view json_member(std::string_view object, std::string_view key) {
    for (std::string_view rest = after_bracket(object, '{'); !rest.empty();) {
        const std::string_view member = take_element(rest);
        if (!member.starts_with('"')) break;
        const std::size_t end = closing_quote(member, 0);
        if (member.substr(1, end - 1) == key && end < member.size())
            return without_blanks(after_bracket(member.substr(end + 1), ':'));
    }
    return {};
}

std::vector<std::string_view> json_items(std::string_view array) {
    std::vector<std::string_view> items;
    for (std::string_view rest = after_bracket(array, '['); !rest.empty();) {
        const std::string_view item = take_element(rest);
        if (item.empty()) break;
        items.push_back(item);
    }
    return items;
}

std::string with_empty_arrays(std::string_view text, std::vector<std::string_view> arrays) {
    std::erase_if(arrays,
                  [](std::string_view value) { return !value.starts_with('[') || !value.ends_with(']'); });
    std::ranges::sort(arrays, {}, [](std::string_view array) { return array.data(); });
    std::string copy;
    const char* from = text.data();
    for (const std::string_view array : arrays) {
        copy.append(from, array.data()).append("[]");
        from = array.data() + array.size();
    }
    return std::move(copy.append(from, text.data() + text.size()));
}

JsonCounts count_json_values(std::string_view text, std::span<const std::string_view> packed_keys) {
    JsonCounts counts;
    std::string_view key;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"') {
            const std::size_t end = closing_quote(text, at);
            key = text.substr(at + 1, end - at - 1);
            at = end;
        } else if (letter == ',' || letter == '{' || letter == '[') {
            ++counts.values;
            if (letter == '[' && !key.empty() && std::ranges::count(packed_keys, key) > 0) {
                if (const std::optional<std::size_t> commas = skip_numbers(text, at))
                    counts.packed += *commas + 1;
            }
            key = {};
        }
    }
    return counts;
}

std::optional<std::string> escape_controls(std::string_view text) {
    std::string escaped;
    std::size_t copied = 0;
    for (std::size_t at = 0; (at = text.find('"', at)) != std::string_view::npos; ++at) {
        const std::size_t end = closing_quote(text, at);
        // A quote is missing, and the parser tells best where.
        const std::size_t next = text.find_first_not_of(" \t\r\n", end + 1);
        if (next == std::string_view::npos ||
            std::string_view(",:]}").find(text[next]) == std::string_view::npos)
            break;
        for (; at < end; ++at) {
            if (!is_control(text[at])) continue;
            escaped.append(text.substr(copied, at - copied));
            copied = at + 1;
            if (text.substr(at).starts_with("\r\n")) continue;
            escaped.append(escape_start);
            for (const int digit : {text[at] / 16, text[at] % 16}) escaped += "0123456789abcdef"[digit];
        }
    }
    if (copied == 0) return std::nullopt;
    return std::move(escaped.append(text.substr(copied)));
}

std::size_t offset_before_escaping(std::string_view text, std::string_view escaped, std::size_t offset) {
    std::size_t at = 0;
    for (std::size_t there = 0; there < std::min(offset, escaped.size()) && at < text.size(); ++at) {
        if (text[at] == escaped[there]) {
            ++there;
        } else if (!text.substr(at).starts_with("\r\n")) {
            there += escape_start.size() + 2;
        }
    }
    return at;
}

}  // namespace strata::detail
