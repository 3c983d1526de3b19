/// @file
/// A run of a game as a value: its input, the files that it read, and hashes to check a replay by.
#pragma once

#include <strata/detail/recording_data.hpp>
#include <strata/engine_config.hpp>

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace strata {

/// The most that the files in a recording take. A file that does not fit is left out with a warning, and
/// reading it in the replay throws `limit_exceeded`.
inline constexpr std::size_t max_recorded_file_bytes = std::size_t{1} << 27;

/// What Recorder makes and Replayer plays.
struct Recording {
    /// The version of what `to_bytes` writes. `from_bytes` reads every earlier one too.
    static constexpr int version = 2;

    /// Text by name.
    using Notes = std::map<std::string, std::string, std::less<>>;

    EngineConfig config{};         ///< Make the engine that replays it with this.
    Notes notes{};                 ///< The game's own, such as the level and the difficulty.
    std::uint64_t tick_count = 0;  ///< How long it is.
    detail::RecordingData tape{};  ///< The engine's own: the input, bindings, files and hashes.

    /// The same on every platform. They have no checksum; a replay file adds one.
    std::vector<std::byte> to_bytes() const;
    /// The reverse. Throws `bad_file` if they are corrupt or of a newer version.
    static Recording from_bytes(std::span<const std::byte> bytes);
};

}  // namespace strata
