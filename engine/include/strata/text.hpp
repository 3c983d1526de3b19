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

/// Where each line lies across its box.
enum class Align : std::uint8_t { left, center, right };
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
/// Malformed UTF-8, and a character that the font lacks, show as the font's U+FFFD, or else as its '?'.
class Text : public Drawable {
public:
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

    /// Draws in any box, with or without an instance. With neither an instance nor a font in its style,
    /// it throws `invalid_argument`.
    void draw(Canvas& canvas, Rect box) const;

    void draw(Canvas& canvas) const override;
    Rect bounds(Vec2 size) const override;

private:
    friend class Archive;

    void fields(Archive& archive);
    const detail::TextLayout& laid_out(double width) const;

    std::string text_;
    TextStyle style_;
    mutable detail::TextLayout layout_;
};

/// What a Text would measure in a box of a width; zero does not wrap. Throws as Text does, and for a
/// negative width.
TextMetrics measure_text(Engine& engine, std::string_view text, const TextStyle& style = {},
                         double width = 0);

}  // namespace STRATA_ONE_PER_PROGRAM strata
