// Takes back what a component's `install` or a state's constructor has made, if it throws.
#pragma once

#include <functional>
#include <utility>
#include <vector>

namespace strata::detail {

class UndoLog {
public:
    // What an entry takes back. A rollback goes through these in order, and through each newest first.
    enum class Kind {
        subscription,  // the failed code's own, whose callbacks may use what is already gone
        other,
        state,  // which all the others may use
    };

    // Unless it is committed, its end undoes all that was logged in it.
    class Transaction {
    public:
        explicit Transaction(UndoLog& log) : log_(log), start_(log.entries_.size()) { ++log.depth_; }
        Transaction(const Transaction&) = delete;
        Transaction& operator=(const Transaction&) = delete;
        ~Transaction() {
            if (!committed_) log_.roll_back(start_);
            if (--log_.depth_ == 0 && !log_.entries_.empty()) log_.clear();
        }

        // Its work is undone only if that of a transaction around it is.
        void commit();
        // Its work is never undone.
        void commit_for_good();

    private:
        UndoLog& log_;
        std::size_t start_;
        bool committed_ = false;
    };

    bool is_open() const { return depth_ > 0; }
    // Nothing happens outside a transaction. If `undo` throws, that is logged and the rest goes on.
    template <class Undo> void add(Undo undo, Kind kind = Kind::other) {
        if (is_open()) entries_.push_back({std::move(undo), kind});
    }
    // Makes all that has been logged final.
    void clear() { entries_ = std::vector<Entry>(); }

private:
    struct Entry {
        std::function<void()> undo;
        Kind kind;
    };

    void roll_back(std::size_t start) noexcept;

    std::vector<Entry> entries_;
    int depth_ = 0;
};

}  // namespace strata::detail
