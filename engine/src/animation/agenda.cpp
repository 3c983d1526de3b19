#include "animation/agenda.hpp"

#include <cmath>
#include <utility>

namespace strata::detail {
namespace {

constexpr double per_second = 1e6;
constexpr double longest_short_wait = 4;

double rounded(double moment) {
    return std::round(moment * per_second);
}

// The last microsecond that has come. The slack is more than `rounded` can add.
double horizon(double now) {
    return std::floor(now * per_second + 0.75);
}

}  // namespace

bool reached(double moment, double now) {
    return rounded(moment) <= horizon(now);
}

double after(double now, double moment) {
    if (!reached(moment, now)) return moment;
    // So far out that a microsecond is lost in rounding, a relative step still moves on.
    return std::fmax((horizon(now) + 1) / per_second, now * (1 + 1e-15));
}

Agenda::Ticket Agenda::add(double due, const Item& item) {
    if (free_.empty()) {
        free_.push_back(static_cast<Ticket>(bookings_.size()));
        bookings_.emplace_back();
    }
    const Ticket ticket = free_.back();
    free_.pop_back();
    bookings_[ticket] = {.heap = due - now_ > longest_short_wait, .item = item};
    std::vector<Entry>& heap = heaps_[bookings_[ticket].heap];
    heap.push_back({rounded(due), item.serial, ticket});
    settle(heap, heap.size() - 1, heap.back());
    return ticket;
}

void Agenda::remove(Ticket& ticket) {
    if (ticket == 0) return;
    const Booking booking = std::exchange(bookings_[ticket], {});
    free_.push_back(std::exchange(ticket, 0));
    std::vector<Entry>& heap = heaps_[booking.heap];
    const Entry last = heap.back();
    heap.pop_back();
    if (booking.place < heap.size()) settle(heap, booking.place, last);
}

bool Agenda::holds(Ticket ticket, std::uint64_t serial) const {
    return ticket < bookings_.size() && bookings_[ticket].item.serial == serial;
}

std::optional<Agenda::Item> Agenda::first_due(double now) {
    now_ = now;
    const Entry* first = nullptr;
    for (const std::vector<Entry>& heap : heaps_) {
        if (!heap.empty() && (first == nullptr || heap.front().before(*first))) first = &heap.front();
    }
    if (first == nullptr || first->due > horizon(now)) return std::nullopt;
    return bookings_[first->ticket].item;
}

// Moves the hole up or down to where the entry belongs.
void Agenda::settle(std::vector<Entry>& heap, std::size_t hole, Entry entry) {
    const auto fill_from = [&](std::size_t place) {
        heap[hole] = heap[place];
        bookings_[heap[hole].ticket].place = static_cast<std::uint32_t>(hole);
        hole = place;
    };
    while (hole > 0 && entry.before(heap[(hole - 1) / 2])) fill_from((hole - 1) / 2);
    for (std::size_t child = 2 * hole + 1; child < heap.size(); child = 2 * hole + 1) {
        if (child + 1 < heap.size() && heap[child + 1].before(heap[child])) ++child;
        if (!heap[child].before(entry)) break;
        fill_from(child);
    }
    heap[hole] = entry;
    bookings_[entry.ticket].place = static_cast<std::uint32_t>(hole);
}

}  // namespace strata::detail
