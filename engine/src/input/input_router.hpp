#pragma once

#include "input/input_source.hpp"

#include <deque>

namespace strata::detail {

// What a layout saw held in its latest tick, so that it hears of each one's end.
struct HeldInput {
    struct Entry {
        InputSource source{};
        Vec2 position{};  // of a finger
    };

    std::vector<Entry> entries;
    std::uint64_t tick = 0;  // by the router's count
};

// Hands a tick's input down from the top overlay to the current layout, less what each consumes. Layouts go
// by their serial numbers.
class InputRouter {
public:
    // A source that has been consumed, and not yet let go.
    struct Claim {
        InputSource source{};
        std::vector<std::uint32_t> seen_by{};  // the layouts that it is not hidden from
        std::uint32_t owner = 0;               // the one that consumed it last
        std::uint64_t tick = 0;                // in which it did
        bool lasts = false;                    // if not, it ends with the first tick that does not renew it
    };

    // `fed` is where each tick's input will be.
    explicit InputRouter(const InputSnapshot& fed) : sources(fed), fed_(fed) {}

    void begin_tick();
    // Makes `seen` what the next layout down sees. `held` is null for one that misses this tick.
    void turn_to(std::uint32_t layout, HeldInput* held);
    void end_tick();
    std::uint64_t tick() const { return tick_; }

    bool has_been_touched() const { return has_been_touched_; }
    // A change makes a copy, so this stays as it is until the next tick.
    const InputSnapshot& seen() const { return *seen_; }

    void consume(FunctionRef<bool(InputSource)> is_wanted, bool lasts = true);
    // The turning that taps a button.
    void consume_wheel(MouseButton button);
    void consume_text();
    // For the layout whose turn it is, and those below.
    void drive(std::string_view action, double value, ButtonReading reading);

    InputSources sources;
    std::vector<Claim> claims;

private:
    InputSnapshot& copy_of(const InputSnapshot& snapshot);
    InputSnapshot& edit();
    void hide(InputSource source, bool releases);
    void hide_wheel_and_text();
    void release_what_has_ended(bool has_missed_ticks);
    Claim* find_claim(InputSource source);
    void claim(InputSource source, bool lasts);
    bool was_held(InputSource source) const;

    const InputSnapshot& fed_;
    const InputSnapshot* offered_ = &fed_;  // with what touch controls drive
    const InputSnapshot* seen_ = &fed_;
    InputSnapshot* unpublished_ = nullptr;  // the same, while nobody outside has had it
    std::deque<InputSnapshot> copies_;
    std::size_t copies_used_ = 0;

    std::uint64_t tick_ = 0;
    std::vector<std::uint32_t> visited_;                   // in this tick, from the top
    std::vector<HeldInput::Entry> held_before_;            // by the last of them
    std::vector<std::vector<std::uint32_t>> spare_lists_;  // of claims that have ended, for their memory
    Vec2 wheel_{};                                         // what is left of it
    bool has_text_ = true;
    bool has_been_touched_ = false;
};

}  // namespace strata::detail
