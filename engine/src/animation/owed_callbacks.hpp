// A save holds no callbacks, but it notes which tagged timers and tweens had one. A game that forgets to
// attach one again is then told so.
#pragma once

#include "animation/callback_ledger.hpp"
#include "animation/record_table.hpp"
#include "base/check.hpp"
#include "base/log.hpp"

#include <strata/archive.hpp>

#include <spdlog/fmt/fmt.h>

namespace strata::detail {

// Each is saved as its place among the living. It comes after the table's own fields.
template <class Record>
void owed_fields(Archive& archive, std::string_view name, RecordTable<Record>& table,
                 CallbackLedger& ledger) {
    if (archive.hashing() || archive.comparing()) return;
    std::vector<std::uint32_t> places;
    if (const std::vector<std::uint64_t> runs = ledger.tagged_runs(); !runs.empty() && !archive.loading()) {
        for (std::uint32_t place = 0; const std::uint64_t serial : table.living()) {
            if (std::ranges::binary_search(runs, serial)) places.push_back(place);
            ++place;
        }
    }
    archive(name, places, {});
    if (!archive.loading()) return;
    for (const std::uint32_t place : places) ledger.owe(RecordTable<Record>::before_loaded + 1 + place);
}

// For a loaded layout's first tick. It does not throw, since a player could then never play on from that
// save.
template <class Record>
void report_owed(RecordTable<Record>& table, CallbackLedger& ledger, std::string_view noun,
                 std::string_view call) {
    for (const std::uint64_t serial : ledger.take_owed()) {
        const Record* const record = table.peek(serial);
        if (record == nullptr) continue;
        log_warning(fmt::format("the {0} {1} has lost the callback that it had when it was saved; "
                                "after loading, call find_{0}(owner, {1}).{2}(...)",
                                noun, in_quotes(record->tag), call));
    }
}

}  // namespace strata::detail
