#include "text/translation/plural_rule.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

namespace strata::detail {

// The part of C's expressions that gettext takes, by precedence climbing.
class PluralRule::Parser {
public:
    Parser(std::string_view text, std::vector<Node>& nodes) : rest_(text), nodes_(nodes) {}

    bool parse_all() {
        conditional();
        return !failed_ && (rest_.empty() || take(";"));
    }

private:
    struct Binary {
        std::string_view sign;
        int precedence;
        Op op;
    };
    static constexpr int max_depth = 100;

    bool take(std::string_view sign) {
        if (failed_ || !rest_.starts_with(sign)) return false;
        rest_.remove_prefix(sign.size());
        return true;
    }

    std::uint64_t add(const Node& node) {
        nodes_.push_back(node);
        return nodes_.size() - 1;
    }

    std::uint64_t conditional() {
        if (++depth_ > max_depth) failed_ = true;
        std::uint64_t result = binary(0);
        if (take("?")) {
            const std::uint64_t then = conditional();
            if (!take(":")) failed_ = true;
            result = add({Op::choose, result, then, conditional()});
        }
        --depth_;
        return result;
    }

    std::uint64_t binary(int least_precedence) {
        static constexpr auto binaries = std::to_array<Binary>({
            {"||", 0, Op::either},
            {"&&", 1, Op::both},
            {"==", 2, Op::equal},
            {"!=", 2, Op::unequal},
            {"<=", 3, Op::at_most},
            {">=", 3, Op::at_least},
            {"<", 3, Op::less},
            {">", 3, Op::greater},
            {"+", 4, Op::add},
            {"-", 4, Op::subtract},
            {"*", 5, Op::multiply},
            {"/", 5, Op::divide},
            {"%", 5, Op::remainder},
        });
        for (std::uint64_t left = operand();;) {
            const auto next = std::ranges::find_if(binaries, [&](const Binary& each) {
                return each.precedence >= least_precedence && take(each.sign);
            });
            if (next == binaries.end()) return left;
            left = add({next->op, left, binary(next->precedence + 1)});
        }
    }

    std::uint64_t operand() {
        if (take("!")) return add({Op::negate, operand()});
        if (take("n")) return add({Op::count});
        if (take("(")) {
            const std::uint64_t inner = conditional();
            if (!take(")")) failed_ = true;
            return inner;
        }
        std::uint64_t number = 0;
        const auto [end, problem] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
        if (problem != std::errc{}) failed_ = true;
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        return add({Op::number, number});
    }

    std::string_view rest_;
    std::vector<Node>& nodes_;
    int depth_ = 0;
    bool failed_ = false;
};

std::optional<PluralRule> PluralRule::parse(std::string_view header) {
    constexpr std::string_view count_key = "nplurals=", rule_key = "plural=";
    constexpr std::uint64_t checked_counts = 1000;  // as msgfmt does
    if (header.size() > 1000) return std::nullopt;
    std::string text(header);
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t'; });
    const std::size_t count_at = text.find(count_key), rule_at = text.find(rule_key);
    if (count_at == std::string::npos || rule_at == std::string::npos) return std::nullopt;
    std::uint64_t forms = 0;
    std::from_chars(text.data() + count_at + count_key.size(), text.data() + text.size(), forms);

    PluralRule rule;
    if (!Parser(std::string_view(text).substr(rule_at + rule_key.size()), rule.nodes_).parse_all())
        return std::nullopt;
    for (std::uint64_t count = 0; count <= checked_counts; ++count) {
        if (rule.form_for(count) >= forms) return std::nullopt;
    }
    return rule;
}

std::uint64_t PluralRule::value_of(const Node& node, std::uint64_t count) const {
    const auto of = [&](std::uint64_t place) {
        return value_of(nodes_[static_cast<std::size_t>(place)], count);
    };
    if (node.op == Op::number) return node.a;
    if (node.op == Op::count) return count;
    const std::uint64_t a = of(node.a);
    if (node.op == Op::negate) return a == 0 ? 1 : 0;
    if (node.op == Op::choose) return of(a != 0 ? node.b : node.c);
    const std::uint64_t b = of(node.b);
    const auto truth = [](bool holds) -> std::uint64_t { return holds ? 1 : 0; };
    switch (node.op) {
    case Op::either: return truth(a != 0 || b != 0);
    case Op::both: return truth(a != 0 && b != 0);
    case Op::equal: return truth(a == b);
    case Op::unequal: return truth(a != b);
    case Op::at_most: return truth(a <= b);
    case Op::at_least: return truth(a >= b);
    case Op::less: return truth(a < b);
    case Op::greater: return truth(a > b);
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return b != 0 ? a / b : ~std::uint64_t{0};  // which is no form
    default: return b != 0 ? a % b : ~std::uint64_t{0};
    }
}

}  // namespace strata::detail
