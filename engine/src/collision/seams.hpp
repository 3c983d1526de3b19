// A query tests each instance by itself, to which the seam between two tilemaps is a gap and a pair of faces.
// Where it has met such neighbours, they are tested once more as one.
#pragma once

#include "base/ids.hpp"
#include "base/scratch.hpp"
#include "geometry/compound.hpp"

namespace strata::detail {

// The compound shapes of one layer that a query has come upon.
class Seams {
public:
    struct Member {
        InstanceKey key;
        PlacedShape shape;
        std::optional<Impact> impact{};
    };
    using Cast = FunctionRef<std::optional<Impact>(const PlacedShape&)>;

    // Null unless it has been noted.
    const Member* find(InstanceKey key) const;
    void note(const Member& member);

    // For a point: the member that stands for the seam that it lies on, or 0.
    InstanceKey holder_of(Vec2 point);
    // For a cast, which `test` makes against any shape. Returns whether it has changed an impact.
    bool mend(const PlacedShape& moving, Vec2 motion, Cast test);

private:
    class Whole;

    Scratch<Member> members_;  // in id order
};

}  // namespace strata::detail
