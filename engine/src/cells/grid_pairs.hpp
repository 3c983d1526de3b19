#pragma once

#include "cells/grid.hpp"

namespace strata::detail {

struct ProxyPair {
    Proxy a, b;
};

// Appends each pair of overlapping boxes once, in no particular order. Returns how many pairs it tested.
std::size_t find_overlapping_boxes(const Grid& grid, std::vector<ProxyPair>& out);

}  // namespace strata::detail
