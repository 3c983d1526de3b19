#include "sdl/focus_pause.hpp"

#include "api/input_access.hpp"
#include "replay/game_files.hpp"
#include "sdl/suspension.hpp"

#include <utility>

namespace strata::detail {

namespace {

struct Suspension : TransientState {
    std::atomic<bool> flag = false;
};

}  // namespace

std::atomic<bool>& suspension_of(Engine& engine) {
    return engine.state<Suspension>().flag;
}

FocusPause::FocusPause(Engine& engine, SDL_Window* window, const WindowConfig& config)
    : enabled(config.pause_without_focus), engine_(engine), suspension_(suspension_of(engine)),
      presence_(window), headless_(config.headless) {
    // SDL may have hidden the window and made it anew for its renderer.
    const SDL_EventFilter stays = [](void* presence, SDL_Event* event) {
        return static_cast<const Presence*>(presence)->is_departure(*event) ? 0 : 1;
    };
    SDL_FilterEvents(stays, &presence_);
    SDL_AddEventWatch(watch, this);
}

FocusPause::~FocusPause() {
    SDL_DelEventWatch(watch, this);
    hold_action(false);
    suspension_ = false;
}

// A browser runs no more frames once its tab is hidden, so the sound cannot wait for the next.
int SDLCALL FocusPause::watch(void* self, SDL_Event* event) {
    const auto& pause = *static_cast<const FocusPause*>(self);
    if (pause.would_hold_ && pause.presence_.is_departure(*event)) pause.suspension_ = true;
    return 1;
}

void FocusPause::set_action(std::string_view action) {
    if (!action.empty()) action_named(engine_.input(), action);
    if (action == action_) return;
    hold_action(false);
    action_ = action;
}

void FocusPause::handle(const SDL_Event& event) {
    if (headless_) return;
    const bool had_focus = has_focus();
    presence_.handle(event);
    if (has_focus() != had_focus) follow();
}

bool FocusPause::takes_frame() {
    follow();
    if (!std::exchange(owes_tick_, false)) return holding_;
    if (!engine_.paused()) engine_.tick();
    return true;
}

void FocusPause::follow() {
    would_hold_ = enabled && !headless_ && !is_replaying(engine_);
    if (const bool holds = would_hold_ && !has_focus(); holds != holding_) {
        // As around any pause, only releases are news. No input then waits ahead of the action, either.
        if (!owes_tick_) queue_of(engine_.input()).resume();
        owes_tick_ |= holds;
        holding_ = holds;
    }
    hold_action(!has_focus());
    suspension_ = holding_;
}

void FocusPause::hold_action(bool held) {
    if (action_.empty() || std::exchange(action_is_held_, held) == held) return;
    queue_of(engine_.input()).drive(action_, held ? 1 : 0);
}

}  // namespace strata::detail
