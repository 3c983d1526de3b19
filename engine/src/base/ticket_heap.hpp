#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace strata::detail {

// A heap from which any entry can be taken out, so that cancelling leaves nothing behind. `Key` has `before`.
template <class Key, class Item> class TicketHeap {
public:
    using Ticket = std::uint32_t;  // 0 is none

    std::size_t size() const { return heap_.size(); }
    bool empty() const { return heap_.empty(); }
    const Key& first_key() const { return heap_.front().key; }
    const Item& first_item() const { return bookings_[heap_.front().ticket].item; }
    // Null for a ticket that it has never given out. One that has been removed has a default item.
    const Item* find(Ticket ticket) const {
        return ticket < bookings_.size() ? &bookings_[ticket].item : nullptr;
    }

    Ticket add(const Key& key, const Item& item) {
        if (free_.empty()) {
            free_.push_back(static_cast<Ticket>(bookings_.size()));
            bookings_.emplace_back();
            free_.reserve(bookings_.capacity());  // so that removing never allocates
        }
        const Ticket ticket = free_.back();
        free_.pop_back();
        bookings_[ticket].item = item;
        heap_.push_back({key, ticket});
        settle(heap_.size() - 1, heap_.back());
        return ticket;
    }

    // Clears the ticket. Nothing happens if it is none.
    void remove(Ticket& ticket) {
        if (ticket == 0) return;
        const std::size_t hole = std::exchange(bookings_[ticket], {}).place;
        free_.push_back(std::exchange(ticket, 0));
        const Entry last = heap_.back();
        heap_.pop_back();
        if (hole < heap_.size()) settle(hole, last);
    }

private:
    struct Entry {
        Key key;
        Ticket ticket;
    };
    struct Booking {
        std::size_t place = 0;
        Item item{};
    };

    // Moves the hole up or down to where the entry belongs.
    void settle(std::size_t hole, Entry entry) {
        const auto fill_from = [&](std::size_t place) {
            heap_[hole] = heap_[place];
            bookings_[heap_[hole].ticket].place = hole;
            hole = place;
        };
        while (hole > 0 && entry.key.before(heap_[(hole - 1) / 2].key)) fill_from((hole - 1) / 2);
        for (std::size_t child = 2 * hole + 1; child < heap_.size(); child = 2 * hole + 1) {
            if (child + 1 < heap_.size()) child += std::size_t{heap_[child + 1].key.before(heap_[child].key)};
            if (!heap_[child].key.before(entry.key)) break;
            fill_from(child);
        }
        heap_[hole] = entry;
        bookings_[entry.ticket].place = hole;
    }

    std::vector<Entry> heap_;
    std::vector<Booking> bookings_{1};  // by ticket
    std::vector<Ticket> free_;
};

}  // namespace strata::detail
