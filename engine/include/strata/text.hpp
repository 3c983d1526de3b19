/// @file
/// Text on an instance or a canvas.
#pragma once

#include <strata/color.hpp>
#include <strata/detail/text_layout.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/drawable.hpp>
#include <strata/font.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace STRATA_ONE_PER_PROGRAM strata {

/// Where each line lies across its box. `start` is left and `end` is right, but the other way round in a
/// paragraph that runs from right to left.
enum class Align : std::uint8_t { left, center, right, start, end };
/// Where the lines together lie down their box.
enum class VerticalAlign : std::uint8_t { top, center, bottom };

/// How a Text looks. Lengths are in the font's pixels, so they grow with `scale`.
struct TextStyle {
    const Font* font = nullptr;                         ///< Null: the built-in font.
    double scale = 1;                                   ///< Positive. Whole numbers keep a pixel font even.
    Color color{};                                      ///< Multiplies the glyphs.
    Align align = Align::left;                          ///< Across the box.
    VerticalAlign vertical_align = VerticalAlign::top;  ///< Down the box.
    bool wrap = true;                ///< Breaks lines at the box's width, unless that is zero.
    double line_spacing = 0;         ///< Added between lines. It may be negative.
    double letter_spacing = 0;       ///< Added between characters. It may be negative.
    std::optional<Color> outline{};  ///< One pixel all round.
    std::optional<Color> shadow{};   ///< A copy behind the text.
    Vec2 shadow_offset{1, 1};        ///< From the text to its shadow.
    bool markup = false;             ///< Reads tags such as `[color=red]`. See `escape_markup`.

    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
    bool operator==(const TextStyle&) const = default;
};

/// The room that a text's lines take, without outline or shadow.
struct TextMetrics {
    Vec2 size{};                 ///< The longest line's width and all the lines' height, in scaled pixels.
    std::size_t line_count = 0;  ///< One more than the line breaks, so an empty text has one.
};

/// A drawable that shows UTF-8 in its instance's box, and spills over it if it must. A box of no size is a
/// point to align to.
///
/// Malformed UTF-8, and a character that the font and its fallbacks lack, show as the font's U+FFFD, or else
/// as its '?', or else as a hollow box.
///
/// A *character* is what a reader takes for one: see `next_character`. An icon is one, and a tag is none.
class Text : public Drawable {
public:
    /// For `set_visible_characters`.
    static constexpr std::size_t all_characters = SIZE_MAX;

    /// Throws as the setters do.
    explicit Text(std::string_view text = {}, const TextStyle& style = {});

    /// The bytes as they were given. Setting them reuses memory, and is free if they are the same.
    std::string_view text() const { return text_; }
    void set_text(std::string_view text);

    /// Setting it throws `invalid_argument` for NaN, infinity and a scale that is not positive.
    const TextStyle& style() const { return style_; }
    void set_style(const TextStyle& style);

    /// As its instance shows it. Throws `invalid_argument` if it has none: see `measure_text`.
    TextMetrics measure() const;

    /// How many characters it has, with its spaces and line breaks. It is the same in any font and box.
    std::size_t character_count() const;
    /// How many characters are drawn, from the first; at first `all_characters`. The rest keep their room, so
    /// no line changes. It stays as it is when the text is set.
    std::size_t visible_characters() const { return visible_characters_; }
    void set_visible_characters(std::size_t count) { visible_characters_ = count; }

    /// The room of the character at an index, as high as its line, in the instance's pixels. Past the last,
    /// it is the caret at the end. Throws as `measure` does, or as `draw` does if it is given a box.
    Rect character_rect(std::size_t index) const;
    Rect character_rect(std::size_t index, Rect box) const;
    /// The caret before the character that a byte of `text()` is part of, or else before the next one, or
    /// else at the end. It has no width, and is as high as its line. Throws as `character_rect` does.
    Rect caret_at(std::size_t byte) const;
    Rect caret_at(std::size_t byte, Rect box) const;
    /// The byte whose caret is nearest to a point, on the nearest line. Throws as `character_rect` does, and
    /// `invalid_argument` for NaN and infinity.
    std::size_t byte_at(Vec2 point) const;
    std::size_t byte_at(Vec2 point, Rect box) const;

    /// Draws in any box, with or without an instance. With neither an instance nor a font in its style,
    /// it throws `invalid_argument`.
    void draw(Canvas& canvas, Rect box) const;

    void draw(Canvas& canvas) const override;
    Rect bounds(Vec2 size) const override;

private:
    friend class Archive;

    void fields(Archive& archive);
    Rect own_box() const;
    const Font* font_in_use() const;
    const detail::TextLayout& laid_out(const Rect& box) const;

    std::string text_;
    TextStyle style_;
    std::size_t visible_characters_ = all_characters;
    mutable detail::TextLayout layout_;
};

/// What a Text would measure in a box of a width; zero does not wrap. Throws as Text does, and for a
/// negative width.
TextMetrics measure_text(Engine& engine, std::string_view text, const TextStyle& style = {},
                         double width = 0);

/// Text that shows as it is when it is put into markup, whatever it has in it: for a player's name.
std::string escape_markup(std::string_view text);

/// Where the character after the one at a byte of UTF-8 starts, or else the text's size. A character is what
/// a reader takes for one, such as a letter with its accents or a flag: Unicode's extended grapheme cluster.
std::size_t next_character(std::string_view text, std::size_t byte);
/// Where the last character that starts before a byte starts, or else zero.
std::size_t previous_character(std::string_view text, std::size_t byte);

}  // namespace STRATA_ONE_PER_PROGRAM strata
