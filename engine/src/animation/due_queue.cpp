#include "animation/due_queue.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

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
    return heap_.add({microsecond_of(due), item.serial}, item);
}

bool DueQueue::holds(Ticket ticket, std::uint64_t serial) const {
    const Item* item = heap_.find(ticket);
    return item != nullptr && item->serial == serial;
}

std::optional<DueQueue::Item> DueQueue::first_due(double now) const {
    if (heap_.empty() || !(heap_.first_key().due <= horizon(now))) return std::nullopt;
    return heap_.first_item();
}

}  // namespace strata::detail
