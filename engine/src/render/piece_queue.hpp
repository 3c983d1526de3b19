// The pieces of a y-sorted layer's drawables, waiting for their turn among its instances.
#pragma once

#include "base/ids.hpp"
#include "base/scratch.hpp"
#include "cells/render_list.hpp"

#include <strata/function_ref.hpp>
#include <strata/sorted_pieces.hpp>

#include <span>

namespace strata::detail {

class World;

class PieceQueue {
public:
    using Draw = FunctionRef<void(Slot, std::span<const std::uint64_t> pieces)>;

    bool empty() const { return next_ == entries_.size(); }
    // Adds the sorted pieces of an instance that `list` gives to its argument. False if there are none.
    bool add(const World& world, Slot slot, FunctionRef<void(SortedPieces::PieceVisitor)> list);
    // Takes out those behind a depth, back to front, in runs that belong to one instance.
    void draw_behind(Depth depth, Draw draw);

private:
    struct Entry {
        Depth depth;
        std::size_t arrival;
        std::uint64_t piece;
        Slot slot;

        bool operator<(const Entry& other) const {
            return depth == other.depth ? arrival < other.arrival : depth < other.depth;
        }
    };

    Scratch<Entry> entries_;
    std::size_t next_ = 0;
    std::size_t arrivals_ = 0;
    bool sorted_ = true;
};

}  // namespace strata::detail
