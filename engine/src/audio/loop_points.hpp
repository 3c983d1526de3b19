// The part of a file that repeats, and the tags that name it.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace strata::detail {

// In frames. `end` is the first that does not repeat, and may lie past the end of the file.
struct LoopPoints {
    std::int64_t start = 0;
    std::int64_t end = std::numeric_limits<std::int64_t>::max();
};

// Vorbis comments, or ID3's text frames of a user's own.
class Tags {
public:
    // From "NAME=value".
    void add(std::string_view comment);
    // `name` is in capitals, and has no spaces, hyphens or underscores. Null if there is no such tag.
    const std::string* find(const std::string& name) const;

private:
    std::map<std::string, std::string> values_;
};

// From LOOPSTART, and LOOPLENGTH or LOOPEND. Nothing if one of them is neither a count of frames nor a time.
std::optional<LoopPoints> tagged_loop(const Tags& tags, int rate);

}  // namespace strata::detail
