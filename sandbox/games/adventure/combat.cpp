// Blows, given and taken. A sheet's slices say in which frames a weapon strikes, and where.
#include "games/adventure/world.hpp"

namespace sandbox::adventure {
namespace {

// The world stands still for a moment, which gives a blow its weight.
void hit_stop(Layout place, double seconds) {
    place.set_time_scale(0);
    start_timer(place, seconds, {.tag = "hit-stop", .unscaled = true});
}

// Returns whether that was its last point.
bool wound(Instance victim) {
    const Layout place = victim.layout();
    flash(victim);
    add_glow(place, "spark", victim.position() + Vec2{0, -8});
    play_sound(place, "hit");
    hit_stop(place, 0.05);
    return --victim.get<Health>().points == 0;
}

void strike_enemy(Instance hero, Instance enemy) {
    const Layout place = hero.layout();
    auto& legs = enemy.get<PathFollower>();
    legs.stop();
    legs.velocity = direction(hero.position(), enemy.position()) * 170.0;
    enemy.get<Enemy>().hunts = true;
    if (enemy.is(assets_of(place).skeleton)) pose(enemy, "skeleton_idle", -legs.velocity);  // ends its swing
    if (!wound(enemy)) return;

    add_glow(place, "puff", enemy.position() + Vec2{0, -6});
    burst(place, enemy.position(), ink::white, 10);
    play_sound(place, "defeat");
    drop_loot(enemy);
    enemy.destroy();
}

// His stone turns the blade, unless he is stunned.
void strike_warden(Instance hero, Instance warden) {
    const Layout place = hero.layout();
    if (plays(warden, "warden_stunned")) {
        if (wound(warden)) start_scene(place, "warden falls", warden);
    } else {
        burst(place, (hero.position() + warden.position()) / 2.0 + Vec2{0, -8}, ink::gold, 8);
        play_sound(place, "plate");
        hero.get<TopDown>().velocity = direction(warden.position(), hero.position()) * 130.0;
    }
}

void smash(Instance thing) {
    const Layout place = thing.layout();
    const bool is_pot = thing.is(assets_of(place).pot);
    add_glow(place, is_pot ? "shards" : "leaves", thing.position()).move_to_layer(thing.layer());
    play_sound(place, is_pot ? "shatter" : "cut");
    drop_loot(thing);
    thing.destroy();
}

void swing_at(Instance hero, const Rect& blade) {
    const Layout place = hero.layout();
    const Assets& assets = assets_of(place);
    place.query_rect(blade, Filter::with<Health>().except(hero), [&](Instance foe) {
        if (find_timer(foe, "safe")) return;  // a swing lasts several ticks, and strikes once
        start_timer(foe, 0.28, "safe");
        foe.has<Warden>() ? strike_warden(hero, foe) : strike_enemy(hero, foe);
    });
    place.query_rect(blade, assets.breakables, smash);
    place.query_rect(blade, assets.orb, [&](Instance orb) {
        burst(place, orb.position(), ink::red, 8);
        orb.destroy();
    });
}

// Hurts the hero if he is in a box of an attacker's frame.
void check_weapon(Instance hero, Instance attacker, std::string_view box, int damage) {
    const std::optional<Rect> weapon = animation_of(attacker).box(box);
    if (weapon && weapon->overlaps(hero.shape_bounds())) hurt_hero(hero, attacker.position(), damage);
}

void take_blows(Instance hero) {
    const Layout place = hero.layout();
    const Instance touching = hero.first_overlap(assets_of(place).enemies);
    if (touching && !find_timer(touching, "safe")) hurt_hero(hero, touching.position(), 1);
    place.each<const Enemy>([&](Instance enemy, const Enemy&) { check_weapon(hero, enemy, "blade", 2); });
    place.each<const Warden>([&](Instance warden, const Warden&) { check_weapon(hero, warden, "fist", 2); });
}

}  // namespace

void run_combat(Layout place) {
    on_timer(place, "hit-stop", [place] { place.set_time_scale(1); });
    place.on_collision(assets_of(place).orb, assets_of(place).hero,
                       [](Instance orb, Instance hero) { hurt_hero(hero, orb.position(), 1); });
    place.on_tick([place](double) {
        const Instance hero = hero_of(place);
        if (const std::optional<Rect> blade = animation_of(hero).box("blade")) swing_at(hero, *blade);
        take_blows(hero);
        const Timer safe = find_timer(hero, "safe");
        hero.set_opacity(safe && std::fmod(safe.time_left(), 0.16) < 0.08 ? 0.5 : 1);
    });
}

void hurt_hero(Instance hero, Vec2 from, int damage) {
    const Layout place = hero.layout();
    int& points = hero.get<Health>().points;
    if (points == 0 || find_timer(hero, "safe") || is_in_scene(place)) return;
    points = std::max(points - damage, 0);

    const Vec2 away = direction(from, hero.position());
    hero.get<TopDown>().velocity = away * 190.0;
    flash(hero);
    burst(place, hero.position() + Vec2{0, -10}, ink::red, 8);
    shake(place, 3);
    hit_stop(place, points > 0 ? 0.08 : 0.35);
    play_sound(place, points > 0 ? "hurt" : "fall");
    if (points > 0) {
        pose(hero, "hero_hurt", -away);
        start_timer(hero, 1.1, "safe");
    } else {
        play_clip(hero, "hero_fall");
    }
}

}  // namespace sandbox::adventure
