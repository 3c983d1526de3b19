// Draws a placed text: its shadow, its outline and then itself.
#include "api/drawing_aids.hpp"
#include "geometry/vector.hpp"
#include "text/placed_text.hpp"
#include "text/shaper.hpp"

#include <strata/canvas.hpp>
#include <strata/portable_math.hpp>
#include <strata/random.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <numbers>

namespace strata::detail {
namespace {

constexpr std::array<Vec2, 8> all_round{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

constexpr double waves_a_second = 1, characters_in_a_wave = 10, shakes_a_second = 20;

// An em of between the first two, in pixels of the output, has pictures of its own size. Any other is
// stretched from one of a few sizes. Only in a small one can the eye tell a part of a pixel.
constexpr double least_exact_em = 4, most_exact_em = 1024, most_phased_em = 48;

Vec2 motion_of(const TextLook& look, std::size_t character, double time) {
    Vec2 moved{};
    if (look.wave != 0) {
        const double turns = time * waves_a_second - static_cast<double>(character) / characters_in_a_wave;
        moved.y = -look.wave * portable::sin(turns * 2 * std::numbers::pi);
    }
    if (look.shake != 0) {
        const auto jolt = static_cast<std::uint64_t>(std::clamp(time * shakes_a_second, 0.0, 1e18));
        Random random(jolt << 32 ^ character);
        moved += Vec2{random.uniform(-1, 1), random.uniform(-1, 1)} * look.shake;
    }
    return moved;
}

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

// One copy of a text.
class TextPainter {
public:
    struct Coat {
        Color color;
        bool is_face = false;  // it takes the colours of markup and icons
        bool is_spread = false;
        Vec2 shift{};
    };

    TextPainter(Canvas& canvas, const PlacedText& text, const Coat& coat)
        : canvas_(canvas), text_(text), coat_(coat), scale_(text.style.scale), look_{.tint = coat.color},
          view_(grown(canvas.view_bounds(), Vec2{coat.is_spread ? scale_ : 0})) {}

    void draw(std::size_t visible_characters) {
        const Vec2 shift = coat_.shift * scale_;
        const double top = text_.top() + shift.y;
        const TextLayout& layout = text_.layout;
        for (const TextLayout::Line& line :
             layout.lines_between((view_.min.y - top) / scale_, (view_.max.y - top) / scale_)) {
            if (line.first_character >= visible_characters) break;
            corner_ = text_.corner_of(line) + shift;
            grid_.reset();
            for (const TextLayout::Mark& mark : layout.marks(line)) {
                if (mark.character < visible_characters) draw(mark);
            }
        }
    }

private:
    // How the current line lies on the output.
    struct Grid {
        Vec2 pixels;                 // for one of the font's
        Vec2 texel;                  // one of the output's, on the canvas
        std::optional<Vec2> corner;  // on a whole one, unless the text is turned or squeezed
    };

    void draw(const TextLayout::Mark& mark) {
        const Vec2 moved = text_.style.markup ? take_look(mark) : Vec2{};
        const Rect area = text_.scaled(mark.area, corner_ + moved * scale_);
        if (mark.shaper != nullptr) {
            if (grown(area, Vec2{scale_}).overlaps(view_) && !draw_glyph(mark, mark.pen + moved))
                draw_box(area);
        } else if (!area.overlaps(view_)) {
            return;
        } else if (!mark.image) {
            draw_box(area);
        } else if (coat_.is_spread) {
            for (const Vec2 offset : all_round)
                canvas_.draw_image(mark.image, shifted(area, offset * scale_), look_);
        } else {
            canvas_.draw_image(mark.image, area, look_);
        }
    }

    // Returns how far the mark has moved.
    Vec2 take_look(const TextLayout::Mark& mark) {
        const TextLook& look = text_.layout.looks()[mark.look];
        Color color = coat_.color;
        if (coat_.is_face) color = look.icon != nullptr ? Color{} : look.color.value_or(color);
        color.a = static_cast<std::uint8_t>((coat_.color.a * look.color.value_or(Color{}).a + 127) / 255);
        look_.tint = color;
        return motion_of(look, mark.character, layout_time(canvas_));
    }

    void draw_box(const Rect& area) const {
        const double spread = coat_.is_spread ? scale_ : 0;
        const double stroke = std::max(std::floor(area.size().y / scale_ / 12), 1.0) * scale_;
        canvas_.draw_rect(grown(area, Vec2{spread}),
                          {.fill = {.a = 0}, .outline = look_.tint, .outline_width = stroke + 2 * spread});
    }

    const Grid& grid() {
        if (grid_) return *grid_;
        const Vec2 unit = pixel_scale(canvas_);
        // A window's two scales differ a little, since its area is in whole pixels.
        const bool is_even = std::abs(unit.x - unit.y) < unit.x / 50;
        return grid_.emplace(
            Grid{unit * scale_, 1.0 / unit, is_even ? nearest_output_pixel(canvas_, corner_) : std::nullopt});
    }

    // From a picture with as many pixels as it covers on the output. False if the font can make none.
    bool draw_glyph(const TextLayout::Mark& mark, Vec2 pen) {
        const Grid& on = grid();
        const double own_em = mark.shaper->em(), wanted = own_em * longer_side(on.pixels);
        GlyphRequest request{.glyph = mark.glyph};
        Vec2 origin = corner_ + pen * scale_, texel = on.texel;
        if (on.corner && wanted >= least_exact_em && wanted <= most_exact_em) {
            request.em = static_cast<int>(nearest_whole(wanted));
            const Vec2 exact = pen * on.pixels;
            const double x = wanted <= most_phased_em
                                 ? nearest_whole(exact.x * GlyphRequest::phases) / GlyphRequest::phases
                                 : nearest_whole(exact.x);
            request.phase = static_cast<int>((x - std::floor(x)) * GlyphRequest::phases);
            origin = *on.corner + Vec2{std::floor(x), nearest_whole(exact.y)} * texel;
        } else {
            request.em = stepped_em(wanted);
            request.stretched = true;
            texel = Vec2{scale_ * own_em / request.em};
        }
        if (coat_.is_spread)
            request.spread = std::max(static_cast<int>(nearest_whole(request.em / own_em)), 1);
        const std::optional<Glyph>& picture = mark.shaper->picture(request);
        if (picture && picture->image) {
            const Vec2 corner = origin + picture->bearing * texel;
            draw_unsnapped(canvas_, picture->image, {corner, corner + Vec2(picture->image.size()) * texel},
                           look_);
        }
        return picture.has_value();
    }

    Canvas& canvas_;
    const PlacedText& text_;
    Coat coat_;
    double scale_;
    ImageStyle look_;
    Rect view_;
    Vec2 corner_{};
    std::optional<Grid> grid_;
};

}  // namespace

void PlacedText::draw(Canvas& canvas, std::size_t visible_characters) const {
    const auto paint = [&](const TextPainter::Coat& coat) {
        TextPainter(canvas, *this, coat).draw(visible_characters);
    };
    if (style.shadow)
        paint({.color = *style.shadow, .is_spread = style.outline.has_value(), .shift = style.shadow_offset});
    if (style.outline) paint({.color = *style.outline, .is_spread = true});
    paint({.color = style.color, .is_face = true});
}

}  // namespace strata::detail
