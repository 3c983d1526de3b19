// A small game that leans on every portable maths function, both directly and through the engine. Each tick's
// results are in that tick's hash, so its stored replay notices a change in their last bit.
//
//     orrery play|record FILE
#include <strata/formats/saves.hpp>
#include <strata/strata.hpp>

#include <iostream>

using namespace strata;

namespace {

// What was measured in the last tick.
struct Readings {
    std::vector<double> values;
};

// The player flies a ship, whose place is the argument of everything that is measured.
std::vector<double> readings_at(Vec2 place, Vec2 moon, double share) {
    const double height = portable::length(place) / 100;
    std::vector<double> values{portable::sin(place.x),
                               portable::sin(place.y * 1e30),
                               portable::cos(place.y),
                               portable::atan2(place.y, place.x),
                               portable::exp(-height),
                               portable::exp2(height),
                               portable::expm1(height / 100),
                               portable::log(height),
                               portable::pow(height, share),
                               portable::pow(height, -7),
                               portable::distance(place, moon),
                               portable::lerp(place.x, moon.y, share),
                               angle_of(place - moon),
                               heading(place.x).x,
                               heading(place.y).y,
                               height};
    for (int ease = 0; ease <= static_cast<int>(Ease::bounce_in_out); ++ease)
        values.push_back(eased(static_cast<Ease>(ease), share));
    return values;
}

void build_orrery(Engine& engine) {
    register_state<Readings>(engine, "Readings", {{"values", &Readings::values}});
    const Input input = engine.input();
    input.define_vector("thrust", VectorDef::standard());
    const ObjectType body = engine.define({.name = "body", .size = {12, 12}});
    const Layout layout = engine.add_layout({.name = "orrery"});
    const Layer sky = layout.add_layer({.name = "sky"});

    const Instance ship = sky.spawn(body, {70, -30});
    ship.add(CameraFollow{.smoothing = 0.25});
    ship.add(ParticleEmitter({.rate = 30, .drag = 1.7}));
    const Instance moon = sky.spawn(body, {-40, 90});
    moon.add(Sine{.period = 1.3});
    start_tween(moon, {.y = 10, .duration = 3, .ease = Ease::elastic_out});
    for (int rock = 0; rock < 5; ++rock) sky.spawn(body, {rock, 0}).add(Crowd{.stiffness = 0.1});

    layout.on_tick([=](double dt) {
        ship.set_position(rotated(ship.position(), 170 * dt) + input.vector("thrust") * (45 * dt));
        layout.state<Readings>().values =
            readings_at(ship.position(), moon.position(), layout.random().uniform());
    });
}

void record(const char* file) {
    // At 60 ticks a second, a crowd would raise its stiffness to the power of 1.
    Engine engine({.tick_rate = 50});
    build_orrery(engine);
    const Recorder recorder(engine, {.hash_interval = 1});
    for (const Key key : {Key::right, Key::up, Key::left, Key::down}) {
        engine.input().press(key);
        for (int tick = 0; tick < 50; ++tick) engine.tick();
        engine.input().release(key);
    }
    save_recording(recorder.recording(), file);
}

// What went wrong, or nothing.
std::string play(const char* file) {
    const Recording recording = load_recording(file);
    Engine engine(recording.config);
    build_orrery(engine);
    Replayer replayer(engine, recording);
    if (!replayer.can_check()) return "the replay has another state_hash_version";
    if (const auto divergence = replayer.run()) return to_string(*divergence);
    return replayer.tick_count() == 200 ? "" : "the replay is not 200 ticks long";
}

}  // namespace

int main(int count, char** arguments) {
    const std::string_view command = count == 3 ? arguments[1] : "";
    if (command == "record") {
        record(arguments[2]);
    } else if (command != "play") {
        std::cerr << "Usage: orrery play|record FILE\n";
        return 1;
    } else if (const std::string fault = play(arguments[2]); !fault.empty()) {
        std::cerr << fault << ". If that is meant, build the target record_orrery.\n";
        return 1;
    }
}
