// Boars charge at what they see, and spitters shoot at it. Wasps need no rule: a Sine flies them.
#include "games/platformer/effects.hpp"
#include "games/platformer/world.hpp"

namespace sandbox::fox {
namespace {

constexpr double rage_seconds = 1.8;
constexpr double windup_seconds = 0.4;  // of which it spends the first pawing the ground
constexpr double aim_seconds = 0.7;

// A line from eye to eye, so that a step does not hide the hero and a wall does.
bool sees_hero(Instance enemy, Instance hero, double range) {
    const Vec2 eye = enemy.bounds().center(), target = hero.bounds().center();
    return hero.collides() && glm::distance(eye, target) < range &&
           line_is_clear(enemy.layout(), eye, target);
}

void drive_boar(Instance body, Boar& boar, Platformer& legs, Instance hero, double dt) {
    boar.anger = std::max(boar.anger - dt, 0.0);
    if (boar.anger == 0 && can_see(body, hero, {.range = 130, .cone = 24, .any_part = true})) {
        boar.anger = rage_seconds;
        show_alarm(body);
        play_sound(body.layout(), &Sounds::snort);
    }

    int way = legs.wall != 0 ? -legs.wall : legs.facing;
    if (body.position().x < boar.left) way = 1;
    if (body.position().x > boar.right) way = -1;
    if (way != legs.facing) boar.anger = 0;
    const double pace = boar.anger == 0 ? 0.2 : boar.anger > rage_seconds - windup_seconds ? 0.01 : 1;
    legs.walk = way * pace;
    body.set_flip(way < 0, false);
    play_clip(body, boar.anger > 0 ? "boar.charge" : "boar.walk");
}

void drive_spitter(Instance plant, Spitter& spitter, Instance hero, double dt) {
    const Layout layout = plant.layout();
    const bool sees = sees_hero(plant, hero, 170);
    const bool was_aiming = spitter.aimed > 0;
    spitter.aimed = sees ? spitter.aimed + dt : std::min(spitter.aimed + dt, 0.0);
    if (sees) plant.set_flip(hero.position().x < plant.position().x, false);
    if (spitter.aimed > 0 && !was_aiming) show_alarm(plant);
    if (spitter.aimed > aim_seconds) {
        const Vec2 mouth = plant.point_at({0.8, 0.5});
        plant.layer()
            .spawn(assets_of(layout).types.seed, mouth)
            .add(Bullet{.speed = 115,
                        .direction = hero.bounds().center() - mouth,
                        .range = 260,
                        .face_motion = false});
        spitter.aimed = -1.1;
        play_sound(layout, &Sounds::spit);
    }
    play_clip(plant, spitter.aimed > 0 ? "spitter.aim" : "spitter.idle");
}

void stomp(Instance hero, Instance enemy) {
    const Layout layout = hero.layout();
    bounce(hero, layout.engine().input().down(jump_action) ? 340 : 240);
    raise_dust(layout, enemy.bounds().center(), 10);
    sparkle(layout, hero.position(), ink::gold, 6);
    play_sound(layout, &Sounds::stomp);
    hero.add(CameraShake{.magnitude = 1.5, .duration = 0.15});

    // Its likeness tumbles away, and burns up.
    const Instance likeness = layout.layer("Effects").spawn(assets_of(layout).types.effect,
                                                            enemy.bounds().center(), {.size = enemy.size()});
    likeness.set_image(enemy.image());
    likeness.set_flip(enemy.flip().x, true);
    likeness.add(Bullet{.speed = 150,
                        .direction = {0.3, -1},
                        .gravity = {0, 700},
                        .face_motion = false,
                        .at_solid = AtSolid::pass});
    likeness.add(Fade{.wait = 0.5, .out = 0.3});
    likeness.add(Effect(layout.engine().material("dissolve"), {{"grain", 3}, {"edge", 0.2}}));
    start_tween(likeness, {.duration = 0.7, .params = {{"amount", 1}}});
    enemy.destroy();
}

}  // namespace

void run_enemies(Layout layout) {
    const Instance hero = layout.state<Progress>().hero;
    const Types& types = assets_of(layout).types;
    layout.on_tick(
        [=](double dt) {
            if (dt == 0) return;
            layout.each<Boar, Platformer>(
                [&](Instance body, Boar& boar, Platformer& legs) { drive_boar(body, boar, legs, hero, dt); });
            layout.each<Spitter>(
                [&](Instance plant, Spitter& spitter) { drive_spitter(plant, spitter, hero, dt); });
            hero.each_overlap(types.enemies, [&](Instance enemy) {
                const bool from_above = hero.previous_position().y < enemy.shape_bounds().center().y;
                if (from_above && hero.get<Platformer>().velocity.y > 0) return stomp(hero, enemy);
                if (!from_above) hurt(hero, enemy.position());
            });
        },
        Phase::update, 10);
    on_bullet_hit(layout, types.seed,
                  [=](Instance, const BulletHit& hit) { raise_dust(layout, hit.position, 3); });
}

}  // namespace sandbox::fox
