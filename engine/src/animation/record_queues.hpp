#pragma once

#include "animation/due_queue.hpp"

#include <strata/archive.hpp>
#include <strata/layout.hpp>

namespace strata::detail {

// The timers or the tweens that wait, each by the clock that it runs on.
class RecordQueues {
public:
    template <class Record> void book(Record& record, double due) {
        record.booked = due;
        record.ticket = (record.unscaled ? unscaled_ : scaled_).add(due, {record.serial, record.owner});
    }
    template <class Record> void remove(Record& record) {
        (record.unscaled ? unscaled_ : scaled_).remove(record.ticket);
    }

    // The unscaled come first.
    std::optional<DueQueue::Item> first_due(Layout layout, bool unscaled_only = false) const {
        if (unscaled_.size() > 0) {
            if (const auto item = unscaled_.first_due(layout.unscaled_time())) return item;
        }
        return unscaled_only ? std::nullopt : scaled_.first_due(layout.time());
    }

    // The unscaled time is part of a hash only while something waits for it.
    void hash_clock(Archive& archive) const {
        if (!archive.hashing() || unscaled_.size() == 0) return;
        double now = archive.layout().unscaled_time();
        archive("unscaled_time", now);
    }

private:
    DueQueue scaled_;
    DueQueue unscaled_;
};

}  // namespace strata::detail
