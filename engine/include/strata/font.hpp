/// @file
/// Fonts: the interface, sprite fonts and the built-in pixel font.
#pragma once

#include <strata/detail/asset.hpp>
#include <strata/fwd.hpp>
#include <strata/image.hpp>
#include <strata/math.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace strata {

namespace detail {
class Shaper;
struct FontAccess;
}  // namespace detail

/// One character of a font, in the font's pixels.
struct Glyph {
    Image image{};       ///< Null for a blank. A text's colour multiplies it.
    Vec2 bearing{};      ///< From the pen, on the baseline, to the image's top-left corner.
    double advance = 0;  ///< How far the pen then moves.
};

/// A source of glyphs. Derive from it for a new kind of font, and give it to an engine with `add_font`.
/// Its answers must never change.
class Font {
public:
    Font() = default;
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;
    virtual ~Font() = default;

    /// What it was added as.
    std::string_view name() const { return name_; }
    /// The fonts that show what this one lacks, in order: each that it was added with, followed by its own.
    std::span<const Font* const> fallbacks() const { return fallbacks_; }

    /// From one baseline to the next, in pixels.
    virtual double line_height() const = 0;
    /// From the top of a line to its baseline, in pixels.
    virtual double ascent() const = 0;
    /// Nothing if the font lacks the character. It may make the image on demand, with Engine::make_image.
    virtual std::optional<Glyph> glyph(char32_t character) const = 0;
    /// Pixels added to the advance between two characters.
    virtual double kerning(char32_t /*left*/, char32_t /*right*/) const { return 0; }

private:
    friend struct detail::FontAccess;

    // Keeps in memory what the engine's own fonts would otherwise have to read again.
    virtual detail::AssetRef hold() const { return {}; }

    std::string name_;
    Engine* owner_ = nullptr;
    const detail::Shaper* shaper_ = nullptr;  // of an outline font
    std::vector<const Font*> fallbacks_;
};

/// Characters of a sprite font that are narrower than its cells.
struct CharacterWidth {
    std::string characters;  ///< UTF-8. It may hold a space, even if the grid has none.
    int width = 0;           ///< In pixels, from the left of the cell.
};

/// A font cut from a grid of equal cells. See `add_sprite_font`.
struct SpriteFontDef {
    Image image{};           ///< The grid, from its top-left corner.
    glm::ivec2 cell_size{};  ///< The size of a cell. Its height is the line height.
    std::string characters;  ///< UTF-8, row by row. Line breaks are skipped; of a repeat, the first counts.
    bool proportional = false;             ///< Trims each cell's transparent columns, and a blank to half.
    std::vector<CharacterWidth> widths{};  ///< These come before `proportional`.
    int spacing = 0;                       ///< Pixels after each character.
    std::optional<int> ascent{};           ///< From a cell's top to the baseline. Default: its height.
    std::vector<const Font*> fallbacks{};  ///< Tried in order for a character that the grid lacks.
};

/// Keeps a font for as long as the engine lives. A text tries `fallbacks` in order for a character that the
/// font lacks. Throws `invalid_argument` for a null font, a line height that is not positive, a name that is
/// empty or taken, and a fallback that was not added to this engine.
STRATA_NO_DANGLING const Font& add_font(Engine& engine, std::string_view name, std::unique_ptr<Font> font,
                                        const std::vector<const Font*>& fallbacks = {});
/// Cuts a font from an image and adds it. Also throws `invalid_argument` for characters that are not UTF-8
/// or outnumber the cells, and for a width that fits no cell or character.
STRATA_NO_DANGLING const Font& add_sprite_font(Engine& engine, std::string_view name,
                                               const SpriteFontDef& def);

/// The font named "builtin", which every engine has: proportional, with 7 pixel capitals on 12 pixel lines.
const Font& builtin_font(Engine& engine);
/// The font of a name. Throws `not_found`.
STRATA_NO_DANGLING const Font& get_font(Engine& engine, std::string_view name);
/// The font of a name; null if there is none.
const Font* find_font(Engine& engine, std::string_view name);

/// Names a picture that markup shows as `[icon=name]`, and keeps it for as long as the engine lives. `size`
/// is in a font's pixels; zero is the image's own. Throws `invalid_argument` for a null image or another
/// engine's, a size that is not positive, and a name that is empty, is taken or has a square bracket.
void add_icon(Engine& engine, std::string_view name, const Image& image, Vec2 size = {});

/// Makes a `const Font*` a field that is saved by name. Throws `invalid_argument` for a font that was not
/// added to the layout's engine.
void fields(Archive& archive, const Font*& font);

}  // namespace strata
