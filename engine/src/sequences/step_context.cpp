#include "api/sleep_hooks.hpp"
#include "sequences/sequence_run.hpp"

#include <strata/sleep.hpp>

namespace strata {

using namespace detail;

namespace {

// What the cast calls a role, after the calls that a step lies in have renamed it.
std::string_view role_in_cast(const StepFrame& frame, std::string_view role) {
    for (const StepFrame* outer = frame.parent; outer != nullptr; outer = outer->parent) {
        const RoleMap& roles = outer->node->role_map;
        if (const auto mapped = roles.find(role); mapped != roles.end()) role = mapped->second;
    }
    return role;
}

void add_hold(StepFrame& frame, const ActorHold& hold) {
    if (std::ranges::count(frame.holds, hold) > 0) return;
    frame.holds.push_back(hold);
    take_hold(hold);
}

}  // namespace

Layout StepContext::layout() const {
    return run_.layout_;
}

Sequence StepContext::sequence() const {
    return run_.handle_;
}

Instance StepContext::actor(std::string_view role) const {
    role = role_in_cast(frame_, role);
    const auto found = run_.cast_.find(role);
    if (found == run_.cast_.end()) {
        fail(ErrorCode::not_found,
             "the cast of the sequence " + in_quotes(run_.name_) + " has no role " + in_quotes(role));
    }
    return found->second;
}

void StepContext::set_actor(std::string_view role, Instance actor) const {
    const ApiCall call;
    check_actor(layout(), role, actor);
    run_.cast_.insert_or_assign(std::string(role_in_cast(frame_, role)), actor);
}

bool StepContext::skipping() const {
    return run_.skipping_;
}

double StepContext::elapsed() const {
    return std::max(0.0, run_.now() - frame_.began);
}

void StepContext::wait(double seconds) const {
    frame_.wakes = frame_.moment + not_negative(seconds, "the time to wait");
    frame_.signal.clear();
}

void StepContext::wait_for(std::string_view signal) const {
    const ApiCall call;
    frame_.signal = checked_name(signal, "a signal");
    frame_.wakes.reset();
    const auto early = std::ranges::find(run_.unheard_, signal);
    if (early == run_.unheard_.end()) return;
    run_.unheard_.erase(early);
    frame_.signal.clear();
    frame_.is_due = true;
}

void StepContext::keep_awake(Instance actor) const {
    if (actor && far_things_sleep(actor.layout())) add_hold(frame_, {actor, ActorHold::Kind::awake});
}

void StepContext::take_input(Instance actor) const {
    if (actor) add_hold(frame_, {actor, ActorHold::Kind::input});
}

}  // namespace strata
