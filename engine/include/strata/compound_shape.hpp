/// @file
/// Collision shapes that are made of many parts.
#pragma once

#include <strata/function_ref.hpp>
#include <strata/shape.hpp>
#include <strata/visit.hpp>

namespace strata {

/// One piece of a CompoundShape, in a Drawable's coordinates.
struct ShapePart {
    const Shape* shape = nullptr;  ///< Lasts as long as the compound is unchanged.
    Vec2 from{};                   ///< Where the shape's (0,0) is.
    Vec2 to{};                     ///< Where its (1,1) is. Less than `from` mirrors it.
    double angle = 0;              ///< Clockwise degrees about `pivot`.
    Vec2 pivot{};                  ///< In those coordinates.
};

/// A shape too large to test whole, such as a tilemap's: a query asks only for the parts in its reach. See
/// Drawable::compound_shape.
///
/// Parts that abut act as one solid, so a point on a seam is inside and a ray along one is blocked. Both
/// functions run in the middle of a query, and must not change the layout.
class CompoundShape {
public:
    /// Takes each part, and can end the iteration.
    using PartVisitor = FunctionRef<Visit(const ShapePart&)>;

    /// A finite box around every part.
    virtual Rect part_bounds() const = 0;
    /// Calls `fn` for at least the parts that overlap or touch a region, in an order that depends on nothing
    /// but the parts.
    virtual void each_part(const Rect& region, PartVisitor fn) const = 0;

protected:
    ~CompoundShape() = default;
};

}  // namespace strata
