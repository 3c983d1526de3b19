#include "text/pixel_font.hpp"

#include "text/glyph_table.hpp"
#include "text/pixel_glyphs.hpp"

#include <strata/engine.hpp>

#include <algorithm>
#include <map>

namespace strata::detail {
namespace {

constexpr std::size_t line_rows = 12, baseline = 10, capital_top = 3;
constexpr double gap = 1, space = 3, thin_space = 2;

// The rows of a whole line, and one more for the tail of a comma below a letter.
using Drawing = std::array<std::string, line_rows + 1>;

bool has_ink(const std::string& row) {
    return row.find('#') != std::string::npos;
}

std::size_t first_inked_row(const Drawing& drawing) {
    return static_cast<std::size_t>(std::ranges::find_if(drawing, has_ink) - drawing.begin());
}

void cut(const GlyphStrip& strip, std::map<char32_t, Drawing>& drawings) {
    const std::string_view top = strip.rows.front();
    std::size_t left = 0;
    for (const char32_t character : strip.characters) {
        const std::size_t width = std::min(top.find(' ', left), top.size()) - left;
        Drawing& drawing = drawings[character];
        drawing.fill(std::string(width, '.'));
        for (std::size_t row = 0; row < strip.rows.size() && !strip.rows[row].empty(); ++row)
            drawing[capital_top + row] = strip.rows[row].substr(left, width);
        left = top.find_first_not_of(' ', left + width);
    }
}

Drawing accented(Drawing drawing, const Accent& accent) {
    using enum AccentPlace;
    const auto height = static_cast<std::size_t>(std::ranges::find(accent.rows, "") - accent.rows.begin());
    const std::size_t width = accent.rows.front().size();
    for (std::string& row : drawing) row.resize(std::max(row.size(), width), '.');
    const std::size_t spare = drawing.front().size() - width;
    const std::size_t left = accent.place == above || accent.place == below ? (spare + 1) / 2 : spare;
    // A row apart from the letter, where the line has room for that.
    const std::size_t rise = accent.place == above ? height + 1 : height;
    const std::size_t top = accent.place == below || accent.place == hook_below
                                ? baseline
                                : std::max(first_inked_row(drawing), rise) - rise;
    for (std::size_t row = 0; row < height; ++row) drawing[top + row].replace(left, width, accent.rows[row]);
    return drawing;
}

Glyph to_glyph(Engine& engine, const Drawing& drawing) {
    const std::size_t top = first_inked_row(drawing);
    std::size_t bottom = drawing.size();
    while (!has_ink(drawing[bottom - 1])) --bottom;

    std::vector<Color> pixels;
    for (std::size_t row = top; row < bottom; ++row) {
        for (const char pixel : drawing[row]) pixels.push_back(pixel == '#' ? Color{} : Color{.a = 0});
    }
    const glm::ivec2 size(drawing.front().size(), bottom - top);
    return {engine.make_image(size, pixels), {0, static_cast<double>(top) - baseline}, size.x + gap};
}

}  // namespace

std::unique_ptr<Font> make_pixel_font(Engine& engine) {
    std::map<char32_t, Drawing> drawings;
    for (const GlyphStrip& strip : pixel_glyph_strips()) cut(strip, drawings);
    for (const GlyphStrip& strip : more_pixel_glyph_strips()) cut(strip, drawings);
    for (const Accent& accent : pixel_glyph_accents()) {
        for (std::size_t at = 0; at < accent.letters.size(); ++at)
            drawings[accent.letters[at]] = accented(drawings.at(accent.bases.at(at)), accent);
    }

    auto font = std::make_unique<GlyphTable>(line_rows, baseline);
    font->add(' ', {.advance = space});
    for (const char32_t thin : {U'\u2009', U'\u202F'}) font->add(thin, {.advance = thin_space});
    for (const auto& [character, drawing] : drawings) font->add(character, to_glyph(engine, drawing));
    for (const Lookalikes& row : pixel_glyph_lookalikes()) {
        for (std::size_t at = 0; at < row.characters.size(); ++at)
            font->add(row.characters[at], font->glyph(row.originals.at(at)).value());
    }
    return font;
}

}  // namespace strata::detail
