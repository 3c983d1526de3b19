// Changes to files of binary fields, whose sizes and counts lie mostly near the start.
#include "fuzz/target.hpp"

#include <algorithm>

namespace strata::fuzz {

std::string mutate_binary(std::string_view input, Random& random) {
    std::string bytes(input);
    if (bytes.empty()) return bytes;
    const std::size_t at =
        random.index(random.chance(0.5) ? std::min<std::size_t>(bytes.size(), 96) : bytes.size());
    if (random.chance(0.1)) return bytes.substr(0, at);
    constexpr std::string_view edges("\0\1\2\x7F\x80\xFF", 6);
    const std::size_t width = std::min(std::size_t{1} << random.index(3), bytes.size() - at);
    return bytes.replace(at, width, width, random.pick(edges));
}

}  // namespace strata::fuzz
