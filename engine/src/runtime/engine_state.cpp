#include "runtime/engine_state.hpp"

#include "base/check.hpp"
#include "base/postponed_error.hpp"
#include "base/scope_guard.hpp"

namespace strata::detail {

void EngineState::release_game_objects() {
    ++busy_;
    for (const auto& task : std::exchange(rest_tasks_, {})) task(RestPoint::shutdown);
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
        return each != nullptr && each->saved && !is_gone(*each);
    };
    if (is_saved(current_)) return current_;
    if (is_saved(last_saved_current_)) return last_saved_current_;
    const auto oldest = std::ranges::find_if(in_use_, is_saved);
    return oldest != in_use_.end() ? *oldest : nullptr;
}

void EngineState::go_to(LayoutState& layout_state) {
    const Busy busy(*this);
    if (next_ == nullptr && current_ != &layout_state) {
        const auto going = set_for_scope(destination_, &layout_state);
        run_rest_tasks(RestPoint::layout_change);
    }
    if (is_doomed(layout_state)) {
        fail(ErrorCode::invalid_argument,
             "layout " + in_quotes(layout_state.name) + " is about to be removed");
    }
    if (next_ != nullptr) {
        next_ = &layout_state;
    } else {
        make_current(layout_state);
    }
}

void EngineState::remove_layout(LayoutState& layout_state) {
    const Busy until_it_is_safe(*this);
    if (next_ == nullptr && current_ != &layout_state)
        run_rest_tasks(layout_state.saved ? RestPoint::removal : RestPoint::layout_change);
    if (&layout_state == upcoming()) {
        fail(ErrorCode::invalid_argument, "layout " + in_quotes(layout_state.name) +
                                              " is current and cannot be removed; go_to another first");
    }
    if (!is_doomed(layout_state)) doomed_.push_back(&layout_state);
}

void EngineState::discard_layout(LayoutState& layout_state) {
    const auto is_other = [&](LayoutState* other) { return other != &layout_state && !is_doomed(*other); };
    if (&layout_state == upcoming()) {
        if (const auto other = std::ranges::find_if(in_use_, is_other); other != in_use_.end()) {
            go_to(**other);
        } else if (next_ == nullptr) {
            last_ticked_ = current_ = nullptr;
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
    const double due = ticks_due_ + std::min(seconds * config_.tick_rate, cap);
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
    input_.begin_tick(current_ != nullptr ? std::exchange(current_->input_when_left, nullptr).get()
                                          : nullptr);
    run_hooks(TickMoment::after_input);
    const LayoutState* const played = current_;
    PostponedError error;
    error.run([this] {
        if (current_ != nullptr) tick_current();
        // What was deferred comes first, so that the others see the state that the next tick starts from.
        run_hooks(TickMoment::deferred);
        run_hooks(TickMoment::ended);
    });
    error.run([this] { run_rest_tasks(RestPoint::tick_end); });
    error.rethrow();
    hooks_.remove_finished();  // before `done`, since it runs the destructors of what callbacks have captured
    // Or a layout that waits would be hashed whole for ever.
    for (const LayoutState* const waiting : in_use_) {
        if (waiting != played && waiting->hash_cache) waiting->world.components.end_loans();
    }
    run_hooks(TickMoment::done);
}

void EngineState::run_hooks(TickMoment moment) {
    const Busy busy(*this);
    hooks_.call_each(moment);
}

void EngineState::run_rest_tasks(RestPoint point) {
    if (rest_tasks_.empty()) return;
    const Busy busy(*this);
    PostponedError error;
    std::vector<std::function<bool(RestPoint)>> waiting;
    for (auto& task : std::exchange(rest_tasks_, {})) {
        error.run([&] {
            if (!task(point)) waiting.push_back(std::move(task));
        });
    }
    rest_tasks_.insert(rest_tasks_.begin(), waiting.begin(), waiting.end());
    error.rethrow();
}

void EngineState::tick_current() {
    const Busy busy(*this);
    last_ticked_ = next_ = current_;
    PostponedError error;
    error.run([this] { current_->tick(systems_, 1 / config_.tick_rate); });
    if (std::ranges::any_of(doomed_, &LayoutState::saved)) {
        error.run([this] { run_rest_tasks(RestPoint::removal); });
    } else if (next_ != current_ || !doomed_.empty()) {
        error.run([this] { run_rest_tasks(RestPoint::layout_change); });
    }
    make_current(*std::exchange(next_, nullptr));
    error.rethrow();
    systems_.remove_finished();
}

void EngineState::make_current(LayoutState& layout_state) {
    if (current_ != nullptr && current_->saved) last_saved_current_ = current_;
    LayoutState* const left = std::exchange(current_, &layout_state);
    if (left == &layout_state) return;
    if (left != nullptr && left == last_ticked_)
        left->input_when_left = std::make_unique<InputSnapshot>(input_.current());
    last_ticked_ = nullptr;
}

void EngineState::free_doomed() {
    ++busy_;  // what the callbacks captured may remove further layouts
    for (; !doomed_.empty(); doomed_.erase(doomed_.begin())) {
        LayoutState& layout_state = *doomed_.front();
        layout_state.release_game_objects();
        std::erase(in_use_, &layout_state);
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
