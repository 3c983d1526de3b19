#include "base/check.hpp"
#include "base/files.hpp"
#include "base/index_map.hpp"
#include "text/file_font.hpp"
#include "ttf/typeface.hpp"

#include <strata/engine.hpp>

#include <unordered_map>

namespace strata {

using namespace detail;

namespace {

constexpr int max_font_size = 512;

// The face, and what it has answered: it is asked about each character and each pair once.
struct OpenTypeface {
    OpenTypeface(const std::filesystem::path& path, const TtfFontDef& def) : face(path, def) {}

    Typeface face;
    std::unordered_map<char32_t, std::optional<Glyph>> glyphs;
    IndexMap pairs;
};

class TrueTypeFont final : public FileFont<OpenTypeface> {
public:
    TrueTypeFont(Engine& engine, std::filesystem::path path, const TtfFontDef& def)
        : FileFont(engine), path_(std::move(path)), def_(def) {
        const AssetRef held = hold();
        line_height_ = contents().face.line_height();
        ascent_ = contents().face.ascent();
        path_ = full_path(path_);  // the working folder may change
    }

    double line_height() const override { return line_height_; }
    double ascent() const override { return ascent_; }

    std::optional<Glyph> glyph(char32_t character) const override {
        const AssetRef held = hold();
        auto& glyphs = contents().glyphs;
        auto found = glyphs.find(character);
        if (found == glyphs.end()) found = glyphs.emplace(character, make_glyph(character)).first;
        return found->second;
    }

    double kerning(char32_t left, char32_t right) const override {
        if (!def_.kerning) return 0;
        const AssetRef held = hold();
        IndexMap& pairs = contents().pairs;
        const std::uint64_t pair = join(left, right);
        if (pairs.find(pair) == none)
            pairs.set(pair, static_cast<std::uint32_t>(contents().face.kerning(left, right)) + zero);
        return static_cast<std::int32_t>(pairs.find(pair) - zero);
    }

private:
    static constexpr std::uint32_t zero = 1U << 31;  // keeps every kerning clear of `none`

    AssetCache::Terms read(std::optional<OpenTypeface>& open) const override {
        return {.shelf = Shelf::expected, .bytes = open.emplace(path_, def_).face.bytes()};
    }

    std::optional<Glyph> make_glyph(char32_t character) const {
        constexpr std::size_t bookkeeping = 1024;
        const std::optional<GlyphPicture> picture = contents().face.draw(character);
        if (!picture) return std::nullopt;
        Glyph glyph{.bearing = picture->bearing, .advance = static_cast<double>(picture->advance)};
        if (!picture->pixels.empty())
            glyph.image = engine().make_image(picture->size, picture->pixels, {.filtering = def_.filtering});
        add_bytes(picture->pixels.size() * sizeof(Color) + bookkeeping);
        return glyph;
    }

    std::filesystem::path path_;
    TtfFontDef def_;
    double line_height_ = 0, ascent_ = 0;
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
