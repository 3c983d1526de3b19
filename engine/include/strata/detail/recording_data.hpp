/// @file
/// What a Recording holds for a Replayer. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/controls.hpp>
#include <strata/error.hpp>
#include <strata/math.hpp>

#include <compare>
#include <cstddef>
#include <map>
#include <optional>
#include <vector>

namespace strata::detail {

// Ticks count from 1, and tick 0 is the state before the first.
struct RecordingData {
    // The `state_hash` of the whole game after a tick.
    struct Hash {
        std::uint64_t tick = 0;
        std::uint64_t value = 0;

        bool operator==(const Hash&) const = default;
    };

    // An action, or an axis or vector, which have no controls of their own.
    struct Binding {
        std::string name{};
        std::vector<Control> controls{};
        double dead_zone = 0;

        bool operator==(const Binding&) const = default;
    };

    // All of them, as they stood when a tick began.
    struct Bindings {
        std::uint64_t tick = 0;
        std::vector<Binding> all{};

        bool operator==(const Bindings&) const = default;
    };

    // The one in use when a tick began. A menu's words decide where its buttons are.
    struct Language {
        std::uint64_t tick = 0;
        std::string code{};
    };

    using Options = std::map<std::string, double, std::less<>>;

    // Replay files hold these numbers.
    enum class FileCall : std::uint8_t { read, read_start, exists, list, write, remove };

    struct FileMoment {
        std::uint64_t period = 0;  // 2n - 1 inside tick n, and 2n after it
        std::uint64_t call = 0;    // how many calls on files the period has had before

        // NOLINTNEXTLINE(modernize-use-nullptr): the compiler's own comparison with zero
        auto operator<=>(const FileMoment&) const = default;
    };

    struct FileAnswer {
        std::optional<ErrorCode> error{};
        std::string bytes{};  // what was read, or the error's cause
        bool exists = false;
        std::vector<std::string> names{};

        bool operator==(const FileAnswer&) const = default;
    };

    // An answer that a replay could not have known.
    struct FileEvent {
        FileMoment moment{};
        FileCall call{};
        std::string path{};
        FileAnswer answer{};
    };

    int hash_version = 0;              // the `state_hash_version` of the release that recorded it
    std::vector<Hash> hashes{};        // in order
    std::vector<Bindings> bindings{};  // at the first tick, and at each that found them changed
    std::vector<std::byte> input{};    // packed: a tick whose input equals the one before takes no room
    std::optional<std::uint32_t> seeded_layouts{};  // how many the engine had seeded before the first tick
    std::optional<std::vector<FileEvent>> files{};  // in order; version 1 did not record files
    Vec2 screen{};                                  // its size before the first tick; zero for the viewport
    std::vector<Language> languages{};              // in order; none for a game without translations
    std::optional<Options> options{};               // of an OptionsMenu, before the first tick
};

}  // namespace strata::detail
