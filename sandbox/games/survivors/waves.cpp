// How large the horde is, and where it comes from.
#include "games/survivors/night.hpp"

#include <spdlog/fmt/fmt.h>

#include <cmath>

namespace sandbox::survivors {
namespace {

struct Wave {
    double start;  // seconds
    std::size_t size;
    const char* omen;
};

constexpr std::array<Wave, 9> waves{{{0, 24, ""},
                                     {18, 50, "Wings in the dark"},
                                     {40, 100, "The graves open"},
                                     {65, 180, "Hexers! Mind the red orbs"},
                                     {90, 320, "The restless rise"},
                                     {115, 560, "The whole valley wakes"},
                                     {145, 900, "They keep coming"},
                                     {175, 2400, "Your lantern shows how many"},
                                     {195, 5000, "The darkest hour"}}};

// The view widens once, when the horde outgrows it. Both zooms keep the pixels whole.
double zoom_for(std::size_t horde) {
    return horde < 1000 ? 2 : 1;
}

// Just out of sight.
double horizon(const Night& night) {
    return glm::length(night.actors.view_bounds().size()) / 2 + 30;
}

// A larger horde comes from farther off, so that it arrives in columns and not as one wall.
double hinterland(const Night& night) {
    return horizon(night) + 60 + std::min(static_cast<double>(night.progress.quota) / 8, 650.0);
}

void choose_pack(const Night& night, double nearest, double farthest) {
    Progress& progress = night.progress;
    double shares = 0;
    for (std::size_t index = 0; index < breeds.size(); ++index) {
        if (breeds.at(index).since > progress.quota) continue;
        shares += breeds.at(index).share;
        if (night.random.chance(breeds.at(index).share / shares)) progress.pack_breed = index;
    }
    progress.pack_left =
        1 + night.random.index(std::min(breeds.at(progress.pack_breed).pack, 1 + progress.quota / 12));
    const Vec2 way = night.random.direction();
    progress.pack_place = night.witch.position() + way * night.random.uniform(nearest, farthest);
}

// Replaces the fallen, at a distance from the witch.
void muster(const Night& night, double nearest, double farthest) {
    Progress& progress = night.progress;
    for (std::size_t count = night.layout.count(night.cast.horde); count < progress.quota; ++count) {
        if (progress.pack_left == 0) choose_pack(night, nearest, farthest);
        const Breed& breed = breeds.at(progress.pack_breed);
        // A pack stands as the seeds of a sunflower do.
        const auto seat = static_cast<double>(--progress.pack_left);
        const Vec2 at = progress.pack_place + heading(seat * 137.5) * std::sqrt(seat) * breed.radius * 1.3;
        const Instance monster = night.actors.spawn(night.cast.monsters.at(progress.pack_breed), at);
        const double vigor = night.random.uniform(0.85, 1.15);
        const double toughness = 1 + std::min(static_cast<double>(progress.quota) / 250, 2.5);
        monster.add(Monster{
            .breed = progress.pack_breed, .health = breed.health * toughness, .speed = breed.speed * vigor});
        if (progress.pack_breed == hexer) monster.add(Caster{});
        animation_of(monster).set_speed(vigor);
    }
}

void advance_waves(const Night& night, double dt) {
    Progress& progress = night.progress;
    if (night.fixed_quota == 0) {
        if (progress.wave + 1 < waves.size() && night.layout.time() >= waves.at(progress.wave + 1).start) {
            ++progress.wave;
            announce(night, fmt::format("Wave {}", progress.wave + 1), waves.at(progress.wave).omen, 2);
            night.play(night.cast.sounds.wave);
        }
        // A wave takes some seconds to gather.
        const std::size_t size = waves.at(progress.wave).size;
        const auto newcomers = static_cast<std::size_t>(std::ceil(static_cast<double>(size) * dt / 15));
        progress.quota = std::min(size, progress.quota + newcomers);
    }
    const Camera camera = night.layout.camera();
    camera.set_zoom(std::max(zoom_for(progress.quota), camera.zoom() - dt * 0.6));
    muster(night, horizon(night), hinterland(night));
}

}  // namespace

void start_waves(const Night& night) {
    Progress& progress = night.progress;
    progress.quota = night.fixed_quota;
    while (progress.wave + 1 < waves.size() && waves.at(progress.wave + 1).size <= progress.quota)
        ++progress.wave;
    night.layout.camera().teleport(night.heart());
    night.layout.camera().set_zoom(zoom_for(progress.quota));
    muster(night, horizon(night) * 0.45, hinterland(night));
    night.while_playing(advance_waves, Phase::late);
}

}  // namespace sandbox::survivors
