#include "animation/tween_tracks.hpp"

#include "base/check.hpp"

#include <strata/archive.hpp>
#include <strata/portable_math.hpp>

#include <algorithm>

namespace strata::detail {
namespace {

using Numbers = TweenTrack::Numbers;

Numbers numbers(double value) {
    return {value, 0, 0, 0};
}

Numbers numbers(Vec2 value) {
    return {value.x, value.y, 0, 0};
}

Numbers numbers(Color color) {
    const auto wide = [](std::uint8_t channel) { return static_cast<double>(channel); };
    return {wide(color.r), wide(color.g), wide(color.b), wide(color.a)};
}

double kept_finite(double value) {
    return std::clamp(value, std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max());
}

// As far as a local position, angle or scale goes.
double kept_local(double value) {
    return std::clamp(value, -local_pose_limit, local_pose_limit);
}

Numbers read(TweenProperty property, Instance instance, double value) {
    switch (property) {
    case TweenProperty::x: return numbers(instance.local_position().x);
    case TweenProperty::y: return numbers(instance.local_position().y);
    case TweenProperty::size: return numbers(instance.size());
    case TweenProperty::scale: return numbers(instance.local_scale());
    case TweenProperty::angle: return numbers(instance.local_angle());
    case TweenProperty::opacity: return numbers(instance.opacity());
    case TweenProperty::tint: return numbers(instance.tint());
    case TweenProperty::flash: return numbers(instance.flash());
    case TweenProperty::value: break;
    }
    return numbers(value);
}

}  // namespace

void TweenTrack::begin(Instance instance, double value) {
    from = read(property, instance, value);
    if (!relative) return;
    for (std::size_t at = 0; at < to.size(); ++at) to[at] = kept_finite(from[at] + to[at]);
}

void TweenTrack::apply(Instance instance, double& value, double share) const {
    const auto mixed = [&](std::size_t at) { return kept_finite(portable::lerp(from[at], to[at], share)); };
    // An overshoot past zero would show as a mirror image.
    const auto factor = [&](std::size_t at) {
        if (from[at] >= 0 && to[at] >= 0) return std::max(mixed(at), 0.0);
        return from[at] <= 0 && to[at] <= 0 ? std::min(mixed(at), 0.0) : mixed(at);
    };
    const auto channel = [&](std::size_t at) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(mixed(at), 0.0, 255.0)));
    };
    switch (property) {
    case TweenProperty::x:
        instance.set_local_position({kept_local(mixed(0)), instance.local_position().y});
        break;
    case TweenProperty::y:
        instance.set_local_position({instance.local_position().x, kept_local(mixed(0))});
        break;
    case TweenProperty::size: instance.set_size({std::max(mixed(0), 0.0), std::max(mixed(1), 0.0)}); break;
    case TweenProperty::scale:
        instance.set_local_scale({kept_local(factor(0)), kept_local(factor(1))});
        break;
    case TweenProperty::angle: instance.set_local_angle(kept_local(mixed(0))); break;
    case TweenProperty::opacity: instance.set_opacity(mixed(0)); break;
    case TweenProperty::tint: instance.set_tint({channel(0), channel(1), channel(2), channel(3)}); break;
    case TweenProperty::flash: instance.set_flash({channel(0), channel(1), channel(2), channel(3)}); break;
    case TweenProperty::value: value = mixed(0); break;
    }
}

void TweenTrack::fields(Archive& archive) {
    archive("property", property);
    archive("relative", relative, false);
    archive("to", to);
    archive("from", from);
    if (!archive.loading()) return;
    known(property, TweenProperty::value, "a tween's property");
    for (const double number : to) finite(number, "a tween's target");
    for (const double number : from) finite(number, "a tween's starting point");
}

std::vector<TweenTrack> tracks_of(const TweenStep& step) {
    std::vector<TweenTrack> tracks;
    const auto add = [&](TweenProperty property, const auto& target, std::string_view what) {
        if (target) tracks.push_back({property, step.relative, numbers(finite(*target, what))});
    };
    if (step.position && (step.x || step.y))
        fail(ErrorCode::invalid_argument, "a tween's step has a position, and so cannot have an x or a y");
    if (step.size && !step.relative) not_negative(*step.size, "a tween's size");
    add(TweenProperty::x, step.position ? step.position->x : step.x, "a tween's x");
    add(TweenProperty::y, step.position ? step.position->y : step.y, "a tween's y");
    add(TweenProperty::size, step.size, "a tween's size");
    add(TweenProperty::scale, step.scale, "a tween's scale");
    add(TweenProperty::angle, step.angle, "a tween's angle");
    add(TweenProperty::opacity, step.opacity, "a tween's opacity");
    add(TweenProperty::value, step.value, "a tween's value");
    if (step.tint) tracks.push_back({TweenProperty::tint, false, numbers(*step.tint)});
    if (step.flash) tracks.push_back({TweenProperty::flash, false, numbers(*step.flash)});
    return tracks;
}

}  // namespace strata::detail
