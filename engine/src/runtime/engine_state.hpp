#pragma once

#include "assets/image_store.hpp"
#include "assets/material_store.hpp"
#include "base/frame_times.hpp"
#include "base/undo_log.hpp"
#include "input/action_map.hpp"
#include "input/input_queue.hpp"
#include "runtime/hooks.hpp"
#include "runtime/layout_state.hpp"
#include "runtime/overlay_stack.hpp"
#include "runtime/tick_moment.hpp"
#include "runtime/transition.hpp"

#include <strata/detail/api_call.hpp>
#include <strata/engine_config.hpp>

namespace strata::detail {

// What decides the seed of the next layout.
struct LayoutSeeds {
    std::uint64_t base = 0;  // the engine's seed, until a saved game brings its own
    std::uint32_t used = 0;
};

// What goes with a `go_to`. Each may be empty.
struct LayoutChange {
    std::function<void()> before{};  // while the old layout is still current
    std::function<void()> after{};   // before any layout is freed
};

// Everything behind an Engine: what its layouts share, which of them are shown, and the clock.
class EngineState {
public:
    // Held while a game's code may run in the middle of the engine's. No layout is freed and no tick starts
    // until the last one is released.
    class Busy {
    public:
        explicit Busy(EngineState& engine_state) : engine_state_(engine_state) { engine_state.hold(); }
        Busy(const Busy&) = delete;
        Busy& operator=(const Busy&) = delete;
        ~Busy() { engine_state_.release(); }

    private:
        EngineState& engine_state_;
        CallbackScope callbacks_;
    };

    EngineState(Engine& owner, const EngineConfig& config)
        : owner_(owner), config_(config), shared_{Vec2(config.viewport)}, seeds_{config.seed} {}
    EngineState(const EngineState&) = delete;
    EngineState& operator=(const EngineState&) = delete;

    // What a Busy does.
    void hold() { ++busy_; }
    void release() {
        if (--busy_ == 0 && !doomed_.empty()) free_doomed();
    }
    // Frees everything of a game's, while the engine is still whole for its destructors to use.
    void release_game_objects();

    Engine& owner() const { return owner_; }
    StateBag& states() { return states_; }
    UndoLog& undo_log() { return undo_log_; }
    const EngineConfig& config() const { return config_; }
    Vec2 screen_size() const { return screen_size_; }
    // Zero stands for the viewport, as it does in an InputSnapshot.
    void resize_screen(Vec2 size);
    ImageStore& images() { return shared_.images; }
    MaterialStore& materials() { return materials_; }
    // Frees what is over the budget for unused assets, unless a tick or a frame is under way.
    void collect_assets() {
        if (busy_ == 0) images().collect();
    }
    // Shared, since a sound's handle may outlive the engine.
    const std::shared_ptr<std::uint64_t>& sound_bytes() const { return sound_bytes_; }
    TypeRegistry& types() { return shared_.types; }
    InputQueue& input() { return input_; }
    InputRouter& router() { return router_; }
    ActionMap& actions() { return actions_; }
    ListenerDirectory& listeners() { return listeners_; }
    Listeners<TickListener>& systems() { return systems_; }
    Hooks<TickMoment>& hooks() { return hooks_; }
    // What is `deferred` runs once.
    Listener& call_at(TickMoment moment, std::function<void()> fn);

    LayoutState& add_layout(const LayoutDef& def);
    // Lets the next layout have the seed that this one got, if it is the newest.
    void give_back_seed(const LayoutState& layout_state);
    // Those in use, oldest first.
    std::span<LayoutState* const> layout_states() const { return in_use_; }
    // Whether an address, which may be anything, is that of one of its layouts, removed or not.
    bool has_had(const LayoutState* address) const {
        return std::ranges::any_of(layout_states_, [&](const auto& each) { return each.get() == address; });
    }
    // Whether it has been removed, and only waits for the callback under way to end.
    bool is_doomed(const LayoutState& layout_state) const {
        return std::ranges::count(doomed_, &layout_state) > 0;
    }
    LayoutState* current() const { return current_; }
    // What is current once the tick under way has ended.
    LayoutState* upcoming() const { return next_ != nullptr ? next_ : current_; }
    // As `upcoming`, but it also knows where a `go_to` between ticks leads while that is at its safe point.
    LayoutState* destination() const { return destination_ != nullptr ? destination_ : upcoming(); }
    // The layout in which a saved game goes on: the latest to be current of those that are saved, or null.
    LayoutState* resumed() const;
    // The overlays under which it goes on, with those that are not saved.
    std::span<const Overlay> resumed_overlays() const;
    // Whether a save that is made now counts the layout as gone. One inside a tick comes before its removals.
    bool is_gone(const LayoutState& layout_state) const {
        return next_ == nullptr && is_doomed(layout_state);
    }
    LayoutSeeds& seeds() { return seeds_; }
    std::uint64_t& last_instance_id() { return shared_.last_id; }
    void go_to(LayoutState& layout_state, LayoutChange change = {});
    void remove_layout(LayoutState& layout_state);
    void discard_layout(LayoutState& layout_state);

