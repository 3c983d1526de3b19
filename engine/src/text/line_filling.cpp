#include "text/line_filling.hpp"

#include "text/line_breaks.hpp"

namespace strata::detail {
namespace {

constexpr double spaces_in_a_tab = 4;

// So that text fits the width that it measured, after that has been scaled there and back.
constexpr double slack = 1e-6;

}  // namespace

// Sets characters until one does not fit, then goes back to the best place where the line could end.
FilledLine fill_line(Typesetting& text, std::size_t first, const TextLayout::Rules& rules) {
    using Kind = Typesetting::Kind;
    const std::span<Typesetting::Character> all = text.characters();
    // By the rules, inside a word but not before closing punctuation, and between any two glyphs.
    std::optional<FilledLine> allowed, tolerable, possible;
    Scratch<std::pair<std::size_t, double>> tabs;  // with their widths here
    const auto finish = [&](const FilledLine& line) {
        for (const auto& [at, width] : tabs) {
            if (at < line.end) all[at].advance = width;
        }
        return line;
    };
    const bool wraps = std::isfinite(rules.width);
    double pen = 0, word_end = 0;
    bool started = false, may_break = false;

    std::size_t at = first;
    for (; all[at].kind != Kind::end; ++at) {
        Typesetting::Character& next = all[at];
        may_break |= next.traits.may_break;
        if (next.kind == Kind::unseen) continue;
        if (!std::exchange(started, true)) next.lead = 0;
        double end = pen + next.lead + next.advance;
        if (const double tab = spaces_in_a_tab * (next.advance + rules.letter_spacing);
            next.kind == Kind::tab && tab > 0) {
            end = (std::floor(pen / tab + slack) + 1) * tab;
            tabs.emplace_back(at, end - pen - next.lead);
        }
        // Blanks hang over the edge, so they never start a wrapped line.
        if (next.kind == Kind::ink) {
            if (wraps && pen > 0 && !next.in_ligature) {
                possible = {at, word_end, true};
                if (may_break && word_end > 0) allowed = possible;
                if (!allowed && !must_not_start_line(text.codes(next).front())) tolerable = possible;
            }
            if (possible && end > rules.width + slack && next.advance > 0)
                return finish(allowed.value_or(tolerable.value_or(*possible)));
            may_break = false;
            word_end = end;
        }
        pen = end;
    }
    return finish({at + 1, std::max({std::min(pen, rules.width), word_end, 0.0}), pen > rules.width + slack});
}

}  // namespace strata::detail
