#include "audio/loop_points.hpp"

#include <cmath>

namespace strata::detail {
namespace {

// "44100" counts frames. "1.5", "0:01.5" and "0:00:01.5" are times.
std::optional<std::int64_t> tagged_frames(std::string_view text, int rate) {
    if (text.find_first_of("0123456789") == std::string_view::npos) return std::nullopt;
    double minutes = 0, digits = 0, divisor = 1;
    bool in_fraction = false;
    for (const char letter : text) {
        if (letter >= '0' && letter <= '9') {
            digits = digits * 10 + (letter - '0');
            if (in_fraction) divisor *= 10;
        } else if (letter == ':' && !in_fraction) {
            minutes = minutes * 60 + digits;
            digits = 0;
        } else if (letter == '.' && !in_fraction) {
            in_fraction = true;
        } else if (static_cast<unsigned char>(letter) > ' ') {
            return std::nullopt;
        }
    }
    const bool is_time = text.find_first_of(":.") != std::string_view::npos;
    const double frames = (minutes * 60 + digits / divisor) * (is_time ? rate : 1);
    return frames < 1e15 ? std::optional<std::int64_t>(std::llround(frames)) : std::nullopt;
}

}  // namespace

void Tags::add(std::string_view comment) {
    constexpr std::size_t longest = 256;  // what is longer is a picture, or lyrics
    const std::size_t equals = comment.find('=');
    if (equals == std::string_view::npos || comment.size() > longest) return;
    std::string name;
    for (const char letter : comment.substr(0, equals)) {
        if (letter == ' ' || letter == '-' || letter == '_') continue;
        name += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    values_[name] = comment.substr(equals + 1);
}

const std::string* Tags::find(const std::string& name) const {
    const auto found = values_.find(name);
    return found == values_.end() || found->second.empty() ? nullptr : &found->second;
}

std::optional<LoopPoints> tagged_loop(const Tags& tags, int rate) {
    const auto frames = [&](const std::string& name) {
        const std::string* const text = tags.find(name);
        return text == nullptr ? std::optional<std::int64_t>(0) : tagged_frames(*text, rate);
    };
    const auto start = frames("LOOPSTART"), length = frames("LOOPLENGTH"), end = frames("LOOPEND");
    if (!start || !length || !end) return std::nullopt;
    return LoopPoints{*start, *length > 0 ? *start + *length : *end > 0 ? *end : LoopPoints{}.end};
}

}  // namespace strata::detail
