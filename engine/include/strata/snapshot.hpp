/// @file
/// Copies of a layout or of the whole game, for checkpoints, rewinding and saves, and their hashes.
#pragma once

#include <strata/layout.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace strata {

namespace detail {
struct SnapshotAccess;
}

/// All the data of a layout, or of the whole game, at one moment. It holds no code and no assets, but
/// keeps its engine from freeing the made images that it shows. It may outlive the engine, on any thread.
class Snapshot {
public:
    /// The version of what this release writes. It reads every earlier one.
    static constexpr int version = 2;

    /// An empty one.
    Snapshot() = default;
    /// From another's `bytes`. They are checked when it is restored.
    explicit Snapshot(std::vector<std::byte> bytes) : bytes_(std::move(bytes)) {}

    /// Whether it holds anything.
    explicit operator bool() const { return !bytes_.empty(); }
    /// The same on every platform. They have no checksum; a save file adds one.
    std::span<const std::byte> bytes() const& { return bytes_; }
    /// Takes them from a temporary.
    std::vector<std::byte> bytes() && { return std::move(bytes_); }

    /// Compares the bytes.
    bool operator==(const Snapshot& other) const { return bytes_ == other.bytes_; }

private:
    friend struct detail::SnapshotAccess;

    std::vector<std::byte> bytes_;
    std::shared_ptr<const void> made_images_;
};

/// Copies a layout. The copy goes on exactly as the original does, or this throws `invalid_argument`: in the
/// middle of the layout's tick (see Engine::defer), while a callback waits that a load would lose, for a
/// component or a state that is not registered (see saving.hpp), for a component that its own `validate`
/// refuses, and for a field that refers into another layout.
Snapshot take_snapshot(Layout layout);

/// Copies the whole game: every saved layout, which of them is current, the engine's states, and what seeds
/// later layouts. It throws as for one layout, and also for an engine's state that is not registered.
Snapshot take_snapshot(Engine& engine);

/// Adds a layout that is a copy of the one in a snapshot, with fresh ids in the same order. The game then
/// subscribes again, before the layout's first tick, and calls Engine::go_to. The engine's states stay as
/// they are, and no later layout gets a seed that had been used when the snapshot was taken.
///
/// The engine must already have the types, components, images, clip sets and fonts that the snapshot names,
/// or this throws `not_found`. One that is corrupt or of a newer version throws `bad_file`, and one of a
/// whole game `invalid_argument`. No layout is left behind then, or when a hook throws.
Layout restore_snapshot(Engine& engine, const Snapshot& snapshot);

/// Replaces the saved layouts, the engine's registered states and its seeds with those of a snapshot. It
/// calls `subscribe` for each new layout, oldest first, and returns the one that is now current. It throws as
/// restore_snapshot does, or `invalid_argument` inside a tick, and then the game is as it was.
Layout restore_game(Engine& engine, const Snapshot& snapshot,
                    const std::function<void(Layout)>& subscribe = {});

/// A hash of what a snapshot holds of a layout, but for views, images and a Text's words and font. It is
/// independent of addresses, ids, cell settings, frame rate and saving and loading. A layout's first takes
/// time in proportion to its size, and later ones to what has changed since. A component or a state that is
/// not registered is left out, with one warning.
std::uint64_t state_hash(Layout layout);
/// The same for the whole game. Recordings are checked by this.
std::uint64_t state_hash(Engine& engine);

/// Goes up with each release in which the same game has another `state_hash`. Recordings carry it.
inline constexpr int state_hash_version = 2;

}  // namespace strata
