// Saved games: of the random game, which has every behaviour, and of a level.
#include "formats/save_header_bytes.hpp"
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
    succeeds([&] { read_save_header(engine, file); });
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

// A header lies apart from the snapshot in a file, and is an input of its own here.
bool run_save_header(std::string_view input) {
    SaveHeader header;
    if (input.empty() || !succeeds([&] { header = detail::save_header_from(input, "the header"); }))
        return false;
    require(detail::save_header_from(detail::save_header_bytes(header), "the copy") == header,
            "a header loads as it was saved");
    return true;
}

bool run_save(std::string_view input) {
    if (run_save_header(input)) return true;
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
