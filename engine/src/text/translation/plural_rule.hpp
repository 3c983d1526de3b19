// Which form of a message goes with a count.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace strata::detail {

class PluralRule {
public:
    // From the value of a Plural-Forms header, such as "nplurals=2; plural=n != 1;". Nothing if it is
    // malformed or has over 1,000 characters, or if a count of up to 1,000 gives no form.
    static std::optional<PluralRule> parse(std::string_view header);

    std::uint64_t form_for(std::uint64_t count) const { return value_of(nodes_.back(), count); }

private:
    class Parser;

    enum class Op : std::uint8_t {
        number,
        count,
        negate,
        choose,
        either,
        both,
        equal,
        unequal,
        at_most,
        at_least,
        less,
        greater,
        add,
        subtract,
        multiply,
        divide,
        remainder,
    };
    struct Node {
        Op op = Op::number;
        std::uint64_t a = 0, b = 0, c = 0;  // a number, or the places of its operands
    };

    std::uint64_t value_of(const Node& node, std::uint64_t count) const;

    std::vector<Node> nodes_;  // operands first
};

}  // namespace strata::detail
