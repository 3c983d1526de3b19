// Every benchmark is a race: several contenders do the same work in turns, and must get the same answers.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

struct Contender {
    std::string name;
    // Does one tick or frame, and returns a digest of its result.
    std::function<std::uint64_t()> step;
    // What it took from the heap to set itself up, and has kept.
    double bytes = 0;
    // If it is set, only a part of each step counts, and this gives the seconds of the last one's.
    std::function<double()> seconds{};
    // If it is set, this is asked after the race for the table's Notes: what the contender counted.
    std::function<std::string()> note{};
    // For one whose answers no other shares. It runs after each turn, untimed, and throws if they are wrong.
    std::function<void()> verify{};
};

double heap_in_use();
// What the process has really touched, after giving back what is free.
double resident_bytes();
// How many times this thread has called `operator new`.
std::uint64_t allocation_count();

// A contender from an object that has `step()`, and perhaps `seconds()`, `note()` or `verify()`.
template <class Runner, class... Args> Contender contender(std::string name, Args&&... args) {
    const double before = heap_in_use();
    auto runner = std::make_shared<Runner>(std::forward<Args>(args)...);
    Contender made{std::move(name), [runner] { return runner->step(); }, heap_in_use() - before};
    if constexpr (requires { runner->seconds(); }) made.seconds = [runner] { return runner->seconds(); };
    if constexpr (requires { runner->note(); }) made.note = [runner] { return runner->note(); };
    if constexpr (requires { runner->verify(); }) made.verify = [runner] { runner->verify(); };
    return made;
}

// A ratio that a race is run for: one contender against the fastest of its rivals, all by name. The table
// gives it in that rival's Notes. Falling short fails nothing.
struct Goal {
    enum Bound { times_as_fast, times_the_time };

    std::string contender;
    double ratio = 1;
    Bound bound = times_as_fast;  // at least so many times as fast, or at most so many times the time
    std::vector<std::string> rivals;
    double aim = 0;  // if it is set, `ratio` is only the floor
};

struct Race {
    std::string name;
    // The others' times are given as multiples of the first one's.
    std::function<std::vector<Contender>()> contenders;
    int rounds = 12;
    // Long enough for a contender's data to be in the caches, as in a game; short enough that a slow spell
    // of the machine falls on all of them.
    int steps_per_turn = 20;
    // Such as {{"Strata", 2, Goal::times_as_fast, {"Chipmunk", "Box2D"}}}.
    std::vector<Goal> goals{};
    // Whether the contenders' answers include their pictures, where `fills_pixels`.
    bool draws = false;
};

// Races are timed on Mesa's null driver, which leaves the cost of handing a picture over and none of filling
// it. With `--pictures` it is filled instead, and the races that draw take a few untimed steps to compare
// theirs.
bool fills_pixels();

// For use at namespace scope: `const bool added = add_race({...});`.
bool add_race(Race race);

// Folds one number into a digest that depends on their order.
inline std::uint64_t mix(std::uint64_t digest, std::uint64_t value) {
    digest = (digest ^ value) * 0x9E37'79B9'7F4A'7C15;
    return digest ^ digest >> 29;
}

}  // namespace bench
