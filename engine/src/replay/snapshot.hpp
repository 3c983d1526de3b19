// Snapshots, as save files need them.
#pragma once

#include "saving/layout_saving.hpp"

#include <strata/snapshot.hpp>

#include <filesystem>

namespace strata::detail {

// Why a snapshot would not be exact just now.
struct SnapshotObstacle {
    std::string description;
    bool passes = false;       // whether playing on gets past it
    bool is_callback = false;  // as opposed to a tick that is not over
};

struct SnapshotAccess {
    static Snapshot make(WrittenSnapshot written) {
        Snapshot snapshot(std::move(written.bytes));
        snapshot.made_images_ = std::move(written.made_images);
        return snapshot;
    }
    static const std::shared_ptr<const void>& made_images(const Snapshot& snapshot) {
        return snapshot.made_images_;
    }
};

// For a snapshot that has been written to a file. The file keeps its made images until it is written again.
void keep_made_images(const Snapshot& snapshot, const std::filesystem::path& file);

std::optional<SnapshotObstacle> find_obstacle(const Layout& layout);

Snapshot take_snapshot_for(SnapshotUse use, const Layout& layout);
Layout restore_as(Restore restore, Engine& engine, const Snapshot& snapshot,
                  const std::function<void(Layout)>& subscribe);

}  // namespace strata::detail
