#include "animation/waiting_callbacks.hpp"

#include "animation/animation_system.hpp"
#include "animation/callback_ledger.hpp"
#include "api/find_state.hpp"
#include "base/check.hpp"

#include <strata/object_type.hpp>

#include <array>

namespace strata::detail {
namespace {

struct WaitSource {
    CallbackLedger* ledger;  // null if the layout has no such system
    std::string_view callback;
    std::string noun;
    std::string_view event;  // the subscription that outlasts a run; empty if there is none
};

std::string remedies(const WaitSource& source, const CallbackLedger::Entry& entry) {
    if (entry.run.tagged) return "save after the next tick, which delivers it";
    std::string ways;
    if (!source.event.empty() && entry.run.owner != Instance() && !entry.run.endless)
        ways = "use then_destroy if it only destroys, ";
    if (source.noun == "clip") {
        ways += "use " + std::string(source.event);
    } else {
        ways += "give the " + source.noun + " a tag and ";
        if (!source.event.empty()) ways += "use " + std::string(source.event) + " or ";
        ways += "attach the callback again after loading";
    }
    return ways + ", or pass {.cosmetic = true} if a save may leave it out";
}

WaitingCallback describe_wait(Layout layout, const WaitSource& source, const CallbackLedger::Entry& entry) {
    const CallbackRun& run = entry.run;
    std::string text = std::string(source.callback) + " callback, which cannot be saved, waits on ";
    text += run.name.empty() ? "a " + source.noun : "the " + source.noun + " " + in_quotes(run.name);
    text += " of ";
    const bool is_away = run.owner != Instance() && !run.owner;
    if (is_away) text += "instance " + std::to_string(run.owner.id()) + " in a part that has left ";
    if (run.owner)
        text += "instance " + std::to_string(run.owner.id()) + " of " + in_quotes(run.owner.type().name()) +
                " in ";
    text += "the layout " + in_quotes(layout.name());
    const bool never_ends = run.endless && !run.tagged;
    if (never_ends) text += ", and that " + source.noun + " never ends";
    return {text + "; " + remedies(source, entry), never_ends || is_away};
}

}  // namespace

std::optional<WaitingCallback> find_waiting_callback(Layout layout) {
    auto* const clips = find_state<AnimationSystem>(layout);
    const std::array<WaitSource, 4> sources{{
        {timer_then_ledger(layout), "a `then`", "timer", "on_timer"},
        {tween_then_ledger(layout), "a `then`", "tween", "on_tween_finished"},
        {tween_value_ledger(layout), "an `on_value`", "tween", ""},
        {clips != nullptr ? &clips->on_complete.ledger() : nullptr, "a `then`", "clip", "on_clip_finished"},
    }};
    for (const auto find : {&CallbackLedger::find_endless, &CallbackLedger::find_ending}) {
        for (const WaitSource& source : sources) {
            if (source.ledger == nullptr) continue;
            if (const CallbackLedger::Entry* entry = (source.ledger->*find)())
                return describe_wait(layout, source, *entry);
        }
    }
    return std::nullopt;
}

}  // namespace strata::detail
