// A small game to test with: one layout, one layer, and two types of 10 pixel box in one family.
#pragma once

#include "support/checks.hpp"

#include <strata/strata.hpp>

#include <limits>
#include <utility>
#include <vector>

namespace strata::test {

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

using Instances = std::vector<Instance>;
using Pairs = std::vector<std::pair<Instance, Instance>>;

// Callbacks that append what they are given.
inline auto into(Instances& list) {
    return [&list](Instance instance) { list.push_back(instance); };
}
inline auto into(Pairs& list) {
    return [&list](Instance a, Instance b) { list.emplace_back(a, b); };
}

struct Scene {
    explicit Scene(const EngineConfig& config = {.viewport = {800, 600}}) : engine(config) {}

    void tick(int count = 1) {
        for (int done = 0; done < count; ++done) engine.tick();
    }
    // Runs one tick, with `action` in it.
    void in_tick(const std::function<void()>& action, Phase phase = Phase::update) {
        const Subscription once = layout.on_tick([&](double) { action(); }, phase);
        engine.tick();
        once.cancel();
    }
    Instances every(const Filter& filter) const {
        Instances found;
        layout.each(filter, into(found));
        return found;
    }
    Instances at(Vec2 point, const Filter& filter = Filter::all()) const {
        Instances found;
        layout.query_point(point, filter, into(found));
        return found;
    }
    Pairs pairs(const Filter& a = Filter::all(), const Filter& b = Filter::all()) const {
        Pairs found;
        layout.each_overlap(a, b, into(found));
        return found;
    }

    Engine engine;
    Family things = engine.family("things");
    ObjectType red = engine.define({.name = "red", .size = {10, 10}, .families = {things}});
    ObjectType blue = engine.define({.name = "blue", .size = {10, 10}, .families = {things}});
    Layout layout = engine.add_layout({.name = "level"});
    Layer layer = layout.add_layer({.name = "main"});
    Camera camera = layout.camera();
};

}  // namespace strata::test
