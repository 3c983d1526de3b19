#include "base/parse_number.hpp"

#include <charconv>
#include <cmath>
#include <cstdint>
#include <sstream>

namespace strata::detail {

std::optional<double> parse_number(std::string_view text) {
    // The standard library of macOS has std::from_chars only for whole numbers, which are most of a map's.
    std::int64_t whole = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), whole);
    if (problem == std::errc{} && end == text.data() + text.size()) return static_cast<double>(whole);

    std::istringstream in{std::string(text)};
    in.imbue(std::locale::classic());
    double value = 0;
    if (!(in >> std::noskipws >> value) || !in.eof() || !std::isfinite(value)) return std::nullopt;
    return value;
}

}  // namespace strata::detail
