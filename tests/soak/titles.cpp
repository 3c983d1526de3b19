#include "soak/titles.hpp"

#include "games/adventure/world.hpp"
#include "games/platformer/world.hpp"
#include "games/survivors/progress.hpp"
#include "games/tactics/rules.hpp"

namespace strata::soak {
namespace {

void take_last_heart(Layout layout) {
    auto& progress = layout.state<sandbox::fox::Progress>();
    if (!progress.hero.collides()) return;  // it is falling already
    progress.hearts = 1;
    sandbox::fox::hurt(progress.hero, progress.hero.position());
}

void drain_health(Layout layout) {
    layout.state<sandbox::survivors::Progress>().health = 0;
}

void surrender(Layout layout) {
    layout.state<sandbox::tactics::Campaign>().winner = sandbox::tactics::Side::horde;
}

void fell_hero(Layout layout) {
    sandbox::adventure::hurt_hero(sandbox::adventure::hero_of(layout), {}, 100);
}

}  // namespace

std::span<const Title> titles() {
    static constexpr std::array<Title, 6> all{
        {{"platformer", sandbox::start_platformer, take_last_heart, true},
         {"survivors", sandbox::start_survivors, drain_health},
         {"tactics", sandbox::start_tactics, surrender},
         {"open-world", sandbox::start_open_world, nullptr, true},
         // Its pilot changes one thing, and from then on only walks.
         {.name = "endless-walk",
          .start = sandbox::start_open_world,
          .doom = nullptr,
          .count = 1,
          .endless = true},
         {.name = "adventure", .start = sandbox::start_adventure, .doom = fell_hero, .has_slots = true}}};
    return all;
}

}  // namespace strata::soak
