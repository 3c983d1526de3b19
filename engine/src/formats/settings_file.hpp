// What reading and writing the settings file agree on. docs/reference/settings.md describes the format.
#pragma once

#include <strata/formats/settings.hpp>

namespace strata::detail {

inline constexpr int settings_version = 1;
inline constexpr std::uintmax_t max_settings_bytes = 256 << 10;
inline constexpr int max_settings_window_side = 16'384;

// The bytes of the file; none if it is missing or blank.
std::string settings_text(const std::filesystem::path& path);

// Throws for any mistake in the file. Nothing is logged.
Settings read_settings(const std::filesystem::path& path);

}  // namespace strata::detail
