// Changes to JSON and XML that mostly leave them well formed.
#include "fuzz/target.hpp"

#include <vector>

namespace strata::fuzz {

namespace {

using Pieces = std::vector<std::string_view>;

constexpr std::array edge_numbers{"0",          "1",          "-1",          "2",
                                  "3",          "17",         "255",         "256",
                                  "4097",       "16384",      "65536",       "999999",
                                  "-999999",    "16777216",   "0.5",         "-0.0",
                                  "1000000000", "2147483647", "-1000000000", "-2147483648",
                                  "4294967295", "1e-9",       "1e-300",      "5e-324",
                                  "1e15",       "1e19",       "1e38",        "1e154",
                                  "-1e154",     "1.79e308",   "-1.79e308",   "9223372036854775807"};

Pieces numbers_in(std::string_view text) {
    Pieces found;
    for (std::size_t at = 0; (at = text.find_first_of("-0123456789", at)) != std::string_view::npos;) {
        found.push_back(text.substr(at, text.find_first_not_of("-0123456789.e", at) - at));
        at += found.back().size();
    }
    return found;
}

// Names and values alike, without their quotes.
Pieces strings_in(std::string_view text) {
    Pieces found;
    for (std::size_t at = 0; at < text.size() && (at = text.find('"', at)) != std::string_view::npos;) {
        found.push_back(text.substr(at + 1, text.find('"', at + 1) - at - 1));
        at += found.back().size() + 2;
    }
    return found;
}

// The seeds have a whole element or member on most of theirs.
Pieces lines_in(std::string_view text) {
    Pieces found;
    for (std::size_t at = 0, end = 0; (end = text.find('\n', at)) != std::string_view::npos; at = end + 1)
        found.push_back(text.substr(at, end + 1 - at));
    return found;
}

}  // namespace

std::string mutate_text(std::string_view input, Random& random) {
    const int kind = random.integer(0, 5);
    const Pieces pieces = kind == 0 ? lines_in(input) : kind == 1 ? strings_in(input) : numbers_in(input);
    std::string text(input);
    if (pieces.empty()) return text;
    const std::string_view old = pieces[random.index(pieces.size())];
    const std::string_view other = pieces[random.index(pieces.size())];
    const auto at = static_cast<std::size_t>(old.data() - input.data());
    if (kind > 2) return text.replace(at, old.size(), edge_numbers[random.index(edge_numbers.size())]);
    if (kind < 2 && random.chance(0.3)) return text.erase(at, old.size());
    return text.replace(at, kind == 0 ? 0 : old.size(), other);
}

}  // namespace strata::fuzz
