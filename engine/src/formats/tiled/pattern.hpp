// The regular expressions by which a Tiled world finds its maps. Tiled's are Perl's, of which std::regex
// lacks some, and it can be made to hang or to overflow the stack.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace strata::detail::tiled {

// A search tries each instruction at most once at each letter, and does not recurse.
class Pattern {
public:
    static constexpr std::size_t max_instructions = 1024;  // with counted repeats written out

    // Throws `bad_file` with the cause alone, also unless it has two groups; or `limit_exceeded`.
    explicit Pattern(std::string_view text);

    // What the groups hold in the first match anywhere in a text.
    std::optional<std::array<std::u32string, 2>> search(std::string_view text) const;

private:
    class Compiler;

    using Ranges = std::vector<std::pair<char32_t, char32_t>>;
    struct Instruction {
        enum Kind : std::uint8_t { letter, fork, jump, note, start, end, word_edge };

        Kind kind = letter;
        int first = 1, second = 1;  // how far to go on; the first of a `note` is its number
        Ranges ranges{};
        bool negated = false;
        bool any_case = false;
    };

    static bool passes(const Instruction& test, std::u32string_view text, std::size_t at);

    std::vector<Instruction> code_;
};

}  // namespace strata::detail::tiled
