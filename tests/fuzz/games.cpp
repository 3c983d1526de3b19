// Saves of the random journey: whole games with a stream and its parcels, sequences, overlays, widgets and
// lights.
#include "fuzz/exercise.hpp"
#include "fuzz/files.hpp"
#include "replay/random_journey/journey.hpp"

namespace strata::fuzz {

namespace {

using test::Journey;
using test::Saga;

// Each is of the first tick that has what it is named for.
Seeds game_seeds() {
    Engine engine({.viewport = Journey::viewport});
    Journey game(engine, {});
    game.start(1);
    const Saga& saga = engine.state<Saga>();
    const Stream stream = find_stream(saga.world);
    Seeds seeds;
    for (int tick = 0; seeds.size() < 4; ++tick) {
        require(tick < 2000, "the journey comes to all that its seeds are to hold");
        tick == 3 ? engine.input().press(Key::m) : engine.input().release(Key::m);
        engine.tick();
        const auto keep = [&](const char* name, bool is_due) {
            if (is_due && !seeds.contains(name)) seeds[name] = as_text(take_snapshot(engine).bytes());
        };
        keep("parts-on-their-way", stream.progress() < 1);
        keep("menu", engine.has_overlay(saga.menu));
        keep("kept-parts-in-a-scene", stream.changed_part_count() > 3 && find_sequence(saga.world));
        keep("transition", engine.transition_progress().has_value());
    }
    return seeds;
}

bool run_game(std::string_view input) {
    Engine engine({.viewport = Journey::viewport});
    Journey game(engine, {});
    const Bystander bystander(engine);
    const auto bytes = std::as_bytes(std::span(input));
    const auto subscribe = [&](Layout layout) { game.subscribe(layout); };
    if (!succeeds([&] { restore_game(engine, Snapshot({bytes.begin(), bytes.end()}), subscribe); })) {
        bystander.require_untouched();
        return false;
    }
    exercise(engine);
    // Parcels are read only when their parts return.
    const Saga& saga = engine.state<Saga>();
    if (!saga.world) return true;
    attempt([&] {
        while (!engine.overlays().empty()) engine.remove_overlay(engine.overlays().back());
        engine.go_to(saga.world);
        saga.world.camera().teleport({100, 100});
        saga.world.camera().set_zoom(0.25);
        if (const Stream stream = find_stream(saga.world)) stream.fill();
        saga.world.camera().set_zoom(1);
    });
    exercise(engine);
    return true;
}

}  // namespace

const Target games{"games", game_seeds, run_game, mutate_tagged};

}  // namespace strata::fuzz
