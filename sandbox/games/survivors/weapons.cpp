// The witch's spells, which cast themselves.
#include "games/survivors/night.hpp"

#include <cmath>

namespace sandbox::survivors {
namespace {

// Stars leave the lantern along the arms of a turning spiral, and slow down as they go.
constexpr double star_speed = 105;
constexpr double star_braking = 17;
constexpr double star_life = 5;      // seconds, at most
constexpr double spiral_speed = 50;  // degrees a second

// Casts a star as if it had left `age` seconds ago.
void cast_star(const Night& night, double age) {
    Random& random = night.random;
    const int arms = 4 + night.progress.rank(Gift::stars) / 2 * 2;
    const int arm = random.integer(0, arms - 1);
    const double stray = random.uniform(-1, 1);
    const Vec2 way =
        heading((night.layout.time() - age) * spiral_speed + 360.0 * arm / arms + 9 * stray * stray * stray);
    const auto flown = [](double time) { return (star_speed - star_braking * time / 2) * time; };

    // While they are few, most are large.
    const bool large = random.chance(0.06 + 100 / static_cast<double>(night.progress.quota));
    const ObjectType type = night.cast.stars.at((large ? 2U : 0U) + (arm % 2 == 0 ? 0U : 1U));
    night.floor.spawn(type, night.heart() + way * (random.uniform(20, 24) + flown(age)))
        .add(
            Bullet{.speed = star_speed - star_braking * age,
                   .direction = way,
                   .acceleration = -star_braking,
                   .range = flown(star_life * random.uniform(0.7, 1)) - flown(std::min(age, star_life * 0.7)),
                   .face_motion = false,
                   .at_solid = AtSolid::pass,
                   .targets = night.cast.horde});
}

// The lantern holds one shot for each monster. One that is spent flies again at once.
void replace_stars(const Night& night, double /*dt*/) {
    for (std::size_t count = night.layout.count(night.cast.shots); count < night.progress.quota; ++count)
        cast_star(night, 0);
}

void cast_bolts(const Night& night, double dt) {
    Progress& progress = night.progress;
    progress.bolt_reload -= dt;
    if (progress.bolt_reload > 0) return;
    const Instance target = night.layout.nearest(night.witch.position(), night.cast.horde, 170);
    if (!target) return;

    const int rank = progress.rank(Gift::bolt);
    const double aim = angle_of(target.bounds().center() - night.heart());
    for (int nth = 0; nth < rank; ++nth) {
        const int side = nth % 2 == 0 ? nth / 2 : -(nth + 1) / 2;
        const Instance bolt = night.magic.spawn(night.cast.bolt, night.heart(), {.angle = aim + side * 9});
        attach_light(bolt, {.radius = 40, .color = {255, 120, 40}, .shadows = false});
        bolt.add(Bullet{.speed = 230,
                        .range = 220,
                        .at_solid = AtSolid::pass,
                        .targets = night.cast.horde,
                        .pierce = rank / 2});
    }
    progress.bolt_reload = 0.75 - 0.06 * rank;
    night.play(night.cast.sounds.bolt, 0.4);
}

void turn_moons(const Night& night, double /*dt*/) {
    const int rank = night.progress.rank(Gift::moons);
    const int moons = rank == 0 ? 0 : rank + 1;
    while (std::cmp_less(night.layout.count(night.cast.moon), moons))
        attach_light(night.magic.spawn(night.cast.moon, night.heart()),
                     {.radius = 26, .color = {40, 120, 255}, .shadows = false});
    int nth = 0;
    night.layout.each(night.cast.moon, [&](Instance moon) {
        const double angle = night.layout.time() * -170 + 360.0 * nth++ / moons;
        moon.set_position(night.heart() + heading(angle) * (30.0 + 2 * rank));
        moon.set_angle(angle * 2);
    });
}

void cast_nova(const Night& night, double dt) {
    Progress& progress = night.progress;
    const int rank = progress.rank(Gift::nova);
    progress.nova_reload -= dt;
    if (rank == 0 || progress.nova_reload > 0) return;
    progress.nova_reload = 5.5 - 0.4 * rank;

    const double radius = 55 + 15 * rank;
    night.layout.query_circle(night.heart(), radius, night.cast.horde,
                              [&](Instance monster) { hurt_monster(night, monster, 4 + 3 * rank, 190); });
    night.layout.query_circle(night.heart(), radius, night.cast.hex, [](Instance hex) { hex.destroy(); });
    const Instance ring = add_prop(night.magic, night.cast.picture("nova"), night.heart(), 0.1);
    ring.set_blend(Blend::additive);
    ring.add(Shockwave{.radius = radius});
    shake(night, 2);
    night.play(night.cast.sounds.nova, 0.7);
}

void spread_shockwaves(const Night& night, double dt) {
    night.layout.each<Shockwave>([&](Instance ring, Shockwave& wave) {
        wave.done += dt / 0.45;
        if (wave.done >= 1) return ring.destroy();
        ring.set_size(Vec2(2 * wave.radius * (1 - portable::pow(1 - wave.done, 4))));
        ring.set_opacity(2 * (1 - wave.done));
    });
}

}  // namespace

void start_weapons(const Night& night) {
    for (std::size_t star = 0; star < night.progress.quota; ++star)
        cast_star(night, night.random.uniform(0, star_life * 0.7));
    night.while_playing(cast_bolts);
    night.while_playing(cast_nova);
    night.while_playing(turn_moons);
    night.while_playing(replace_stars, Phase::late);
    night.layout.on_tick([&night](double dt) { spread_shockwaves(night, dt); });

    on_bullet_hit(night.layout, night.cast.shots, [&night](Instance shot, BulletHit hit) {
        if (shot.type() != night.cast.bolt)
            return hurt_monster(night, hit.instance, 1 + 0.2 * night.progress.rank(Gift::stars), 0);
        burst(night.sparks, hit.position, 4);
        hurt_monster(night, hit.instance, 4 + night.progress.rank(Gift::bolt), 70);
    });
    night.layout.on_collision(night.cast.moon, night.cast.horde, [&night](Instance, Instance monster) {
        hurt_monster(night, monster, 4 + night.progress.rank(Gift::moons), 110);
    });
}

}  // namespace sandbox::survivors
