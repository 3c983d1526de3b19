// The behaviours in snapshots. Saved games hold these names, so a field that is renamed must keep its old one
// here.
#include "behaviors/saving.hpp"

#include "base/event_field.hpp"
#include "behaviors/behavior_events.hpp"
#include "behaviors/crowd_scale.hpp"
#include "behaviors/touch_system.hpp"

#include <strata/anchored.hpp>
#include <strata/bullet.hpp>
#include <strata/camera_behaviors.hpp>
#include <strata/crowd.hpp>
#include <strata/edges.hpp>
#include <strata/fade.hpp>
#include <strata/path_follower.hpp>
#include <strata/platformer.hpp>
#include <strata/pushable.hpp>
#include <strata/saving.hpp>
#include <strata/sight.hpp>
#include <strata/sine.hpp>
#include <strata/solid.hpp>
#include <strata/top_down.hpp>
#include <strata/turret.hpp>
#include <strata/type_or_family.hpp>
#include <strata/velocity.hpp>

// Lists each member under its own name. The structured binding stops compiling when a struct gains a member
// that is not listed. A stream takes the `unsettled` ones for no change: a behaviour's first steps write to
// them even if it stands still, and a wave's do all the time.
#define STRATA_FIELDS_SETTLING(unsettled, ...)                                                               \
    {                                                                                                        \
        [[maybe_unused]] const auto& [__VA_ARGS__] = *this;                                                  \
    }                                                                                                        \
    list_named(archive, unsettled, #__VA_ARGS__, __VA_ARGS__)

#define STRATA_FIELDS(...) STRATA_FIELDS_SETTLING({}, __VA_ARGS__)

// The same for a struct whose last member, which is given first, is left out while it is zero.
#define STRATA_FIELDS_WITH_RARE(last, ...)                                                                   \
    {                                                                                                        \
        [[maybe_unused]] const auto& [__VA_ARGS__, rare] = *this;                                            \
    }                                                                                                        \
    list_named(archive, {}, #__VA_ARGS__, __VA_ARGS__);                                                      \
    archive(#last, last, {})

namespace strata {

namespace {

using Unsettled = std::initializer_list<const void*>;

template <class... Members>
void list_named(Archive& archive, Unsettled unsettled, std::string_view names, Members&... members) {
    const auto next_name = [&] {
        const std::string_view name = names.substr(0, names.find(','));
        names.remove_prefix(std::min(names.size(), name.size() + 2));
        return name;
    };
    const auto list = [&](std::string_view name, auto& member) {
        if (!archive.comparing() || std::ranges::count(unsettled, static_cast<const void*>(&member)) == 0)
            archive(name, member);
    };
    (list(next_name(), members), ...);
}

}  // namespace

void detail::register_behavior_saving(Engine& engine) {
    register_component<Anchored>(engine, "strata.Anchored");
    register_component<Bullet>(engine, "strata.Bullet");
    register_component<CameraFollow>(engine, "strata.CameraFollow");
    register_component<CameraShake>(engine, "strata.CameraShake");
    register_component<Crowd>(engine, "strata.Crowd");
    register_component<DestroyOutside>(engine, "strata.DestroyOutside");
    register_component<Fade>(engine, "strata.Fade");
    register_component<JumpThrough>(engine, "strata.JumpThrough");
    register_component<KeepInside>(engine, "strata.KeepInside");
    register_component<PathFollower>(engine, "strata.PathFollower");
    register_component<Platformer>(engine, "strata.Platformer");
    register_component<Pushable>(engine, "strata.Pushable");
    register_component<Sine>(engine, "strata.Sine");
    register_component<Sines>(engine, "strata.Sines");
    register_component<Solid>(engine, "strata.Solid");
    register_component<TopDown>(engine, "strata.TopDown");
    register_component<TouchButton>(engine, "strata.TouchButton");
    register_component<TouchStick>(engine, "strata.TouchStick");
    register_component<Turret>(engine, "strata.Turret");
    register_component<Velocity>(engine, "strata.Velocity");
    register_component<Wrap>(engine, "strata.Wrap");
    register_state<BehaviorEvents>(engine, "strata.BehaviorEvents");
    register_state<CrowdScale>(engine, "strata.CrowdScale");
    register_state<TouchSystem>(engine, "strata.TouchControls");
}

void Anchored::fields(Archive& archive) {
    STRATA_FIELDS_SETTLING({&memory}, anchor, offset, memory);
}

void detail::AnchoredMemory::fields(Archive& archive) {
    STRATA_FIELDS(screen);
}

void detail::BehaviorEvents::fields(Archive& archive) {
    event_field(archive, "bullet_hits", bullet_hits);
    event_field(archive, "crushes", crushes);
    event_field(archive, "fades", fades);
    event_field(archive, "journeys", journeys);
    event_field(archive, "platformers", platformers);
    event_field(archive, "shots", shots);
}

void BulletHit::fields(Archive& archive) {
    STRATA_FIELDS(instance, position, normal);
}

void Bullet::fields(Archive& archive) {
    STRATA_FIELDS_SETTLING({&memory}, speed, direction, acceleration, gravity, range, face_motion, at_solid,
                           restitution, max_bounce_speed, targets, pierce, shooter, stopped, distance,
                           crushed, memory);
}

void detail::BulletMemory::fields(Archive& archive) {
    STRATA_FIELDS(spent, started, piercing, faced_direction, faced_angle, lodged);
}

void detail::Lodging::fields(Archive& archive) {
    STRATA_FIELDS(host, host_position, host_angle, position);
}

void CameraFollow::fields(Archive& archive) {
    STRATA_FIELDS_SETTLING({&memory}, camera, offset, dead_zone, smoothing, look_ahead, look_ahead_smoothing,
                           bounds, memory);
}

void detail::CameraFollowMemory::fields(Archive& archive) {
    STRATA_FIELDS(last_position, lead, goal, cuts);
}

void CameraShake::fields(Archive& archive) {
    STRATA_FIELDS_SETTLING({&memory}, magnitude, duration, frequency, camera, elapsed, seed, memory);
}

void detail::CameraShakeMemory::fields(Archive& archive) {
    STRATA_FIELDS(offset, shaken);
}

void Crowd::fields(Archive& archive) {
    STRATA_FIELDS_SETTLING({&memory}, radius, mass, immovable, stiffness, group, avoid_solids, crushed,
                           memory);
}

void detail::CrowdMemory::fields(Archive& archive) {
    STRATA_FIELDS(last_position);
}

void Wrap::fields(Archive& archive) {
    STRATA_FIELDS(edges, rect, margin, by_position);
}

void KeepInside::fields(Archive& archive) {
    STRATA_FIELDS(edges, rect, margin, by_position);
}

void DestroyOutside::fields(Archive& archive) {
    STRATA_FIELDS(edges, rect, margin, wait_for_entry);
}

void Fade::fields(Archive& archive) {
    STRATA_FIELDS(in, wait, out, destroy, peak, stage, elapsed);
}

void detail::FloorContact::fields(Archive& archive) {
    STRATA_FIELDS(up, normal, velocity, point, feet, position, angle, size, carried);
}

void PathFollower::fields(Archive& archive) {
    STRATA_FIELDS_SETTLING({&memory}, max_speed, acceleration, deceleration, turn_speed, width, partial, grid,
                           goal, by_flow, status, falls_short, velocity, path, next, crushed, memory);
}

void detail::PathFollowerMemory::fields(Archive& archive) {
    STRATA_FIELDS_WITH_RARE(grid_moves, pace, asked_goal, path_goal, checked, expected, mark, driven, watched,
                            held_up, veer, veered, walk_velocity, detour);
}

void detail::Detour::fields(Archive& archive) {
    STRATA_FIELDS(aim, normal, side, nearest, walked, in_the_open);
}

void Platformer::fields(Archive& archive) {
    STRATA_FIELDS_SETTLING(Unsettled({&floor, &wall, &landing_speed, &memory}), max_speed, acceleration,
                           deceleration, air_control, jump_speed, gravity, max_fall_speed, gravity_direction,
                           max_slope, air_jumps, jump_sustain, jump_cut, coyote_time, jump_buffer,
                           corner_correction, inherit_floor_velocity, pushes, read_input, move_action,
                           jump_action, drop_action, walk, jump, end_jump, drop, velocity, floor, wall,
                           facing, jumping, falling, crushed, landing_speed, air_jumps_used, pushing, memory);
}

void detail::PlatformerMemory::fields(Archive& archive) {
    STRATA_FIELDS(footing, coyote_left, buffer_left, sustain_left, jump_released, jump_held, drift,
                  free_height);
}

void Pushable::fields(Archive& archive) {
    STRATA_FIELDS(max_speed, pushes, crushed);
}

void Sight::fields(Archive& archive) {
    STRATA_FIELDS(range, cone, any_part);
}

void Sine::fields(Archive& archive) {
    STRATA_FIELDS_SETTLING(Unsettled({&phase, &value, &memory}), property, waveform, period, magnitude, phase,
                           random_phase, paused, value, memory);
}

void detail::SineMemory::fields(Archive& archive) {
    archive("swung", swung);
    if (archive("offset", offset)) return;
    // In older saves, each wave has a middle of its own.
    Vec2 middle{}, written{};
    archive("middle", middle);
    archive("written", written);
    offset = written - middle;
    from_old_save = true;
}

void Sines::fields(Archive& archive) {
    STRATA_FIELDS(waves);
}

void TopDown::fields(Archive& archive) {
    STRATA_FIELDS_SETTLING({&memory}, max_speed, acceleration, deceleration, directions, turn_speed,
                           corner_correction, pushes, read_input, move_action, steer, velocity, facing,
                           crushed, pushing, memory);
}

void detail::TopDownMemory::fields(Archive& archive) {
    STRATA_FIELDS(on_diagonal);
}

void Turret::fields(Archive& archive) {
    STRATA_FIELDS_SETTLING({&memory}, targets, choice, range, reload_time, turn_speed, tolerance, shot_speed,
                           needs_sight, hold_fire, target, cooldown, memory);
}

void detail::TurretMemory::fields(Archive& archive) {
    STRATA_FIELDS(tracked, tracked_position, tracked_step);
}

void TypeOrFamily::fields(Archive& archive) {
    STRATA_FIELDS(type, family);
}

void Velocity::fields(Archive& archive) {
    STRATA_FIELDS(linear, angular);
}

}  // namespace strata

#undef STRATA_FIELDS
#undef STRATA_FIELDS_SETTLING
#undef STRATA_FIELDS_WITH_RARE
