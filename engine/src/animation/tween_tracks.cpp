#include "animation/tween_tracks.hpp"

#include "animation/modifiers.hpp"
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

Numbers numbers(const ParamValue& value) {
    if (value.kind() == ParamValue::Kind::color) return numbers(value.color());
    return value.kind() == ParamValue::Kind::vector ? numbers(value.vector()) : numbers(value.number());
}

double kept_finite(double value) {
    return std::clamp(value, std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max());
}

Numbers read(TweenProperty property, Instance instance, const SharedRebase& rebase, double value) {
    const auto base = [&](Animated animated) { return base_value(instance, animated, rebase); };
    switch (property) {
    case TweenProperty::x: return numbers(base(Animated::position).x);
    case TweenProperty::y: return numbers(base(Animated::position).y);
    case TweenProperty::size: return numbers(base(Animated::size));
    case TweenProperty::scale: return numbers(base(Animated::scale));
    case TweenProperty::angle: return numbers(base(Animated::angle).x);
    case TweenProperty::opacity: return numbers(base(Animated::opacity).x);
    case TweenProperty::tint: return numbers(instance.tint());
    case TweenProperty::flash: return numbers(instance.flash());
    case TweenProperty::value:
    case TweenProperty::param: break;
    }
    return numbers(value);
}

}  // namespace

void TweenTrack::begin(Instance instance, const SharedRebase& rebase, double value) {
    from = read(property, instance, rebase, value);
    if (param) {  // the effect may have gone since
        const auto now = EffectHolder{param->layout, param->layer, instance}.find(param->name);
        from = now && now->kind() == param->kind ? numbers(*now) : to;
    }
    if (!relative) return;
    for (std::size_t at = 0; at < to.size(); ++at) to[at] = kept_finite(from[at] + to[at]);
}

void TweenTrack::apply(Instance instance, const SharedRebase& rebase, double& value, double share) const {
    const auto mixed = [&](std::size_t at) { return kept_finite(portable::lerp(from[at], to[at], share)); };
    // An overshoot past zero would show as a mirror image.
    const auto factor = [&](std::size_t at) {
        if (from[at] >= 0 && to[at] >= 0) return std::max(mixed(at), 0.0);
        return from[at] <= 0 && to[at] <= 0 ? std::min(mixed(at), 0.0) : mixed(at);
    };
    const auto channel = [&](std::size_t at) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(mixed(at), 0.0, 255.0)));
    };
    const auto set = [&](Animated animated, Vec2 base) { set_base_value(instance, animated, base, rebase); };
    const auto position = [&] { return base_value(instance, Animated::position, rebase); };
    const auto color = [&] { return Color{channel(0), channel(1), channel(2), channel(3)}; };
    const auto param_value = [&]() -> ParamValue {
        if (param->kind == ParamValue::Kind::color) return color();
        if (param->kind == ParamValue::Kind::vector) return Vec2{mixed(0), mixed(1)};
        return mixed(0);
    };
    switch (property) {
    case TweenProperty::x: set(Animated::position, {mixed(0), position().y}); break;
    case TweenProperty::y: set(Animated::position, {position().x, mixed(0)}); break;
    case TweenProperty::size: set(Animated::size, {mixed(0), mixed(1)}); break;
    case TweenProperty::scale: set(Animated::scale, {factor(0), factor(1)}); break;
    case TweenProperty::angle: set(Animated::angle, {mixed(0), 0}); break;
    case TweenProperty::opacity: set(Animated::opacity, {mixed(0), 0}); break;
    case TweenProperty::tint: instance.set_tint(color()); break;
    case TweenProperty::flash: instance.set_flash(color()); break;
    case TweenProperty::value: value = mixed(0); break;
    case TweenProperty::param:
        if (param) EffectHolder{param->layout, param->layer, instance}.offer(param->name, param_value());
        break;
    }
}

void TweenParam::fields(Archive& archive) {
    archive("name", name);
    archive("kind", kind);
    const bool has_layer = (archive.loading() || layer != Layer()) && archive("layer", layer);
    if (!archive.loading()) return;
    if (has_layer && layer == Layer()) layer = removed_layer(archive.layout());
    known(kind, ParamValue::Kind::color, "the kind of a tween's parameter");
    layout = archive.layout();
}

void TweenTrack::fields(Archive& archive) {
    archive("property", property);
    archive("relative", relative, false);
    // These may come from a material's own values, which are no part of the game.
    if (archive.hashing() && property == TweenProperty::param) return;
    archive("to", to);
    archive("from", from);
    if (property == TweenProperty::param) archive("param", param);
    if (!archive.loading()) return;
    known(property, TweenProperty::param, "a tween's property");
    for (const double number : to) finite(number, "a tween's target");
    for (const double number : from) finite(number, "a tween's starting point");
}

std::vector<TweenTrack> tracks_of(const TweenStep& step, const EffectHolder& effects) {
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
    for (const Param& param : step.params) {
        const ParamValue::Kind kind = param.value.kind();
        if (kind == ParamValue::Kind::image) fail(ErrorCode::invalid_argument, "an image cannot be tweened");
        effects.check(param.name, param.value);
        tracks.push_back(
            {TweenProperty::param,
             step.relative && kind != ParamValue::Kind::color,
             numbers(param.value),
             {},
             std::make_shared<TweenParam>(TweenParam{param.name, kind, effects.layout, effects.layer})});
    }
    return tracks;
}

}  // namespace strata::detail
