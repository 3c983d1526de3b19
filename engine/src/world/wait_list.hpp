// Components that rest while one of their fields counts seconds.
//
// A field is brought up to date only when somebody looks at it, and then has the very bits that adding each
// step in turn would have given.
#pragma once

#include "base/ids.hpp"
#include "base/ticket_heap.hpp"

#include <deque>
#include <vector>

namespace strata::detail {

// The result of `sum += step`, done `count` times, in a time that hardly depends on the count. Neither number
// is negative.
double add_repeatedly(double sum, double step, std::uint64_t count);

class WaitList {
public:
    // No field counts beyond this at rest.
    static constexpr double longest = 1e7;

    bool empty() const { return by_due_.empty(); }
    bool contains(Slot slot) const { return slot < waits_.size() && waits_[slot].ticket != 0; }

    // Its field counts the steps from now on. It is due a little before `seconds` have passed.
    void begin(Slot slot, double seconds);
    // These bring the field of a slot that it contains up to date.
    void end(Slot slot, double& field);
    void update(Slot slot, double& field);

    // One that must end before a step is taken; `none` if there is none.
    Slot first_due(double step) const;
    void count_step(double step);

private:
    // Steps in a row that were all alike.
    struct Run {
        double step = 0;
        std::uint64_t count = 0;
        std::size_t marks = 0;  // how many waits have been counted up to somewhere in it
    };
    struct Wait {
        std::uint64_t run = 0, counted = 0;  // its mark: a run's number, and how many of its steps
        std::uint32_t ticket = 0;
    };
    struct Due {
        double clock;

        bool before(const Due& other) const { return clock < other.clock; }
    };

    void mark(Wait& wait);
    void catch_up(const Wait& wait, double& field);
    double clock_after(double step) const;

    std::deque<Run> runs_{1};  // from the oldest mark on
    std::uint64_t first_run_ = 0;
    double clock_ = 0;
    std::vector<Wait> waits_;  // by slot
    TicketHeap<Due, Slot> by_due_;
};

}  // namespace strata::detail
