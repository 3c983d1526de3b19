#include "ttf/typeface.hpp"

#include "base/check.hpp"
#include "base/file_kind.hpp"
#include "base/files.hpp"
#include "base/scratch.hpp"
#include "geometry/vector.hpp"
#include "text/code_classes.hpp"

#include FT_OUTLINE_H
#include <hb-ft.h>
#include <unicode/uchar.h>

#include <array>
#include <utility>

namespace strata::detail {
namespace {

constexpr std::uintmax_t max_font_bytes = 256 * mebibyte;
constexpr int subpixels = 64;  // FreeType's unit

// No real glyph reaches further from its pen, in ems.
constexpr double max_glyph_reach = 16;
constexpr double max_picture_side = 8192, max_picture_area = 1 << 23;

std::string font_called(const std::filesystem::path& path) {
    return "font " + in_quotes(path_text(path));
}

int rounded_up(FT_Long length) {
    return static_cast<int>(std::ceil(static_cast<double>(length) / subpixels));
}

Rect ink_of(const FT_Outline& outline) {
    FT_BBox box{};
    FT_Outline_Get_CBox(&outline, &box);
    return {Vec2(box.xMin, -box.yMax) / double{subpixels}, Vec2(box.xMax, -box.yMin) / double{subpixels}};
}

std::optional<Coverage> coverage_of(const FT_GlyphSlotRec& slot) {
    const FT_Bitmap& bitmap = slot.bitmap;
    const bool is_mono = bitmap.pixel_mode == FT_PIXEL_MODE_MONO;
    if (!is_mono && bitmap.pixel_mode != FT_PIXEL_MODE_GRAY) return std::nullopt;
    Coverage coverage({slot.bitmap_left, -slot.bitmap_top}, glm::ivec2(bitmap.width, bitmap.rows));
    for (int y = 0; y < coverage.size().y; ++y) {
        for (int x = 0; x < coverage.size().x; ++x) {
            const std::uint8_t byte = bitmap.buffer[y * bitmap.pitch + (is_mono ? x / 8 : x)];
            coverage.at({x, y}) = !is_mono ? byte : (byte & (0x80 >> (x % 8))) != 0 ? 255 : 0;
        }
    }
    return coverage;
}

bool needs_ink(char32_t code) {
    constexpr UChar32 blank_braille = 0x2800;
    const auto point = static_cast<UChar32>(code);
    return (U_GET_GC_MASK(point) & (U_GC_L_MASK | U_GC_N_MASK | U_GC_P_MASK | U_GC_S_MASK)) != 0 &&
           point != blank_braille && u_hasBinaryProperty(point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) == 0;
}

// HarfBuzz may share a pair's kerning between its two glyphs. This gives it all to the first, and moves
// neither, so that it is rounded once and a caret stands at the second.
void gather_kerning(std::span<hb_glyph_position_t> places) {
    for (std::size_t at = 1; at < places.size(); ++at) {
        if (places[at - 1].x_advance == 0 || places[at].x_advance == 0) continue;
        const hb_position_t shared = std::exchange(places[at].x_offset, 0);
        places[at - 1].x_advance += shared;
        places[at].x_advance -= shared;
    }
}

constexpr hb_feature_t switched_off(hb_tag_t tag) {
    return {tag, 0, 0, ~0U};
}

}  // namespace

Typeface::Typeface(const std::filesystem::path& path, const TtfFontDef& def)
    : em_(def.size), smooth_(def.smooth), kerning_(def.kerning), hinting_(def.hinting),
      bytes_(read_bytes(path, font_called(path), max_font_bytes)) {
    const auto refuse = [&](const std::string& why) { fail(ErrorCode::bad_file, font_called(path) + why); };
    if (bytes_.empty()) refuse(" is empty");
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) fail(ErrorCode::platform, "cannot start FreeType");
    library_.reset(library);
    const auto* const data = reinterpret_cast<const FT_Byte*>(bytes_.data());
    if (FT_New_Memory_Face(library, data, static_cast<FT_Long>(bytes_.size()), 0, &face_) != 0 ||
        !FT_IS_SFNT(face_)) {
        const FileKind kind = file_kind(path, bytes_);
        refuse(kind.is_other_than(FileSyntax::font) ? " is not a TrueType or OpenType font" + kind.remark()
                                                    : " is damaged, or is not a TrueType or OpenType font");
    }
    if (!FT_IS_SCALABLE(face_)) refuse(" is damaged, or has only bitmaps and no outlines");
    if (face_->num_charmaps == 0) refuse(" is damaged: it has no table of characters");

