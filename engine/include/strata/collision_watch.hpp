/// @file
/// Keeping something that is built from colliders up to date.
#pragma once

#include <strata/function_ref.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace strata {

namespace detail {
class DirtyRegions;
}

/// Tells where colliders have changed, so that a navigation grid or a light map is redone only there. Those
/// that stay still cost it nothing. It must not outlive its engine.
class CollisionWatch {
public:
    /// Watches the types, families and components of a filter from now on. Its further conditions are not
    /// applied, so they may be reported too.
    CollisionWatch(Layout layout, const Filter& filter);
    CollisionWatch(const CollisionWatch&) = delete;
    CollisionWatch(CollisionWatch&&) = default;
    CollisionWatch& operator=(const CollisionWatch&) = delete;
    CollisionWatch& operator=(CollisionWatch&&) = default;
    ~CollisionWatch() = default;

    /// Calls `fn(Layer, Rect)` with regions, in the layer's coordinates, that together cover every collider
    /// that has come, gone, moved or changed since the last call, before and after. An edited tile is a
    /// region of its own, and a layer whose transform has changed is one whole. So is a large one that has
    /// started or stopped colliding. Regions may overlap, and nothing should depend on their order or number.
    /// Those of a removed layer may be given on another. Throws `stale_handle` once the layout is removed.
    void each_change(FunctionRef<void(Layer, Rect)> fn);

private:
    Layout layout_;
    std::vector<std::uint32_t> groups_;
    std::shared_ptr<detail::DirtyRegions> log_;
    std::uint64_t camera_revision_ = 0;
};

}  // namespace strata
