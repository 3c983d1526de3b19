// Crates that are pushed onto plates, and gates that open when their room has been dealt with.
#include "games/adventure/world.hpp"

namespace sandbox::adventure {
namespace {

// A crate that is nearly on a plate slides onto it, and stays.
void settle_crate(Instance plate) {
    const Layout place = plate.layout();
    const Instance crate = place.nearest(plate.position(), Filter::with<Crate>(), 6);
    if (!crate || plays(plate, "plate_down")) return;
    crate.remove<Crate>();
    crate.get<Pushable>().max_speed = 0;
    start_tween(crate, {.position = plate.position(), .tint = ink::gold, .duration = 0.15});
    play_clip(plate, "plate_down");
    burst(place, plate.position(), ink::gold, 10);
    play_sound(place, "plate");
}

bool should_be_open(Instance gate) {
    const Layout place = gate.layout();
    const Assets& assets = assets_of(place);
    const std::string reason = field_of(gate, "opens");
    if (reason == "fight") return place.count(assets.enemies) == 0;
    if (reason == "boss") return !fighting_warden(place);
    return !first_of(place,
                     Filter(assets.plate).where([](Instance plate) { return plays(plate, "plate_up"); }));
}

void work_gate(Instance gate) {
    const Layout place = gate.layout();
    const bool open = should_be_open(gate);
    if (open == plays(gate, "gate_open")) return;
    play_clip(gate, open ? "gate_open" : "gate_shut");
    gate.set_collides(!open);
    gate.move_to_layer(place.layer(open ? "Decor" : "Things"));
    if (place.time() < 0.1) return;  // it is only taking up its first state
    burst(place, gate.position(), ink::stone, 6);
    play_sound(place, "gate");
    if (open) play_sound(place, "secret");
}

}  // namespace

void run_puzzles(Layout place) {
    place.on_tick([place](double) {
        place.each(assets_of(place).plate, settle_crate);
        place.each(assets_of(place).gate, work_gate);
    });
}

// So a crate that is stuck in a corner is free again when the hero comes back.
void put_crates_back(Layout place) {
    place.each<const Crate>([](Instance it, const Crate& crate) { it.teleport(crate.home); });
}

}  // namespace sandbox::adventure
