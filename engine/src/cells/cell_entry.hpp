#pragma once

#include "cells/insets.hpp"

namespace strata::detail {

// A box's index in its Grid.
using Proxy = std::uint32_t;

// A box as one of its cells lists it. One that has never moved has its insets here, so that a search passes
// it by without reading anything else. A loose one has only the sides that it goes past, so that it can move
// within its cells without telling them.
class CellEntry {
public:
    // The tests read this many at once, wherever a list of them ends.
    static constexpr std::uint32_t group = 8;

    CellEntry() = default;
    CellEntry(Proxy proxy, Insets insets, bool loose)
        : insets_(loose ? Insets(insets.past()) : insets), bits_(proxy << 1 | Proxy{loose}) {}

    Proxy proxy() const { return bits_ >> 1; }
    bool loose() const { return (bits_ & 1) != 0; }
    Insets insets() const { return insets_; }

private:
    Insets insets_;
    std::uint32_t bits_;
};

}  // namespace strata::detail
