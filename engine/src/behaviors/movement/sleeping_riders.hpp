// A floor that moves takes its sleeping platformers along, so that they still stand on it when they wake. No
// loop over components visits them, so they are found by their floors.
#pragma once

#include "api/moves.hpp"

#include <strata/detail/state_bag.hpp>

#include <set>

namespace strata::detail {

class SleepingRiders : TransientState {
public:
    explicit SleepingRiders(Layout layout);

    // Calls fn(rider) for each that stood on one of the floors before it moved.
    void each_on(std::span<const Move> floors, FunctionRef<void(Instance)> fn);

private:
    using Ride = std::pair<std::uint64_t, Instance>;  // the floor's id, and the rider

    static bool holds(const Ride& ride);
    void note(Instance body);
    void board_newcomers(const Move& move);

    Layout layout_;
    std::set<Ride> rides_;  // some of which no longer hold
    Ride checked_up_to_;
};

}  // namespace strata::detail