    const FT_Fixed scale = FT_DivFix(FT_Long{em_} * subpixels, face_->units_per_EM);
    line_height_ = rounded_up(FT_MulFix(face_->height, scale));
    ascent_ = rounded_up(FT_MulFix(face_->ascender, scale));
    if (line_height_ <= 0) refuse(" has lines with no height");

    const Owned<hb_face_t, hb_face_destroy> tables(hb_ft_face_create(face_, nullptr));
    font_.reset(hb_font_create(tables.get()));
}

std::uint32_t Typeface::glyph_for(char32_t code) {
    hb_codepoint_t glyph = 0;
    if (hb_font_get_nominal_glyph(font_.get(), code, &glyph) == 0) return 0;
    const Outline& drawn = outline(glyph);
    return drawn.is_damaged || (!drawn.ink && needs_ink(code)) ? 0 : glyph;
}

// HarfBuzz puts an accent on its letter or takes it off, whichever gives glyphs that the font has.
bool Typeface::covers(std::u32string_view character) {
    hb_unicode_funcs_t* const unicode = hb_unicode_funcs_get_default();
    while (!character.empty()) {
        hb_codepoint_t code = character.front(), base = 0, mark = 0;
        character.remove_prefix(1);
        if (is_unseen(code)) continue;
        while (!character.empty() && hb_unicode_compose(unicode, code, character.front(), &base) != 0 &&
               glyph_for(base) != 0) {
            code = base;
            character.remove_prefix(1);
        }
        while (glyph_for(code) == 0) {
            if (hb_unicode_decompose(unicode, code, &base, &mark) == 0 || (mark != 0 && glyph_for(mark) == 0))
                return false;
            code = base;
        }
    }
    return true;
}

void Typeface::shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) {
    hb_buffer_t* const buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf32(buffer, reinterpret_cast<const std::uint32_t*>(run.text.data()),
                        static_cast<int>(run.text.size()), static_cast<unsigned>(run.first),
                        static_cast<int>(run.end - run.first));
    hb_buffer_set_direction(buffer, run.traits.right_to_left() ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, static_cast<hb_script_t>(run.traits.script));
    static constexpr std::array features{switched_off(HB_TAG('k', 'e', 'r', 'n')),
                                         switched_off(HB_TAG('l', 'i', 'g', 'a')),
                                         switched_off(HB_TAG('c', 'l', 'i', 'g'))};
    const std::span off(features.begin() + (kerning_ ? 1 : 0), features.end() - (run.ligatures ? 2 : 0));
    if (hb_shape_full(font_.get(), buffer, off.data(), static_cast<unsigned>(off.size()), nullptr) == 0) {
        glyphs.push_back({.cluster = run.first, .is_missing = true});
        return;
    }

    const hb_glyph_info_t* const infos = hb_buffer_get_glyph_infos(buffer, nullptr);
    const std::span places(hb_buffer_get_glyph_positions(buffer, nullptr), hb_buffer_get_length(buffer));
    gather_kerning(places);
    for (std::size_t at = 0; at < places.size(); ++at) {
        const std::uint32_t id = infos[at].codepoint;
        const hb_glyph_position_t& place = places[at];
        const Outline& drawn = outline(id);
        ShapedGlyph glyph{id,
                          infos[at].cluster,
                          {to_pixels(place.x_offset), -to_pixels(place.y_offset)},
                          to_pixels(place.x_advance),
                          drawn.ink,
                          id == 0 || drawn.is_damaged};
        if (!smooth_) {  // it is a bitmap font, all in whole pixels
            const double kerned = glyph.advance - to_pixels(hb_font_get_glyph_h_advance(font_.get(), id));
            if (place.x_advance != 0) glyph.advance = drawn.whole_advance + std::round(kerned);
            glyph.offset = {std::round(glyph.offset.x), std::round(glyph.offset.y)};
        }
        glyphs.push_back(glyph);
    }
}

