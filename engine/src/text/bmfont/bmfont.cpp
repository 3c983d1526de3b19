#include "text/bmfont/bmfont.hpp"

#include "base/check.hpp"
#include "base/file_kind.hpp"
#include "base/within_memory.hpp"
#include "text/bmfont/pages.hpp"
#include "text/file_font.hpp"

#include <strata/engine.hpp>

#include <unordered_map>

namespace strata::detail {

namespace {

constexpr std::uintmax_t max_bmfont_bytes = 64 * mebibyte;

std::string bmfont_called(const std::filesystem::path& path) {
    return "font " + in_quotes(path_text(path));
}

struct OpenBmPages {
    BmPages pages;
    std::unordered_map<char32_t, Glyph> glyphs{};  // those that have been asked for
};

// Only the pixels are freed, so its measures stay the same even if its file changes.
class BitmapFont final : public FileFont<OpenBmPages> {
public:
    BitmapFont(Engine& engine, std::filesystem::path path, BmDescription font, Filtering filtering)
        : FileFont(engine), path_(std::move(path)), font_(std::move(font)), filtering_(filtering) {
        hold();
        path_ = full_path(path_);  // the working folder may change
    }

    double line_height() const override { return font_.line_height; }
    double ascent() const override { return font_.base; }

    std::optional<Glyph> glyph(char32_t character) const override {
        const auto entry = font_.chars.find(character);
        if (entry == font_.chars.end()) return std::nullopt;
        const AssetRef held = hold();
        auto& glyphs = contents().glyphs;
        auto found = glyphs.find(character);
        if (found == glyphs.end()) found = glyphs.emplace(character, make_glyph(entry->second)).first;
        return found->second;
    }

    double kerning(char32_t left, char32_t right) const override {
        const auto found = font_.kerning.find({left, right});
        return found != font_.kerning.end() ? found->second : 0;
    }

private:
    AssetCache::Terms read(std::optional<OpenBmPages>& open) const override {
        open = within_memory(path_, [&] { return OpenBmPages{{font_, path_}}; });
        return {.shelf = Shelf::expected, .bytes = open->pages.bytes()};
    }

    Glyph make_glyph(const BmChar& entry) const {
        Glyph glyph{.bearing = entry.offset - Vec2{0, font_.base}, .advance = entry.advance};
        const Bitmap picture = contents().pages.pixels_of(font_, entry);
        if (!picture.pixels.empty())
            glyph.image = engine().make_image(picture.size, picture.pixels, {.filtering = filtering_});
        return glyph;
    }

    std::filesystem::path path_;
    BmDescription font_;
    Filtering filtering_;
};

}  // namespace

bool is_bmfont(const std::filesystem::path& path) {
    const std::string start =
        read_start(path, bmfont_called(path), [](std::string_view) -> std::size_t { return 4096; });
    return starts_as_bmfont(start) ||
           (lower_extension(path) == ".fnt" && file_kind(path, start).syntax != FileSyntax::font);
}

std::unique_ptr<Font> make_bmfont(Engine& engine, const std::filesystem::path& path, Filtering filtering,
                                  bool kerning) {
    const std::string bytes = read_bytes(path, bmfont_called(path), max_bmfont_bytes);
    if (bytes.empty()) fail(ErrorCode::bad_file, bmfont_called(path) + " is empty");
    if (!starts_as_bmfont(bytes))
        fail(ErrorCode::bad_file, bmfont_called(path) +
                                      " is not a BMFont file of the text, XML or binary kind" +
                                      file_kind(path, bytes).remark());
    BmDescription font = within_memory(path, [&] { return read_bmfont(bytes, path_text(path)); });
    if (!kerning) font.kerning.clear();
    return std::make_unique<BitmapFont>(engine, path, std::move(font), filtering);
}

}  // namespace strata::detail
