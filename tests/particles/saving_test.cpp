#include "support/saved_game.hpp"

namespace strata::test {
namespace {

void start_emitters(Scene& scene) {
    scene.layer.spawn(scene.red, {})
        .add(ParticleEmitter({.rate = 70,
                              .duration = 0.4,
                              .max_particles = 9,
                              .gravity = {0, 90},
                              .drag = 2,
                              .lifetime = {0.05, 0.2}}));
    scene.layer.spawn(scene.red, {})
        .add(ParticleEmitter({.burst = 4,
                              .follow = true,
                              .area = {9, 5},
                              .round_area = true,
                              .lifetime = 0.1,
                              .end_size = RandomRange{1, 9},
                              .other_color = Color{1, 2, 3},
                              .spin = {-9, 9}}));
    scene.layer.spawn(scene.red, {}).add(ParticleEmitter({.lifetime = 0.07}));
}

void play_with_emitters(Layout layout, Diary& diary) {
    layout.on_destroyed(Filter::all(), [&](Instance) { diary.note("done"); });
    layout.on_tick([layout, &diary](double) {
        Random& random = layout.random();
        const Instance one = all_of(layout)[random.index(3)];
        switch (random.integer(0, 7)) {
        case 0: one.get<ParticleEmitter>().burst(3); break;
        case 1: one.get<ParticleEmitter>().set_emitting(random.chance(0.7)); break;
        case 2: one.set_position(random.direction() * 30.0); break;
        case 3:
            layout.layer("main")
                .spawn(one.type(), {})
                .add(ParticleEmitter({.burst = 2, .destroy_when_done = true, .lifetime = 0.1}));
            break;
        default: break;
        }
        layout.each<ParticleEmitter>([&](Instance each, ParticleEmitter& emitter) {
            diary.note(emitter.particle_count(), emitter.emitting(), emitter.bounds(each.size()));
        });
    });
}

}  // namespace

TEST_CASE("emitters and their particles go on from a snapshot exactly") {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const std::string diary =
            check_goes_on({.start = start_emitters, .subscribe = play_with_emitters}, seed);
        CHECK(diary.find("done") != std::string::npos);
    }
}

TEST_CASE("damaged emitters are refused or harmless") {
    check_damage_is_survived({.start = start_emitters, .subscribe = play_with_emitters});
}

}  // namespace strata::test
