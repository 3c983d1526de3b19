// A level to move about in, with a hero of 20 by 30 pixels.
#pragma once

#include "support/scene.hpp"

namespace strata::test {

// When in a tick a game's code may move things: in each phase, and on both sides of the engine's own systems.
struct Moment {
    Phase phase;
    int order = 0;
};
inline constexpr std::array<Moment, 8> every_moment{{{Phase::early},
                                                     {Phase::movement},
                                                     {Phase::movement, 550},
                                                     {Phase::movement, 900},
                                                     {Phase::animation},
                                                     {Phase::update},
                                                     {Phase::late},
                                                     {Phase::late, 2000}}};

struct Course : Scene {
    explicit Course(double tick_rate = 60) : Scene({.viewport = {800, 600}, .tick_rate = tick_rate}) {}

    Instance box(Rect rect) const {
        const Instance made = layer.spawn(blue, rect.center());
        made.set_size(rect.size());
        return made;
    }
    Instance solid(Rect rect, const Shape& shape = {}) const {
        const Instance made = box(rect);
        made.set_shape(shape);
        made.add(Solid{});
        return made;
    }
    Instance jump_through(Rect rect, const Shape& shape = {}) const {
        const Instance made = box(rect);
        made.set_shape(shape);
        made.add(JumpThrough{});
        return made;
    }
    // Its top is at y = 0.
    Instance ground() const { return solid({{-5000, 0}, {5000, 50}}); }
    // Of 16 pixel tiles: 1 is a block, 2 rises to the right and 3 falls.
    Instance tiles(Vec2 corner = {}) const {
        const Instance made = box({corner, corner});
        made.add(Tilemap(
            {.tileset =
                 Tileset({"tiles",
                          {{.cell_collides = true}, {.shapes = {{rising()}}}, {.shapes = {{falling()}}}}})}));
        return made;
    }
    static Shape rising() { return Shape::polygon({{0, 1}, {1, 0}, {1, 1}}); }
    static Shape falling() { return Shape::polygon({{0, 0}, {1, 1}, {0, 1}}); }

    // Its position is that of its feet.
    Instance body(Vec2 feet) const {
        const Instance made = layer.spawn(red, feet);
        made.set_size({20, 30});
        made.set_origin({0.5, 1});
        return made;
    }
    // Keeps it moving, in a phase of the tick.
    Subscription drive(Instance instance, Vec2 velocity, Phase phase = Phase::movement) const {
        return layout.on_tick([=](double dt) { instance.move_by(velocity * dt); }, phase);
    }
    Subscription drive(Instance instance, Vec2 velocity, Moment when) const {
        return layout.on_tick([=](double dt) { instance.move_by(velocity * dt); }, when.phase, when.order);
    }
    static bool is_buried(Instance instance) { return instance.first_overlap(Filter::with<Solid>()).alive(); }
};

}  // namespace strata::test
