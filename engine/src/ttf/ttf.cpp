#include "base/check.hpp"
#include "base/index_map.hpp"
#include "ttf/typeface.hpp"

#include <strata/engine.hpp>

#include <unordered_map>

namespace strata {

using namespace detail;

namespace {

constexpr int max_font_size = 512;

// Asks the face about each character and each pair once.
class TrueTypeFont : public Font {
public:
    TrueTypeFont(Engine& engine, const std::filesystem::path& path, const TtfFontDef& def)
        : engine_(engine), def_(def), face_(path, def) {}

    double line_height() const override { return face_.line_height(); }
    double ascent() const override { return face_.ascent(); }

    std::optional<Glyph> glyph(char32_t character) const override {
        auto found = glyphs_.find(character);
        if (found == glyphs_.end()) found = glyphs_.emplace(character, make_glyph(character)).first;
        return found->second;
    }

    double kerning(char32_t left, char32_t right) const override {
        if (!def_.kerning) return 0;
        const std::uint64_t pair = join(left, right);
        if (pairs_.find(pair) == none)
            pairs_.set(pair, static_cast<std::uint32_t>(face_.kerning(left, right)) + zero);
        return static_cast<std::int32_t>(pairs_.find(pair) - zero);
    }

private:
    static constexpr std::uint32_t zero = 1U << 31;  // keeps every kerning clear of `none`

    std::optional<Glyph> make_glyph(char32_t character) const {
        const std::optional<GlyphPicture> picture = face_.draw(character);
        if (!picture) return std::nullopt;
        Glyph glyph{.bearing = picture->bearing, .advance = static_cast<double>(picture->advance)};
        if (!picture->pixels.empty())
            glyph.image = engine_.make_image(picture->size, picture->pixels, {.filtering = def_.filtering});
        return glyph;
    }

    Engine& engine_;
    TtfFontDef def_;
    Typeface face_;
    mutable std::unordered_map<char32_t, std::optional<Glyph>> glyphs_;
    mutable IndexMap pairs_;
};

}  // namespace

const Font& load_font(Engine& engine, std::string_view name, const std::filesystem::path& path,
                      const TtfFontDef& def) {
    const ApiCall call;
    if (def.size < 1 || def.size > max_font_size) reject("a font's size", "between 1 and 512", def.size);
    known(def.hinting, Hinting::normal, "a font's hinting");
    known(def.filtering, Filtering::linear, "a font's filtering");
    return add_font(engine, name, std::make_unique<TrueTypeFont>(engine, path, def));
}

}  // namespace strata
