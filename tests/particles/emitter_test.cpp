#include "support/checks.hpp"

#include <strata/engine.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>
#include <strata/particles.hpp>

#include <cmath>

using namespace strata;
using strata::test::near;

namespace {

struct Fountain {
    explicit Fountain(const ParticleEmitterDef& def, const EngineConfig& config = {}) : engine(config) {
        instance.add(ParticleEmitter{def});
    }

    ParticleEmitter& emitter() const { return instance.get<ParticleEmitter>(); }
    Rect box() const { return emitter().bounds(instance.size()); }
    void run(int ticks) {
        for (int i = 0; i < ticks; ++i) engine.tick();
    }
    // Where the particles are now, without the way that they came in the last tick.
    Rect still_box() {
        layout.set_time_scale(0);
        run(1);
        layout.set_time_scale(1);
        return box();
    }

    Engine engine;
    Layout layout = engine.add_layout({.name = "test"});
    Instance instance = layout.add_layer({.name = "main"}).spawn(engine.define({.name = "fountain"}), {0, 0});
};

}  // namespace

TEST_CASE("the rate makes particles for the duration, and the lifetime ends them") {
    Fountain f{{.rate = 25, .duration = 2, .lifetime = 3}};
    f.run(60);
    CHECK(f.emitter().particle_count() == 25);
    f.run(90);
    CHECK(f.emitter().particle_count() == 50);
    CHECK(!f.emitter().emitting());
    f.run(90);
    CHECK(f.emitter().particle_count() == 25);
    f.emitter().set_emitting(true);
    f.layout.set_time_scale(2);
    f.run(60);
    CHECK(f.emitter().particle_count() == 50);
}

TEST_CASE("the cap holds against any rate or burst") {
    Fountain f{{.rate = 1e9, .burst = 2'000'000'000, .max_particles = 30}};
    f.run(2);
    f.emitter().burst(5);
    CHECK(f.emitter().particle_count() == 30);
    f.emitter().clear();
    f.emitter().burst(5);
    CHECK(f.emitter().particle_count() == 5);
}

TEST_CASE("gravity and drag give the same path at any tick rate") {
    for (const int rate : {10, 60, 240}) {
        ParticleEmitterDef def{.burst = 1, .launch_angle = 0, .spread = 0, .gravity = {0, 50}, .lifetime = 9};
        Fountain free{def, {.tick_rate = static_cast<double>(rate)}};
        free.run(2 * rate);
        CHECK(near(free.still_box().center(), {200, 100}, 1e-6));
        def.drag = 0.5;
        Fountain slowed{def, {.tick_rate = static_cast<double>(rate)}};
        slowed.run(2 * rate);
        CHECK(near(slowed.still_box().center(), {200 * (1 - std::exp(-1)), 200 * std::exp(-1)}, 1e-6));
    }
}

TEST_CASE("area and spread are filled, and turn and flip with the instance") {
    Fountain area{{.burst = 1000, .area = {100, 20}, .round_area = true, .speed = 0, .size = 0}};
    area.instance.set_angle(90);
    CHECK(near(area.still_box().max, {10, 50}, 2));

    Fountain fan{{.burst = 1000, .launch_angle = 0, .spread = 60, .lifetime = 9, .size = 0}};
    fan.instance.set_flip(true, false);
    fan.run(60);
    CHECK(near(fan.still_box().min, {-100, -50}, 0.5));
    CHECK(near(fan.still_box().max, {-86.6, 50}, 0.5));
}

TEST_CASE("a moving emitter leaves particles along its way, but not along a teleport") {
    Fountain f{{.rate = 600, .speed = 0, .size = 0}};
    const Subscription move = f.layout.on_tick([&](double) { f.instance.move_by({100, 0}); });
    f.run(1);
    CHECK(near(f.box().min, {10, 0}));
    CHECK(near(f.box().max, {100, 0}));
    move.cancel();
    f.emitter().clear();
    f.layout.on_tick([&](double) { f.instance.teleport({900, 0}); });
    f.run(1);
    CHECK(f.box() == Rect{{900, 0}, {900, 0}});
}

TEST_CASE("an emitter with nothing to do is not visited, and wakes when it has") {
    Fountain f{{.burst = 3, .lifetime = 0.1}};
    f.run(1);
    CHECK(f.layout.stats().instances_ticked == 1);
    f.run(10);
    CHECK(f.layout.stats().instances_ticked == 0);
    f.emitter().set_rate(60);
    f.run(2);
    CHECK(f.emitter().particle_count() == 2);

    f.instance.add(ParticleEmitter{{.rate = 60}});
    f.run(3);
    CHECK(f.emitter().particle_count() == 3);
    f.instance.remove<ParticleEmitter>();
    f.run(2);
    CHECK(f.layout.stats().instances_ticked == 0);
}

TEST_CASE("an emitter can destroy its instance after the last particle") {
    Fountain f{{.burst = 10, .destroy_when_done = true, .lifetime = 0.5}};
    f.run(30);
    CHECK(f.instance.alive());
    f.run(1);
    CHECK(!f.instance.alive());
}

TEST_CASE("particles depend only on the seed") {
    const auto outcome = [](std::uint64_t seed) {
        Fountain f{{.rate = 100, .area = {9, 9}, .speed = {10, 90}, .lifetime = {0.1, 1}}, {.seed = seed}};
        f.run(50);
        return f.box();
    };
    CHECK(outcome(1) == outcome(1));
    CHECK(outcome(1) != outcome(2));
}

TEST_CASE("an emitter refuses bad values and keeps the old ones") {
    CHECK_ERROR(invalid_argument, "lifetime", ParticleEmitter{{.lifetime = 0}});
    CHECK_ERROR(invalid_argument, "speed must be a range", ParticleEmitter{{.speed = {2, 1}}});
    CHECK_ERROR(invalid_argument, "end_opacity", ParticleEmitter{{.end_opacity = 2}});
    CHECK_ERROR(limit_exceeded, "max_particles", ParticleEmitter{{.max_particles = 1'000'001}});
    ParticleEmitter emitter{{.rate = 5}};
    CHECK_ERROR(invalid_argument, "rate must be finite", emitter.set_rate(std::nan("")));
    CHECK_ERROR(invalid_argument, "count", emitter.burst(-1));
    CHECK(emitter.rate() == 5);
}
