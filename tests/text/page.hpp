// A font whose figures are easy to add up, and an instance to show it on.
#pragma once

#include "support/scene.hpp"

namespace strata::test {

// Letters are 8x10 and advance 10, and so does a space. U+FFFD advances 7. "AV" kerns by -3.
struct BlockFont : Font {
    explicit BlockFont(Engine& engine) : block(engine.make_image({8, 10}, std::vector<Color>(80))) {}

    double line_height() const override { return 20; }
    double ascent() const override { return 15; }
    double kerning(char32_t left, char32_t right) const override {
        return left == 'A' && right == 'V' ? -3 : 0;
    }
    std::optional<Glyph> glyph(char32_t character) const override {
        ++asked;
        if (character == ' ') return Glyph{.advance = 10};
        if (character > 0xFF && character != 0xFFFD) return std::nullopt;
        return Glyph{block, {1, -10}, character == 0xFFFD ? 7.0 : 10.0};
    }

    Image block;
    mutable int asked = 0;
};

// A sprite font of squares, which stand on the baseline.
inline const Font& add_squares(Engine& engine, std::string_view name, const std::string& characters, int side,
                               const std::vector<const Font*>& fallbacks = {}) {
    const glm::ivec2 size{side * 32, side};
    const Image image = engine.make_image(size, std::vector<Color>(std::size_t(size.x * size.y)));
    return add_sprite_font(
        engine, name,
        {.image = image, .cell_size = {side, side}, .characters = characters, .fallbacks = fallbacks});
}

struct Page : Scene {
    Vec2 size_of(std::string_view text, double width = 0) {
        return measure_text(engine, text, style, width).size;
    }
    Text& label(std::string_view text, Vec2 size) {
        instance.set_size(size);
        return instance.add(Text{text, style});
    }

    const BlockFont& blocks =
        static_cast<const BlockFont&>(add_font(engine, "blocks", std::make_unique<BlockFont>(engine)));
    TextStyle style{.font = &blocks};
    Instance instance = layer.spawn(engine.define({.name = "label", .origin = {0, 0}}), {});
};

}  // namespace strata::test
