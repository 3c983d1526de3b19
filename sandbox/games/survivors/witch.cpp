// The player's character.
#include "games/survivors/night.hpp"

namespace sandbox::survivors {
namespace {

constexpr double mercy_seconds = 0.5;

// TopDown reads the keys and the stick itself. This adds the mouse.
void steer_witch(const Night& night, double /*dt*/) {
    const Input input = night.layout.engine().input();
    auto& walker = night.witch.get<TopDown>();
    walker.max_speed = 66 + 6 * night.progress.rank(Gift::boots);
    walker.steer =
        input.down(MouseButton::left) ? (input.pointer(night.actors) - night.heart()) / 12.0 : Vec2{};
}

void suffer_bites(const Night& night, double /*dt*/) {
    night.layout.query_circle(night.heart(), 3, night.cast.horde, [&](Instance monster) {
        hurt_witch(night, breeds.at(monster.get<Monster>().breed).bite);
    });
}

void show_witch(const Night& night, double dt) {
    Progress& progress = night.progress;
    auto& walker = night.witch.get<TopDown>();
    walker.read_input = night.playing();
    if (!night.playing()) walker.steer = {};
    progress.mercy = std::max(0.0, progress.mercy - dt);

    play_clip(night.witch, glm::length(walker.velocity) > 10 ? "witch walking" : "witch");
    if (walker.facing.x != 0) night.witch.set_flip(walker.facing.x < 0, false);
    night.witch.set_flash({255, 255, 255, static_cast<std::uint8_t>(255 * progress.mercy / mercy_seconds)});
    if (progress.outcome == Outcome::lost) {
        night.witch.set_angle(std::min(progress.ending * 400, 90.0));
        animation_of(night.witch).set_paused(true);
    }
}

}  // namespace

void hurt_witch(const Night& night, double damage) {
    Progress& progress = night.progress;
    if (progress.mercy > 0 || !night.playing()) return;
    progress.health = std::max(0.0, progress.health - damage);
    progress.mercy = mercy_seconds;
    burst(night.sparks, night.heart(), 14);
    shake(night, 4);
    night.play(night.cast.sounds.hurt);
}

void start_witch(const Night& night) {
    const Instance shadow = add_prop(night.floor, night.cast.picture("shadow"), {0, 0}, 0.55);
    shadow.set_opacity(0.5);
    shadow.set_parent(night.witch);

    night.while_playing(steer_witch, Phase::early);
    night.while_playing(suffer_bites);
    night.layout.on_tick([&night](double dt) { show_witch(night, dt); });
    on_bullet_hit(night.layout, night.cast.hex, [&night](Instance, BulletHit) { hurt_witch(night, 12); });
}

}  // namespace sandbox::survivors
