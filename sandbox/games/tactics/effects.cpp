// What is only seen and heard.
#include "games/tactics/battle.hpp"

namespace sandbox::tactics {

void add_weather(const Battle& battle) {
    battle.sparks.add(ParticleEmitter({.speed = {25, 70},
                                       .gravity = {0, 160},
                                       .lifetime = {0.15, 0.35},
                                       .size = 1,
                                       .color = ink::white,
                                       .end_color = ink::gold}));
    battle.dust.set_image(battle.catalog.symbol("puff"));
    battle.dust.add(ParticleEmitter({.area = {8, 6},
                                     .speed = {8, 34},
                                     .gravity = {0, -22},
                                     .drag = 3,
                                     .lifetime = {0.35, 0.8},
                                     .size = {4, 7},
                                     .end_size = 1,
                                     .color = {240, 222, 190},
                                     .opacity = 0.85}));

    const Instance clouds = battle.air.spawn(battle.catalog.effect, valley.center(), {.size = valley.size()});
    clouds.set_image(battle.catalog.clouds);
    clouds.set_opacity(0.14);
    clouds.add(TiledBackground());
    battle.layout.on_tick([clouds](double dt) { clouds.get<TiledBackground>().scroll_by(Vec2{7, 2} * dt); });
}

void sound(const Battle& battle, Sound which) {
    battle.style.audio->play(which, {.priority = 1});
}

void sound_at(const Battle& battle, Sound which, Vec2 position, double volume) {
    // The place varies the pitch, which leaves the layout's random numbers alone.
    const double pitch = 0.85 + 0.3 * glm::fract(position.x * 0.37 + position.y * 0.61);
    battle.style.audio->play(which, {.volume = volume, .position = position, .pitch = pitch});
}

// One emitter serves the whole valley: its particles stay behind when it moves.
void burst(Instance emitter, Vec2 position, int count) {
    emitter.teleport(position);
    emitter.get<ParticleEmitter>().burst(count);
}

void explode(const Battle& battle, Vec2 position) {
    battle.air.spawn(battle.catalog.blast, position - Vec2{0, 4});
    const Instance scorch = battle.floor.spawn(battle.catalog.effect, position, {.size = {24, 12}});
    scorch.set_image(battle.catalog.symbol("shadow"));
    scorch.set_tint({43, 26, 36, 70});
    scorch.add(Fade{.wait = 5, .out = 4});
    burst(battle.sparks, position, 12);
    sound_at(battle, battle.catalog.sounds.blast, position, 0.6);
}

void set_on_fire(const Battle& battle, Instance building) {
    const Instance fire = battle.air.spawn(battle.catalog.effect, building.point_at({0.5, 0.55}));
    fire.set_parent(building);
    fire.set_image(battle.catalog.symbol("puff"));
    fire.add(ParticleEmitter({.rate = building.size().x,
                              .area = building.size() * 0.45,
                              .round_area = true,
                              .spread = 30,
                              .speed = {14, 34},
                              .gravity = {8, -10},
                              .lifetime = {0.5, 1.2},
                              .size = {5, 9},
                              .end_size = 2,
                              .color = {255, 232, 143},
                              .other_color = Color{255, 110, 50},
                              .end_color = Color{61, 16, 41}}));
}

// A likeness stays for a moment where the building stood.
void burn_away(const Battle& battle, Instance building) {
    const Instance ruin =
        battle.field.spawn(battle.catalog.effect, building.position(), {.size = building.size()});
    ruin.set_image(building.image());
    ruin.set_origin(building.origin());
    ruin.add(Effect(battle.layout.engine().material("dissolve"), {{"grain", 6}}));
    ruin.add(Fade{.wait = 0.9, .out = 0.3});
    start_tween(ruin, {.duration = 1.2, .params = {{"amount", 1}}});
}

void ping(const Battle& battle, Vec2 position, Color color) {
    const Instance ring = battle.air.spawn(battle.catalog.effect, position, {.size = {52, 28}});
    ring.add(CircleGraphic({.fill = {0, 0, 0, 0}, .outline = color, .outline_width = 1.5}));
    ring.add(Fade{.wait = 0.3, .out = 0.2});
    start_tween(ring, {.size = Vec2{6, 3}, .duration = 0.5});
}

void announce(const Battle& battle, std::string_view text, Color color) {
    battle.layout.each(battle.catalog.notice, [](Instance old) { old.destroy(); });
    TextStyle style = battle.style.label;
    style.align = Align::center;
    style.color = color;
    const Instance notice =
        battle.display.spawn(battle.catalog.notice, {battle.layout.engine().config().viewport.x / 2.0, 58});
    notice.add(Text(text, style));
    notice.add(Fade{.wait = 2.5, .out = 0.5});
}

void refuse(const Battle& battle, std::string_view reason) {
    announce(battle, reason, ink::gold);
    sound(battle, battle.catalog.sounds.refuse);
}

}  // namespace sandbox::tactics
