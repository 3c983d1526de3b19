// Snapshots of whatever is registered.
#pragma once

#include <strata/fwd.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace strata::detail {

std::vector<std::byte> write_layout(const Layout& layout, int version);
Layout read_layout(Engine& engine, std::span<const std::byte> bytes, int newest_version);
std::uint64_t hash_layout(const Layout& layout);

}  // namespace strata::detail
