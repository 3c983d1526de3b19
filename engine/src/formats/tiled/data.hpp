// The cells of a tile layer, in every encoding and compression.
#pragma once

#include "formats/tiled/node.hpp"

namespace strata::detail::tiled {

// Exactly `count` numbers, with their flip bits. `block` is a chunk, or `format` itself: the XML <data> or
// the JSON layer that names the encoding. The result lies in `storage` or in the file.
std::span<const std::uint32_t> read_gids(const Node& format, const Node& block, std::size_t count,
                                         std::vector<std::uint32_t>& storage);

}  // namespace strata::detail::tiled
