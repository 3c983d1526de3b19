#include "saving/entry_watchers.hpp"

namespace strata::detail {

void EntryWatchers::watch(EntryTable& table, std::uint64_t entry, std::uint64_t topic) {
    const std::uint32_t next = first_.find(topic);
    const std::uint32_t added =
        watches_.add({&table, entry, topic, none, next, table.first_watch_.find(entry)});
    if (next != none) watches_[next].previous = added;
    first_.set(topic, added);
    table.first_watch_.set(entry, added);
}

void EntryWatchers::forget(EntryTable& table, std::uint64_t entry) {
    std::uint32_t at = table.first_watch_.find(entry);
    if (at != none) table.first_watch_.erase(entry);
    for (; at != none; at = watches_[at].next_of_entry) {
        const Watch& watch = watches_[at];
        if (watch.next != none) watches_[watch.next].previous = watch.previous;
        if (watch.previous != none) {
            watches_[watch.previous].next = watch.next;
        } else if (watch.next != none) {
            first_.set(watch.topic, watch.next);
        } else {
            first_.erase(watch.topic);
        }
        watches_.release(at);
    }
}

void EntryWatchers::notify(std::uint64_t topic) const {
    for (std::uint32_t at = first_.find(topic); at != none; at = watches_[at].next)
        watches_[at].table->touch(watches_[at].entry);
}

}  // namespace strata::detail
