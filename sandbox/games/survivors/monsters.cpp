// What monsters do. They only walk at the witch: Crowd keeps them apart, and steers them round the scenery.
#include "games/survivors/night.hpp"

#include <cmath>

namespace sandbox::survivors {
namespace {

constexpr double flash_seconds = 0.08;
constexpr double lost_distance = 1400;
constexpr double casting_range = 230;
constexpr std::size_t most_hexes = 14;

void recover(Instance instance, Monster& monster, double dt) {
    monster.flash -= dt;
    monster.knock *= std::max(0.0, 1 - 6 * dt);
    if (monster.flash <= 0) instance.set_flash({0, 0, 0, 0});
    if (monster.flash <= 0 && glm::length(monster.knock) < 4) monster.knock = {};
}

void chase(const Night& night, double dt) {
    const Vec2 goal = night.witch.position();
    const Rect view = night.actors.view_bounds();
    const Rect in_sight{view.min - 48.0, view.max + 48.0};
    night.layout.each<Monster>([&](Instance instance, Monster& monster) {
        const Vec2 way = goal - instance.position();
        const double distance = std::max(glm::length(way), 1.0);
        // One that she has left far behind comes at her from the other side.
        if (distance > lost_distance) return instance.teleport(goal + way * 0.7);
        instance.move_by((way * (monster.speed / distance) + monster.knock) * dt);
        if (monster.faces_left != (way.x < 0)) {
            monster.faces_left = way.x < 0;
            instance.set_flip(monster.faces_left, false);
        }
        if (monster.far_off == in_sight.contains(goal - way)) {
            monster.far_off = !monster.far_off;
            animation_of(instance).set_paused(monster.far_off);
        }
        if (monster.flash > 0 || monster.knock != Vec2{}) recover(instance, monster, dt);
    });
}

void throw_hexes(const Night& night, double dt) {
    night.layout.each<Caster>([&](Instance instance, Caster& caster) {
        const Vec2 from = instance.position() - Vec2{0, 10};
        const Vec2 way = night.witch.position() - Vec2{0, 3} - from;
        if (glm::length(way) > casting_range) return;
        caster.reload -= dt;
        if (caster.reload > 0 || night.layout.count(night.cast.hex) >= most_hexes) return;
        caster.reload = 3;
        night.magic.spawn(night.cast.hex, from)
            .add(Bullet{.speed = 62,
                        .direction = way,
                        .range = casting_range * 1.3,
                        .face_motion = false,
                        .at_solid = AtSolid::pass,
                        .targets = night.cast.witch});
        night.play(night.cast.sounds.hex, 0.5);
    });
}

void slay(const Night& night, Instance instance, std::size_t breed) {
    burst(night.remains.at(breed), instance.position() - Vec2{0, 5}, breed == pumpkin ? 18 : 5);
    instance.destroy();
    // Hundreds may fall in a second, so only a share of them is heard.
    const int heard = 1 + static_cast<int>(night.progress.quota / 150);
    if (++night.progress.kills % heard == 0)
        night.play(breed == pumpkin ? night.cast.sounds.smash : night.cast.sounds.pop, 0.5);
}

// At dawn the light spreads from the witch, and nothing stands in it.
void burn_away(const Night& night) {
    night.layout.query_circle(night.heart(), night.progress.ending * 260, night.cast.horde,
                              [&](Instance monster) { slay(night, monster, monster.get<Monster>().breed); });
}

}  // namespace

void hurt_monster(const Night& night, Instance instance, double damage, double knock) {
    if (!instance.alive()) return;  // an earlier shot of this tick was enough
    auto& monster = instance.get<Monster>();
    monster.health -= damage;
    if (monster.health <= 0) {
        drop_loot(night, instance.position(), monster.breed);
        return slay(night, instance, monster.breed);
    }
    if (knock > 0)
        monster.knock =
            direction(night.witch.position(), instance.position()) * knock / breeds.at(monster.breed).mass;
    // Under steady fire it flickers, and does not stay white.
    if (monster.flash > 0 || (knock == 0 && night.random.chance(0.7))) return;
    monster.flash = flash_seconds;
    instance.set_flash({255, 251, 224, 220});
}

void start_monsters(const Night& night) {
    // Just before Crowd moves them too, with no query between, so that their cells are updated once a tick.
    night.while_playing(chase, Phase::movement, 690);
    night.while_playing(throw_hexes);
    night.layout.on_tick([&night](double) {
        if (night.progress.outcome == Outcome::won) burn_away(night);
    });
}

}  // namespace sandbox::survivors
