#include "base/check.hpp"
#include "base/utf8.hpp"
#include "text/file_font.hpp"

#include <strata/engine.hpp>

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <unordered_map>

namespace strata {

using namespace detail;

namespace {

using Widths = std::unordered_map<char32_t, int>;

std::u32string decoded(std::string_view text) {
    if (const std::optional<std::size_t> offset = find_malformed_utf8(text)) {
        fail(ErrorCode::invalid_argument,
             fmt::format("a sprite font's characters must be UTF-8, but byte {} is not", *offset));
    }
    std::u32string characters;
    while (!text.empty()) {
        const char32_t character = take_code_point(text).value_or(0);
        if (character != '\n' && character != '\r' && character != 0xFEFF) characters += character;
    }
    return characters;
}

Widths given_widths(const SpriteFontDef& def, const std::u32string& characters) {
    Widths widths;
    for (const CharacterWidth& entry : def.widths) {
        if (entry.width < 1 || entry.width > def.cell_size.x)
            reject("the width of " + in_quotes(entry.characters), "from 1 to the cell's width", entry.width);
        for (const char32_t character : decoded(entry.characters)) {
            if (character != ' ' && characters.find(character) == std::u32string::npos) {
                fail(ErrorCode::invalid_argument,
                     fmt::format("U+{:04X} has a width, but is not in the sprite font",
                                 std::uint32_t{character}));
            }
            widths[character] = entry.width;
        }
    }
    return widths;
}

// The first column with ink and the one past the last; equal for a blank.
std::pair<int, int> inked_columns(Image cell) {
    const auto has_ink = [cell](int x) {
        for (int y = 0; y < cell.size().y; ++y) {
            if (cell.pixel({x, y}).a > 0) return true;
        }
        return false;
    };
    int left = 0;
    int right = cell.size().x;
    while (left < right && !has_ink(left)) ++left;
    while (left < right && !has_ink(right - 1)) --right;
    return {left, right};
}

// Stands for what the font lacks.
Image hollow_box(Engine& engine, glm::ivec2 size, Filtering filtering) {
    std::vector<Color> pixels;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const int from_edge = std::min({x, y, size.x - 1 - x, size.y - 1 - y});
            pixels.push_back(from_edge == (std::min(size.x, size.y) > 4 ? 1 : 0) ? Color{} : Color{.a = 0});
        }
    }
    return engine.make_image(size, pixels, {.filtering = filtering});
}

// A glyph without its image, and where that lies in the font's.
struct GlyphCut {
    Glyph glyph{};
    glm::ivec2 corner{}, size{};  // no size for a blank
};
using GlyphCuts = std::unordered_map<char32_t, GlyphCut>;

struct CutGlyphs {
    Image grid;
    std::unordered_map<char32_t, Glyph> glyphs{};
};

class SpriteFont final : public FileFont<CutGlyphs> {
public:
    SpriteFont(Engine& engine, const SpriteFontDef& def, double ascent, GlyphCuts cuts)
        : FileFont(engine), recall_(recall_of(def.image)), cuts_(std::move(cuts)),
          line_height_(def.cell_size.y), ascent_(ascent) {
        if (!cuts_.contains(replacement)) {
            cuts_[replacement].glyph = {hollow_box(engine, def.cell_size, def.image.filtering()),
                                        {0, -ascent},
                                        static_cast<double>(def.cell_size.x) + def.spacing};
        }
        hold();
    }

    double line_height() const override { return line_height_; }
    double ascent() const override { return ascent_; }
    std::optional<Glyph> glyph(char32_t character) const override {
        const AssetRef held = hold();
        const auto found = contents().glyphs.find(character);
        return found == contents().glyphs.end() ? std::nullopt : std::optional{found->second};
    }

private:
    static constexpr char32_t replacement = 0xFFFD;

    AssetCache::Terms read(std::optional<CutGlyphs>& out) const override {
        CutGlyphs made{recall_()};
        for (const auto& [character, cut] : cuts_) {
            Glyph& glyph = made.glyphs[character] = cut.glyph;
            if (cut.size.x > 0) glyph.image = made.grid.region(cut.corner, cut.size);
        }
        return terms_for_holding({&out.emplace(std::move(made)).grid, 1})
            .value_or(AssetCache::Terms{.shelf = Shelf::none});
    }

    std::function<Image()> recall_;
    GlyphCuts cuts_;
    double line_height_;
    double ascent_;
};

}  // namespace

const Font& add_sprite_font(Engine& engine, std::string_view name, const SpriteFontDef& def) {
    const ApiCall call;
    if (!def.image) fail(ErrorCode::invalid_argument, "a sprite font's image is null");
    positive(Vec2(def.cell_size), "a sprite font's cell");
    const std::u32string characters = decoded(def.characters);
    const glm::ivec2 grid = def.image.size() / def.cell_size;
    if (characters.empty() || std::ssize(characters) > grid.x * grid.y) {
        fail(ErrorCode::invalid_argument,
             fmt::format("the sprite font has {} characters, but needs from 1 to its {}x{} cells",
                         characters.size(), grid.x, grid.y));
    }
    const Widths widths = given_widths(def, characters);

    const double ascent = def.ascent.value_or(def.cell_size.y);
    const double spacing = def.spacing;
    const auto cut = [&](char32_t character, glm::ivec2 corner, Image cell) {
        const auto [left, right] = cell ? inked_columns(cell) : std::pair{0, 0};
        GlyphCut made{{{}, {left, -ascent}, def.cell_size.x + spacing},
                      corner + glm::ivec2{left, 0},
                      {right - left, def.cell_size.y}};
        if (const auto given = widths.find(character); given != widths.end()) {
            made.glyph.advance = given->second + spacing;
        } else if (def.proportional) {
            made.glyph = {
                {}, {0, -ascent}, (left < right ? right - left : (def.cell_size.x + 1) / 2) + spacing};
        }
        return made;
    };

    GlyphCuts cuts;  // the first for a character stays
    for (int index = 0; const char32_t character : characters) {
        const glm::ivec2 corner = glm::ivec2{index % grid.x, index / grid.x} * def.cell_size;
        cuts.emplace(character, cut(character, corner, def.image.region(corner, def.cell_size)));
        ++index;
    }
    cuts.emplace(' ', cut(' ', {}, {}));
    return add_font(engine, name, std::make_unique<SpriteFont>(engine, def, ascent, std::move(cuts)),
                    def.fallbacks);
}

}  // namespace strata
