#include "runtime/engine_state.hpp"

#include "base/check.hpp"

namespace strata::detail {

void Simulation::release_game_objects() {
    ++busy_;
    systems_.clear();
    taps_.clear();
    for (Stage* stage : std::vector(in_use_)) stage->release_game_objects();
    states_.clear();
}

Listener& Simulation::call_at(TickMoment moment, std::function<void()> fn) {
    return taps_.add(listeners_, [fn = std::move(fn)](TickMoment) { fn(); }, moment);
}

Stage& Simulation::add_stage(const LayoutDef& def) {
    if (last_serial_ == none - 1)
        fail(ErrorCode::limit_exceeded, "an engine makes at most 2^32 - 2 layouts in its life");
    auto vacant = std::ranges::find_if(stages_, [](const auto& stage) { return stage->world.serial() == 0; });
    if (vacant == stages_.end()) {
        vacant = stages_.insert(vacant, std::make_unique<Stage>(*this, commons_, ++last_serial_, def));
    } else {
        rebuild(**vacant, ++last_serial_, def);
    }
    // Mixed first: the generator counts its state up, so nearby seeds must not be nearby states.
    (*vacant)->random = Random(Random(Random(config_.seed).next() + ++seeds_used_).next());
    last_seeded_ = vacant->get();
    in_use_.push_back(vacant->get());
    if (current_ == nullptr) current_ = vacant->get();
    return **vacant;
}

void Simulation::give_back_seed(const Stage& stage) {
    if (&stage != last_seeded_) return;
    last_seeded_ = nullptr;
    --seeds_used_;
}

void Simulation::go_to(Stage& stage) {
    if (is_doomed(stage)) {
        fail(ErrorCode::invalid_argument, "layout " + in_quotes(stage.name) + " is about to be removed");
    }
    if (next_ != nullptr) {
        next_ = &stage;
    } else {
        make_current(stage);
    }
}

void Simulation::remove_stage(Stage& stage) {
    if (&stage == upcoming()) {
        fail(ErrorCode::invalid_argument,
             "layout " + in_quotes(stage.name) + " is current and cannot be removed; go_to another first");
    }
    const Busy until_it_is_safe(*this);
    if (!is_doomed(stage)) doomed_.push_back(&stage);
}

void Simulation::discard_stage(Stage& stage) {
    const auto is_other = [&](Stage* other) { return other != &stage && !is_doomed(*other); };
    if (&stage == upcoming()) {
        if (const auto other = std::ranges::find_if(in_use_, is_other); other != in_use_.end()) {
            go_to(**other);
        } else if (next_ == nullptr) {
            last_ticked_ = current_ = nullptr;
        }
    }
    remove_stage(stage);
    give_back_seed(stage);
}

void Simulation::tick() {
    require_idle();
    blend_share_ = 1;
    step();
}

void Simulation::advance(double seconds) {
    // So that sixty frames of a sixtieth of a second are sixty ticks, whichever way each was rounded.
    constexpr double rounding = 1e-6;
    require_idle();
    frame_times_.add(seconds);

    const double cap = config_.max_ticks_per_advance;
    const double due = ticks_due_ + std::min(seconds * config_.tick_rate, cap);
    const double whole = std::min(std::floor(due + rounding), cap);
    ticks_due_ = due - whole;
    // With no new step to move towards, the picture must not go back on what `tick` has shown.
    const double least_share = whole == 0 ? blend_share_ : 0;
    blend_share_ = 1;  // for a draw inside a tick, or after one that threw
    for (int count = static_cast<int>(whole); count > 0 && !paused_; --count) step();
    if (!paused_) blend_share_ = std::clamp(ticks_due_, least_share, 1.0);
}

void Simulation::require_idle() const {
    if (busy_ > 0) fail(ErrorCode::invalid_argument, "a tick cannot start inside a tick or another callback");
}

void Simulation::step() {
    run_taps(TickMoment::before_input);
    ++tick_count_;
    input_.begin_tick();
    run_taps(TickMoment::after_input);
    if (current_ != nullptr) tick_current();
    // What was deferred comes first, so that the others see the state that the next tick starts from.
    run_taps(TickMoment::deferred);
    run_taps(TickMoment::ended);
    taps_.sweep();  // before `done`, since it runs the destructors of what callbacks have captured
    run_taps(TickMoment::done);
}

void Simulation::run_taps(TickMoment moment) {
    const Busy busy(*this);
    taps_.each([moment](TickTap& tap) {
        if (tap.only.value_or(moment) != moment || !tap.active()) return;
        if (tap.only == TickMoment::deferred) tap.cancel();
        tap.fn(moment);
    });
}

void Simulation::tick_current() {
    const Busy busy(*this);
    last_ticked_ = next_ = current_;
    try {
        current_->tick(systems_, 1 / config_.tick_rate);
    } catch (...) {
        make_current(*std::exchange(next_, nullptr));
        throw;
    }
    make_current(*std::exchange(next_, nullptr));
    systems_.sweep();
}

void Simulation::make_current(Stage& stage) {
    if (std::exchange(current_, &stage) != &stage) last_ticked_ = nullptr;
}

void Simulation::free_doomed() {
    ++busy_;  // what the callbacks captured may remove further layouts
    for (; !doomed_.empty(); doomed_.erase(doomed_.begin())) {
        Stage& stage = *doomed_.front();
        stage.release_game_objects();
        std::erase(in_use_, &stage);
        rebuild(stage, 0, {});
    }
    --busy_;
}

void Simulation::rebuild(Stage& stage, std::uint32_t serial, const LayoutDef& def) {
    std::destroy_at(&stage);
    std::construct_at(&stage, *this, commons_, serial, def);
}

}  // namespace strata::detail
