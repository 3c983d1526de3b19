#include "base/fail.hpp"
#include "base/scope_guard.hpp"

#include <strata/detail/state_bag.hpp>

#include <atomic>

namespace strata::detail {

std::uint32_t next_type_number() {
    static std::atomic<std::uint32_t> count;
    return count++;
}

void StateBag::check_new(std::uint32_t type, CallSite site) const {
    if (find(type) != nullptr)
        fail(ErrorCode::invalid_argument, "that state already exists; make it before its first use", site);
}

void* StateBag::add(std::uint32_t type, const char* signature, std::shared_ptr<void> (*make)(void*),
                    void* owner) {
    const auto making = set_for_scope(maker, signature != nullptr ? type : by_engine);
    std::shared_ptr<void> value = make(owner);
    if (type >= by_number_.size()) by_number_.resize(type + 1);
    entries_.push_back({std::move(value), type, signature});
    return by_number_[type] = entries_.back().value.get();
}

void StateBag::clear() {
    while (!entries_.empty()) {
        const Entry newest = std::move(entries_.back());
        entries_.pop_back();
        by_number_[newest.type] = nullptr;
    }
}

}  // namespace strata::detail
