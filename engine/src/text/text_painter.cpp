// Draws a placed text: its shadow, its outline and then itself.
#include "api/drawing_aids.hpp"
#include "geometry/vector.hpp"
#include "text/outline_glyphs.hpp"

#include <strata/canvas.hpp>
#include <strata/portable_math.hpp>
#include <strata/random.hpp>

#include <algorithm>
#include <array>
#include <numbers>

namespace strata::detail {
namespace {

constexpr std::array<Vec2, 8> all_round{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

constexpr double waves_a_second = 1, characters_in_a_wave = 10, shakes_a_second = 20;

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
          view_(grown(canvas.view_bounds(), Vec2{(coat.is_spread ? 2 : 1) * scale_})) {}

    void draw(std::size_t visible_characters) {
        const Vec2 shift = coat_.shift * scale_;
        const double top = text_.top() + shift.y;
        const TextLayout& layout = text_.layout;
        for (const TextLayout::Line& line :
             layout.lines_between((view_.min.y - top) / scale_, (view_.max.y - top) / scale_)) {
            if (line.first_character >= visible_characters) break;
            const Vec2 corner = text_.corner_of(line) + shift;
            if (line.is_plain && !coat_.is_spread && shows_whole(line, corner, visible_characters)) {
                draw_plain(layout.marks(line), corner);
                continue;
            }
            std::optional<OutlineGlyphs> glyphs;
            for (std::size_t index = line.first_mark; const TextLayout::Mark& mark : layout.marks(line)) {
                if (mark.shaper != nullptr && !glyphs)
                    glyphs.emplace(canvas_, text_, corner, coat_.is_spread);
                if (mark.character < visible_characters) draw(mark, index, corner, glyphs);
                ++index;
            }
        }
    }

private:
    bool shows_whole(const TextLayout::Line& line, Vec2 corner, std::size_t visible_characters) const {
        return line.first_character + line.character_count <= visible_characters &&
               corner.x + line.ink.min.x * scale_ >= view_.min.x &&
               corner.x + line.ink.max.x * scale_ <= view_.max.x;
    }

    // Most text needs no question asked of each glyph.
    void draw_plain(std::span<const TextLayout::Mark> marks, Vec2 corner) const {
        const ImageStyle look{.tint = coat_.color};
        for (const double scale = scale_; const TextLayout::Mark& mark : marks)
            canvas_.draw_image(mark.image, {corner + mark.area.min * scale, corner + mark.area.max * scale},
                               look);
    }

    void draw(const TextLayout::Mark& mark, std::size_t index, Vec2 corner,
              std::optional<OutlineGlyphs>& glyphs) {
        const Vec2 moved = text_.style.markup ? take_look(mark) : Vec2{};
        const Rect area = text_.scaled(mark.area, corner + moved * scale_);
        if (!area.overlaps(view_)) return;
        if (!mark.image) {
            if (mark.shaper == nullptr || !glyphs || !glyphs->draw(mark, index, moved, look_)) draw_box(area);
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

    Canvas& canvas_;
    const PlacedText& text_;
    Coat coat_;
    double scale_;
    ImageStyle look_;
    Rect view_;  // with room for an outline, and for hinting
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
