#pragma once

#include <strata/stats.hpp>

#include <string>

namespace sandbox {

// Writes each field by name, and the hash, as one JSON object. Throws std::runtime_error if the file cannot
// be written.
void save_stats(const strata::Stats& stats, std::uint64_t state_hash, const std::string& path);

}  // namespace sandbox
