#pragma once

#include "text/placed_text.hpp"

#include <strata/canvas.hpp>

namespace strata::detail {

// Draws one line's glyphs of outline fonts, each from a picture with as many pixels as it covers on the
// output.
class OutlineGlyphs {
public:
    // If it `spreads`, it draws their outlines.
    OutlineGlyphs(Canvas& canvas, const PlacedText& text, Vec2 line_corner, bool spreads);

    // `index` is the mark's in its layout. False if the font can make no picture.
    bool draw(const TextLayout::Mark& mark, std::size_t index, Vec2 moved, const ImageStyle& look);

private:
    using Placed = TextLayout::Pictures::Placed;

    std::optional<Placed> place(const TextLayout::Mark& mark, Vec2 pen) const;
    void draw(const Placed& placed, const ImageStyle& look) const;

    Canvas& canvas_;
    TextLayout::Pictures& kept_;  // it has this line's scales
    Vec2 corner_;
    bool spreads_;
};

}  // namespace strata::detail
