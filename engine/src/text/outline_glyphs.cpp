#include "text/outline_glyphs.hpp"

#include "api/drawing_aids.hpp"
#include "base/scratch.hpp"
#include "geometry/vector.hpp"
#include "text/shaper.hpp"

#include <algorithm>
#include <bit>

namespace strata::detail {
namespace {

// An em of between these, in pixels of the output, has pictures of its own size. Any other is stretched from
// one of a few sizes, as is one that is turned.
constexpr double least_exact_em = 4, most_exact_em = 1024;
// Only in small text can the eye tell a part of a pixel.
constexpr double most_phased_em = 48;
// A text keeps no larger pictures from being freed. Few of those fit in a view, so they can be looked up.
constexpr double most_kept_em = 128;

// The next size up of 4, 5, 6, 7, 8, 10, 12, 14, 16, 20 and so on.
int stepped_em(double wanted) {
    const auto em =
        static_cast<unsigned>(std::ceil(std::clamp(wanted, least_exact_em, most_exact_em) - 1e-6));
    const unsigned step = std::bit_floor(em) / 4;
    return static_cast<int>((em + step - 1) / step * step);
}

double nearest_whole(double value) {
    return std::floor(value + 0.5);
}

double em_on_output(const TextLayout::Mark& mark, const TextLayout::Pictures& pictures) {
    return mark.shaper->em() * pictures.text_scale * longer_side(pictures.pixel_scale);
}

}  // namespace

OutlineGlyphs::OutlineGlyphs(Canvas& canvas, const PlacedText& text, Vec2 line_corner, bool spreads)
    : canvas_(canvas), kept_(text.layout.pictures()), corner_(line_corner), spreads_(spreads) {
    const Vec2 unit = pixel_scale(canvas);
    // A window's two scales differ a little, since its area is in whole pixels.
    const bool is_even = std::abs(unit.x - unit.y) < unit.x / 50;
    const std::optional<Vec2> on_pixel = is_even ? nearest_output_pixel(canvas, line_corner) : std::nullopt;
    corner_ = on_pixel.value_or(line_corner);
    if (kept_.pixel_scale == unit && kept_.text_scale == text.style.scale &&
        kept_.on_grid == on_pixel.has_value())
        return;
    kept_.pixel_scale = unit;
    kept_.text_scale = text.style.scale;
    kept_.on_grid = on_pixel.has_value();
    kept_.placed.clear();
}

bool OutlineGlyphs::draw(const TextLayout::Mark& mark, std::size_t index, Vec2 moved,
                         const ImageStyle& look) {
    const std::size_t slot = 2 * index + (spreads_ ? 1 : 0);
    const bool is_still = moved == Vec2{};
    if (is_still && slot < kept_.placed.size()) {
        if (const std::optional<Placed>& known = kept_.placed[slot]) {
            draw(*known, look);
            return true;
        }
    }
    const std::optional<Placed> placed = place(mark, mark.pen + moved);
    if (!placed) return false;
    draw(*placed, look);
    if (is_still && em_on_output(mark, kept_) <= most_kept_em) {
        resize_with_room(kept_.placed, std::max(kept_.placed.size(), slot + 1));
        kept_.placed[slot] = placed;
    }
    return true;
}

void OutlineGlyphs::draw(const Placed& placed, const ImageStyle& look) const {
    if (placed.image) draw_unsnapped(canvas_, placed.image, shifted(placed.area, corner_), look);
}

std::optional<OutlineGlyphs::Placed> OutlineGlyphs::place(const TextLayout::Mark& mark, Vec2 pen) const {
    const double own_em = mark.shaper->em(), wanted = em_on_output(mark, kept_);
    GlyphRequest request{.glyph = mark.glyph};
    Vec2 origin = pen * kept_.text_scale, texel = 1.0 / kept_.pixel_scale;
    if (kept_.on_grid && wanted >= least_exact_em && wanted <= most_exact_em) {
        const Vec2 exact = origin * kept_.pixel_scale;
        const double parts = wanted <= most_phased_em ? GlyphRequest::phases : 1;
        const double x = nearest_whole(exact.x * parts) / parts;
        request.em = static_cast<int>(nearest_whole(wanted));
        request.phase = static_cast<int>((x - std::floor(x)) * GlyphRequest::phases);
        origin = Vec2{std::floor(x), nearest_whole(exact.y)} * texel;
    } else {
        request.em = stepped_em(wanted);
        request.stretched = true;
        texel = Vec2{kept_.text_scale * own_em / request.em};
    }
    if (spreads_) request.spread = std::max(static_cast<int>(nearest_whole(request.em / own_em)), 1);
    const std::optional<Glyph>& picture = mark.shaper->picture(request);
    if (!picture) return std::nullopt;
    if (!picture->image) return Placed{};
    const Vec2 corner = origin + picture->bearing * texel;
    return Placed{picture->image, {corner, corner + Vec2(picture->image.size()) * texel}};
}

}  // namespace strata::detail
