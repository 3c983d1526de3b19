#include "animation/callback_ledger.hpp"

#include <unordered_map>

namespace strata::detail {

void CallbackLedger::List::add(Listing listing) {
    if (entries.size() > 2 * size_after_sweep) {
        std::erase_if(entries, [](const Listing& each) { return each.is_over(); });
        size_after_sweep = entries.size();
    }
    entries.push_back(std::move(listing));
}

const CallbackLedger::Entry* CallbackLedger::List::newest() {
    while (!entries.empty() && entries.back().is_over()) entries.pop_back();
    return entries.empty() ? nullptr : entries.back().entry.get();
}

void CallbackLedger::add(const std::shared_ptr<Entry>& entry) {
    if (entry->cosmetic) return;
    List& untagged = entry->run.endless ? endless_ : ending_;
    List& list = entry->run.tagged ? tagged_ : untagged;
    list.add({entry, ++entry->listing});
}

std::uint64_t CallbackLedger::note_post(std::uint64_t serial) {
    undelivered_.push_back(serial);
    return ++posts_;
}

std::vector<std::uint64_t> CallbackLedger::tagged_runs() const {
    std::set<std::uint64_t> serials = owed_;
    for (const Listing& listing : tagged_.entries) {
        if (!listing.is_over()) serials.insert(listing.entry->run.serial);
    }
    return {serials.begin(), serials.end()};
}

const CallbackLedger::Entry* CallbackLedger::find_endless() {
    return endless_.newest();
}

const CallbackLedger::Entry* CallbackLedger::find_ending() {
    if (const Entry* entry = ending_.newest()) return entry;
    if (undelivered_.empty()) return nullptr;

    // A tag is no help with a call that is already due: the save does not hold it, and the run may be over.
    std::unordered_map<std::uint64_t, std::uint64_t> last_posts;
    std::uint64_t number = posts_ - undelivered_.size();
    for (const std::uint64_t serial : undelivered_) last_posts[serial] = ++number;
    for (const Listing& listing : tagged_.entries) {
        const Entry* const entry = listing.entry.get();
        const auto post = last_posts.find(entry->run.serial);
        if (post != last_posts.end() && entry->heard < post->second && !listing.is_over()) return entry;
    }
    return nullptr;
}

}  // namespace strata::detail
