/// @file
/// A run of a game as a value: its input, and hashes to check a replay by.
#pragma once

#include <strata/controls.hpp>
#include <strata/engine_config.hpp>

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace strata {

/// What Recorder makes and Replayer plays. Its ticks count from 1, and tick 0 is the state before the first.
struct Recording {
    /// The version of what `to_bytes` writes. `from_bytes` reads every earlier one too.
    static constexpr int version = 1;

    using Notes = std::map<std::string, std::string, std::less<>>;

    /// The `state_hash` of the current layout after a tick; 0 if there was none.
    struct Hash {
        std::uint64_t tick = 0;
        std::uint64_t value = 0;
        bool operator==(const Hash&) const = default;
    };
    /// An action, or an axis or vector, which have no controls of their own.
    struct Binding {
        std::string name{};
        std::vector<Control> controls{};
        double dead_zone = 0;
        bool operator==(const Binding&) const = default;
    };
    /// All of them, as they stood when a tick began.
    struct Bindings {
        std::uint64_t tick = 0;
        std::vector<Binding> all{};
        bool operator==(const Bindings&) const = default;
    };

    EngineConfig config{};             ///< Make the engine that replays it with this.
    Notes notes{};                     ///< The game's own, such as the level and the difficulty.
    std::uint64_t ticks = 0;           ///< How long it is.
    int hash_version = 0;              ///< The `state_hash_version` of the release that recorded it.
    std::vector<Hash> hashes{};        ///< In order.
    std::vector<Bindings> bindings{};  ///< At the first tick, and at each that found them changed.
    std::vector<std::byte> input{};    ///< Packed. A tick whose input equals the one before takes no room.

    /// The same on every platform. They have no checksum; a replay file adds one.
    std::vector<std::byte> to_bytes() const;
    /// The reverse. Throws `bad_file` if they are corrupt or of a newer version.
    static Recording from_bytes(std::span<const std::byte> bytes);
};

}  // namespace strata
