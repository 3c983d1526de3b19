#include "base/check.hpp"
#include "base/files.hpp"
#include "base/index_map.hpp"
#include "text/bmfont/bmfont.hpp"
#include "text/file_font.hpp"
#include "text/fonts.hpp"
#include "ttf/glyph_pictures.hpp"
#include "ttf/unicode_rules.hpp"

#include <strata/engine.hpp>

namespace strata {

using namespace detail;

namespace {

constexpr int max_font_size = 512;

// The face, and what it has answered: it is asked about each pair once.
struct OpenTypeface {
    OpenTypeface(Engine& engine, const std::filesystem::path& path, const TtfFontDef& def)
        : face(path, def), pictures(engine, face, def.filtering) {}

    Typeface face;
    GlyphPictures pictures;
    IndexMap pairs;
};

// A text uses it as a Shaper. A game may still ask it for single glyphs, as it may any font.
class TrueTypeFont final : public FileFont<OpenTypeface>, private Shaper {
public:
    TrueTypeFont(Engine& engine, std::filesystem::path path, TtfFontDef def)
        : FileFont(engine), path_(std::move(path)), def_(std::move(def)) {
        const AssetRef held = hold();
        line_height_ = contents().face.line_height();
        ascent_ = contents().face.ascent();
        path_ = full_path(path_);  // the working folder may change
        FontAccess::shaper(*this) = this;
    }

    double line_height() const override { return line_height_; }
    double ascent() const override { return ascent_; }

    std::optional<Glyph> glyph(char32_t character) const override {
        const AssetRef held = hold();
        const std::uint32_t index = contents().face.glyph_for(character);
        std::optional<Glyph> glyph = index != 0 ? picture({.glyph = index, .em = def_.size}) : std::nullopt;
        if (glyph) glyph->advance = contents().face.whole_advance(index);
        return glyph;
    }

    double kerning(char32_t left, char32_t right) const override {
        if (!def_.kerning) return 0;
        const AssetRef held = hold();
        Typeface& face = contents().face;
        if (face.glyph_for(left) == 0 || face.glyph_for(right) == 0) return 0;
        IndexMap& pairs = contents().pairs;
        const std::uint64_t pair = join(left, right);
        if (pairs.find(pair) == none)
            pairs.set(pair, static_cast<std::uint32_t>(face.kerning(left, right)) + zero);
        return static_cast<std::int32_t>(pairs.find(pair) - zero);
    }

private:
    static constexpr std::uint32_t zero = 1U << 31;  // keeps every kerning clear of `none`

    AssetCache::Terms read(std::optional<OpenTypeface>& open) const override {
        return {.shelf = Shelf::expected, .bytes = open.emplace(engine(), path_, def_).face.bytes()};
    }

    std::uint8_t analyze(std::u32string_view paragraph, std::span<CodeTraits> traits) const override {
        return rules_.analyze(paragraph, traits);
    }
    char32_t mirrored(char32_t code) const override {
        return hb_unicode_mirroring(hb_unicode_funcs_get_default(), code);
    }
    bool covers(std::u32string_view character) const override {
        const AssetRef held = hold();
        return contents().face.covers(character);
    }
    void shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) const override {
        contents().face.shape(run, glyphs);
    }
    int em() const override { return def_.size; }
    bool is_scalable() const override { return def_.smooth; }
    const std::optional<Glyph>& picture(const GlyphRequest& request) const override {
        return contents().pictures.get(request);
    }

    std::filesystem::path path_;
    TtfFontDef def_;
    mutable UnicodeRules rules_;
    double line_height_ = 0, ascent_ = 0;
};

}  // namespace

const Font& load_font(Engine& engine, std::string_view name, const std::filesystem::path& path,
                      const TtfFontDef& def) {
    const ApiCall call;
    if (def.size < 1 || def.size > max_font_size) reject("a font's size", "between 1 and 512", def.size);
    known(def.hinting, Hinting::normal, "a font's hinting");
    known(def.filtering, Filtering::linear, "a font's filtering");
    if (is_bmfont(path))
        return add_font(engine, name, make_bmfont(engine, path, def.filtering, def.kerning), def.fallbacks);
    return add_font(engine, name, std::make_unique<TrueTypeFont>(engine, path, def), def.fallbacks);
}

}  // namespace strata
