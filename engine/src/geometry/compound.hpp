// The exact tests for a compound shape, built from those of its parts. The functions of overlap.hpp and
// cast.hpp come here by themselves.
//
// Part by part, a seam would be a gap to a point and a wall to a box that slides over it. These tests make
// abutting parts one solid by looking a hair to each side.
#pragma once

#include "geometry/cast.hpp"

#include <strata/compound_shape.hpp>

namespace strata::detail {

// A compound's parts as shapes in its space.
class Parts {
public:
    explicit Parts(const PlacedShape& compound) : compound_(compound) {}

    // Calls fn(part) for those that overlap or touch a region. Returns whether `fn` stopped it.
    bool each(const Rect& region, FunctionRef<Visit(const PlacedShape&)> fn) const;
    // The size of some part in or about a region, and no less than a few pixels; nothing only if none touches
    // it. A turned or isometric map offers all the parts about a thin region, and the first of them will do.
    std::optional<double> size_near(const Rect& region) const;
    // The length of one of the compound's own pixels.
    double pixel() const { return compound_.parts_ != nullptr ? longer_side(compound_.pose_.extent) : 1; }

private:
    using Visitor = FunctionRef<Visit(const PlacedShape&)>;

    // At least those that touch the region. None of them is compound.
    Visit offer(const Rect& region, Visitor fn) const;
    Visit offer_shape_parts(const Rect& region, Visitor fn) const;
    static Visit offer_part(const PlacedShape& part, const Rect& region, Visitor fn);
    PlacedShape place(const ShapePart& part) const;

    const PlacedShape& compound_;
};

// Far above rounding at a place, and far below anything that a game could see.
inline double hair_at(const Rect& place) {
    return 1e-8 + 1e-13 * std::max(longer_side(place.min), longer_side(place.max));
}

// Whether two compounds of these bounds meet as the parts of a world do, and not one over the other as the
// layers of a place.
bool lie_side_by_side(const Rect& a, const Rect& b);

// The move that just leaves two surfaces at once; nothing if they are parallel.
std::optional<Vec2> out_of_both(const Penetration& p, const Penetration& q);

// How far a shape must go in a direction to be clear of a compound. Gives up at `limit`.
double distance_to_clear(const PlacedShape& placed, Vec2 direction, const PlacedShape& compound,
                         double limit);

// At least one of the two shapes is compound.
bool compound_overlaps(const PlacedShape& a, const PlacedShape& b);
Penetration compound_penetration(const PlacedShape& a, const PlacedShape& b);
std::optional<Impact> compound_sweep(const PlacedShape& moving, Vec2 motion, const PlacedShape& obstacle);
// The earliest of the impacts that `test` gives for the parts along the way.
std::optional<Impact> first_part_impact(const PlacedShape& moving, Vec2 motion, const PlacedShape& compound,
                                        FunctionRef<std::optional<Impact>(const PlacedShape& part)> test);
// `from` is not inside it.
std::optional<Impact> compound_raycast(const PlacedShape& compound, Vec2 from, Vec2 motion);

}  // namespace strata::detail
