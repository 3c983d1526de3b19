/// @file
/// Instances that show more than one image.
#pragma once

#include <strata/fwd.hpp>
#include <strata/math.hpp>

#include <cstdint>

namespace strata {

class CompoundShape;
class SortedPieces;

namespace detail {
class ComponentPool;
class LayoutState;
}  // namespace detail

/// The base of a component that an instance shows instead of its image: text, particles, a tilemap.
///
/// Adding one is all it takes, as in `label.add(Text{...})`, and removes any other drawable. The instance
/// keeps its one place in the Z order, and is culled and batched as a sprite is.
///
/// Coordinates are pixels of the instance's unscaled box, from (0,0) at its top-left corner to its size.
/// The engine applies its position, scale, flips and angle. The virtual functions run in the middle of a
/// frame, and `bounds` also while a large level is being made: they may read the layout, and must not change
/// it.
class Drawable {
public:
    virtual ~Drawable() = default;

    /// Emits the part that the canvas can see, back to front.
    virtual void draw(Canvas& canvas) const = 0;
    /// A box around everything that `draw` can emit at a size. It may be infinite.
    virtual Rect bounds(Vec2 size) const { return {{0, 0}, size}; }
    /// True to use the layer's coordinates instead, for what stays behind when the instance moves.
    virtual bool in_layer_space() const { return false; }
    /// What collides instead of the instance's Shape, in the instance's pixels; null for the Shape. It is
    /// either always null or never.
    virtual const CompoundShape* compound_shape() const { return nullptr; }
    /// What a y-sorted layer draws instead of calling `draw`; null to be sorted as a whole, by its position.
    virtual const SortedPieces* sorted_pieces() const { return nullptr; }
    /// True to have SleepWhenFar measure from `bounds` too, which must then follow from saved state alone.
    virtual bool counts_for_sleep() const { return false; }

protected:
    Drawable() = default;
    /// A copy belongs to no instance until it is added to one.
    Drawable(const Drawable& /*other*/) noexcept {}
    /// The target stays with its instance.
    Drawable& operator=(const Drawable& other) noexcept {
        if (this == &other) return *this;
        bounds_changed();
        shape_changed();
        return *this;
    }

    /// The instance that shows this; null until it is added.
    Instance instance() const;
    /// Call when `bounds`, `in_layer_space` or `sorted_pieces` would answer differently, except for a change
    /// of size.
    void bounds_changed() const noexcept;
    /// Call when the parts of the compound shape change.
    void shape_changed() const noexcept;
    /// The same where all the parts that came or went lie in one region.
    void shape_changed(const Rect& region) const noexcept;

private:
    friend class detail::ComponentPool;

    detail::LayoutState* layout_state_ = nullptr;
    std::uint64_t key_ = 0;
};

}  // namespace strata
