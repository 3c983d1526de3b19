#pragma once

#include "base/ids.hpp"

#include <strata/detail/place_set.hpp>

namespace strata::detail {

// The slots to which something has happened, for one reader. Until that starts it, a note costs one test.
class SlotLog {
public:
    // The slots below `count` are in it from the start.
    void start(std::size_t count = 0) {
        started_ = true;
        slots_.fill(count);
    }
    bool is_started() const { return started_; }

    void note(Slot slot) {
        if (started_ && slot != none) slots_.insert(slot);
    }
    // Whether a note would change anything.
    bool lacks(Slot slot) const { return started_ && !slots_.contains(slot); }

    // Takes each out, in order, and calls fn(slot).
    template <class Fn> void drain(const Fn& fn) {
        slots_.drain([&](std::size_t slot) { fn(static_cast<Slot>(slot)); });
    }

private:
    bool started_ = false;
    PlaceSet slots_;
};

}  // namespace strata::detail
