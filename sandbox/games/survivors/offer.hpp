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

// The cards on show. Time stands still while there is one. It is steered as a GameMenu is.
struct Offer : Drawable {
    std::vector<Gift> gifts;
    std::size_t selected = 0;
    int ticks_shown = 0;
    Vec2 last_pointer{};
    mutable Text pen;  // writes every line in turn, so that a frame allocates nothing

    void fields(Archive& archive);
    void draw(Canvas& canvas) const override;
};

void start_offers(const Night& night);

// A gift's icon in a square, with a pip beneath it for each rank.
void draw_gift(Canvas& canvas, const Cast& cast, Gift gift, int rank, Vec2 middle);

}  // namespace sandbox::survivors
