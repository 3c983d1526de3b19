// Saved games: of the random game, which has every behaviour, and of a level.
#include "fuzz/exercise.hpp"
#include "fuzz/files.hpp"
#include "fuzz/save_seeds.hpp"
#include "replay/random_game/random_game.hpp"
#include "support/text_files.hpp"

#include <strata/formats.hpp>

namespace strata::fuzz {

namespace {

bool run_save_file(const std::filesystem::path& file) {
    Engine engine;
    prepare_for_save_seeds(engine);
    const Bystander bystander(engine);
    Layout layout;
    if (!succeeds([&] { layout = load_game(engine, file); })) {
        bystander.require_untouched();
        return false;
    }
    if (!layout) return true;              // a whole game may have no layouts
    layout.state<test::Chronicle>() = {};  // the game's own counters, which it does not guard
    exercise(layout);
    succeeds([&] {
        test::run_random_game(layout);
        engine.tick();
    });
    return true;
}

bool run_save(std::string_view input) {
    const std::filesystem::path file = scratch_file("game.save");
    if (is_packed(input)) {
        test::write_text(file, std::string(input));
        if (!succeeds([&] { load_snapshot(file); }))
            test::write_text(file, with_right_checksum(std::string(input)));
    } else {
        const auto bytes = std::as_bytes(std::span(input));
        if (bytes.empty()) return false;
        save_snapshot(Snapshot({bytes.begin(), bytes.end()}), file);
    }
    return run_save_file(file);
}

}  // namespace

const Target saves{"saves", save_seeds, run_save, mutate_tagged};

}  // namespace strata::fuzz
