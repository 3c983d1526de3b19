// Watches a game's pilot play, and steps in to work the menus. Its ticks are the soak's clock.
#pragma once

#include "soak/rig.hpp"
#include "soak/titles.hpp"
#include "support/scratch_dir.hpp"

namespace strata::soak {

struct Pace {
    std::uint64_t draw_every = 300;     // ticks
    std::uint64_t mishap_every = 1200;  // ticks
    std::size_t leak = 0;               // bytes in each tick, on purpose
    bool calm = false;                  // no mishaps, so that nothing clears the atlas
};

struct Tally {
    int level_changes = 0;
    int wins = 0;
    int losses = 0;
    int loads = 0;
    std::size_t injections = 0;  // of each mishap in turn
};

// Each step throws std::runtime_error if the game does not do as it should.
class Onlooker {
public:
    Onlooker(Rig& rig, const Title& title, const Pace& pace);

    // Lets the pilot play, amid mishaps, until the ticks are up or the game is over.
    void watch(std::uint64_t ticks);
    // Lets the pilot play in peace.
    void wait(std::uint64_t ticks);
    void lose();
    void start_over();
    // Saves, leaves the game and comes back to it. A game without saves starts afresh.
    void leave_and_return();

    // These are for a game that has slots.
    void leave_title();
    void save_and_load();
    void fall_and_go_on();
    void return_to_title();

    const Tally& tally() const { return tally_; }
    sandbox::GameReport report() const { return game_->report(); }

private:
    void launch();
    void tick();
    void tap(std::string_view action);
    void repeat_until(const std::string& goal, const std::function<bool()>& done,
                      const std::function<void()>& step);
    void step_towards(std::initializer_list<std::string_view> choices);
    bool is_over() const;
    std::optional<std::string> menu_focus() const;
    void pause();
    void choose(const std::string& caption);

    Rig& rig_;
    const Title& title_;
    Pace pace_;
    test::ScratchDir scratch_;
    std::unique_ptr<sandbox::Game> game_;
    Layout level_;  // as last seen
    Tally tally_;
    std::uint64_t next_draw_ = 0;
    std::uint64_t next_mishap_ = 0;
};

}  // namespace strata::soak
