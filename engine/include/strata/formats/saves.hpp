/// @file
/// Save files and replay files.
///
/// Writing makes the file and its folders if need be, and replaces an old file in one step: a crash or a full
/// disk leaves that whole. It throws `platform` if the file cannot be written, or `limit_exceeded`.
///
/// Reading throws `not_found`, `limit_exceeded`, or `bad_file` for a file that is empty, truncated, corrupt,
/// newer or of another kind. Each message starts with the path.
#pragma once

#include <strata/recording.hpp>
#include <strata/snapshot.hpp>

#include <filesystem>

namespace strata {

/// The most that a snapshot in a file may take, before or after compression.
inline constexpr std::size_t max_snapshot_bytes = std::size_t{1} << 30;
/// The same for a recording.
inline constexpr std::size_t max_recording_bytes = std::size_t{1} << 28;

/// `take_snapshot` and `save_snapshot`. It throws as they do.
void save_game(Layout layout, const std::filesystem::path& path);
/// `load_snapshot` and `restore_snapshot`. It throws as they do, with the path in every message.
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
