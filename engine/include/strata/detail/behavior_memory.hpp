/// @file
/// What the behaviours' systems note from tick to tick. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/camera.hpp>
#include <strata/instance.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace strata {
enum class SineProperty;
}

namespace strata::detail {

// The solid in which a bullet has stuck, as of the last time that the bullet went along with it.
struct Lodging {
    Instance host{};
    Vec2 host_position{};
    double host_angle = 0;
    Vec2 position{};  // the bullet's

    void fields(Archive& archive);
};

struct BulletMemory {
    bool spent = false;                // it will be destroyed after this tick's collision events
    bool started = false;              // whether it has had a tick
    std::vector<Instance> piercing{};  // the targets that it is passing through
    Vec2 faced_direction{};            // the direction that the instance last faced,
    double faced_angle = 0;            // and its angle then
    std::optional<Lodging> lodged{};

    void fields(Archive& archive);
};

struct CameraFollowMemory {
    std::optional<Vec2> last_position{};  // the instance's, in the last tick
    Vec2 lead{};                          // the look-ahead now, in pixels
    Vec2 goal{};                          // where the camera is heading
    bool cuts = false;                    // whether the game has asked for a cut

    void fields(Archive& archive);
};

struct CameraShakeMemory {
    Vec2 offset{};    // its share of the offset now,
    Camera shaken{};  // and the camera that has it

    void fields(Archive& archive);
};

struct CrowdMemory {
    std::optional<Vec2> last_position{};  // where the last tick's pushing left it

    void fields(Archive& archive);
};

// A follower's way round solid ones, which no grid knows of.
struct Detour {
    Vec2 aim{};                // a position beyond them
    Vec2 normal{};             // of the surface that it keeps to
    double side = 1;           // 1 if it turns clockwise to get clear of them, and otherwise -1
    double nearest = 0;        // the least distance that it has had from the aim
    double walked = 0;         // pixels
    bool in_the_open = false;  // whether its last stride touched nothing

    void fields(Archive& archive);
};

struct PathFollowerMemory {
    double pace = 0;                         // its speed, which outlasts a short wait
    std::optional<Vec2> asked_goal{};        // of the request that awaits its answer
    std::optional<Vec2> path_goal{};         // of the path; unset if a new one is needed
    std::optional<std::uint64_t> checked{};  // the fingerprint of the grid on which it was last free
    std::optional<Vec2> expected{};          // where its last step led, if nothing has got in the way
    Vec2 mark{};                             // where it was when the two below were zero
    double driven = 0;                       // in pixels
    double watched = 0;                      // in seconds
    double held_up = 0;                      // seconds for which it has made little way
    double veer = 0;                      // degrees off its way, while it walks round those who have arrived
    double veered = 0;                    // how far it has driven like that, in pixels
    std::optional<Vec2> walk_velocity{};  // the part of its velocity that is its own, and no blow
    std::optional<Detour> detour{};
    std::uint64_t grid_moves = 0;  // NavGrid::move_count at its latest request

    void fields(Archive& archive);
};

// Where a Platformer stands, as of the last time that it was moved or carried.
struct FloorContact {
    Vec2 up{};         // the body's, when the rest was noted
    Vec2 normal{};     // of the floor, of unit length
    Vec2 velocity{};   // of the floor at that spot, in the latest tick
    Vec2 point{};      // the body's feet, from the floor's position and before the floor's angle
    Vec2 feet{};       // the same, from the body's own position
    Vec2 position{};   // the floor's
    double angle = 0;  // the floor's
    Vec2 size{};       // the floor's, times its scale
    Vec2 carried{};    // how far the floor has taken it so far in this tick

    void fields(Archive& archive);
};

struct PlatformerMemory {
    FloorContact footing{};               // valid while it has a floor
    double coyote_left = 0;               // seconds
    double buffer_left = 0;               // seconds
    double sustain_left = 0;              // seconds
    bool jump_released = false;           // whether the latest jump, made or waiting, has been let go
    bool jump_held = false;               // whether the jump action was, when it was last read
    double drift = 0;                     // the sideways speed that it has kept from its last floor
    std::optional<double> free_height{};  // its height when it last had room

    void fields(Archive& archive);
};

struct SineMemory {
    std::optional<SineProperty> swung{};  // the property that has the wave on it, once it has had a tick
    Vec2 offset{};                        // what it adds to that
    bool from_old_save = false;  // it is being loaded from a save that has no middle apart from the waves

    void fields(Archive& archive);
};

struct TopDownMemory {
    bool on_diagonal = false;  // whether two ways were held at once in the latest tick

    void fields(Archive& archive);
};

struct TurretMemory {
    Instance tracked{};       // the last tick's target,
    Vec2 tracked_position{};  // where that was in the turret's layer,
    Vec2 tracked_step{};      // and how far it went in the rest of that tick, unless it teleported

    void fields(Archive& archive);
};

}  // namespace strata::detail
