// The hero: walking, swinging the sword and using things. combat.cpp has what a swing does.
#include "games/adventure/world.hpp"

namespace sandbox::adventure {
namespace {

constexpr double walking_speed = 88, swinging_speed = 18;

void read_buttons(Instance hero) {
    const Layout place = hero.layout();
    const Input input = place.engine().input();
    // A press just before a swing has ended starts the next.
    if (input.pressed(sword_action) && hero.get<const Hero>().count("sword") > 0)
        start_timer(hero, 0.18, "wants to swing");
    if (is_busy(hero)) return;

    if (const Timer wish = find_timer(hero, "wants to swing")) {
        wish.cancel();
        pose(hero, "hero_swing", hero.get<const TopDown>().facing);
        play_sound(place, "swing");
    } else if (const Instance it = input.pressed(use_action) ? usable_by(hero) : Instance()) {
        start_scene(place, it.get<const Usable>().scene, it);
    }
}

void choose_clip(Instance hero) {
    if (is_busy(hero) || hero.get<const Hero>().prize) return;
    const auto& legs = hero.get<const TopDown>();
    if (legs.pushing) {
        if (!plays(hero, "hero_push")) play_sound(hero.layout(), "push");
        pose(hero, "hero_push", legs.facing);
    } else {
        pose(hero, portable::length(legs.velocity) > 10 ? "hero_walk" : "hero_idle", legs.facing);
    }
}

}  // namespace

Instance add_hero(Layout place, Vec2 position) {
    const Instance hero = place.layer("Things").spawn(assets_of(place).hero, position);
    hero.add(Hero{}).entrance = position;
    hero.add(Health{6, 6});
    hero.add(TopDown{.max_speed = walking_speed,
                     .acceleration = 900,
                     .deceleration = 800,
                     .corner_correction = 6,
                     .move_action = move_action,
                     .facing = {0, 1}});
    hero.add(CameraFollow{.offset = {0, -8}, .smoothing = 0.12, .look_ahead = {0.15, 0.15}});
    return hero;
}

void run_hero(Layout place) {
    place.on_tick([place](double dt) {
        const Instance hero = hero_of(place);
        hero.get<Hero>().play_time += dt;
        if (hero.get<const Health>().points == 0) {
            hero.get<TopDown>().max_speed = 0;
            return;
        }
        if (!is_in_scene(place)) read_buttons(hero);
        choose_clip(hero);
        hero.get<TopDown>().max_speed = is_busy(hero) ? swinging_speed : walking_speed;
    });
}

Instance usable_by(Instance hero) {
    Instance found;
    const Vec2 ahead = hero.position() + hero.get<const TopDown>().facing * 8.0;
    hero.layout().query_circle(ahead, 9, Filter::with<Usable>(), [&](Instance it) { found = it; });
    return found;
}

// He goes on where he came in, for half of his coins.
void revive(Instance hero) {
    auto& health = hero.get<Health>();
    health.points = health.most;
    hero.get<Hero>().bag["coin"] /= 2;
    hero.teleport(hero.get<const Hero>().entrance);
    start_timer(hero, 2, "safe");

    const Layout place = hero.layout();
    place.each(assets_of(place).orb, [](Instance orb) { orb.destroy(); });
    if (const Instance warden = fighting_warden(place))
        warden.get<Health>().points = warden.get<Health>().most;
}

}  // namespace sandbox::adventure
