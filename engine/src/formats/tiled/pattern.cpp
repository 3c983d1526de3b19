#include "formats/tiled/pattern.hpp"

#include "base/fail.hpp"

#include <utf8proc.h>

#include <algorithm>

namespace strata::detail::tiled {
namespace {

constexpr char32_t last_code_point = 0x10FFFF;

std::u32string code_points(std::string_view text) {
    std::u32string points;
    while (!text.empty()) {
        utf8proc_int32_t point = 0;
        const utf8proc_ssize_t size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                       std::ssize(text), &point);
        points += size > 0 ? static_cast<char32_t>(point) : U'\uFFFD';
        text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
    }
    return points;
}

bool is_alphanumeric(char32_t letter) {
    return (letter >= '0' && letter <= '9') || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

}  // namespace

class Pattern::Compiler {
public:
    using Code = std::vector<Instruction>;

    explicit Compiler(std::string_view text) : text_(code_points(text)), rest_(text_) {}

    Code compile() {
        constexpr std::size_t longest = 256;
        if (text_.size() > longest)
            fail(ErrorCode::limit_exceeded,
                 "a pattern has at most " + std::to_string(longest) + " characters");
        Code code = alternatives();
        if (!rest_.empty()) refuse("has a ')' too many");
        if (groups_ != 2) refuse("must capture 2 numbers, but captures " + std::to_string(groups_));
        return code;
    }

private:
    [[noreturn]] static void refuse(const std::string& cause) {
        fail(ErrorCode::bad_file, "the pattern " + cause);
    }
    static int length(const Code& code) { return static_cast<int>(code.size()); }
    static void append(Code& code, const Code& more) {
        code.insert(code.end(), more.begin(), more.end());
        if (code.size() > max_instructions)
            fail(ErrorCode::limit_exceeded, "a pattern has at most " + std::to_string(max_instructions) +
                                                " parts, with its counted repeats written out");
    }

