#include "animation/due_queue.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace strata::detail {

double microsecond_of(double moment) {
    return std::round(moment * microseconds_per_second);
}

// The slack is more than rounding can add. Infinity never comes, so what is put off is never due again at
// once, however late it is.
double horizon(double now) {
    return std::min(std::floor(now * microseconds_per_second + 0.75), std::numeric_limits<double>::max());
}

bool reached(double moment, double now) {
    return microsecond_of(moment) <= horizon(now);
}

double after(double now, double moment) {
    if (!reached(moment, now)) return moment;
    // So far out that a microsecond is lost in rounding, a relative step still moves on.
    return std::fmax((horizon(now) + 1) / microseconds_per_second, now * (1 + 1e-15));
}

DueQueue::Ticket DueQueue::add(double due, const Item& item) {
    if (free_.empty()) {
        free_.push_back(static_cast<Ticket>(bookings_.size()));
        bookings_.emplace_back();
    }
    const Ticket ticket = free_.back();
    free_.pop_back();
    bookings_[ticket].item = item;
    heap_.push_back({microsecond_of(due), item.serial, ticket});
    settle(heap_.size() - 1, heap_.back());
    return ticket;
}

void DueQueue::remove(Ticket& ticket) {
    if (ticket == 0) return;
    const std::size_t hole = std::exchange(bookings_[ticket], {}).place;
    free_.push_back(std::exchange(ticket, 0));
    const Entry last = heap_.back();
    heap_.pop_back();
    if (hole < heap_.size()) settle(hole, last);
}

bool DueQueue::holds(Ticket ticket, std::uint64_t serial) const {
    return ticket < bookings_.size() && bookings_[ticket].item.serial == serial;
}

std::optional<DueQueue::Item> DueQueue::first_due(double now) const {
    if (heap_.empty() || !(heap_.front().due <= horizon(now))) return std::nullopt;
    return bookings_[heap_.front().ticket].item;
}

// Moves the hole up or down to where the entry belongs.
void DueQueue::settle(std::size_t hole, Entry entry) {
    const auto fill_from = [&](std::size_t place) {
        heap_[hole] = heap_[place];
        bookings_[heap_[hole].ticket].place = hole;
        hole = place;
    };
    while (hole > 0 && entry.before(heap_[(hole - 1) / 2])) fill_from((hole - 1) / 2);
    for (std::size_t child = 2 * hole + 1; child < heap_.size(); child = 2 * hole + 1) {
        if (child + 1 < heap_.size()) child += std::size_t{heap_[child + 1].before(heap_[child])};
        if (!heap_[child].before(entry)) break;
        fill_from(child);
    }
    heap_[hole] = entry;
    bookings_[entry.ticket].place = hole;
}

}  // namespace strata::detail
