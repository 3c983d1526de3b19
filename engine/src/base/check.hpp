// Argument checks. Each names the call and the value that it rejects; the passing path is one inlined
// comparison.
#pragma once

#include "base/fail.hpp"

#include <strata/math.hpp>

#include <cmath>
#include <string>
#include <string_view>

namespace strata::detail {

// Throws `invalid_argument`: "<what> must be <rule>, but is <value>".
[[noreturn]] void reject(std::string_view what, std::string_view rule, double value,
                         CallSite site = CallSite::current());
[[noreturn]] void reject(std::string_view what, std::string_view rule, Vec2 value,
                         CallSite site = CallSite::current());

// A user's text in quotes, for a message.
std::string in_quotes(std::string_view text);

inline double finite(double value, std::string_view what, CallSite site = CallSite::current()) {
    if (!std::isfinite(value)) reject(what, "finite", value, site);
    return value;
}

inline Vec2 finite(Vec2 value, std::string_view what, CallSite site = CallSite::current()) {
    if (!std::isfinite(value.x) || !std::isfinite(value.y)) reject(what, "finite", value, site);
    return value;
}

inline double positive(double value, std::string_view what, CallSite site = CallSite::current()) {
    if (finite(value, what, site) <= 0) reject(what, "positive", value, site);
    return value;
}

inline Vec2 positive(Vec2 value, std::string_view what, CallSite site = CallSite::current()) {
    if (finite(value, what, site).x <= 0 || value.y <= 0) reject(what, "positive", value, site);
    return value;
}

inline double not_negative(double value, std::string_view what, CallSite site = CallSite::current()) {
    if (finite(value, what, site) < 0) reject(what, "zero or more", value, site);
    return value;
}

inline Vec2 not_negative(Vec2 value, std::string_view what, CallSite site = CallSite::current()) {
    if (finite(value, what, site).x < 0 || value.y < 0) reject(what, "zero or more", value, site);
    return value;
}

inline double between_0_and_1(double value, std::string_view what, CallSite site = CallSite::current()) {
    if (finite(value, what, site) < 0 || value > 1) reject(what, "between 0 and 1", value, site);
    return value;
}

// On each number of a child's local pose, so that its product with a parent's is finite.
inline constexpr double local_pose_limit = 1e100;

template <class Value>
Value fit_for_local_pose(Value value, std::string_view what, CallSite site = CallSite::current()) {
    const Vec2 both(value);
    if (!(std::abs(both.x) <= local_pose_limit && std::abs(both.y) <= local_pose_limit))
        reject(what, "finite, and within 1e100 of zero", value, site);
    return value;
}

// A finite rectangle whose `min` does not exceed its `max`.
Rect well_formed(Rect rect, std::string_view what, CallSite site = CallSite::current());

// An enum that is one of its enumerators, which run from 0 to `last`.
template <class Enum>
Enum known(Enum value, Enum last, std::string_view what, CallSite site = CallSite::current()) {
    if (static_cast<unsigned>(value) > static_cast<unsigned>(last)) {
        reject(what, "one of its named values", static_cast<double>(static_cast<int>(value)), site);
    }
    return value;
}

}  // namespace strata::detail
