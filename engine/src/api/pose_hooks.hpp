// How the features hear what happens to poses, and what they tell pixel snap. A layout has one of each.
#pragma once

#include "geometry/affine_map.hpp"

#include <strata/camera.hpp>
#include <strata/instance.hpp>

namespace strata::detail {

// From an instance's local values under one parent to those that give the same pose under another.
struct Rebase {
    AffineMap position{};
    AffineMap scale{};
    AffineMap angle{};  // in x
};

// Called after Instance::set_parent.
void hook_reparenting(Layout layout, void (*fn)(Instance, const Rebase&));
// Called after an instance has gone somewhere without passing the places between: by a teleport, by a move
// between ticks, or to a layer with other coordinates.
void hook_jumps(Layout layout, void (*fn)(Instance));

// Called after a change to the screen, a camera, the bounds or a layer's transform.
void hook_views(Layout layout, void (*fn)(Layout));
void tell_of_view(Layout layout);
// How often the main camera has been teleported.
std::uint64_t camera_cuts(Layout layout);

// Called after a game has shown or hidden an instance, or given it another parent or image.
void hook_rearranging(Layout layout, void (*fn)(Instance, Instance former_parent));

// By the order of their layers and their Z order.
bool is_in_front(Instance instance, Instance other);

// Until it gets another parent, a child takes neither the angle nor the flips of this one.
void keep_upright(Instance child);

// With those that have been removed since.
std::size_t layers_added(Layout layout);

// Gives a child a parent and an anchor at once. It keeps its local pose, so no hook is called.
void mount_on(Instance child, Instance parent, std::optional<Vec2> anchor);

// These two leave the poses of relatives to be worked out when they are read, so they cost the same however
// many there are. The first puts an instance that has just been spawned on a parent's top-left corner.
void adopt(Instance child, Instance parent, ParentOptions options);
// Neither the instance nor its descendants are drawn on their way.
void jump_to(Instance instance, Vec2 local_position, Vec2 size);

// Pixel snap asks these two while it draws, and only then.
struct StandsOn {
    Instance floor;  // null in the air
    Vec2 up{};
};
// `fn` is asked about the instances that have the component.
void hook_riders(Layout layout, const ComponentType& component, StandsOn (*fn)(Instance));

struct Follows {
    Instance target;  // null if there is none
    std::optional<Rect> bounds{};
};
void hook_camera_targets(Layout layout, Follows (*fn)(Camera));

}  // namespace strata::detail
