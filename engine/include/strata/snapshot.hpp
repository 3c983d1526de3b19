/// @file
/// Copies of a layout, for checkpoints, rewinding and saved games, and a hash of one.
#pragma once

#include <strata/layout.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace strata {

/// All of a layout's data at one moment. It holds no code and no assets, and outlives its engine.
class Snapshot {
public:
    /// The version of what this release writes. It reads every earlier one.
    static constexpr int version = 1;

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

    bool operator==(const Snapshot&) const = default;

private:
    std::vector<std::byte> bytes_;
};

/// Copies a layout. One that is taken between two ticks goes on exactly as the original does; see
/// Engine::defer. Throws `invalid_argument` for a component that is not registered (see saving.hpp) or that
/// its own `validate` refuses, and for a field that refers into another layout.
Snapshot take_snapshot(Layout layout);

/// Adds a layout that is a copy of the one in a snapshot, with fresh ids in the same order. The game then
/// subscribes again, before the layout's first tick, and calls Engine::go_to.
///
/// The engine must already have the types, components, images, clip sets and fonts that the snapshot names,
/// or this throws `not_found`. One that is corrupt or of a newer version throws `bad_file`. No layout is left
/// behind then, or when a hook throws.
Layout restore_snapshot(Engine& engine, const Snapshot& snapshot);

/// A hash of what a snapshot holds, but for views, images and a Text's words and font. It is independent of
/// addresses, ids, cell settings, frame rate and saving and loading. It takes time in proportion to the
/// layout's size. A component that is not registered is left out, with one warning.
std::uint64_t state_hash(Layout layout);

/// Goes up with each release in which the same game has another `state_hash`. Recordings carry it.
inline constexpr int state_hash_version = 1;

}  // namespace strata
