#include "particles/emitter_def.hpp"

#include "base/check.hpp"

#include <spdlog/fmt/fmt.h>

namespace strata::detail {
namespace {

// Far beyond any use, and small enough that no particle's arithmetic overflows.
constexpr double most = 1e9;
constexpr int most_particles = 1'000'000;

void check(RandomRange range, double low, double high, std::string_view name) {
    if (low <= range.min && range.min <= range.max && range.max <= high) return;
    const std::string what = fmt::format("an emitter's {}", name);
    for (const double value : {range.min, range.max}) {
        if (finite(value, what) < low || value > high)
            reject(what, fmt::format("between {} and {}", low, high), value);
    }
    reject(what, "a range from low to high", Vec2{range.min, range.max});
}

}  // namespace

ParticleEmitterDef checked(const ParticleEmitterDef& def) {
    check(def.rate, 0, most, "rate");
    check(def.duration.value_or(0), 0, most, "duration");
    not_negative(def.burst, "an emitter's burst");
    if (not_negative(def.max_particles, "an emitter's max_particles") > most_particles) {
        fail(ErrorCode::limit_exceeded, fmt::format("an emitter's max_particles is {}, where the limit is {}",
                                                    def.max_particles, most_particles));
    }
    for (int axis = 0; axis < 2; ++axis) {
        check(def.area[axis], 0, most, "area");
        check(def.gravity[axis], -most, most, "gravity");
    }
    check(def.launch_angle, -most, most, "launch_angle");
    check(def.spread, 0, 360, "spread");
    check(def.speed, -most, most, "speed");
    check(def.drag, 0, most, "drag");
    positive(def.lifetime.min, "an emitter's lifetime");
    check(def.lifetime, 0, most, "lifetime");
    check(def.size, 0, most, "size");
    check(def.end_size.value_or(0), 0, most, "end_size");
    check(def.opacity, 0, 1, "opacity");
    check(def.end_opacity.value_or(0), 0, 1, "end_opacity");
    check(def.angle, -most, most, "angle");
    check(def.spin, -most, most, "spin");
    return def;
}

}  // namespace strata::detail
