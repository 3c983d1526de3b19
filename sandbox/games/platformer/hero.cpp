// How the hero moves, looks, gets hurt and comes back.
#include "games/kit/game_menu.hpp"
#include "games/platformer/effects.hpp"
#include "games/platformer/world.hpp"

#include <cmath>

namespace sandbox::fox {
namespace {

// It clears three tiles upwards or five across.
Platformer hero_legs() {
    return {.max_speed = 130,
            .acceleration = 900,
            .deceleration = 1300,
            .air_control = 0.9,
            .jump_speed = 335,
            .gravity = 980,
            .max_fall_speed = 400,
            .jump_cut = 0.55,
            .move_action = move_action,
            .jump_action = jump_action};
}

CameraFollow hero_camera() {
    return {.offset = {20, -40},
            .dead_zone = {12, 0},
            .smoothing = 0.16,
            .look_ahead = {0.4, 0},
            .look_ahead_smoothing = 0.5};
}

std::string_view clip_for(const Hero& hero, const Platformer& legs, bool won) {
    if (hero.stunned > 0) return "fox.hurt";
    if (!legs.on_floor()) return legs.velocity.y < 0 ? "fox.jump" : "fox.fall";
    if (std::abs(legs.velocity.x) > 10) return "fox.run";
    return won ? "fox.cheer" : "fox.idle";
}

void show_hero(const Hero& hero, const Platformer& legs, bool won) {
    play_clip(hero.sprite, clip_for(hero, legs, won));
    hero.sprite.set_local_flip(legs.facing < 0, false);
    hero.sprite.set_opacity(std::fmod(hero.shielded, 0.16) > 0.08 ? 0.35 : 1);
    // A box stands on a slope by one corner, which would leave the feet in the air.
    const Vec2 normal = legs.floor_normal();
    hero.sprite.set_local_position({0, legs.on_floor() ? 5 * std::abs(normal.x / normal.y) : 0});
}

// The camera sits out a jump, which keeps the ground in view, and follows a longer fall.
void steady_camera(CameraFollow& camera, const Platformer& legs) {
    const bool hopping = !legs.on_floor() && legs.velocity.y < legs.jump_speed;
    camera.dead_zone.y = hopping ? 110 : 0;
}

// It drops out of the picture.
void knock_out(Instance body) {
    body.set_collides(false);
    body.remove<CameraFollow>();
    body.get<Hero>().stunned = 2;
    ++body.layout().state<Progress>().falls;
    start_timer(body, 1, "out");
}

void drown(Instance body) {
    const Layout layout = body.layout();
    auto& progress = layout.state<Progress>();
    progress.hearts = std::max(progress.hearts - 1, 0);
    splash(layout, body.position() - Vec2{0, 8});
    play_sound(layout, &Sounds::splash);
    auto& legs = body.get<Platformer>();
    legs.velocity = {};
    legs.max_fall_speed = 40;
    knock_out(body);
}

}  // namespace

void make_hero(Instance body) {
    const Layout layout = body.layout();
    const Instance sprite = body.layer().spawn(assets_of(layout).types.sprite, body.position());
    sprite.set_parent(body);
    body.add(Hero{.sprite = sprite});
    body.add(hero_legs());
    body.add(hero_camera());
    auto& progress = layout.state<Progress>();
    progress.hero = body;
    progress.checkpoint = body.position();
    layout.camera().teleport(body.position() + hero_camera().offset);  // the game may open under a menu
}

void bounce(Instance hero, double speed) {
    auto& legs = hero.get<Platformer>();
    legs.velocity.y = -speed;
    legs.jumping = false;  // so letting go of the button does not cut it short
    squash(hero.get<Hero>().sprite, {0.75, 1.3});
}

void hurt(Instance hero, Vec2 from) {
    const Layout layout = hero.layout();
    auto& progress = layout.state<Progress>();
    auto& state = hero.get<Hero>();
    if (state.shielded > 0 || progress.won || !hero.collides()) return;

    state.stunned = 0.3;
    state.shielded = 1.6;
    state.sprite.set_flash(ink::white);
    start_tween(state.sprite, {.flash = Color{255, 251, 224, 0}, .duration = 0.25});
    bounce(hero, 220);
    hero.get<Platformer>().velocity.x = hero.position().x < from.x ? -130 : 130;
    hero.add(CameraShake{.magnitude = 4, .duration = 0.3});
    play_sound(layout, &Sounds::hurt);
    if (--progress.hearts == 0) knock_out(hero);
}

void revive(Layout layout) {
    auto& progress = layout.state<Progress>();
    if (progress.hearts == 0) progress.hearts = full_hearts;
    const Instance body = progress.hero;
    body.teleport(progress.checkpoint);
    body.set_collides(true);
    body.add(hero_legs());
    body.add(hero_camera());
    auto& hero = body.get<Hero>();
    hero.stunned = 0;
    hero.shielded = 1;
    sparkle(layout, body.bounds().center(), ink::gold, 14);

    const Instance curtain = add_decal(layout.layer("Display"), {{0, 0}, layout.engine().config().viewport});
    curtain.add(RectGraphic({.fill = ink::night}));
    curtain.add(Fade{.out = 0.45});
}

void run_hero(Layout layout) {
    auto& progress = layout.state<Progress>();
    const Instance body = progress.hero, sprite = body.get<Hero>().sprite;
    const Types& types = assets_of(layout).types;

    on_jump(body, [=] {
        squash(sprite, {0.8, 1.2});
        raise_dust(layout, body.previous_position(), 3);
        play_sound(layout, &Sounds::jump);
    });
    on_landed(body, [=] {
        const double force = body.get<Platformer>().landing_speed / 400;
        if (force < 0.25) return;
        squash(sprite, {1 + 0.3 * force, 1 - 0.3 * force});
        raise_dust(layout, body.position(), 6);
        play_sound(layout, &Sounds::land);
    });
    on_frame(sprite, "fox.run", [=](int frame) {
        if (frame % 4 == 2) raise_dust(layout, body.position(), 1);
    });
    layout.on_collision(types.hero, types.water, [](Instance hero, Instance) { drown(hero); });
    on_timer(body, "out", [=, &progress] {
        if (progress.hearts > 0) return revive(layout);
        open_menu(layout, {"Out of hearts",
                           "The beacon is still dark.",
                           {"Back to the lantern", "New game", "Quit"},
                           false});
    });

    layout.on_tick(
        [=, &progress](double dt) {
            if (dt == 0) return;
            auto& hero = body.get<Hero>();
            auto& legs = body.get<Platformer>();
            if (const Instance hazard = body.first_overlap(types.hazards)) hurt(body, hazard.position());
            hero.stunned = std::max(hero.stunned - dt, 0.0);
            hero.shielded = std::max(hero.shielded - dt, 0.0);
            legs.read_input = hero.stunned == 0 && !progress.won;
            legs.air_control = hero.stunned > 0 ? 0.2 : 0.9;
            if (!progress.won) progress.seconds += dt;
            show_hero(hero, legs, progress.won);
            if (auto* camera = body.find<CameraFollow>()) steady_camera(*camera, legs);
        },
        Phase::update, 20);
}

}  // namespace sandbox::fox
