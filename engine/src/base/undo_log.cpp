#include "base/undo_log.hpp"

#include "base/log.hpp"
#include "base/scope_guard.hpp"

#include <algorithm>

namespace strata::detail {

void UndoLog::Transaction::commit() {
    committed_ = true;
    // These belong to something whole, which should hear of the removal of its components.
    for (std::size_t at = start_; at < log_.entries_.size(); ++at) {
        if (log_.entries_[at].kind == Kind::subscription) log_.entries_[at].kind = Kind::other;
    }
}

void UndoLog::Transaction::commit_for_good() {
    committed_ = true;
    log_.entries_.resize(std::min(start_, log_.entries_.size()));
}

void UndoLog::roll_back(std::size_t start) noexcept {
    std::vector<Entry> due;
    for (; entries_.size() > start; entries_.pop_back()) due.push_back(std::move(entries_.back()));
    // The hooks that hear of it may start transactions of their own.
    std::vector<Entry> outer = std::exchange(entries_, {});
    const auto closed = set_for_scope(depth_, 0);
    for (const Kind kind : {Kind::subscription, Kind::other, Kind::state}) {
        for (const Entry& entry : due) {
            try {
                if (entry.kind == kind) entry.undo();
            } catch (...) {
                log_warning("a callback threw while a failed install or constructor was being undone");
            }
        }
    }
    entries_ = std::move(outer);
}

}  // namespace strata::detail
