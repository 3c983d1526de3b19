/// @file
/// Glyphs set in lines. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/font.hpp>

#include <span>

namespace strata::detail {

/// All in the font's pixels, from the top-left corner of the first line, and before alignment.
class TextLayout {
public:
    struct Rules {
        const Font* font = nullptr;
        double letter_spacing = 0;
        double line_spacing = 0;
        double width = 0;  ///< Infinite not to wrap.

        bool operator==(const Rules&) const = default;
    };
    struct Mark {
        Image image;
        Rect area;  ///< From its line's top-left corner.
    };
    struct Line {
        std::size_t first_mark = 0, mark_count = 0;
        double width = 0;
        Rect ink{};  ///< Around its marks.
    };

    /// Whether `set` with these rules would change nothing, given the same text.
    bool follows(const Rules& rules) const;
    void set(std::string_view text, const Rules& rules);
    /// Makes `follows` false, and keeps the memory.
    void forget() { rules_.font = nullptr; }

    std::span<const Line> lines() const { return lines_; }
    std::span<const Mark> marks(const Line& line) const {
        return std::span(marks_).subspan(line.first_mark, line.mark_count);
    }
    /// From one line to the next; never negative.
    double pitch() const { return pitch_; }
    Vec2 size() const { return size_; }
    /// The lines whose ink may lie between two heights, as a first index and one past the last.
    std::pair<std::size_t, std::size_t> lines_between(double top, double bottom) const;

private:
    void add_line(std::string_view& text, bool& more);

    Rules rules_;
    AssetRef held_font_;
    std::vector<Mark> marks_;
    std::vector<Line> lines_;
    double pitch_ = 0;
    Vec2 size_{};
    double ink_top_ = 0, ink_bottom_ = 0;  // the furthest that any line's ink reaches, from its own top
    bool wrapped_ = false;
};

}  // namespace strata::detail
