/// @file
/// What can go with a change of layout.
#pragma once

#include <strata/instance.hpp>
#include <strata/layer.hpp>
#include <strata/transition.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace strata {

/// Options for Engine::go_to.
struct GoToOptions {
    Transition transition{};  ///< What the player sees of the change. It starts as a cut.
    /// Instances of one layout, which go along with their children, components, timers and tweens. Each
    /// keeps its handle and the subscriptions to it. Those that are in the new layout already stay as they
    /// are.
    std::vector<Instance> carry{};
    /// Where the first of them arrives. The others keep their places around it. Unset: where it was.
    std::optional<Vec2> position{};
    /// The layer that they all go on. Null: each on the layer of its own layer's name, or else on the
    /// frontmost that has the world's coordinates, or else on a new one.
    Layer layer{};
    /// Runs once the layout is current, with the instances of `carry`. One that was destroyed
    /// before it could go is null.
    std::function<void(const std::vector<Instance>&)> on_arrival{};
};

}  // namespace strata
