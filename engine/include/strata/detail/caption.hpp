/// @file
/// A widget's text. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/phrase.hpp>
#include <strata/text.hpp>

namespace strata::detail {

/// A phrase, translated and laid out for as long as it, the language and the style stay the same. A new
/// colour keeps its measurements.
class Caption {
public:
    explicit Caption(Phrase phrase = {}) : phrase_(std::move(phrase)) {}

    const Phrase& phrase() const { return phrase_; }
    /// Returns whether that changed it.
    bool set(const Phrase& phrase);

    Text& text(Engine& engine, const TextStyle& style) const;
    /// Draws it as one line, which ends in dots if it is too long for the box.
    void draw_line(Engine& engine, Canvas& canvas, const TextStyle& style, const Rect& box) const;
    /// In whole pixels; zero if it is empty. A width of zero does not wrap.
    Vec2 size(Engine& engine, const TextStyle& style, double width = 0) const;

    void fields(Archive& archive);

private:
    Phrase phrase_;
    mutable Text text_;
    mutable std::optional<std::uint64_t> revision_;  // of the language
    mutable std::optional<Text> shortened_;
    mutable std::optional<Vec2> fitted_room_;                  // for which that was decided
    mutable std::optional<std::pair<double, Vec2>> measured_;  // at a width
};

}  // namespace strata::detail
