#include "world/wait_list.hpp"

#include "base/scratch.hpp"

#include <algorithm>
#include <cmath>

namespace strata::detail {

// Between two powers of two every step is rounded alike, once the first has settled which way ties go.
double add_repeatedly(double sum, double step, std::uint64_t count) {
    constexpr std::uint64_t few = 16;
    while (count > few) {
        const double start = sum, first = start + step;
        sum = first + step;
        count -= 2;
        if (sum == first) return sum;
        if (!std::isnormal(start)) continue;
        const double stride = sum - first, top = std::ldexp(2.0, std::ilogb(start));
        const double strides = std::min(std::floor((top - sum) / stride) - 2, static_cast<double>(count));
        if (strides <= 0) continue;
        sum += strides * stride;
        count -= static_cast<std::uint64_t>(strides);
    }
    for (; count > 0; --count) sum += step;
    return sum;
}

void WaitList::begin(Slot slot, double seconds) {
    constexpr double early = 1e-6;
    if (slot >= waits_.size()) resize_with_room(waits_, std::size_t{slot} + 1);
    if (empty()) clock_ = 0;
    Wait& wait = waits_[slot];
    wait.ticket = by_due_.add({clock_ + seconds - early}, slot);
    mark(wait);
}

void WaitList::end(Slot slot, double& field) {
    catch_up(waits_[slot], field);
    by_due_.remove(waits_[slot].ticket);
}

void WaitList::update(Slot slot, double& field) {
    catch_up(waits_[slot], field);
    mark(waits_[slot]);
}

Slot WaitList::first_due(double step) const {
    return !empty() && by_due_.first_key().clock <= clock_after(step) ? by_due_.first_item() : none;
}

void WaitList::count_step(double step) {
    clock_ = clock_after(step);
    if (runs_.back().step != step) runs_.push_back({step});
    ++runs_.back().count;
    for (; runs_.size() > 1 && runs_.front().marks == 0; ++first_run_) runs_.pop_front();
}

void WaitList::mark(Wait& wait) {
    wait.run = first_run_ + runs_.size() - 1;
    wait.counted = runs_.back().count;
    ++runs_.back().marks;
}

// It leaves the wait without a mark.
void WaitList::catch_up(const Wait& wait, double& field) {
    auto run = runs_.begin() + static_cast<std::ptrdiff_t>(wait.run - first_run_);
    --run->marks;
    for (std::uint64_t counted = wait.counted; run != runs_.end(); ++run, counted = 0)
        field = add_repeatedly(field, run->step, run->count - counted);
}

// It gains a little on every field, however either is rounded, so no wait ends late.
double WaitList::clock_after(double step) const {
    constexpr double rounding = 1e-15;
    return clock_ + step + (clock_ + step + longest) * rounding;
}

}  // namespace strata::detail