int Typeface::kerning(char32_t left, char32_t right) {
    const std::array pair{left, right};
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), left);
    if (script == HB_SCRIPT_COMMON) script = HB_SCRIPT_LATIN;
    const auto width = [&](std::u32string_view text) {
        Scratch<ShapedGlyph> glyphs;
        shape({.text = text, .end = text.size(), .traits = {.script = script}, .ligatures = false}, glyphs);
        double sum = 0;
        for (const ShapedGlyph& glyph : glyphs) sum += glyph.advance;
        return sum;
    };
    return static_cast<int>(std::lround(width({pair.data(), 2}) - width({&left, 1}) - width({&right, 1})));
}

std::optional<Coverage> Typeface::draw(const GlyphRequest& request) {
    if (outline(request.glyph).is_damaged) return std::nullopt;
    if (!load(request.glyph, request.em, request.stretched ? Hinting::none : hinting_)) return std::nullopt;
    FT_GlyphSlotRec& slot = *face_->glyph;
    if (slot.format == FT_GLYPH_FORMAT_OUTLINE) {
        const Vec2 size = ink_of(slot.outline).size() + 2.0 * request.spread;
        if (longer_side(size) > max_picture_side || size.x * size.y > max_picture_area) return std::nullopt;
        FT_Outline_Translate(&slot.outline, request.phase * subpixels / GlyphRequest::phases, 0);
    }
    if (FT_Render_Glyph(&slot, smooth_ ? FT_RENDER_MODE_NORMAL : FT_RENDER_MODE_MONO) != 0)
        return std::nullopt;
    return coverage_of(slot);
}

const Typeface::Outline& Typeface::outline(std::uint32_t glyph) {
    if (const auto known = outlines_.find(glyph); known != outlines_.end()) return known->second;
    Outline made{.is_damaged = !load(glyph, em_, Hinting::none)};
    if (!made.is_damaged && face_->glyph->outline.n_points > 0) {
        const Rect ink = ink_of(face_->glyph->outline);
        made.ink = ink;
        made.is_damaged = longer_side(upper(-ink.min, ink.max)) > max_glyph_reach * em_;
    }
    made.whole_advance =
        hinting_ != Hinting::none && load(glyph, em_, hinting_)
            ? rounded_up(face_->glyph->metrics.horiAdvance)
            : static_cast<int>(std::lround(to_pixels(hb_font_get_glyph_h_advance(font_.get(), glyph))));
    return outlines_.emplace(glyph, made).first->second;
}

bool Typeface::load(std::uint32_t glyph, int em, Hinting hinting) {
    if (em != face_em_) face_em_ = FT_Set_Pixel_Sizes(face_, 0, static_cast<FT_UInt>(em)) == 0 ? em : 0;
    if (em != face_em_) return false;
    // A bitmap that the file has for this size is what a font without smoothing wants.
    const FT_Int32 flags = hinting == Hinting::light ? FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP
                           : smooth_                 ? FT_LOAD_TARGET_NORMAL | FT_LOAD_NO_BITMAP
                                                     : FT_LOAD_TARGET_MONO;
    // Hints that are damaged cost only the hinting.
    return (hinting != Hinting::none && FT_Load_Glyph(face_, glyph, flags) == 0) ||
           FT_Load_Glyph(face_, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) == 0;
}

double Typeface::to_pixels(hb_position_t units) const {
    return static_cast<double>(units) * em_ / face_->units_per_EM;
}

}  // namespace strata::detail
