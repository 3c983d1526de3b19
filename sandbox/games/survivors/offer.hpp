// Levelling up: a choice among three gifts.
#pragma once

#include "games/survivors/night.hpp"

namespace sandbox::survivors {

struct GiftText {
    const char* icon;
    const char* name;
    const char* first;  // what the first rank does
    const char* later;
};

// In the order of Gift.
inline constexpr std::array<GiftText, gift_count> gift_texts{{
    {"bolt icon", "Firebolt", "", "One more bolt, and a hotter one"},
    {"stars icon", "Stardust", "Every star burns hotter", "Hotter stars, in a fuller spiral"},
    {"moons icon", "Moons", "Two blades circle you", "One more moon, and a wider orbit"},
    {"nova icon", "Nova", "A blast throws back monsters and ends hexes", "A wider blast, more often"},
    {"boots icon", "Swift boots", "You walk faster", "You walk faster still"},
    {"magnet icon", "Lodestone", "Gems come to you from farther off", "Gems come from farther still"},
    {"heart icon", "Stout heart", "More health, and 40 healed now", "More health, and 40 healed now"},
}};

// A widget that offers the next rank of a gift.
struct Card : Widget {
    Card(const Night& during, Gift offered) : night(&during), gift(offered) {}

    void paint(Canvas& canvas, const Rect& card) const override;
    Vec2 natural_size(double /*width*/) const override { return {380, 60}; }
    bool is_interactive() const override { return true; }
    void accept(Device /*device*/) override { report_press(); }

    const Night* night;
    Gift gift;
    mutable Text pen;  // writes every line in turn, so that a frame allocates nothing
};

void start_offers(const Night& night);

// A gift's icon in a square, with a pip beneath it for each rank.
void draw_gift(Canvas& canvas, const Cast& cast, Gift gift, int rank, Vec2 middle);

}  // namespace sandbox::survivors
