#include "behaviors/behavior_system.hpp"
#include "geometry/vector.hpp"
#include "runtime/tick_order.hpp"

#include <strata/camera_behaviors.hpp>
#include <strata/random.hpp>

namespace strata {
namespace detail {
namespace {

// A smooth path through random points of the unit circle. It depends on the time alone, not on the ticks.
Vec2 shake_path(std::uint64_t seed, double turns) {
    constexpr double repeats_after = 1e9;
    const double along = std::isfinite(turns) ? std::fmod(turns, repeats_after) : 0;
    const auto point = static_cast<std::uint64_t>(along);
    const double share = along - static_cast<double>(point);
    return blend(Random(seed + point).direction(), Random(seed + point + 1).direction(),
                 share * share * (3 - 2 * share));
}

// Sums afresh, so that nothing is left over when the last shake ends.
void sum_shakes(Layout layout) {
    layout.each<CameraShake>([](Instance, const CameraShake& shake) {
        if (shake.memory.shaken) shake.memory.shaken.set_shake_offset({});
    });
    layout.each<CameraShake>([](Instance, const CameraShake& shake) {
        if (shake.memory.shaken)
            shake.memory.shaken.set_shake_offset(shake.memory.shaken.shake_offset() + shake.memory.offset);
    });
}

void let_go_of_camera(CameraShake& shake) {
    if (shake.memory.shaken) shake.memory.shaken.set_shake_offset({});
    shake.memory.shaken = {};
    shake.memory.offset = {};
}

void shake_cameras(Layout layout, double dt) {
    layout.each<CameraShake>([&](Instance instance, CameraShake& shake) {
        let_go_of_camera(shake);
        shake.elapsed += dt;
        if (shake.elapsed >= shake.duration) {
            instance.remove<CameraShake>();
            return;
        }
        if (!shake.seed) shake.seed = layout.random().next();
        const double left = 1 - shake.elapsed / shake.duration;
        shake.memory.offset =
            shake_path(*shake.seed, shake.elapsed * shake.frequency) * (shake.magnitude * left);
        shake.memory.shaken = shake.camera ? shake.camera : layout.camera();
    });
    sum_shakes(layout);
}

}  // namespace
}  // namespace detail

using namespace detail;

void CameraShake::install(Layout layout) {
    on_checked_tick<CameraShake>(layout, Phase::late, tick_order::camera_shake,
                                 [layout](double dt) { shake_cameras(layout, dt); });
    layout.on_removed<CameraShake>([layout](Instance, CameraShake& shake) {
        if (!shake.memory.shaken) return;
        let_go_of_camera(shake);
        sum_shakes(layout);
    });
}

void CameraShake::validate_in(const Layout& layout) const {
    require_own_camera(layout, camera, "CameraShake::camera");
}

void CameraShake::validate() const {
    not_negative(magnitude, "CameraShake::magnitude");
    not_negative(duration, "CameraShake::duration");
    positive(frequency, "CameraShake::frequency");
    if (camera != Camera() && !camera)
        fail(ErrorCode::stale_handle, "CameraShake::camera is of a removed layout");
    not_negative(elapsed, "CameraShake::elapsed");
    finite(memory.offset, "CameraShake::memory.offset");
}

}  // namespace strata
