#include "cells/loose_list.hpp"

#include "base/bucket_sort.hpp"
#include "base/merge_into.hpp"
#include "base/prefetch.hpp"

namespace strata::detail {

void LooseList::add(Slot slot, std::int64_t z) {
    if (departed_.contains(slot)) drop_departed();
    if (sorted_ == entries_.size() && (entries_.empty() || entries_.back().z < z)) ++sorted_;
    entries_.push_back({z, slot});
}

std::span<const LooseList::Entry> LooseList::entries() {
    if (!departed_.empty()) drop_departed();
    if (sorted_ == entries_.size()) return entries_;

    Scratch<Entry> arrivals;
    make_room(arrivals, entries_.size() - sorted_);
    arrivals.assign(entries_.begin() + static_cast<std::ptrdiff_t>(sorted_), entries_.end());
    entries_.resize(sorted_);
    bucket_sort(arrivals, [](const Entry& entry) { return static_cast<double>(entry.z); });
    merge_into(entries_, arrivals, std::identity{});
    sorted_ = entries_.size();
    return entries_;
}

std::span<const LooseList::Entry> LooseList::next_share(std::size_t calls_a_round) {
    const std::span<const Entry> all = entries();
    round_size_ = std::max(round_size_, all.size());
    const std::span<const Entry> rest(std::ranges::lower_bound(all, hand_, {}, &Entry::z), all.end());
    const std::size_t count = (round_size_ + calls_a_round - 1) / calls_a_round;
    if (count < rest.size()) {
        hand_ = rest[count].z;
        return rest.first(count);
    }
    hand_ = std::numeric_limits<std::int64_t>::min();
    round_size_ = 0;
    return rest;
}

void LooseList::drop_departed() {
    const auto has_left = [this](const Entry& entry) { return departed_.contains(entry.slot); };
    const auto unsorted = entries_.begin() + static_cast<std::ptrdiff_t>(sorted_);
    const auto sorted_end = std::remove_if(entries_.begin(), unsorted, has_left);
    sorted_ = static_cast<std::size_t>(sorted_end - entries_.begin());
    entries_.erase(std::remove_if(unsorted, entries_.end(), has_left), entries_.end());
    entries_.erase(sorted_end, unsorted);
    departed_.clear();
    // A level that was all loose for a while must not keep the room for that.
    if (entries_.capacity() > std::max(16 * entries_.size(), few_enough_to_cache)) entries_.shrink_to_fit();
}

}  // namespace strata::detail
