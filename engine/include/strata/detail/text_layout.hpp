/// @file
/// Glyphs set in lines. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/font.hpp>

#include <cstdint>
#include <span>

namespace strata::detail {

class Typesetting;
struct TextIcon;

/// What markup says of a stretch of text.
struct TextLook {
    const Font* font = nullptr;
    std::optional<Color> color{};
    double wave = 0, shake = 0;      ///< How far they move a character.
    const TextIcon* icon = nullptr;  ///< If the stretch is one.
};

/// All in the font's pixels, and before alignment. What lies on a line counts from that line's top-left
/// corner.
class TextLayout {
public:
    struct Rules {
        const Font* font = nullptr;
        double letter_spacing = 0;
        double line_spacing = 0;
        double width = 0;  ///< Infinite not to wrap.
        bool markup = false;

        bool operator==(const Rules&) const = default;
    };
    /// An image, or else an outline font's glyph, or else the box that stands for a missing one.
    struct Mark {
        Image image{};
        Rect area{};
        const Shaper* shaper = nullptr;
        Vec2 pen{};               ///< Of the shaper's glyph.
        std::uint32_t glyph = 0;  ///< Its index in the font's file.
        std::uint32_t look = 0;
        std::size_t character = 0;
    };
    /// They are in the order of the text. The last stands for its end, and has no bytes and no width.
    struct Character {
        std::size_t first_byte = 0, end_byte = 0;
        double left = 0, right = 0;
        double caret = 0;  ///< Before it.
    };
    struct Line {
        std::size_t first_mark = 0, mark_count = 0;  ///< From left to right.
        std::size_t first_character = 0, character_count = 0;
        double top = 0, width = 0, height = 0;
        Rect ink{};  ///< Around its marks, wherever they move.
        bool right_to_left = false;
        bool is_plain = true;  ///< Its marks are all images, outside any tag.
    };
    /// The pictures that an outline font's marks were last drawn from, so that a steady frame looks none up.
    struct Pictures {
        struct Placed {
            Image image{};  ///< Null for a blank.
            Rect area{};    ///< From the line's corner, on the canvas.
        };

        Vec2 pixel_scale{};  ///< The canvas's.
        double text_scale = 0;
        bool on_grid = false;
        std::vector<std::optional<Placed>> placed{};  ///< For each mark, its own and its outline's.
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
    std::span<const Character> characters() const { return characters_; }
    /// The first is that of text outside any tag.
    std::span<const TextLook> looks() const { return looks_; }
    Vec2 size() const { return size_; }
    /// The painter fills them in.
    Pictures& pictures() const { return pictures_; }
    /// Those whose ink may lie between two heights.
    std::span<const Line> lines_between(double top, double bottom) const;

private:
    void add_line(const Typesetting& text, std::size_t first, std::size_t end, double width);
    void place_characters(const Typesetting& text, Line& line);
    void add_marks(const Typesetting& text, std::size_t character, Vec2 pen);

    Rules rules_;
    std::vector<AssetRef> held_fonts_;
    std::vector<TextLook> looks_;
    std::vector<Mark> marks_;
    std::vector<Character> characters_;
    std::vector<Line> lines_;
    mutable Pictures pictures_;
    Vec2 size_{};
    double ink_top_ = 0, ink_bottom_ = 0;  // the furthest that any line's ink reaches, from its own top
    std::size_t names_known_ = 0;          // to markup: a new font or icon may mend a tag
    bool wrapped_ = false;
};

}  // namespace strata::detail
