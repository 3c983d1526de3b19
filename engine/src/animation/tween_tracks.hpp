// The properties that a tween moves: checking their targets, reading them and writing them.
#pragma once

#include "animation/reparenting.hpp"
#include "api/effect_params.hpp"

#include <strata/tween.hpp>

#include <array>

namespace strata::detail {

// Saved games hold these numbers.
enum class TweenProperty : std::uint8_t { x, y, size, scale, angle, opacity, tint, flash, value, param };

// A set of properties, one bit each.
using TweenPropertySet = unsigned;

constexpr TweenPropertySet only(TweenProperty property) {
    return 1U << static_cast<unsigned>(property);
}

// What needs no instance.
inline constexpr TweenPropertySet ownerless_properties =
    only(TweenProperty::value) | only(TweenProperty::param);

// A parameter of some effects.
struct TweenParam {
    void fields(Archive& archive);
    bool operator==(const TweenParam&) const = default;

    std::string name{};
    ParamValue::Kind kind{};
    Layout layout{};
    Layer layer{};
};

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
    std::shared_ptr<const TweenParam> param{};  // null once a newer tween has taken it
};

// Throws `invalid_argument` for a bad target.
std::vector<TweenTrack> tracks_of(const TweenStep& step, const EffectHolder& effects);

}  // namespace strata::detail
