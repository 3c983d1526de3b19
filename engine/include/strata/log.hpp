/// @file
/// Where Strata's messages go.
#pragma once

namespace strata {

/// The name of Strata's logger in spdlog's registry.
///
/// Strata looks the name up for every message, and registers a logger that writes to standard error
/// if there is none. To replace it:
///
///     spdlog::drop(strata::logger_name);
///     spdlog::basic_logger_mt(strata::logger_name, "game.log");
inline constexpr const char* logger_name = "strata";

}  // namespace strata
