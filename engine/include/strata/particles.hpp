/// @file
/// Sparks, smoke and rain: many short-lived pictures that are one instance.
#pragma once

#include <strata/color.hpp>
#include <strata/detail/component_type.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/drawable.hpp>

#include <cstddef>
#include <optional>
#include <vector>

namespace STRATA_ONE_PER_PROGRAM strata {

/// A number that each particle picks evenly from `min` to `max`. Write `{40, 80}`, or just `60`.
struct RandomRange {
    double min;  ///< The least.
    double max;  ///< The most.

    /// Always the same number.
    RandomRange(double value = 0) : min{value}, max{value} {}
    /// From one number to another.
    RandomRange(double low, double high) : min{low}, max{high} {}

    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
    bool operator==(const RandomRange&) const = default;
};

/// What a ParticleEmitter makes. Lengths and directions are before the instance's scale, flips and angle.
/// No number may exceed 1e9 in size.
struct ParticleEmitterDef {
    double rate = 0;                   ///< Particles a second.
    std::optional<double> duration{};  ///< Seconds until the rate stops. Unset: never.
    int burst = 0;                     ///< Particles made at once in the first tick.
    int max_particles = 1000;          ///< While so many live, no more are made. At most 1,000,000.
    bool destroy_when_done = false;    ///< Destroys the instance once nothing is left or still to come.
    bool follow = false;  ///< Particles, and their gravity, move, turn and scale with the instance.

    Vec2 area{};                ///< The size of the box around the position in which particles start.
    bool round_area = false;    ///< Uses the ellipse that fits that box.
    double launch_angle = -90;  ///< Which way they set off, in clockwise degrees from the right: so up.
    double spread = 360;        ///< The width of the fan around that, from 0 to 360 degrees.
    RandomRange speed = 100;    ///< Pixels a second.
    Vec2 gravity{};             ///< Pixels a second squared, in the layer.
    double drag = 0;            ///< Speed shrinks by a factor of e in `1 / drag` seconds.
    RandomRange lifetime = 1;   ///< Seconds. Positive.

    RandomRange size = 4;                      ///< The longer side at birth, in pixels.
    std::optional<RandomRange> end_size{};     ///< At death. Unset: no change.
    Color color{};                             ///< Multiplies the image at birth.
    std::optional<Color> other_color{};        ///< If set, each starts with a mix of the two.
    std::optional<Color> end_color{};          ///< At death. Unset: no change.
    RandomRange opacity = 1;                   ///< At birth, from 0 to 1.
    std::optional<RandomRange> end_opacity{};  ///< At death. Unset: no change.
    RandomRange angle = 0;                     ///< Clockwise degrees at birth.
    RandomRange spin = 0;                      ///< Degrees a second.
    bool face_motion = false;                  ///< Adds the direction of travel to the angle.

    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
    bool operator==(const ParticleEmitterDef&) const = default;
};
template <> inline constexpr bool detail::only_describes_a_component<ParticleEmitterDef> = true;

/// Shows particles, each as the instance's image or, if it has none, as a plain square. Those that a flipped
/// instance makes are mirror images: in where they start, which way they go and spin, and in their pictures.
///
/// They move in Phase::late at order 500, follow the time scale and use the layout's random numbers. An
/// emitter with no particles and none to come costs nothing. A value out of range throws `invalid_argument`,
/// and too high a `max_particles` throws `limit_exceeded`.
class ParticleEmitter : public Drawable {
public:
    /// One that makes nothing until it is told to, or as defined.
    ParticleEmitter() = default;
    explicit ParticleEmitter(const ParticleEmitterDef& def);
    ParticleEmitter(const ParticleEmitter&) = default;
    ParticleEmitter(ParticleEmitter&&) = default;
    /// Use `set_definition`, or Instance::add to start afresh.
    ParticleEmitter& operator=(const ParticleEmitter&) = delete;
    ParticleEmitter& operator=(ParticleEmitter&&) = delete;
    ~ParticleEmitter() override = default;

    /// Living particles keep what they were born with. A change of `follow` removes them.
    const ParticleEmitterDef& definition() const { return def_; }
    void set_definition(const ParticleEmitterDef& def);
    /// Particles a second.
    double rate() const { return def_.rate; }
    void set_rate(double rate);
    /// Whether the rate applies. It starts true and ends with the duration, which turning it on starts again.
    bool emitting() const { return emitting_; }
    void set_emitting(bool emitting);

    /// Makes particles now, where the instance is. Without an instance, they wait for the first tick.
    void burst(int count);
    /// Removes every particle.
    void clear();
    /// How many are alive.
    std::size_t particle_count() const { return living_; }

    /// The engine's hook: see component.hpp.
    static void install(Layout layout);
    void draw(Canvas& canvas) const override;
    Rect bounds(Vec2 size) const override;
    bool counts_for_sleep() const override { return true; }
    bool in_layer_space() const override { return !def_.follow; }

private:
    friend class Archive;

    struct Particle {
        void fields(Archive& archive);

        Vec2 position, previous, velocity;
        double age, lifetime;
        float size, end_size, angle, spin;
        Color color, end_color;
        glm::bvec2 flip;  // of its picture
    };
    struct SpawnPose;

    void fields(Archive& archive);
    bool busy() const;
    void wake() const;
    void step(double dt);
    void emit_at_rate(double dt);
    void emit(const SpawnPose& pose, Vec2 from, double age);
    void include(const Particle& particle);
    std::size_t room() const;

    ParticleEmitterDef def_;
    std::vector<Particle> particles_;  // oldest first; the dead stay for a tick, to be drawn to their end
    std::size_t living_ = 0;
    std::size_t waiting_ = 0;
    double owed_ = 0;     // the share of a particle that the rate has earned
    double elapsed_ = 0;  // of the duration
    double last_dt_ = 0;
    Rect box_{};
    bool emitting_ = true;
};

}  // namespace STRATA_ONE_PER_PROGRAM strata
