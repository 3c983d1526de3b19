#pragma once

#include "assets/image_store.hpp"
#include "base/frame_times.hpp"
#include "input/action_map.hpp"
#include "input/input_queue.hpp"
#include "runtime/layout_state.hpp"

#include <strata/detail/input_tap.hpp>
#include <strata/engine_config.hpp>

namespace strata::detail {

// What runs before or after a tick's phases: a game's callback at one moment, or a recorder at them all.
struct TickTap : Listener {
    TickTap(ListenerDirectory& directory, std::function<void(TickMoment)> callback,
            std::optional<TickMoment> moment = std::nullopt)
        : Listener(directory), fn(std::move(callback)), only(moment) {}

    std::function<void(TickMoment)> fn;
    std::optional<TickMoment> only;
};

// Everything behind an Engine: what its layouts share, which of them is current, and the clock.
class Simulation {
public:
    // Held while a game's code may run in the middle of the engine's. No layout is freed and no tick starts
    // until the last one is released.
    class Busy {
    public:
        explicit Busy(Simulation& simulation) : simulation_(simulation) { simulation.hold(); }
        Busy(const Busy&) = delete;
        Busy& operator=(const Busy&) = delete;
        ~Busy() { simulation_.release(); }

    private:
        Simulation& simulation_;
    };

    Simulation(Engine& owner, const EngineConfig& config)
        : owner_(owner), config_(config), commons_{Vec2(config.viewport)} {}
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    // What a Busy does.
    void hold() { ++busy_; }
    void release() {
        if (--busy_ == 0 && !doomed_.empty()) free_doomed();
    }
    // Frees everything of a game's, while the engine is still whole for its destructors to use.
    void release_game_objects();

    Engine& owner() const { return owner_; }
    StateBag& states() { return states_; }
    const EngineConfig& config() const { return config_; }
    ImageStore& images() { return images_; }
    Catalog& catalog() { return commons_.catalog; }
    InputQueue& input() { return input_; }
    ActionMap& actions() { return actions_; }
    ListenerDirectory& listeners() { return listeners_; }
    Listeners<TickListener>& systems() { return systems_; }
    Listeners<TickTap>& taps() { return taps_; }
    // What is `deferred` runs once.
    Listener& call_at(TickMoment moment, std::function<void()> fn);

    Stage& add_stage(const LayoutDef& def);
    // Lets the next layout have the seed that this one got, if it is the newest.
    void give_back_seed(const Stage& stage);
    // Those in use, oldest first.
    std::span<Stage* const> stages() const { return in_use_; }
    // Whether it has been removed, and only waits for the callback under way to end.
    bool is_doomed(const Stage& stage) const { return std::ranges::count(doomed_, &stage) > 0; }
    Stage* current() const { return current_; }
    // What is current once the tick under way has ended.
    Stage* upcoming() const { return next_ != nullptr ? next_ : current_; }
    std::uint32_t& seeds_used() { return seeds_used_; }
    void go_to(Stage& stage);
    void remove_stage(Stage& stage);
    void discard_stage(Stage& stage);

    void tick();
    void advance(double seconds);
    bool paused() const { return paused_; }
    void set_paused(bool paused) { paused_ = paused; }
    std::uint64_t tick_count() const { return tick_count_; }
    const FrameTimes& frame_times() const { return frame_times_; }
    // How far from its last tick to its latest a layout is to be drawn, from 0 to 1.
    double blend_share(const Stage& stage) const { return &stage == last_ticked_ ? blend_share_ : 1; }

private:
    void require_idle() const;
    void step();
    void tick_current();
    void run_taps(TickMoment moment);
    void make_current(Stage& stage);
    void free_doomed();
    void rebuild(Stage& stage, std::uint32_t serial, const LayoutDef& def);

    Engine& owner_;
    StateBag states_;
    EngineConfig config_;
    Commons commons_;
    ImageStore images_;
    InputQueue input_;
    ActionMap actions_;
    ListenerDirectory listeners_;
    Listeners<TickListener> systems_;
    Listeners<TickTap> taps_;

    std::vector<std::unique_ptr<Stage>> stages_;
    std::vector<Stage*> in_use_;
    std::vector<Stage*> doomed_;
    std::uint32_t last_serial_ = 0;
    std::uint32_t seeds_used_ = 0;
    const Stage* last_seeded_ = nullptr;
    Stage* current_ = nullptr;
    Stage* next_ = nullptr;  // what is current once this tick ends; null between ticks
    int busy_ = 0;

    std::uint64_t tick_count_ = 0;
    bool paused_ = false;
    double ticks_due_ = 0;
    double blend_share_ = 1;
    const Stage* last_ticked_ = nullptr;  // null once another layout has become current
    FrameTimes frame_times_;
};

}  // namespace strata::detail