    bool take(std::u32string_view word) {
        if (!rest_.starts_with(word)) return false;
        rest_.remove_prefix(word.size());
        return true;
    }
    char32_t next() {
        if (rest_.empty()) refuse("ends too soon");
        return std::exchange(rest_, rest_.substr(1)).front();
    }
    std::optional<int> number() {
        std::optional<int> value;
        while (!rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9')
            value = std::min(value.value_or(0) * 10 + static_cast<int>(next() - '0'), 1 << 16);
        return value;
    }

    Code alternatives() {
        Code first;
        while (!rest_.empty() && rest_[0] != '|' && rest_[0] != ')') append(first, repeated(atom()));
        if (!take(U"|")) return first;
        const Code second = alternatives();
        Code code{{Instruction::fork, 1, length(first) + 2}};
        append(code, first);
        append(code, {{Instruction::jump, length(second) + 1}});
        append(code, second);
        return code;
    }

    // The least and the most, which is negative if there is none.
    std::optional<std::pair<int, int>> count() {
        if (take(U"*")) return {{0, -1}};
        if (take(U"+")) return {{1, -1}};
        if (take(U"?")) return {{0, 1}};
        const std::u32string_view before = rest_;
        if (const std::optional<int> least = take(U"{") ? number() : std::nullopt) {
            const int most = take(U",") ? number().value_or(-1) : *least;
            if (take(U"}")) return {{*least, most}};
        }
        rest_ = before;  // such a brace stands for itself
        return std::nullopt;
    }

    Code repeated(Code once) {
        const auto times = count();
        if (!times || once.empty()) return once;
        const auto [least, most] = *times;
        if (most >= 0 && most < least) refuse("has a count that runs backwards");
        const bool is_lazy = take(U"?");
        const auto optional = [&](int skip) {
            return Code{{Instruction::fork, is_lazy ? skip : 1, is_lazy ? 1 : skip}};
        };
        Code code;
        for (int time = 0; time < std::max(least, most); ++time) {
            if (time >= least) append(code, optional((most - time) * (length(once) + 1)));
            append(code, once);
        }
        if (most >= 0) return code;
        append(code, optional(length(once) + 2));
        append(code, once);
        append(code, {{Instruction::jump, -length(once) - 1}});
        return code;
    }

    Code atom() {
        if (take(U"(?i)")) {
            any_case_ = true;
            return {};
        }
        if (take(U"(")) return group();
        if (take(U"^") || take(U"\\A")) return {{Instruction::start}};
        if (take(U"$") || take(U"\\z") || take(U"\\Z")) return {{Instruction::end}};
        if (take(U"\\b")) return {{Instruction::word_edge}};
        if (take(U".")) return {{.negated = true}};
        if (take(U"[")) return {set()};
        if (count()) refuse("repeats nothing, or repeats possessively");
        return {{.ranges = member(), .any_case = any_case_}};
    }

    Code group() {
        const bool captures = !take(U"?:");
        if (captures && (take(U"?<") || take(U"?P<"))) {
            while (!take(U">")) {
                if (const char32_t letter = next(); !is_alphanumeric(letter) && letter != '_')
                    refuse("looks behind, which is not supported");
            }
        } else if (captures && take(U"?")) {
            refuse("has a kind of group that is not supported");
        }
        const int note = captures ? 2 * groups_++ : 0;
        const bool any_case = any_case_;
        Code inner = alternatives();
        any_case_ = any_case;
        if (!take(U")")) refuse("lacks a ')'");
        if (!captures) return inner;
        Code code{{Instruction::note, note}};
        append(code, inner);
        append(code, {{Instruction::note, note + 1}});
        return code;
    }

    Instruction set() {
        Instruction test{.negated = take(U"^"), .any_case = any_case_};
        do {
            Ranges more = take(U"[:digit:]") ? Ranges{{'0', '9'}} : Ranges();
            if (rest_.starts_with(U"[:")) refuse("has a named class that is not supported");
            if (more.empty()) more = member();
            if (more[0].first == more[0].second && !rest_.starts_with(U"-]") && take(U"-"))
                more[0].second = member()[0].second;
            test.ranges.insert(test.ranges.end(), more.begin(), more.end());
        } while (!take(U"]"));
        return test;
    }

    // One letter, or an escape for several.
    Ranges member() {
        const bool is_escaped = take(U"\\");
        const char32_t letter = next();
        if (!is_escaped || !is_alphanumeric(letter)) return {{letter, letter}};
        Ranges ranges;
        switch (letter | 0x20) {
        case 'd': ranges = {{'0', '9'}}; break;
        case 's': ranges = {{'\t', '\r'}, {' ', ' '}}; break;
        case 'w': ranges = {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}; break;
        default:
            refuse(std::string("has the escape \\") + static_cast<char>(letter) + ", which is not supported");
        }
        if (letter >= 'a') return ranges;
        Ranges others{{0, last_code_point}};
        for (const auto& [low, high] : ranges) {
            others.back().second = low - 1;
            others.emplace_back(high + 1, last_code_point);
        }
        return others;
    }

    std::u32string text_;
    std::u32string_view rest_;
    int groups_ = 0;
    bool any_case_ = false;
};

Pattern::Pattern(std::string_view text) : code_(Compiler(text).compile()) {}

bool Pattern::passes(const Instruction& test, std::u32string_view text, std::size_t at) {
    const auto in_word = [&](std::size_t place) {
        return place < text.size() && (is_alphanumeric(text[place]) || text[place] == '_');
    };
    if (test.kind == Instruction::start) return at == 0;
    if (test.kind == Instruction::end) return at == text.size();
    if (test.kind == Instruction::word_edge) return in_word(at - 1) != in_word(at);
    if (at == text.size()) return false;
    const auto has = [&](utf8proc_int32_t letter) {
        return std::ranges::any_of(test.ranges, [point = static_cast<char32_t>(letter)](const auto& range) {
            return point >= range.first && point <= range.second;
        });
    };
    const auto letter = static_cast<utf8proc_int32_t>(text[at]);
    return test.negated != (has(letter) || (test.any_case && (has(utf8proc_tolower(letter)) ||
                                                              has(utf8proc_toupper(letter)))));
}

std::optional<std::array<std::u32string, 2>> Pattern::search(std::string_view text) const {
    struct Way {
        std::size_t step = 0, at = 0;
        std::array<std::size_t, 4> notes{};
    };
    const auto moved = [](std::size_t step, int by) { return step + static_cast<std::size_t>(by); };
    const std::u32string letters = code_points(text);
    std::vector<bool> tried(code_.size() * (letters.size() + 1));
    std::vector<Way> ways;
    for (std::size_t start = letters.size() + 1; start-- > 0;) ways.push_back({0, start});
    while (!ways.empty()) {
        auto [step, at, notes] = ways.back();
        ways.pop_back();
        while (step < code_.size() && !tried[at * code_.size() + step]) {
            tried[at * code_.size() + step] = true;
            const Instruction& now = code_[step];
            if (now.kind == Instruction::note) {
                notes[static_cast<std::size_t>(now.first)] = at;
                ++step;
                continue;
            }
            if (now.kind == Instruction::fork) {
                ways.push_back({moved(step, now.second), at, notes});
            } else if (now.kind != Instruction::jump && !passes(now, letters, at)) {
                break;
            }
            if (now.kind == Instruction::letter) ++at;
            step = moved(step, now.first);
        }
        if (step == code_.size())
            return {{letters.substr(notes[0], notes[1] - notes[0]),
                     letters.substr(notes[2], notes[3] - notes[2])}};
    }
    return std::nullopt;
}

}  // namespace strata::detail::tiled
