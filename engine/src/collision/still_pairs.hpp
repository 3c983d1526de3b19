#pragma once

#include "base/index_set.hpp"
#include "collision/box_pairs.hpp"

namespace strata::detail {

// The pairs among the still boxes of two grids, or of one. They are found once, and then follow what comes
// and goes.
class StillPairs {
public:
    // As find_box_pairs. `own` has no backlog.
    void find(World& world, Colliders& own, Colliders& other, bool by_id, BoxPairs& out);

private:
    void find_within(World& world, const StillCells& still);
    void follow_changes(World& world, Colliders& own, Colliders& other);
    void add(const StillCells& any, Slot a, Slot b, bool within);

    std::vector<KeyPair> plain_, unsure_;  // of two plain boxes, and the rest
    std::uint64_t own_mark_ = 0, other_mark_ = 0;
    IndexSet changed_;
};

}  // namespace strata::detail
