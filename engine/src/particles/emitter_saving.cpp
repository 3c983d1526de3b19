// Emitters and their particles in a save.
#include "particles/emitter_saving.hpp"

#include "base/check.hpp"
#include "particles/emitter_def.hpp"

#include <strata/saving.hpp>

namespace strata {

using namespace detail;

void RandomRange::fields(Archive& archive) {
    archive("min", min);
    archive("max", max);
}

void ParticleEmitterDef::fields(Archive& archive) {
    const ParticleEmitterDef usual;
    archive("rate", rate, usual.rate);
    archive("duration", duration, usual.duration);
    archive("burst", burst, usual.burst);
    archive("max_particles", max_particles, usual.max_particles);
    archive("destroy_when_done", destroy_when_done, usual.destroy_when_done);
    archive("follow", follow, usual.follow);
    archive("area", area, usual.area);
    archive("round_area", round_area, usual.round_area);
    archive("launch_angle", launch_angle, usual.launch_angle);
    archive("spread", spread, usual.spread);
    archive("speed", speed, usual.speed);
    archive("gravity", gravity, usual.gravity);
    archive("drag", drag, usual.drag);
    archive("lifetime", lifetime, usual.lifetime);
    archive("size", size, usual.size);
    archive("end_size", end_size, usual.end_size);
    archive("color", color, usual.color);
    archive("other_color", other_color, usual.other_color);
    archive("end_color", end_color, usual.end_color);
    archive("opacity", opacity, usual.opacity);
    archive("end_opacity", end_opacity, usual.end_opacity);
    archive("angle", angle, usual.angle);
    archive("spin", spin, usual.spin);
    archive("face_motion", face_motion, usual.face_motion);
}

void ParticleEmitter::Particle::fields(Archive& archive) {
    archive("position", position);
    if (!archive.hashing()) archive("previous", previous);
    archive("velocity", velocity);
    archive("age", age);
    archive("lifetime", lifetime);
    archive("size", size);
    archive("end_size", end_size);
    archive("angle", angle);
    archive("spin", spin);
    archive("color", color);
    archive("end_color", end_color);
    archive("flip", flip, {false, false});
    if (!archive.loading()) return;
    for (const Vec2 vector : {position, previous, velocity}) finite(vector, "a particle's motion");
    not_negative(age, "a particle's age");
    positive(lifetime, "a particle's lifetime");
    not_negative(Vec2(size, end_size), "a particle's size");
    finite(Vec2(angle, spin), "a particle's angle and spin");
}

void ParticleEmitter::fields(Archive& archive) {
    archive("definition", def_);
    archive("emitting", emitting_);
    if (archive.comparing()) return;
    archive("waiting", waiting_);
    archive("owed", owed_);
    archive("elapsed", elapsed_);
    if (!archive.hashing()) archive("last_dt", last_dt_);
    archive("particles", particles_);
    if (!archive.loading()) return;
    checked(def_);
    between_0_and_1(owed_, "the share of a particle that is owed");
    not_negative(elapsed_, "an emitter's elapsed time");
    not_negative(last_dt_, "an emitter's last step");
    living_ = 0;
    for (const Particle& particle : particles_) include(particle);
}

void detail::register_particles_saving(Engine& engine) {
    register_component<ParticleEmitter>(engine, "strata.ParticleEmitter");
    // Its order of storage is the order in which emitters draw random numbers.
    register_component<EmitterAwake>(engine, "strata.EmitterAwake");
}

}  // namespace strata
