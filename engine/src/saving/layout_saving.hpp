// Snapshots of whatever is registered.
#pragma once

#include <strata/fwd.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace strata::detail {

// The layouts that a whole game consists of now, oldest first.
std::vector<Layout> saved_layouts(Engine& engine);

// Where the game is going, or else the current layout.
Layout destination_of(Engine& engine);
// The saved layout that the game is going to play, if only after a menu. Null if there is none.
Layout next_to_play(Engine& engine);
// Whether a registered state of the engine refers to one of the layout's instances.
bool engine_states_lead_into(const Layout& layout);

// Why a copy of the layout would not go on as the layout does, if only for now.
std::optional<std::string> find_unfinished_tick(const Layout& layout);

// What a snapshot is for. A checkpoint's engine states are not read back, so their handles may lead anywhere.
enum class SnapshotUse : std::uint8_t { checkpoint, file };

struct WrittenSnapshot {
    std::vector<std::byte> bytes;
    std::shared_ptr<const void> made_images;  // keeps them, and may be dropped on any thread
};

WrittenSnapshot write_layout(const Layout& layout, int version, SnapshotUse use);
WrittenSnapshot write_game(Engine& engine, int version);
std::uint64_t hash_layout(const Layout& layout);
std::uint64_t hash_game(Engine& engine);

enum class Restore : std::uint8_t {
    layout,      // adds the one layout
    saved_file,  // also takes the engine's states and seeds; a whole game is restored as one
    game,        // replaces the saved layouts, whether it has one layout or a whole game
};

// Returns the layout in which the game goes on. If it throws, the engine has the layouts and states that it
// had.
Layout read_snapshot(Engine& engine, std::span<const std::byte> bytes, int newest_version, Restore restore,
                     const std::function<void(Layout)>& subscribe);

// For handles that are saved through their own `fields`. Whether the archive never leaves the engine, so that
// a handle is to be kept as it is.
bool keeps_handles(const Archive& archive);
// Whether it holds some instances apart from their layout. See streams/parcel.hpp.
bool is_parcel(const Archive& archive);
// Whether they are on their way to another layout, so that what it holds never reaches a file.
bool is_carried(const Archive& archive);
// Whether a handle into the layout can follow it. If not it is to be saved as stale, unless this throws.
bool is_in_save(const Archive& archive, const Layout& layout, std::string_view noun);

}  // namespace strata::detail
