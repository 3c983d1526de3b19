// When the engine's own systems run. Within a phase lower numbers come first, and a game's callbacks have 0
// unless they ask for another. The manual gives these numbers, so games rely on them.
#pragma once

#include <limits>

namespace strata::detail::tick_order {

inline constexpr int last = std::numeric_limits<int>::max();

// Phase::early
inline constexpr int touch_controls = std::numeric_limits<int>::min();  // before anything reads input
inline constexpr int widgets = -2000;  // before anything else reads the input
inline constexpr int streams = -1100;  // so that what they bring is put to sleep in the same tick
inline constexpr int sleep = -1000;    // before anything steps what was spawned far away
inline constexpr int timers = -700;

// Phase::movement
inline constexpr int velocity = -910;  // so that a tween has the last word on what it drives
inline constexpr int tweens = -900;    // before whatever rides on a tweened platform
inline constexpr int stop_tweened = -899;
inline constexpr int tween_callbacks = -898;
inline constexpr int sine = -800;
inline constexpr int sines = -790;
inline constexpr int stop_waved = -789;
inline constexpr int path_search = -750;
inline constexpr int path_following = -700;
inline constexpr int moving_solids = 400;  // in Phase::late too
inline constexpr int top_down = 500;
inline constexpr int platformer = 600;
inline constexpr int crowd = 700;
inline constexpr int bodies_moved = 701;
inline constexpr int bullets = 740;  // after the bodies, whose whole steps they allow for
inline constexpr int turrets = 750;
inline constexpr int wrap = 800;
inline constexpr int keep_inside = 810;
inline constexpr int find_outside = 820;

// Phase::animation
inline constexpr int clips = -800;
inline constexpr int fade = -700;
inline constexpr int bullets_before_events = last;

// Phase::update. Behaviours destroy what they are done with only here, since `on_collision` skips the dead.
inline constexpr int destroy_spent_bullets = -1000;
inline constexpr int destroy_outside = -990;

// Phase::late
inline constexpr int sequences = -500;  // so that they hear of all that the tick has brought
inline constexpr int late_bullets = 410;
inline constexpr int particles = 500;
inline constexpr int camera_follow = 1000;
inline constexpr int camera_shake = 1010;
inline constexpr int anchors = 1020;
inline constexpr int last_moving_solids = last - 2;
inline constexpr int last_bullets = last - 1;
inline constexpr int turret_tracking = last;
inline constexpr int late_streams = last;  // once the cameras have moved

}  // namespace strata::detail::tick_order
