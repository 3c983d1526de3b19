// A seeded game that uses everything at once: a streamed world and lit rooms, overlays with widgets,
// cutscenes, sleep and a save slot. Any of its callbacks may change anything, or throw.
#pragma once

#include <strata/strata.hpp>

#include <map>
#include <stdexcept>

namespace strata::test {

struct Accident : std::runtime_error {
    Accident() : std::runtime_error("an accident") {}
};

// Whether a save was refused because an accident has left an event half delivered.
inline bool is_for_an_accident(const Error& refusal) {
    return std::string_view(refusal.what()).ends_with("its next tick delivers the rest");
}

// What the game remembers outside its layouts.
struct Saga {
    Random dice{};
    std::uint64_t trace = 0;  // changes with the order in which callbacks run
    Layout world{}, hud{}, menu{};
    Instance hero{};
    std::vector<Instance> marks{};  // which may be anywhere, in a part that has left, or destroyed
    Sequence scene{};
    bool wants_to_travel = false;
};

struct Bond {
    Instance with{};
    Timer fuse{};
};

struct JourneyOptions {
    std::filesystem::path folder{};  // for its save slot and its maps
    bool has_maps = false;           // a Tiled world, which write_journey_maps makes, and not a generator
    double accident_rate = 0;        // of each callback
};

void write_journey_maps(const std::filesystem::path& folder);

class Journey {
public:
    static constexpr glm::ivec2 viewport{160, 120};

    Journey(Engine& engine, JourneyOptions options);

    void start(std::uint64_t seed);
    void subscribe(Layout layout);
    std::filesystem::path slot() const { return options_.folder / "slot.save"; }

    std::string diary;                // a line for each event
    std::map<std::string, int> seen;  // how often each kind has come up

private:
    // definitions.cpp
    void define_types();
    void define_world();
    void define_scenes();

    // journey.cpp
    Saga& saga() const { return engine_.state<Saga>(); }
    Random& dice() const { return saga().dice; }
    void note(const std::string& kind, Instance about = {});
    void hear(const std::string& kind, Layout layout, Instance about = {});
    auto hearing(const char* kind, Layout layout) {
        return [=, this](Instance about, auto&&...) { hear(kind, layout, about); };
    }
    void subscribe_level(Layout level);
    Layout add_level(const std::string& name);
    void play(Layout level);
    void travel(Layout from);

    // meddling.cpp
    Instance any_thing(Layout level) const;
    Instance spawn_thing(Layout level, Vec2 place, Random& random) const;
    void spawn_hero(Layout level);
    void meddle(Layout level);
    void meddle_with(Instance thing);
    void direct_scenes(Layout level);

    // menus.cpp
    void add_menus();
    void subscribe_widgets(Layout layout);
    void read_shortcuts();
    void save();
    void load();

    Engine& engine_;
    JourneyOptions options_;
    bool is_meddling_ = false;
};

}  // namespace strata::test
