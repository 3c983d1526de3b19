#include "base/fail.hpp"
#include "base/scope_guard.hpp"
#include "base/undo_log.hpp"

#include <strata/detail/state_bag.hpp>

#include <algorithm>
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

void* StateBag::add(Entry entry, std::shared_ptr<void> (*make)(void*), void* owner) {
    UndoLog unused;
    UndoLog& log = undo_log_ != nullptr ? *undo_log_ : unused;
    UndoLog::Transaction transaction(log);
    const auto making = set_for_scope(maker, entry.signature != nullptr ? entry.type : by_engine);
    const auto innermost = set_for_scope(made, entry.type);
    entry.value = make(owner);
    if (entry.type >= by_number_.size()) by_number_.resize(entry.type + 1);
    entries_.push_back(entry);
    // By a weak pointer, since the bag may be another layout's by then.
    const auto undo = [this, value = std::weak_ptr(entry.value)] {
        const void* const address = value.lock().get();
        take_back(address);
    };
    log.add(undo, UndoLog::Kind::state);
    holder_ == Holder::layout ? transaction.commit() : transaction.commit_for_good();
    return by_number_[entry.type] = entry.value.get();
}

void StateBag::take_back(const void* value) {
    const auto found =
        std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.value.get() == value; });
    if (found == entries_.end()) return;
    const Entry entry = std::move(*found);
    entries_.erase(found);
    by_number_[entry.type] = nullptr;
    if (keeps_undone_) undone_.push_back(entry.value);
}

void StateBag::free_undone() {
    keeps_undone_ = false;
    for (std::shared_ptr<void>& value : std::exchange(undone_, {})) value.reset();
}

void StateBag::clear() {
    free_undone();
    while (!entries_.empty()) {
        const Entry newest = std::move(entries_.back());
        entries_.pop_back();
        by_number_[newest.type] = nullptr;
    }
}

}  // namespace strata::detail
