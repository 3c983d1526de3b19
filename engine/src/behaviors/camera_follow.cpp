#include "api/find_state.hpp"
#include "api/pose_hooks.hpp"
#include "api/sleep_hooks.hpp"
#include "base/scratch.hpp"
#include "behaviors/behavior_system.hpp"
#include "behaviors/camera_hold.hpp"
#include "geometry/vector.hpp"
#include "runtime/tick_order.hpp"

#include <strata/camera_behaviors.hpp>
#include <strata/engine.hpp>
#include <strata/portable_math.hpp>

#include <span>

namespace strata {
namespace detail {
namespace {

struct CameraTarget {
    Camera camera;
    Instance instance;
    CameraFollow* follow;
};

Camera camera_of(const CameraFollow& follow, Layout layout) {
    return follow.camera ? follow.camera : layout.camera();
}

struct CameraHolds : TransientState {
    std::vector<Camera> cameras;  // once for each hold
};

bool is_held(Camera camera) {
    const auto* const holds = find_state<CameraHolds>(camera.layout());
    return holds != nullptr && std::ranges::count(holds->cameras, camera) > 0;
}

// Where something that closes on a goal is after `dt`, while the goal moves steadily from `from` to `to`.
// This solves the motion exactly, so the tick rate does not matter.
Vec2 closed_on_goal(Vec2 now, Vec2 from, Vec2 to, double smoothing, double dt) {
    if (smoothing == 0) return to;
    const double time = dt / smoothing;
    if (time == 0) return now;
    const double closed = -portable::expm1(-time);
    return to + (now - from) * (1 - closed) - (to - from) * (closed / time);
}

// The camera centre that puts a point of a layer in the middle. No centre helps where the parallax is 0.
Vec2 center_showing(Vec2 point, Layer layer, Camera camera) {
    const Vec2 parallax = layer.parallax();
    const Vec2 half_view = camera.view_size() * 0.5;
    for (int axis = 0; axis < 2; ++axis) {
        if (parallax[axis] == 0) {
            point[axis] = camera.center()[axis];
        } else if (parallax[axis] != 1) {
            point[axis] = half_view[axis] + (point[axis] - half_view[axis]) / parallax[axis];
        }
    }
    return point;
}

Vec2 center_within(Vec2 center, const std::optional<Rect>& bounds, Camera camera) {
    if (!bounds) return center;
    const Rect free = grown(*bounds, camera.view_size() / camera.zoom() * -0.5);
    const Vec2 middle = bounds->center();  // for bounds that are smaller than the view
    return upper(lower(free.min, middle), lower(center, upper(free.max, middle)));
}

// The layout's bounds too, so that the camera eases to a stop at them.
Vec2 goal_within_bounds(Vec2 goal, const CameraFollow& settings, Layout layout, Camera camera) {
    return center_within(center_within(goal, settings.bounds, camera), layout.bounds(), camera);
}

// Teleports ask for their cuts. Any other move that is not drawn, such as a flip of a parent or a change of
// layer, is a cut only if it is longer than the view.
bool is_cut_due(const CameraTarget& target) {
    const CameraFollowMemory& memory = target.follow->memory;
    if (memory.cuts) return true;
    if (!memory.last_position || memory.last_position == target.instance.previous_position()) return false;
    const Vec2 gap = magnitudes(target.instance.position() - *memory.last_position);
    return longer_side(gap * target.camera.zoom() / target.camera.view_size()) > 1;
}

// How far it has travelled since the last tick. A child that has changed places on its parent has gone as far
// as the root of its hierarchy.
Vec2 travel_of(Instance instance, Vec2 last_position) {
    if (!instance.parent() || instance.previous_position() == last_position)
        return instance.position() - last_position;
    while (instance.parent()) instance = instance.parent();
    return instance.position() - instance.previous_position();
}

// The targets of one camera, oldest first.
void follow_targets(Layout layout, std::span<const CameraTarget> targets, double dt) {
    const bool teleported = std::ranges::any_of(targets, is_cut_due);
    if (dt == 0 && !teleported) return;
    const Camera camera = targets[0].camera;
    const CameraFollow& settings = *targets[0].follow;
    std::optional<Vec2> last_goal;
    Vec2 aim{};
    for (const CameraTarget& target : targets) {
        CameraFollow& follow = *target.follow;
        const Vec2 position = target.instance.position();
        if (follow.memory.last_position && !last_goal) last_goal = follow.memory.goal;
        if (!follow.memory.last_position || is_cut_due(target)) {
            follow.memory.lead = {};
        } else if (dt > 0) {
            const Vec2 lead =
                travel_of(target.instance, *follow.memory.last_position) / dt * follow.look_ahead;
            follow.memory.lead =
                closed_on_goal(follow.memory.lead, lead, lead, follow.look_ahead_smoothing, dt);
        }
        follow.memory.cuts = false;
        follow.memory.last_position = position;
        aim += center_showing(position + follow.offset + follow.memory.lead, target.instance.layer(), camera);
    }
    aim /= static_cast<double>(targets.size());

    const bool cuts = teleported || !last_goal;
    const Rect zone = Rect::around(aim, settings.dead_zone);
    const Vec2 goal = goal_within_bounds(cuts ? aim : upper(zone.min, lower(*last_goal, zone.max)), settings,
                                         layout, camera);
    for (const CameraTarget& target : targets) target.follow->memory.goal = goal;
    if (is_held(camera)) return;
    if (cuts) {
        camera.teleport(goal);
    } else {
        camera.set_center(closed_on_goal(camera.center(), *last_goal, goal, settings.smoothing, dt));
    }
}

// By camera, and oldest first.
void list_targets(Layout layout, std::vector<CameraTarget>& targets) {
    layout.each<CameraFollow>([&](Instance instance, CameraFollow& follow) {
        targets.push_back({camera_of(follow, layout), instance, &follow});
    });
    std::ranges::sort(targets, {}, [](const CameraTarget& t) { return std::pair(t.camera, t.instance); });
}

// Makes the next tick's cut at once, since a frame may be drawn before that tick.
void place_camera(Layout layout, Camera camera) {
    Scratch<CameraTarget> targets;
    list_targets(layout, targets);
    std::erase_if(targets, [&](const CameraTarget& target) { return target.camera != camera; });
    if (targets.empty() || is_held(camera)) return;
    const auto is_followed = [](const CameraTarget& target) {
        return target.follow->memory.last_position.has_value();
    };
    if (std::ranges::any_of(targets, is_followed) && std::ranges::none_of(targets, is_cut_due)) return;
    Vec2 aim{};
    for (const auto& [its_camera, instance, follow] : targets)
        aim += center_showing(instance.position() + follow->offset, instance.layer(), camera);
    const Vec2 goal =
        goal_within_bounds(aim / static_cast<double>(targets.size()), *targets[0].follow, layout, camera);
    if (std::isfinite(goal.x + goal.y)) camera.teleport(goal);  // a bad field is for the tick to report
}

// For the targets that an instance has taken along in a jump.
void cut_after_jump(Instance jumper) {
    const Layout layout = jumper.layout();
    if (layout.restoring()) return;
    Scratch<Camera> cameras;
    const auto cut = [&](CameraFollow& follow) {
        if (follow.memory.last_position) follow.cut();
        cameras.push_back(camera_of(follow, layout));
    };
    bool has_children = false;
    jumper.each_child([&](Instance) {
        has_children = true;
        return Visit::stop;
    });
    if (has_children) {
        layout.each<CameraFollow>([&](Instance target, CameraFollow& follow) {
            while (target && target != jumper) target = target.parent();
            if (target) cut(follow);
        });
    } else if (auto* const follow = jumper.find<CameraFollow>()) {
        cut(*follow);
    }
    for (const Camera camera : cameras) place_camera(layout, camera);
}

// The one whose settings count.
Follows oldest_target(Camera camera) {
    Follows oldest;
    if (is_held(camera)) return oldest;
    camera.layout().each<CameraFollow>([&](Instance instance, const CameraFollow& follow) {
        if (camera_of(follow, camera.layout()) == camera && (!oldest.target || instance < oldest.target))
            oldest = {instance, follow.bounds};
    });
    return oldest;
}

// As an engine's state, it places the cameras of a current layout that is drawn without having had the tick:
// one that the tick has gone to, or that an overlay has paused.
class LayoutChangeCameras : TransientState {
public:
    explicit LayoutChangeCameras(Engine& engine) {
        engine.add_system([this](Layout layout, double) { ticked_ = layout; }, Phase::early);
        engine.on_tick_end([this, &engine] {
            const Layout layout = engine.current();
            if (std::exchange(ticked_, {}) == layout || !layout) return;
            layout.each<CameraFollow>([&](Instance, const CameraFollow& follow) {
                place_camera(layout, camera_of(follow, layout));
            });
        });
    }

private:
    Layout ticked_;
};

void follow_with_cameras(Layout layout, double dt) {
    Scratch<CameraTarget> targets;
    list_targets(layout, targets);
    if (dt == 0 && std::ranges::none_of(targets, is_cut_due)) return;
    validate_every<CameraFollow>(layout);
    for (auto first = targets.begin(); first != targets.end();) {
        const auto last = std::find_if(first, targets.end(),
                                       [&](const CameraTarget& t) { return t.camera != first->camera; });
        follow_targets(layout, {first, last}, dt);
        first = last;
    }
}

}  // namespace

void hold_camera(Camera camera) {
    camera.layout().state<CameraHolds>().cameras.push_back(camera);
}

void let_go_of_camera(Camera camera, bool cuts) {
    const Layout layout = camera.layout();
    std::vector<Camera>& held = layout.state<CameraHolds>().cameras;
    held.erase(std::ranges::find(held, camera));
    if (!cuts) return;
    layout.each<CameraFollow>([&](Instance, CameraFollow& follow) {
        if (camera_of(follow, layout) == camera) follow.cut();
    });
    place_camera(layout, camera);
}

std::optional<Vec2> followed_center(Camera camera) {
    std::optional<Vec2> center;
    camera.layout().each<CameraFollow>([&](Instance, const CameraFollow& follow) {
        if (camera_of(follow, camera.layout()) == camera && follow.memory.last_position)
            center = follow.memory.goal;
    });
    return center;
}

}  // namespace detail

using namespace detail;

void CameraFollow::install(Layout layout) {
    layout.on_tick([layout](double dt) { follow_with_cameras(layout, dt); }, Phase::late,
                   tick_order::camera_follow);
    layout.engine().state<LayoutChangeCameras>();
    layout.on_added<CameraFollow>([layout](Instance instance, CameraFollow& added) {
        if (layout.restoring()) return;
        // A copy from another instance.
        const std::optional<Vec2> last = added.memory.last_position;
        if (last && last != instance.position() && last != instance.previous_position()) added.cut();
        place_camera(layout, camera_of(added, layout));
    });
    hook_jumps(layout, cut_after_jump);
    hook_camera_targets(layout, oldest_target);
    keep_awake_by(layout, component_type<CameraFollow>());
}

void CameraFollow::validate_in(const Layout& layout) const {
    require_own_camera(layout, camera, "CameraFollow::camera");
}

void CameraFollow::validate() const {
    if (camera != Camera() && !camera)
        fail(ErrorCode::stale_handle, "CameraFollow::camera is of a removed layout");
    finite(offset, "CameraFollow::offset");
    not_negative(dead_zone, "CameraFollow::dead_zone");
    not_negative(smoothing, "CameraFollow::smoothing");
    not_negative(look_ahead, "CameraFollow::look_ahead");
    not_negative(look_ahead_smoothing, "CameraFollow::look_ahead_smoothing");
    if (bounds) well_formed(*bounds, "CameraFollow::bounds");
    finite(memory.lead, "CameraFollow::memory.lead");
    finite(memory.goal, "CameraFollow::memory.goal");
}

}  // namespace strata
