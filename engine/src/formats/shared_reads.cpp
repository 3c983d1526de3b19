#include "formats/shared_reads.hpp"

namespace strata::detail {

Kept ReadCache::get(const std::string& key, FunctionRef<Kept()> make) {
    std::unique_lock lock(mutex_);
    if (const auto entry = known_.find(key); entry != known_.end()) {
        if (Kept known = entry->second.lock()) return known;
    }
    lock.unlock();
    Kept made = make();
    lock.lock();
    if (known_.size() >= next_sweep_) {
        std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
        next_sweep_ = 2 * known_.size() + 16;
    }
    std::weak_ptr<const void>& entry = known_[key];
    if (Kept known = entry.lock()) return known;  // the other thread was quicker
    entry = made;
    return made;
}

}  // namespace strata::detail
