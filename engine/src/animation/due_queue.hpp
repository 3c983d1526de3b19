// What is due when.
#pragma once

#include "base/ticket_heap.hpp"

#include <strata/instance.hpp>

#include <cstdint>
#include <optional>

namespace strata::detail {

inline constexpr double microseconds_per_second = 1e6;

double microsecond_of(double moment);
// The last microsecond that has come.
double horizon(double now);
// Whether a moment has come. Times count in whole microseconds, so that sixty sixtieths reach a second and
// 0.1 + 0.2 ties with 0.3.
bool reached(double moment, double now);
// `moment`, put off if need be until some time has passed.
double after(double now, double moment);

class DueQueue {
public:
    using Ticket = std::uint32_t;  // 0 is none

    struct Item {
        std::uint64_t serial = 0;  // the lowest goes first among those due together
        Instance instance;
    };

    Ticket add(double due, const Item& item);
    // Clears the ticket. Nothing happens if it is none.
    void remove(Ticket& ticket) { heap_.remove(ticket); }
    bool holds(Ticket ticket, std::uint64_t serial) const;
    // The first item, if it is due. It stays until it is removed.
    std::optional<Item> first_due(double now) const;
    std::size_t size() const { return heap_.size(); }

private:
    struct Moment {
        double due;  // in microseconds
        std::uint64_t serial;

        // Which of two children is first is a coin toss, so this leaves nothing to branch on.
        bool before(const Moment& other) const {
            return (int{due < other.due} | (int{due == other.due} & int{serial < other.serial})) != 0;
        }
    };

    TicketHeap<Moment, Item> heap_;
};

}  // namespace strata::detail
