#include "animation/tween_record.hpp"

#include "animation/record_table_saving.hpp"
#include "animation/repeats.hpp"

namespace strata::detail {

TweenRecord::TweenRecord(Layout layout, Instance instance, const std::vector<TweenStep>& given,
                         const TweenOptions& options)
    : owner(instance), tag(options.tag), times(checked_repeats(options.times, "a tween's number of times")),
      ping_pong(options.ping_pong), unscaled(options.unscaled),
      value(finite(options.start_value, "a tween's start value")), final_value(value) {
    if (given.empty()) fail(ErrorCode::invalid_argument, "a tween needs at least one step");
    if (options.layer != Layer() && options.layer.layout() != layout)
        fail(ErrorCode::invalid_argument, "the layer belongs to another layout");
    double total = 0;
    for (const TweenStep& each : given) {
        Step& added = steps.emplace_back(Step{.tracks = tracks_of(each, {layout, options.layer, owner}),
                                              .duration = not_negative(each.duration, "a tween's duration"),
                                              .delay = not_negative(each.delay, "a tween's delay"),
                                              .ease = known(each.ease, Ease::bounce_in_out, "the easing")});
        for (const TweenTrack& track : added.tracks) added.properties |= only(track.property);
        properties |= added.properties;
        total += each.duration + each.delay;
        if (each.value && !ping_pong) final_value = *each.value + (each.relative ? final_value : 0);
    }
    if (times == forever && total == 0)
        fail(ErrorCode::invalid_argument, "a tween that repeats forever must take some time");
    if (owner == Instance() && (properties & ~ownerless_properties) != 0)
        fail(ErrorCode::invalid_argument, "a layout's tween can move only a value and parameters");
    leg_start =
        time_of(layout, unscaled) + not_negative(options.delay, "a tween's delay") + steps.front().delay;
}

TweenRecord::Step& TweenRecord::step() {
    const std::size_t at = leg % legs_per_round();
    return steps[returning() ? legs_per_round() - 1 - at : at];
}

void TweenRecord::begin_leg() {
    begun = true;
    if (leg >= steps.size()) return;  // later legs retrace the first
    for (TweenTrack& track : step().tracks) track.begin(owner, rebase, value);
}

void TweenRecord::give_up(const TweenParam& param) {
    if (param.layer != Layer() && !param.layer) return;  // a save does not tell removed layers apart
    bool has_others = false;
    for (Step& each : steps) {
        for (TweenTrack& track : each.tracks) {
            if (track.param && *track.param == param) track.param.reset();
            has_others = has_others || track.param != nullptr;
        }
    }
    if (!has_others) properties &= ~only(TweenProperty::param);
}

void TweenRecord::apply(double time) {
    const Step& current = step();
    const double share = eased(current.ease, returning() ? 1 - time : time);
    for (const TweenTrack& track : current.tracks) {
        if ((properties & only(track.property)) != 0) track.apply(owner, rebase, value, share);
    }
}

bool TweenRecord::next_leg() {
    if (times != forever && leg + 1 == legs_per_round() * static_cast<std::uint64_t>(times)) return false;
    leg_start += step().duration;
    ++leg;
    leg_start += step().delay;
    begun = false;
    return true;
}

void TweenRecord::Step::fields(Archive& archive) {
    archive("tracks", tracks);
    archive("duration", duration);
    archive("delay", delay, 0);
    archive("ease", ease, Ease::linear);
    if (!archive.loading()) return;
    not_negative(duration, "a tween's duration");
    not_negative(delay, "a tween's delay");
    known(ease, Ease::bounce_in_out, "the easing");
    for (const TweenTrack& track : tracks) properties |= only(track.property);
}

void TweenRecord::fields(Archive& archive) {
    archive("owner", owner, {});
    archive("tag", tag, {});
    archive("steps", steps);
    archive("times", times, 1);
    archive("ping_pong", ping_pong, false);
    archive("destroys", destroys, false);
    archive("properties", properties);
    archive("rebase", rebase, nullptr);
    archive("value", value, 0);
    archive("final_value", final_value, 0);
    archive("leg", leg, 0);
    archive("leg_start", leg_start);
    archive("begun", begun);
    archive("paused_at", paused_at, std::nullopt);
    archive("asleep", asleep, false);
    archive("moving", listed);
    if (waits()) archive("booked", booked);
    archive("unscaled", unscaled, false);
    if (!archive.loading()) return;
    if (steps.empty()) archive.refuse("a tween has no steps");
    checked_repeats(times, "a tween's number of times");
    if (times != forever && leg >= legs_per_round() * static_cast<std::uint64_t>(times))
        archive.refuse("a tween is past its end");
    for (const Step& each : steps) {
        if (owner == Instance() && (each.properties & ~ownerless_properties) != 0)
            archive.refuse("a layout's tween can move only a value and parameters");
    }
    finite(value, "a tween's value");
    // They are negative if it has come from an older layout.
    if (!(leg_start > -HUGE_VAL && booked > -HUGE_VAL)) archive.refuse("a time is not a number");
    check_pause(archive, paused_at, asleep, unscaled);
}

}  // namespace strata::detail
