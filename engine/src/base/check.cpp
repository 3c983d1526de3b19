#include "base/check.hpp"

#include <spdlog/fmt/fmt.h>

namespace strata::detail {

void reject(std::string_view what, std::string_view rule, double value, CallSite site) {
    fail(ErrorCode::invalid_argument, fmt::format("{} must be {}, but is {}", what, rule, value), site);
}

void reject(std::string_view what, std::string_view rule, Vec2 value, CallSite site) {
    fail(ErrorCode::invalid_argument,
         fmt::format("{} must be {}, but is ({}, {})", what, rule, value.x, value.y), site);
}

std::string in_quotes(std::string_view text) {
    return fmt::format("\"{}\"", text);
}

Rect well_formed(Rect rect, std::string_view what, CallSite site) {
    finite(rect.min, what, site);
    finite(rect.max, what, site);
    if (rect.min.x > rect.max.x || rect.min.y > rect.max.y) {
        fail(
            ErrorCode::invalid_argument,
            fmt::format("{} is inside out: min ({}, {}) exceeds max ({}, {}); Rect::between takes corners in "
                        "any order",
                        what, rect.min.x, rect.min.y, rect.max.x, rect.max.y),
            site);
    }
    return rect;
}

}  // namespace strata::detail