    const OverlayStack& overlays() const { return overlays_; }
    void add_overlay(const Overlay& overlay);
    void remove_overlay(LayoutState& layout_state);

    // That which leads to the current layout, for as long as frames show it; otherwise null.
    const TransitionRun* transition() const;
    // The same, for as long as ticks know of it.
    const TransitionRun* transition_under_way() const;
    void set_transition(const TransitionRun& run) { transition_ = run; }

    // The layout whose phases are running, or null.
    LayoutState* ticking() const { return ticking_; }
    bool in_tick() const { return ticking_ != nullptr; }
    // Gives `task` a turn at each point from now on, until it returns true.
    void at_safe_points(std::function<bool(SafePoint)> task) { safe_point_tasks_.push_back(std::move(task)); }
    void reach_safe_point(SafePoint point);

    void tick();
    void advance(double seconds);
    bool paused() const { return paused_; }
    void set_paused(bool paused);
    std::uint64_t tick_count() const { return tick_count_; }
    const FrameTimes& frame_times() const { return frame_times_; }
    // How far from the last tick to the latest a frame lies, from 0 to 1, and the same for one layout.
    double blend_share() const { return blend_share_; }
    double blend_share(const LayoutState& layout_state) const {
        return layout_state.interpolated ? blend_share_ : 1;
    }

    std::size_t atlas_bytes = 0;  // of all its renderers, which keep it up to date
    std::vector<TransitionViewer*> transition_viewers;
    std::uint64_t transitions_begun = 0;

private:
    friend class LayoutTransaction;

    void require_idle() const;
    void step();
    void tick_shown();
    void tick_from_the_top();
    void require_kept(const LayoutState& layout_state) const;
    void settle_overlays();
    void run_hooks(TickMoment moment);
    void make_current(LayoutState& layout_state);
    void change_layout(LayoutState& layout_state, const LayoutChange& change);
    void free_doomed();
    void rebuild(LayoutState& layout_state, std::uint32_t serial, const LayoutDef& def);

    Engine& owner_;
    UndoLog undo_log_;
    StateBag states_{undo_log_, StateBag::Holder::engine};
    EngineConfig config_;
    Vec2 screen_size_{config_.viewport};
    SharedWorldData shared_;
    MaterialStore materials_;
    std::shared_ptr<std::uint64_t> sound_bytes_ = std::make_shared<std::uint64_t>();
    InputQueue input_;
    InputRouter router_{input_.current()};
    ActionMap actions_;
    ListenerDirectory listeners_;
    Listeners<TickListener> systems_;
    Hooks<TickMoment> hooks_;
    std::vector<std::function<bool(SafePoint)>> safe_point_tasks_;

    std::vector<std::unique_ptr<LayoutState>> layout_states_;
    std::vector<LayoutState*> in_use_;
    std::vector<LayoutState*> doomed_;
    std::uint32_t last_serial_ = 0;
    LayoutSeeds seeds_;
    const LayoutState* last_seeded_ = nullptr;
    LayoutState* current_ = nullptr;
    LayoutState* last_saved_current_ = nullptr;  // the latest saved layout that was left
    LayoutState* next_ = nullptr;                // what is current once this tick ends; null between ticks
    LayoutChange next_change_;
    LayoutState* destination_ = nullptr;
    OverlayStack overlays_;
    TransitionRun transition_;
    LayoutState* ticking_ = nullptr;
    int busy_ = 0;

    std::uint64_t tick_count_ = 0;
    bool paused_ = false;
    double ticks_due_ = 0;
    double blend_share_ = 1;
    FrameTimes frame_times_;
};

}  // namespace strata::detail
