// What reading and writing the settings file agree on. docs/reference/settings.md describes the format.
#pragma once

#include <strata/formats/settings.hpp>

#include <mutex>

namespace strata::detail {

inline constexpr int settings_version = 1;
inline constexpr std::uintmax_t max_settings_bytes = 256 << 10;
inline constexpr int max_settings_window_side = 16'384;

// The keys that lead to a value in the file.
using SettingsPlace = std::vector<std::string>;

struct SettingsReading {
    Settings settings{};
    std::string text{};                     // none if the file is missing or blank
    std::vector<SettingsPlace> mistakes{};  // values that could not be used
    bool has_key_twice = false;
};

// Throws only if the file cannot be read or is no JSON object. Nothing is logged.
SettingsReading read_settings(const std::filesystem::path& path);

// What a value of the wrong type plainly means: 0.5 for "0.5", true for "yes" or 1, and "7" for 7.
std::vector<Property> other_meanings(const Property& value);

// What the copies of one GameOptions share.
struct OptionsFile {
    // Null once the options have been moved from.
    static OptionsFile* of(const GameOptions& options) { return options.file_.get(); }

    std::filesystem::path path;
    std::mutex mutex;
    Properties mistyped;  // each has had its warning
};

}  // namespace strata::detail
