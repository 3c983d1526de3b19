#include "text/bmfont/tags.hpp"

#include "base/utf8.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

namespace strata::detail {

namespace {

// What lies between '&' and ';'.
std::optional<char32_t> entity_code(std::string_view name) {
    constexpr std::array<std::string_view, 5> names{"amp", "lt", "gt", "quot", "apos"};
    for (std::size_t at = 0; at < names.size(); ++at) {
        if (name == names[at]) return U"&<>\"'"[at];
    }
    if (!name.starts_with('#')) return std::nullopt;
    const bool is_hex = name.starts_with("#x");
    name.remove_prefix(is_hex ? 2 : 1);
    std::uint32_t code = 0;
    const auto [end, problem] =
        std::from_chars(name.data(), name.data() + name.size(), code, is_hex ? 16 : 10);
    if (problem != std::errc{} || end != name.data() + name.size() || code > 0x10FFFF) return std::nullopt;
    return code;
}

std::string without_entities(std::string_view text) {
    constexpr std::size_t longest_entity = 12;
    std::string plain;
    while (!text.empty()) {
        const std::size_t end =
            text[0] == '&' ? text.substr(0, longest_entity).find(';') : std::string_view::npos;
        const auto code = end != std::string_view::npos ? entity_code(text.substr(1, end - 1)) : std::nullopt;
        if (code) {
            append_code_point(plain, *code);
        } else {
            plain += text[0];
        }
        text.remove_prefix(code ? end + 1 : 1);
    }
    return plain;
}

class BmScanner {
public:
    explicit BmScanner(std::string_view text) : rest_(without_bom(text)) {
        skip_over(line_blanks);
        tag_.is_xml = rest_.starts_with('<');
    }

    // Null at the end.
    const BmTag* next() {
        if (tag_.is_xml) {
            for (take(rest_.find('<')); rest_.starts_with("<!--"); take(rest_.find('<')))
                take(rest_.find("-->"));
            take(1);
        } else {
            skip_over(line_blanks);
        }
        if (rest_.empty()) return nullptr;
        tag_.line = line_;
        tag_.name = take(rest_.find_first_of(word_ends(), 1));
        tag_.attributes.clear();
        const std::string_view tag_ends = tag_.is_xml ? ">" : "\r\n";
        for (skip_blanks(); !rest_.empty() && tag_ends.find(rest_[0]) == std::string_view::npos;
             skip_blanks())
            read_attribute();
        return &tag_;
    }

private:
    static constexpr std::string_view line_blanks = " \t\r\n";
    static constexpr std::size_t max_attributes = 64;  // no tool writes half as many

    std::string_view word_ends() const { return tag_.is_xml ? " \t\r\n=/>" : " \t\r\n="; }

    std::string_view take(std::size_t count) {
        const std::string_view part = rest_.substr(0, count);
        for (std::size_t at = 0; at < part.size(); ++at) {
            if (part[at] == '\n' || (part[at] == '\r' && !rest_.substr(at).starts_with("\r\n"))) ++line_;
        }
        rest_.remove_prefix(part.size());
        return part;
    }
    void skip_over(std::string_view letters) { take(rest_.find_first_not_of(letters)); }
    void skip_blanks() { skip_over(tag_.is_xml ? line_blanks : " \t"); }

    // A word with no value is skipped, such as the rest of a face's name that has no quotes.
    void read_attribute() {
        const std::string_view key = take(rest_.find_first_of(word_ends(), 1));
        if (tag_.is_xml) skip_blanks();
        if (!rest_.starts_with('=')) return;
        take(1);
        if (tag_.is_xml) skip_blanks();
        const bool is_quoted = rest_.starts_with('"') || (tag_.is_xml && rest_.starts_with('\''));
        const std::string_view value = is_quoted ? quoted() : take(rest_.find_first_of(word_ends()));
        if (tag_.attributes.size() < max_attributes) tag_.attributes.emplace_back(key, value);
    }

    // It ends at the last of a run of quotes, or else with its line.
    std::string_view quoted() {
        const char quote = take(1)[0];
        const std::array ends{quote, '\r', '\n'};
        std::size_t end = std::min(rest_.find_first_of({ends.data(), ends.size()}), rest_.size());
        while (end + 1 < rest_.size() && rest_[end] == quote && rest_[end + 1] == quote) ++end;
        const std::string_view value = take(end);
        if (rest_.starts_with(quote)) take(1);
        return value;
    }

    std::string_view rest_;
    std::size_t line_ = 1;
    BmTag tag_;
};

}  // namespace

std::optional<std::string> BmTag::find(std::string_view key) const {
    for (const auto& [attribute, value] : attributes) {
        if (attribute == key) return is_xml ? without_entities(value) : std::string(value);
    }
    return std::nullopt;
}

void each_bmfont_tag(std::string_view text, FunctionRef<void(const BmTag&)> take) {
    BmScanner scanner(text);
    while (const BmTag* tag = scanner.next()) take(*tag);
}

}  // namespace strata::detail
