#include "runtime/engine_state.hpp"

#include "base/check.hpp"
#include "base/postponed_error.hpp"
#include "base/scope_guard.hpp"

#include <ranges>

namespace strata::detail {

void EngineState::release_game_objects() {
    ++busy_;
    for (const auto& task : std::exchange(safe_point_tasks_, {})) task(SafePoint::shutdown);
    systems_.clear();
    hooks_.clear();
    for (LayoutState* layout_state : std::vector(in_use_)) layout_state->release_game_objects();
    states_.clear();
}

Listener& EngineState::call_at(TickMoment moment, std::function<void()> fn) {
    Hook<TickMoment>& hook = hooks_.add(listeners_, nullptr);
    hook.fn = [&hook, moment, fn = std::move(fn)](TickMoment now) {
        if (now != moment) return;
        if (moment == TickMoment::deferred) hook.cancel();
        fn();
    };
    return hook;
}

LayoutState& EngineState::add_layout(const LayoutDef& def) {
    if (last_serial_ == none - 1)
        fail(ErrorCode::limit_exceeded, "an engine makes at most 2^32 - 2 layouts in its life");
    auto vacant = std::ranges::find_if(
        layout_states_, [](const auto& layout_state) { return layout_state->world.serial() == 0; });
    if (vacant == layout_states_.end()) {
        vacant =
            layout_states_.insert(vacant, std::make_unique<LayoutState>(*this, shared_, ++last_serial_, def));
    } else {
        rebuild(**vacant, ++last_serial_, def);
    }
    // Mixed first: the generator counts its state up, so nearby seeds must not be nearby states.
    (*vacant)->random = Random(Random(Random(seeds_.base).next() + ++seeds_.used).next());
    last_seeded_ = vacant->get();
    in_use_.push_back(vacant->get());
    if (current_ == nullptr) current_ = vacant->get();
    return **vacant;
}

void EngineState::give_back_seed(const LayoutState& layout_state) {
    if (&layout_state != last_seeded_) return;
    last_seeded_ = nullptr;
    --seeds_.used;
}

LayoutState* EngineState::resumed() const {
    const auto is_saved = [this](LayoutState* each) {
        return each != nullptr && each->saved && !is_gone(*each) && !overlays_.shows(*each);
    };
    if (is_saved(current_)) return current_;
    if (is_saved(last_saved_current_)) return last_saved_current_;
    const auto oldest = std::ranges::find_if(in_use_, is_saved);
    return oldest != in_use_.end() ? *oldest : nullptr;
}

std::span<const Overlay> EngineState::resumed_overlays() const {
    const LayoutState* const layout = resumed();
    if (layout != current_ && layout == last_saved_current_ && overlays_.played_under)
        return *overlays_.played_under;
    return overlays_.shown();
}

void EngineState::require_kept(const LayoutState& layout_state) const {
    if (is_doomed(layout_state)) {
        fail(ErrorCode::invalid_argument,
             "layout " + in_quotes(layout_state.name) + " is about to be removed");
    }
}

void EngineState::go_to(LayoutState& layout_state, LayoutChange change) {
    const Busy busy(*this);
    if (next_ == nullptr && current_ != &layout_state) {
        const auto going = set_for_scope(destination_, &layout_state);
        reach_safe_point(SafePoint::layout_change);
    }
    require_kept(layout_state);
    if (next_ != nullptr) {
        next_ = &layout_state;
        next_change_ = std::move(change);
    } else {
        change_layout(layout_state, change);
    }
}

void EngineState::change_layout(LayoutState& layout_state, const LayoutChange& change) {
    PostponedError error;
    if (change.before) error.run(change.before);
    make_current(layout_state);
    if (change.after) error.run(change.after);
    error.rethrow();
}

void EngineState::remove_layout(LayoutState& layout_state) {
    const Busy until_it_is_safe(*this);
    if (next_ == nullptr && current_ != &layout_state)
        reach_safe_point(layout_state.saved ? SafePoint::removal : SafePoint::layout_change);
    if (&layout_state == upcoming()) {
        fail(ErrorCode::invalid_argument, "layout " + in_quotes(layout_state.name) +
                                              " is current and cannot be removed; go_to another first");
    }
    if (!is_doomed(layout_state)) doomed_.push_back(&layout_state);
    if (next_ == nullptr) overlays_.forget(layout_state);
}

void EngineState::add_overlay(const Overlay& overlay) {
    require_kept(*overlay.layout);
    if (overlay.layout == upcoming()) {
        fail(ErrorCode::invalid_argument, "layout " + in_quotes(overlay.layout->name) +
                                              " is current and cannot be an overlay; go_to another first");
    }
    overlays_.add(overlay);
    if (next_ == nullptr) settle_overlays();
}

void EngineState::remove_overlay(LayoutState& layout_state) {
    overlays_.remove(layout_state);
    if (next_ == nullptr) settle_overlays();
}

void EngineState::settle_overlays() {
    if (current_ != nullptr) overlays_.remove(*current_);
    overlays_.settle();
    for (LayoutState* const layout : in_use_) {
        if (layout != current_ && !overlays_.shows(*layout)) layout->interpolated = false;
    }
}

const TransitionRun* EngineState::transition() const {
    const bool is_shown =
        current_ != nullptr && current_->world.serial() == transition_.layout &&
        static_cast<double>(transition_.ticks_done) <= transition_.length(config_.tick_rate);
    return is_shown ? &transition_ : nullptr;
}

const TransitionRun* EngineState::transition_under_way() const {
    return transition() != nullptr && transition_.is_under_way(config_.tick_rate) ? &transition_ : nullptr;
}

void EngineState::resize_screen(Vec2 size) {
    if (size == Vec2{}) size = config_.viewport;
    if (std::exchange(screen_size_, size) == size) return;
    for (LayoutState* const layout : in_use_) layout->resize_screen(size);
    run_hooks(TickMoment::resizing);
    run_hooks(TickMoment::resized);
}

void EngineState::discard_layout(LayoutState& layout_state) {
    const auto is_other = [&](LayoutState* other) {
        return other != &layout_state && !is_doomed(*other) && !overlays_.shows(*other);
    };
    if (&layout_state == upcoming()) {
        if (const auto other = std::ranges::find_if(in_use_, is_other); other != in_use_.end()) {
            go_to(**other);
        } else if (next_ == nullptr) {
            current_ = nullptr;
        }
    }
    remove_layout(layout_state);
    give_back_seed(layout_state);
}

void EngineState::tick() {
    require_idle();
    collect_assets();
    blend_share_ = 1;
    step();
}

void EngineState::advance(double seconds) {
    // So that sixty frames of a sixtieth of a second are sixty ticks, whichever way each was rounded.
    constexpr double rounding = 1e-6;
    require_idle();
    collect_assets();
    frame_times_.add(seconds);

    const double cap = config_.max_ticks_per_advance;
    // The screen takes its size in a tick, and the first frame must not be drawn without.
    const double least = tick_count_ == 0 && input_.is_resizing() ? 1 : 0;
    const double due = std::max(ticks_due_ + std::min(seconds * config_.tick_rate, cap), least);
    const double whole = std::min(std::floor(due + rounding), cap);
    ticks_due_ = due - whole;
    // With no new step to move towards, the picture must not go back on what `tick` has shown.
    const double least_share = whole == 0 ? blend_share_ : 0;
    blend_share_ = 1;  // for a draw inside a tick, or after one that threw
    for (int count = static_cast<int>(whole); count > 0 && !paused_; --count) step();
    if (paused_) return input_.skip_frame();
    blend_share_ = std::clamp(ticks_due_, least_share, 1.0);
}

void EngineState::set_paused(bool paused) {
    if (std::exchange(paused_, paused) && !paused) input_.resume();
}

void EngineState::require_idle() const {
    if (busy_ > 0) fail(ErrorCode::invalid_argument, "a tick cannot start inside a tick or another callback");
}

void EngineState::step() {
    undo_log_.clear();  // what has been played with cannot be taken back
    run_hooks(TickMoment::before_input);
    ++tick_count_;
    input_.begin_tick();
    router_.begin_tick();
    run_hooks(TickMoment::after_input);
    PostponedError error;
    error.run([this] {
        resize_screen(input_.current().screen);
        if (current_ != nullptr) tick_shown();
        // What was deferred comes first, so that the others see the state that the next tick starts from.
        run_hooks(TickMoment::deferred);
        run_hooks(TickMoment::ended);
    });
    error.run([this] { reach_safe_point(SafePoint::tick_end); });
    if (error.has_happened()) error.run([this] { run_hooks(TickMoment::failed); });
    error.rethrow();
    hooks_.remove_finished();  // before `done`, since it runs the destructors of what callbacks have captured
    // Or a layout that waits would be hashed whole for ever.
    for (const LayoutState* const waiting : in_use_) {
        if (waiting->held_input.tick != router_.tick() && waiting->hash_cache)
            waiting->world.components.end_loans();
    }
    run_hooks(TickMoment::done);
}

void EngineState::run_hooks(TickMoment moment) {
    const Busy busy(*this);
    hooks_.call_each(moment);
}

void EngineState::reach_safe_point(SafePoint point) {
    if (safe_point_tasks_.empty()) return;
    const Busy busy(*this);
    PostponedError error;
    std::vector<std::function<bool(SafePoint)>> waiting;
    for (auto& task : std::exchange(safe_point_tasks_, {})) {
        error.run([&] {
            if (!task(point)) waiting.push_back(std::move(task));
        });
    }
    safe_point_tasks_.insert(safe_point_tasks_.begin(), waiting.begin(), waiting.end());
    error.rethrow();
}

void EngineState::tick_shown() {
    const Busy busy(*this);
    next_ = current_;
    if (current_->saved) {
        if (!overlays_.played_under) overlays_.played_under.emplace();
        overlays_.played_under->assign(overlays_.shown().begin(), overlays_.shown().end());
    }
    PostponedError error;
    error.run([this] { tick_from_the_top(); });
    router_.end_tick();
    if (transition() != nullptr) ++transition_.ticks_done;
    // A save that comes before a change of layout has the overlays that went with the old one.
    if (next_ == current_) settle_overlays();
    if (std::ranges::any_of(doomed_, &LayoutState::saved)) {
        error.run([this] { reach_safe_point(SafePoint::removal); });
    } else if (next_ != current_ || !doomed_.empty()) {
        error.run([this] { reach_safe_point(SafePoint::layout_change); });
    }
    for (const LayoutState* const layout : doomed_) overlays_.forget(*layout);
    error.run([this] { change_layout(*std::exchange(next_, nullptr), std::exchange(next_change_, {})); });
    error.rethrow();
    systems_.remove_finished();
}

void EngineState::tick_from_the_top() {
    static const Listeners<TickListener> no_systems;
    const std::span<const Overlay> overlays = overlays_.shown();
    current_->interpolated = false;
    for (const Overlay& overlay : overlays) overlay.layout->interpolated = false;

    bool is_paused = false;
    const auto take_turn = [&](LayoutState& layout, const Listeners<TickListener>& systems) {
        if (is_paused) {
            layout.world.stats = {};
            layout.world.timings = {};
            return;
        }
        const auto under_way = set_for_scope(ticking_, &layout);
        router_.turn_to(layout.world.serial(), &layout.held_input);
        layout.interpolated = true;
        layout.tick(systems, 1 / config_.tick_rate);
    };
    for (const Overlay& overlay : std::views::reverse(overlays)) {
        take_turn(*overlay.layout, no_systems);
        is_paused = is_paused || overlay.pauses;
    }
    if (!is_paused && transition_under_way() != nullptr)
        is_paused = std::exchange(transition_.layout_has_ticked, true) && transition_.transition.pauses;
    take_turn(*current_, systems_);
    if (is_paused) router_.turn_to(current_->world.serial(), nullptr);  // for what runs after the tick
}

void EngineState::make_current(LayoutState& layout_state) {
    if (current_ != nullptr && current_->saved) last_saved_current_ = current_;
    if (std::exchange(current_, &layout_state) == &layout_state) return;
    if (transition_.layout != layout_state.world.serial()) transition_ = {};
    if (layout_state.saved && &layout_state != last_saved_current_) overlays_.played_under.reset();
    settle_overlays();
}

void EngineState::free_doomed() {
    ++busy_;  // what the callbacks captured may remove further layouts
    for (; !doomed_.empty(); doomed_.erase(doomed_.begin())) {
        LayoutState& layout_state = *doomed_.front();
        layout_state.release_game_objects();
        std::erase(in_use_, &layout_state);
        overlays_.forget(layout_state);
        if (last_saved_current_ == &layout_state) last_saved_current_ = nullptr;
        rebuild(layout_state, 0, {});
    }
    --busy_;
}

void EngineState::rebuild(LayoutState& layout_state, std::uint32_t serial, const LayoutDef& def) {
    std::destroy_at(&layout_state);
    std::construct_at(&layout_state, *this, shared_, serial, def);
}

}  // namespace strata::detail
