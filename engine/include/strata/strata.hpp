/// @file
/// All of the engine. The add-ons have headers of their own: audio.hpp, formats.hpp and ttf.hpp.
///
/// A program that follows the manual keeps working with later releases, or the changelog gives its upgrade
/// step. A release may add names, overloads and defaulted parameters, and add to the end of an enum and of a
/// struct's public fields. So:
///
/// - With `using namespace strata`, keep your own names in a namespace of your own.
/// - Give a `switch` a default and a `std::visit` a catch-all, and take declarations from fwd.hpp.
/// - Do not unpack Strata's structs, or take its functions' addresses.
///
/// Nothing in `strata::detail`, such as a behaviour's `memory`, is for games. The wording of messages and the
/// counts in Stats may change, and the constants that give limits and versions may rise.
#pragma once

// clang-format off
// The engine, layouts and instances
#include <strata/camera.hpp>
#include <strata/component.hpp>
#include <strata/engine.hpp>
#include <strata/error.hpp>
#include <strata/event.hpp>
#include <strata/fwd.hpp>
#include <strata/instance.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>
#include <strata/log.hpp>
#include <strata/object_type.hpp>
#include <strata/owner.hpp>
#include <strata/sleep.hpp>
#include <strata/stream.hpp>
#include <strata/subscription.hpp>
#include <strata/transition.hpp>
#include <strata/view.hpp>

// Values
#include <strata/anchor.hpp>
#include <strata/color.hpp>
#include <strata/function_ref.hpp>
#include <strata/math.hpp>
#include <strata/portable_math.hpp>
#include <strata/pushable.hpp>
#include <strata/random.hpp>

// Collision
#include <strata/collision_watch.hpp>
#include <strata/filter.hpp>
#include <strata/shape.hpp>

// Input
#include <strata/input.hpp>
#include <strata/rumble.hpp>
#include <strata/touch_controls.hpp>

// Drawing
#include <strata/canvas.hpp>
#include <strata/drawable.hpp>
#include <strata/effect.hpp>
#include <strata/font.hpp>
#include <strata/graphics.hpp>
#include <strata/image.hpp>
#include <strata/light.hpp>
#include <strata/loading.hpp>
#include <strata/material.hpp>
#include <strata/nine_patch.hpp>
#include <strata/parent_options.hpp>
#include <strata/particles.hpp>
#include <strata/text.hpp>
#include <strata/tiled_background.hpp>
#include <strata/tilemap.hpp>
#include <strata/tileset.hpp>

// Languages
#include <strata/phrase.hpp>
#include <strata/translation.hpp>

// Animation and time
#include <strata/activity.hpp>
#include <strata/animation.hpp>
#include <strata/clip.hpp>
#include <strata/ease.hpp>
#include <strata/timer.hpp>
#include <strata/tween.hpp>

// Movement
#include <strata/crowd.hpp>
#include <strata/movement.hpp>
#include <strata/navigation.hpp>
#include <strata/path_follower.hpp>
#include <strata/platformer.hpp>
#include <strata/solid.hpp>
#include <strata/sorted_pieces.hpp>
#include <strata/top_down.hpp>
#include <strata/velocity.hpp>

// Other behaviours
#include <strata/anchored.hpp>
#include <strata/bullet.hpp>
#include <strata/camera_behaviors.hpp>
#include <strata/edges.hpp>
#include <strata/fade.hpp>
#include <strata/sight.hpp>
#include <strata/sine.hpp>
#include <strata/turret.hpp>
#include <strata/type_or_family.hpp>
#include <strata/wake_zones.hpp>

// The interface
#include <strata/containers.hpp>
#include <strata/plain_widgets.hpp>
#include <strata/theme.hpp>
#include <strata/value_widgets.hpp>
#include <strata/widget.hpp>

// Saves and replays
#include <strata/files.hpp>
#include <strata/recording.hpp>
#include <strata/replay.hpp>
#include <strata/room_change.hpp>
#include <strata/saving.hpp>
#include <strata/snapshot.hpp>
#include <strata/thumbnail.hpp>

// The window and the platform
#include <strata/app.hpp>
#include <strata/cursor.hpp>
#include <strata/debug_overlay.hpp>
#include <strata/error_report.hpp>
#include <strata/folders.hpp>
#include <strata/packaged.hpp>
#include <strata/renderer.hpp>
#include <strata/sdl_input.hpp>
#include <strata/sequence.hpp>
#include <strata/sequence_steps.hpp>
#include <strata/shaders.hpp>
// clang-format on

#include <glm/common.hpp>
#include <glm/geometric.hpp>
