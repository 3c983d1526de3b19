#include "base/check.hpp"

#include <spdlog/fmt/fmt.h>

namespace strata::detail {

void fail(ErrorCode code, std::string_view message) {
    throw Error(code, std::string(message));
}

void reject(std::string_view what, std::string_view rule, double value) {
    fail(ErrorCode::invalid_argument, fmt::format("{} must be {}, but is {}", what, rule, value));
}

void reject(std::string_view what, std::string_view rule, Vec2 value) {
    fail(ErrorCode::invalid_argument,
         fmt::format("{} must be {}, but is ({}, {})", what, rule, value.x, value.y));
}

std::string in_quotes(std::string_view text) {
    return fmt::format("\"{}\"", text);
}

Rect well_formed(Rect rect, std::string_view what) {
    finite(rect.min, what);
    finite(rect.max, what);
    if (rect.min.x > rect.max.x || rect.min.y > rect.max.y) {
        fail(
            ErrorCode::invalid_argument,
            fmt::format("{} is inside out: min ({}, {}) exceeds max ({}, {}); Rect::between takes corners in "
                        "any order",
                        what, rect.min.x, rect.min.y, rect.max.x, rect.max.y));
    }
    return rect;
}

}  // namespace strata::detail
