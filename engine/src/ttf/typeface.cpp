#include "ttf/typeface.hpp"

#include "base/check.hpp"
#include "base/file_kind.hpp"
#include "base/files.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>

namespace strata::detail {
namespace {

constexpr std::uintmax_t max_font_bytes = 256 * mebibyte;
constexpr int max_glyph_side = 2000;
constexpr int ruler_size = 1024;

// Fonts share one FreeType library, which only one thread at a time may open or close them in.
std::mutex freetype_mutex;

std::string font_called(const std::filesystem::path& path) {
    return "font " + in_quotes(path_text(path));
}

int sdl_hinting(const TtfFontDef& def) {
    if (def.hinting == Hinting::none) return TTF_HINTING_NONE;
    if (def.hinting == Hinting::light) return TTF_HINTING_LIGHT;
    return def.smooth ? TTF_HINTING_NORMAL : TTF_HINTING_MONO;
}

// Both of SDL_ttf's 8-bit pictures have 0 for the background: one counts up to 255, the other to 1.
void take_ink(const SDL_Surface& cell, bool smooth, GlyphPicture& picture) {
    const auto ink = [&](int x, int y) { return static_cast<const Uint8*>(cell.pixels)[y * cell.pitch + x]; };
    glm::ivec2 first{cell.w, cell.h}, last{-1, -1};
    for (int y = 0; y < cell.h; ++y) {
        for (int x = 0; x < cell.w; ++x) {
            if (ink(x, y) == 0) continue;
            first = glm::min(first, {x, y});
            last = glm::max(last, {x, y});
        }
    }
    if (last.x < 0) return;
    picture.size = last - first + 1;
    picture.bearing += first;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x)
            picture.pixels.push_back({255, 255, 255, smooth || ink(x, y) == 0 ? ink(x, y) : Uint8{255}});
    }
}

}  // namespace

Typeface::Typeface(const std::filesystem::path& path, const TtfFontDef& def)
    : def_(def), bytes_(read_bytes(path, font_called(path), max_font_bytes)), font_(open(path, def.size)),
      ruler_(open(path, ruler_size)) {
    TTF_SetFontHinting(font_.get(), sdl_hinting(def));
    TTF_SetFontHinting(ruler_.get(), TTF_HINTING_NONE);
    TTF_SetFontScriptName(ruler_.get(), "Latn");  // with no script, the shaper may find no pairs
    if (line_height() <= 0) fail(ErrorCode::bad_file, font_called(path) + " has lines with no height");
}

Typeface::OpenFont Typeface::open(const std::filesystem::path& path, int size) const {
    if (bytes_.empty()) fail(ErrorCode::bad_file, font_called(path) + " is empty");
    const std::scoped_lock lock(freetype_mutex);
    if (TTF_Init() < 0) fail(ErrorCode::platform, std::string{"cannot start SDL_ttf: "} + SDL_GetError());
    OpenFont font(
        TTF_OpenFontRW(SDL_RWFromConstMem(bytes_.data(), static_cast<int>(bytes_.size())), 1, size));
    if (font == nullptr) {
        TTF_Quit();
        const FileKind kind = file_kind(path, bytes_);
        const bool is_other = kind.is_other_than(FileSyntax::font);
        fail(ErrorCode::bad_file, font_called(path) + (is_other ? "" : " is damaged, or") +
                                      " is not a TrueType or OpenType font" +
                                      (is_other ? kind.remark() : ""));
    }
    return font;
}

void Typeface::Closer::operator()(TTF_Font* font) const {
    const std::scoped_lock lock(freetype_mutex);
    TTF_CloseFont(font);
    TTF_Quit();  // SDL_ttf counts its users
}

int Typeface::line_height() const {
    return TTF_FontLineSkip(font_.get());
}

int Typeface::ascent() const {
    return TTF_FontAscent(font_.get());
}

std::optional<GlyphPicture> Typeface::draw(char32_t character) const {
    TTF_Font* const font = font_.get();
    GlyphPicture picture;
    int left = 0, right = 0, bottom = 0, top = 0;
    if (TTF_GlyphIsProvided32(font, character) == 0 ||
        TTF_GlyphMetrics32(font, character, &left, &right, &bottom, &top, &picture.advance) < 0)
        return std::nullopt;
    // SDL_ttf rounds an advance up, which would set unhinted text loosely.
    if (int exact = 0;
        def_.hinting == Hinting::none &&
        TTF_GlyphMetrics32(ruler_.get(), character, nullptr, nullptr, nullptr, nullptr, &exact) == 0)
        picture.advance = from_ruler(exact);
    if (left == right || bottom == top) return picture;
    if (std::max({right - left, top - bottom, std::abs(left), std::abs(top), picture.advance, ascent()}) >
        max_glyph_side)
        return std::nullopt;

    constexpr SDL_Color white{255, 255, 255, 255}, black{0, 0, 0, 255};
    const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> cell(
        def_.smooth ? TTF_RenderGlyph32_Shaded(font, character, white, black)
                    : TTF_RenderGlyph32_Solid(font, character, white),
        SDL_FreeSurface);
    if (cell == nullptr) return std::nullopt;
    // The cell starts at the pen and at the top of the line, unless the glyph reaches beyond them.
    picture.bearing = {std::min(left, 0), -std::max(top, ascent())};
    take_ink(*cell, def_.smooth, picture);
    return picture;
}

// SDL_ttf reports only the old `kern` table. Newer fonts keep their pairs where its shaper alone finds them,
// so those are measured: between two missing glyphs, which kern with nothing, and kept from forming a
// ligature.
int Typeface::kerning(char32_t left, char32_t right) const {
    if (TTF_GlyphIsProvided32(font_.get(), left) == 0 || TTF_GlyphIsProvided32(font_.get(), right) == 0)
        return 0;
    if (const int listed = TTF_GetFontKerningSizeGlyphs32(ruler_.get(), left, right); listed != 0)
        return from_ruler(listed);
    constexpr char32_t post = 0x10FFFD, apart = 0x200C;
    return from_ruler(ruler_width({post, left, apart, right, post}) - ruler_width({post, left, apart, post}) -
                      ruler_width({post, right, post}) + ruler_width({post, post}));
}

int Typeface::ruler_width(std::initializer_list<char32_t> characters) const {
    std::array<char32_t, 6> text{};  // ends in a zero
    std::ranges::copy(characters, text.begin());
    const std::unique_ptr<char, decltype(&SDL_free)> utf8{
        SDL_iconv_string("UTF-8", std::endian::native == std::endian::little ? "UTF-32LE" : "UTF-32BE",
                         reinterpret_cast<const char*>(text.data()), sizeof text),
        SDL_free};
    if (!utf8) fail(ErrorCode::platform, "cannot measure kerning: SDL does not convert UTF-32");
    int width = 0;
    TTF_SizeUTF8(ruler_.get(), utf8.get(), &width, nullptr);
    return width;
}

int Typeface::from_ruler(int length) const {
    return static_cast<int>(std::lround(static_cast<double>(length) * def_.size / ruler_size));
}

}  // namespace strata::detail
