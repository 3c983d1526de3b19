// The cells of a tile layer, in every encoding and compression.
#pragma once

#include "formats/tiled/node.hpp"

#include <strata/function_ref.hpp>

namespace strata::detail::tiled {

using GidSink = FunctionRef<void(std::span<const std::uint32_t>)>;

// Hands over exactly `count` numbers, with their flip bits, or throws. Packed data comes in pieces, so that
// it is never in memory whole. `block` is a chunk, or `format` itself: the XML <data> or the JSON layer that
// names the encoding.
void read_gids(const Node& format, const Node& block, std::size_t count, GidSink take);

}  // namespace strata::detail::tiled
