// Blows, arrows and cannon, and what comes of them.
#include "games/tactics/battle.hpp"

namespace sandbox::tactics {
namespace {

constexpr int striking_frame = 2;
constexpr double shell_speed = 260, blast_radius = 17;

void fell(const Battle& battle, Instance victim, Kind kind) {
    const Breed& breed = breed_of(kind);
    const Instance corpse =
        battle.floor.spawn(battle.catalog.corpses.at(static_cast<std::size_t>(kind)), victim.position());
    corpse.set_flip(victim.flip().x, false);
    start_tween(corpse, {.tint = Color{150, 140, 150}, .duration = 0.8});
    burst(battle.dust, victim.position(), 2);
    sound_at(battle, battle.catalog.sounds.fall, victim.position(), 0.5);
    battle.campaign.gold += breed.bounty;
    ++(breed.side == Side::horde ? battle.campaign.kills : battle.campaign.losses);
}

void wreck(const Battle& battle, Instance building) {
    const Vec2 spot = building.position();
    burst(battle.dust, spot, 16);
    sound_at(battle, battle.catalog.sounds.crumble, spot);
    if (building.is(battle.catalog.wall)) {
        ++battle.campaign.walls_broken;
        join_walls_around(battle, spot);
        return;
    }
    burn_away(battle, building);
    for (double width = 0; width < building.size().x; width += 8) {
        explode(battle, battle.layout.random().point_in(building.bounds()));
    }
    if (!building.has<Camp>() && !building.is(battle.catalog.keep)) return;

    battle.terrain.add(CameraShake{.magnitude = 5, .duration = 0.8});
    std::optional<Side>& winner = battle.campaign.winner;
    if (winner) return;
    if (building.is(battle.catalog.keep)) {
        winner = Side::horde;
    } else if (battle.layout.count<Camp>() == 0) {
        winner = Side::crown;
    } else {
        battle.campaign.gold += 200;
        announce(battle, "A camp has fallen: 200 gold in plunder", ink::gold);
    }
}

void hurt(const Battle& battle, Instance victim, double damage) {
    if (!victim) return;
    auto& health = victim.get<Health>();
    const auto* troop = victim.find<Troop>();
    health.points -= damage;
    if (health.points <= 0) {
        victim.destroy();
        troop != nullptr ? fell(battle, victim, troop->kind) : wreck(battle, victim);
        return;
    }
    victim.set_flash({255, 255, 255, static_cast<std::uint8_t>(troop != nullptr ? 190 : 50)});
    start_tween(victim, {.flash = Color{255, 255, 255, 0}, .duration = 0.15});

    const bool past_half = health.points < health.most / 2 && health.points + damage >= health.most / 2;
    if (past_half && victim.is(battle.catalog.of(health.side).buildings)) set_on_fire(battle, victim);
    if (victim.is(battle.catalog.keep) && battle.layout.time() > battle.campaign.alarm_at + 12) {
        battle.campaign.alarm_at = battle.layout.time();
        announce(battle, "The keep is under attack!", ink::red);
        sound(battle, battle.catalog.sounds.horn);
    }
}

// An arrow flies in an arc that comes down where the foe stands now.
void loose_arrow(const Battle& battle, Instance archer, const Breed& breed, Instance foe) {
    constexpr Vec2 gravity{0, 330};
    const Vec2 from = archer.position() - Vec2{0, 6};
    const Vec2 way = foe.position() + battle.layout.random().direction() * 3.0 - from;
    const double seconds = 0.12 + glm::length(way) / 200;
    const Vec2 velocity = way / seconds - gravity * seconds / 2.0;
    const Instance arrow =
        battle.air.spawn(battle.catalog.of(breed.side).arrow, from, {.angle = angle_of(velocity)});
    arrow.add(Missile{breed.side, breed.damage});
    arrow.add(Bullet{.speed = glm::length(velocity),
                     .gravity = gravity,
                     .range = glm::length(way) * 1.1 + 10,
                     .at_solid = AtSolid::pass,
                     .targets = battle.catalog.of(opposite(breed.side)).everything});
    sound_at(battle, battle.catalog.sounds.bow, from, 0.35);
}

void strike(const Battle& battle, Instance self) {
    const auto& troop = self.get<Troop>();
    const Breed& breed = breed_of(troop.kind);
    if (!troop.foe) return;
    if (breed.shoots()) {
        loose_arrow(battle, self, breed, troop.foe);
        return;
    }
    const Vec2 point = nearest_point(troop.foe, self.position());
    burst(battle.sparks, point - Vec2{0, 5}, 3);
    sound_at(battle, battle.catalog.sounds.clash, point, 0.45);
    if (troop.kind != Kind::ogre) {
        hurt(battle, troop.foe, breed.damage);
        return;
    }
    burst(battle.dust, point, 5);
    battle.layout.query_circle(point, 7, battle.catalog.of(Side::crown).everything, [&](Instance victim) {
        hurt(battle, victim, victim.has<Troop>() ? breed.damage : breed.damage * 3);
    });
}

void fire_cannon(const Battle& battle, Instance cannon, Instance target) {
    const Side side = cannon.parent().get<Health>().side;
    const Vec2 muzzle = cannon.point_at({1, 0.5});
    const Instance shell = battle.air.spawn(battle.catalog.shell, muzzle, {.angle = cannon.angle()});
    shell.add(Missile{side, side == Side::crown ? 24.0 : 10.0});
    shell.add(Bullet{.speed = shell_speed,
                     .range = std::max(1.0, glm::distance(muzzle, target.position())),
                     .at_solid = AtSolid::pass});
    cannon.set_scale({0.65, 1.2});
    start_tween(cannon, {.scale = Vec2{1, 1}, .duration = 0.3});
    burst(battle.dust, muzzle, 4);
    burst(battle.sparks, muzzle, 5);
    sound_at(battle, battle.catalog.sounds.cannon, muzzle, 0.6);
    if (side == Side::crown) ++battle.campaign.turret_shots;
}

}  // namespace

Vec2 nearest_point(Instance target, Vec2 from) {
    if (target.has<Troop>()) return target.position();
    const Rect foot = target.shape_bounds();
    return glm::clamp(from, foot.min, foot.max);
}

void mount_cannon(const Battle& battle, Instance tower) {
    const Side side = tower.get<Health>().side;
    const Instance cannon = battle.air.spawn(battle.catalog.cannon, tower.position() - Vec2{0, 18},
                                             {.angle = side == Side::crown ? 0.0 : 180.0});
    cannon.set_parent(tower);
    if (side == Side::horde) cannon.set_tint({170, 110, 130});
    cannon.add(Turret{.targets = battle.catalog.of(opposite(side)).troops,
                      .range = turret_range,
                      .reload_time = 1.8,
                      .turn_speed = 240,
                      .shot_speed = shell_speed});
}

void run_combat(const Battle& battle) {
    const Layout layout = battle.layout;
    on_frame(layout, Filter::with<Troop>(), "attack", [&battle](Instance self, int frame) {
        if (frame == striking_frame) strike(battle, self);
    });
    on_bullet_hit(layout, Filter::with<Missile>(), [&battle](Instance arrow, const BulletHit& hit) {
        hurt(battle, hit.instance, arrow.get<Missile>().damage);
    });
    on_shoot(layout, battle.catalog.cannon,
             [&battle](Instance cannon, Instance target) { fire_cannon(battle, cannon, target); });
    layout.on_destroyed(battle.catalog.shell, [&battle](Instance shell) {
        const Missile missile = shell.get<Missile>();
        explode(battle, shell.position());
        battle.layout.query_circle(shell.position(), blast_radius,
                                   battle.catalog.of(opposite(missile.side)).troops,
                                   [&](Instance victim) { hurt(battle, victim, missile.damage); });
    });
}

}  // namespace sandbox::tactics
