/// @file
/// Save files and replay files.
///
/// Writing makes the file and its folders if need be, and replaces an old file in one step: a crash or a full
/// disk leaves that whole. It throws `platform` if the file cannot be written, or `limit_exceeded`.
///
/// Reading throws `not_found`, `limit_exceeded`, or `bad_file` for a file that is empty, truncated, corrupt,
/// newer or of another kind. Each message starts with the path.
#pragma once

#include <strata/error.hpp>
#include <strata/formats/save_header.hpp>
#include <strata/recording.hpp>
#include <strata/snapshot.hpp>

#include <filesystem>
#include <functional>
#include <optional>

namespace strata {

/// The most that a snapshot in a file may take, before or after compression.
inline constexpr std::size_t max_snapshot_bytes = std::size_t{1} << 30;
/// The same for a recording.
inline constexpr std::size_t max_recording_bytes = std::size_t{1} << 28;

/// Is told how a save or a load went: with nothing if it succeeded, and otherwise with what it would have
/// thrown.
using OutcomeCallback = std::function<void(const std::optional<Error>& error)>;

/// Options for save_game.
struct SaveOptions {
    SaveHeader header{};  ///< What a slot menu shows. See read_save_header.
    /// While a callback waits that a load would lose, the save waits too, for the first tick that ends
    /// without one. It fails at once if that callback never ends or its layout is not running, and when a
    /// saved layout is removed.
    bool wait = false;
    OutcomeCallback on_done{};  ///< With this, the call neither throws nor logs its failure.
};

/// Saves the whole game, as `take_snapshot(engine)` copies it.
///
/// Inside a tick it takes effect at the tick's end, before that tick's `go_to` and `remove_layout`, and a
/// failure is logged, or in a packaged game shown. Between ticks and in Engine::defer it is immediate, and
/// throws as take_snapshot and save_snapshot do. A failure leaves the old file as it was. A game with no
/// saved layout is refused.
///
/// If a registered engine state already refers to an instance of the saved layout that the tick goes to, the
/// player has moved on, and the save follows the change instead.
void save_game(Engine& engine, const std::filesystem::path& path, SaveOptions options = {});
/// The same for one layout, with the engine's registered states and what seeds later layouts.
void save_game(Layout layout, const std::filesystem::path& path, SaveOptions options = {});

/// Options for load_game.
struct LoadOptions {
    std::function<void(Layout)>
        subscribe{};            ///< Is called for each loaded layout, to attach the game's callbacks.
    OutcomeCallback on_done{};  ///< With this, the call neither throws nor logs its failure.
};

/// Replaces the game with a saved one, all or nothing, as restore_game does. It first loads the assets of the
/// levels that the save's layouts came from. The save of one layout does as well as that of a whole game.
///
/// Inside a tick it takes effect at the tick's end, and a failure is logged, or in a packaged game shown.
/// Otherwise it is immediate, and throws as load_snapshot and restore_game do, with the path in every
/// message.
void load_game(Engine& engine, const std::filesystem::path& path, LoadOptions options);
/// Adds the layout of a save of one layout, and takes its engine states and seeds. The game then subscribes
/// and calls Engine::go_to. A save of the whole game replaces the saved layouts, and this returns the current
/// one. It is always immediate, and throws as the other form does.
Layout load_game(Engine& engine, const std::filesystem::path& path);

/// Writes a save file. It touches no engine, so any thread may call it. Throws `invalid_argument` for an
/// empty snapshot.
void save_snapshot(const Snapshot& snapshot, const std::filesystem::path& path);
/// Reads a save file.
Snapshot load_snapshot(const std::filesystem::path& path);

/// Writes a replay file.
void save_recording(const Recording& recording, const std::filesystem::path& path);
/// Reads a replay file.
Recording load_recording(const std::filesystem::path& path);

}  // namespace strata
