// Whole games that use every behaviour, played in several ways.
#include "replay/random_game/random_game.hpp"
#include "support/checks.hpp"
#include "support/scratch_dir.hpp"
#include "support/shell.hpp"

#include <fstream>

namespace strata::test {
namespace {

struct RandomGame {
    explicit RandomGame(std::uint64_t seed) {
        prepare_random_game(engine);
        layout = start_random_game(engine, seed);
        run_random_game(layout);
    }
    explicit RandomGame(const Snapshot& snapshot) {
        prepare_random_game(engine);
        layout = restore_snapshot(engine, snapshot);
        run_random_game(layout);
    }
    std::uint64_t hash_after(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) engine.tick();
        return state_hash(layout);
    }

    Engine engine;
    Layout layout;
};

std::uint64_t hash_in_new_process(const std::string& options) {
    const ScratchDir folder;
    const std::string output = (folder / "hash").string();
    REQUIRE(shell_succeeds("\"" RANDOM_GAME_PROGRAM "\" " + options + " >\"" + output + '"'));
    std::uint64_t hash = 0;
    REQUIRE(static_cast<bool>(std::ifstream(output) >> hash));
    return hash;
}

TEST_CASE("the random game brings about every kind of event, and differs by seed") {
    RandomGame game(1);
    CHECK(game.hash_after(600) != RandomGame(2).hash_after(600));
    for (const char* event : {"arrival", "clip", "contact", "death", "fade", "hit", "jump", "landing",
                              "parting", "shot", "sight", "timer", "tween", "wound"})
        CHECK_MESSAGE(game.layout.state<Chronicle>().events.contains(event), std::string(event));
}

TEST_CASE("a game that is saved and loaded in a new process ends as an uninterrupted one does") {
    const ScratchDir folder;
    const std::string file = '"' + (folder / "game.save").string() + '"';
    const std::string saving = " save=" + file;
    for (int seed = 1; seed <= 6; ++seed) {
        CAPTURE(seed);
        const int before = 37 * seed;
        const int after = 150;
        RandomGame whole(static_cast<std::uint64_t>(seed));
        const std::string start = "seed=" + std::to_string(seed) + " ticks=" + std::to_string(before);
        CHECK(hash_in_new_process(start + saving) == whole.hash_after(before));
        CHECK(hash_in_new_process("load=" + file + " ticks=" + std::to_string(after)) ==
              whole.hash_after(after));
    }
}

TEST_CASE("a game that is loaded afresh before every tick keeps up with the original") {
    RandomGame original(7);
    Snapshot snapshot = take_snapshot(original.layout);
    for (int tick = 0; tick < 300; ++tick) {
        CAPTURE(tick);
        RandomGame copy(snapshot);
        REQUIRE(copy.hash_after(1) == original.hash_after(1));
        snapshot = take_snapshot(copy.layout);
    }
}

TEST_CASE("the hash is the same at any frame rate, with cells on or off") {
    const std::uint64_t expected = RandomGame(8).hash_after(240);
    for (const char* way :
         {"fps=30", "fps=60", "fps=144", "fps=30 cells=off", "fps=60 cells=off", "fps=144 cells=off"})
        CHECK_MESSAGE(hash_in_new_process("seed=8 ticks=240 " + std::string(way)) == expected,
                      std::string(way));
}

}  // namespace
}  // namespace strata::test
