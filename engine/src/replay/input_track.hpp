// The input of many ticks, stored as what changed from each to the next. docs/reference/file-formats.md
// describes it.
#pragma once

#include "base/tagged.hpp"

#include <strata/input_snapshot.hpp>

#include <optional>

namespace strata::detail {

class InputTrackWriter {
public:
    // The next tick's.
    void add(const InputSnapshot& snapshot);
    std::vector<std::byte> bytes() const { return TaggedWriter(writer_).finish(); }

private:
    TaggedWriter writer_;
    InputSnapshot last_;
    std::int64_t ticks_since_change_ = 0;
};

// Throws `bad_file` for bytes that are no track. No bytes at all are an idle one.
class InputTrackReader {
public:
    explicit InputTrackReader(std::span<const std::byte> bytes);

    const InputSnapshot& next_tick();
    // For checking a whole track in linear time: skips to the next tick that differs, whose texts and lists
    // are empty unless they have changed. Null if there is none.
    const InputSnapshot* next_change();

private:
    void read_change();
    void read_gap();

    std::optional<TaggedReader> reader_;
    InputSnapshot current_;
    std::int64_t ticks_to_change_ = 0;  // 0: never
};

}  // namespace strata::detail
