// Slimes, bats and skeletons. They sleep while they are out of view, and so `each` passes them over.
#include "games/adventure/world.hpp"

namespace sandbox::adventure {
namespace {

constexpr double skeleton_reach = 26;

// It starts to hunt when it sees the hero, and then finds its way round anything until he is far.
void think(Instance it, Enemy& enemy, Instance hero) {
    const Layout place = it.layout();
    const Assets& assets = assets_of(place);
    if (is_busy(it) || find_timer(it, "safe")) return;

    const double distance = portable::distance(it.position(), hero.position());
    if (!enemy.hunts) enemy.hunts = can_see(it, hero, {.range = enemy.sight});
    if (distance > 2 * enemy.sight || is_in_scene(place) || hero.get<const Health>().points == 0)
        enemy.hunts = false;

    auto& legs = it.get<PathFollower>();
    if (!enemy.hunts) {
        legs.stop();
    } else if (it.is(assets.skeleton) && distance < skeleton_reach) {
        legs.stop();
        pose(it, "skeleton_swing", hero.position() - it.position());
    } else if (it.is(assets.bat)) {
        legs.go_to(hero.position() + place.random().direction() * (distance * 0.7));  // it flutters
    } else {
        legs.go_to(hero.position());
    }
}

void animate(Instance it, Instance hero) {
    const Assets& assets = assets_of(it.layout());
    const auto& legs = it.get<const PathFollower>();
    const bool walks = legs.busy() && legs.velocity != Vec2{};
    if (it.is(assets.slime)) play_clip(it, walks ? "slime_walk" : "slime_idle");
    if (it.is(assets.skeleton) && !is_busy(it)) {
        pose(it, walks ? "skeleton_walk" : "skeleton_idle",
             walks ? legs.velocity : hero.position() - it.position());
    }
}

}  // namespace

void run_enemies(Layout place) {
    on_timer(place, "think", [place] {
        const Instance hero = hero_of(place);
        place.each<Enemy>([&](Instance it, Enemy& enemy) { think(it, enemy, hero); });
    });
    place.on_tick([place](double) {
        const Instance hero = hero_of(place);
        place.each<const Enemy>([&](Instance it, const Enemy&) { animate(it, hero); });
    });
}

}  // namespace sandbox::adventure
