// The properties that a tween moves: checking their targets, reading them and writing them.
#pragma once

#include "animation/reparenting.hpp"

#include <strata/tween.hpp>

#include <array>

namespace strata::detail {

// Saved games hold these numbers.
enum class TweenProperty : std::uint8_t { x, y, size, scale, angle, opacity, tint, flash, value };

// A set of properties, one bit each.
using TweenPropertySet = unsigned;

constexpr TweenPropertySet only(TweenProperty property) {
    return 1U << static_cast<unsigned>(property);
}

// One property's way through one step.
struct TweenTrack {
    using Numbers = std::array<double, 4>;

    // Reads where it starts. `value` is the tween's own number.
    void begin(Instance instance, const SharedRebase& rebase, double value);
    // Exact at shares of 0 and 1, and always within what the property accepts.
    void apply(Instance instance, const SharedRebase& rebase, double& value, double share) const;
    void fields(Archive& archive);

    TweenProperty property{};
    bool relative = false;
    Numbers to{};
    Numbers from{};
};

// Throws `invalid_argument` for a bad target.
std::vector<TweenTrack> tracks_of(const TweenStep& step);

}  // namespace strata::detail
