// The look that the games' displays share.
#pragma once

#include "games/game.hpp"

namespace sandbox {

// From the palette of the art.
namespace ink {
inline constexpr strata::Color night{16, 19, 42}, dusk{41, 40, 83}, stone{133, 143, 163},
    white{255, 251, 224};
inline constexpr strata::Color gold{247, 197, 72}, red{232, 71, 74}, green{120, 184, 74}, blue{56, 160, 238};
}  // namespace ink

// The order in Phase::early of what reads the input before the widgets do.
inline constexpr int before_widgets = -3000;

// The fonts, pictures and sounds of menus and displays. It is one of the engine's states: see `load_style`.
struct Style {
    strata::TextStyle title;  // large, gold and centred
    strata::TextStyle label;  // for counters and menu items
    strata::TextStyle small;  // for hints
    strata::Theme theme;
    strata::Sound move, confirm;
    strata::Audio* audio = nullptr;
};

// Loads it on first use, and defines the kit's actions. It gives the engine its theme.
const Style& load_style(const GameContext& context);
// Its panels and sounds with the built-in font, which has the letters of other languages.
strata::Theme translatable_theme(const Style& style);
strata::TextStyle aligned(strata::TextStyle style, strata::Align align);

// A layer in screen pixels, in front of the others.
strata::Layer add_display_layer(strata::Layout layout, std::string name);
// An instance that only shows something, with its top-left corner at that of a box.
strata::Instance add_decal(strata::Layer layer, const strata::Rect& box);
strata::Instance add_text(strata::Layer layer, const strata::Rect& box, std::string_view text,
                          const strata::TextStyle& style);
// The panel of the theme, to put things on.
void draw_plate(strata::Canvas& canvas, const Style& style, const strata::Rect& box);

}  // namespace sandbox
