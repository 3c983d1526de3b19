// Snapshots, as save files need them.
#pragma once

#include "saving/layout_saving.hpp"

#include <strata/snapshot.hpp>

namespace strata::detail {

// Why a snapshot would not be exact just now.
struct SnapshotObstacle {
    std::string description;
    bool passes = false;       // whether playing on gets past it
    bool is_callback = false;  // as opposed to a tick that is not over
};

std::optional<SnapshotObstacle> find_obstacle(const Layout& layout);

Snapshot take_snapshot_for(SnapshotUse use, const Layout& layout);
Layout restore_as(Restore restore, Engine& engine, const Snapshot& snapshot,
                  const std::function<void(Layout)>& subscribe);

}  // namespace strata::detail
