// Gems and hearts.
#include "games/survivors/night.hpp"

#include <cmath>

namespace sandbox::survivors {
namespace {

void collect(const Night& night, Instance instance, const Pickup& pickup) {
    Progress& progress = night.progress;
    progress.experience += pickup.experience;
    progress.health = std::min(progress.full_health(), progress.health + pickup.healing);
    burst(night.glitter, night.heart(), pickup.healing > 0 ? 16 : 2);
    // The chime rises as the next level nears.
    const double pitch = 1 + 0.5 * std::min(1.0 * progress.experience / progress.experience_needed(), 1.0);
    night.style.audio->play(pickup.healing > 0 ? night.cast.sounds.heal : night.cast.sounds.gem,
                            {.volume = 0.6, .pitch = pitch});
    instance.destroy();
}

void draw_in_loot(const Night& night, double dt) {
    const double reach = 34 + 14 * night.progress.rank(Gift::magnet);
    night.layout.query_circle(night.heart(), reach, night.cast.loot, [](Instance pickup) {
        if (!pickup.has<Drawn>()) pickup.add(Drawn{});
    });
    night.layout.each<Drawn, Pickup>([&](Instance instance, Drawn& drawn, const Pickup& pickup) {
        drawn.speed += 600 * dt;
        if (glm::distance(instance.position(), night.heart()) < 4 + drawn.speed * dt)
            return collect(night, instance, pickup);
        instance.move_by(direction(instance.position(), night.heart()) * drawn.speed * dt);
    });
}

}  // namespace

// The larger the horde, the less each of it leaves.
void drop_loot(const Night& night, Vec2 at, std::size_t breed) {
    const double luck = std::sqrt(30 / (30 + static_cast<double>(night.progress.quota)));
    if (breed == pumpkin && night.random.chance(luck / 3)) {
        night.floor.spawn(night.cast.heart, at).add(Pickup{.healing = 25});
    } else if (night.random.chance(luck)) {
        night.floor.spawn(night.cast.gem, at).add(Pickup{.experience = 1});
    }
}

void start_loot(const Night& night) {
    night.while_playing(draw_in_loot);
}

}  // namespace sandbox::survivors
