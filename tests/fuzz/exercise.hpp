// What is done with a layout that has loaded, and what is checked when none has.
#pragma once

#include "fuzz/target.hpp"

#include <strata/layout.hpp>

#include <vector>

namespace strata::fuzz {

// Draws it to batches, queries it, ticks it and saves it. Each step may throw Error, and the next still runs.
// What it saves must load.
void exercise(Layout layout);
// The same for a whole game.
void exercise(Engine& engine);

// So far, in this process. They show that a clean file gets through every step.
struct Exercises {
    std::size_t refused_steps = 0;
    std::size_t loaded_again = 0;
};
inline Exercises exercises;

// As `succeeds`, and counts a refusal.
template <class Step> bool attempt(const Step& step) {
    const bool done = succeeds(step);
    if (!done) ++exercises.refused_steps;
    return done;
}

// Stands for a game that is under way when it asks for a load.
class Bystander {
public:
    explicit Bystander(Engine& engine);

    // After a load that was refused.
    void require_untouched() const;

private:
    Layout layout_;
    std::vector<Layout> layouts_;
    std::uint64_t hash_ = 0;
};

}  // namespace strata::fuzz
