/// @file
/// The part of component storage that loops read inline. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/detail/component_type.hpp>
#include <strata/detail/place_set.hpp>

#include <vector>

namespace strata::detail {

/// A layout's components of one type: dense, in pages that never move, behind a sparse index by slot.
struct ComponentArray {
    static constexpr std::uint32_t absent = 0xFFFF'FFFF;
    static constexpr std::uint64_t slot_mask = 0xFF'FFFF;
    static constexpr std::uint32_t slots_per_block = 1024;

    /// Each component's instance. A gap, which iterations skip, keeps only the slot of its key.
    std::vector<std::uint64_t> keys;
    std::vector<void*> pages;
    /// From slot to place, in blocks that are empty until one of their slots has a component.
    std::vector<std::vector<std::uint32_t>> places;
    /// Whether a loop may have to skip a place, for a gap or a sleeper. Only the end of a tick clears it.
    bool has_gaps = false;

    /// How many belong to living instances that are asleep.
    std::size_t sleepers = 0;
    /// The other places, from the first sleeper on.
    PlaceSet active;

    /// Whether anybody needs to know which components may have been written to. The rest is empty until then.
    bool tracked = false;
    /// Those to which a mutable reference is out. It may be written through until the tick ends.
    mutable PlaceSet lent;
    mutable bool all_lent = false;
    /// Those that their system has to step, besides the lent ones, unless they are asleep.
    PlaceSet busy;
    /// Those that may have been written to or moved since somebody drained this, besides the lent ones. It
    /// may hold places that are past the end by now.
    mutable PlaceSet changed;

    void lend(std::size_t place) const {
        if (tracked && !all_lent) lent.insert(place);
    }
    void lend_all() const { all_lent = tracked; }
    bool is_lent(std::size_t place) const { return all_lent || lent.contains(place); }
    /// PlaceSet::end if there is none.
    std::size_t next_busy(std::size_t from) const {
        if (all_lent || busy.contains(from)) return from;
        const std::size_t stepped = busy.next(from), borrowed = lent.next(from);
        return stepped < borrowed ? stepped : borrowed;
    }

    bool is_asleep(std::size_t place) const { return sleepers > 0 && !active.contains(place); }
    /// The first that is not asleep from a place on. It may be past the end.
    std::size_t next_active(std::size_t from) const { return sleepers > 0 ? active.next(from) : from; }

    static bool is_gap(std::uint64_t key) { return key <= slot_mask; }

    std::uint32_t place_of(std::uint64_t key) const {
        const std::size_t block = (key & slot_mask) / slots_per_block;
        return block < places.size() && !places[block].empty() ? places[block][key % slots_per_block]
                                                               : absent;
    }

    template <class T> T& at(std::size_t place) const {
        constexpr unsigned shift = page_shift(sizeof(T));
        return static_cast<T*>(pages[place >> shift])[place & ((std::size_t{1} << shift) - 1)];
    }
};

}  // namespace strata::detail
