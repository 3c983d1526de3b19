// A generated world to test with: parts of 400 pixels, each with ground and four crates.
#pragma once

#include "support/saved_game.hpp"

#include <glm/common.hpp>

namespace strata::test {

struct Crate {
    void fields(Archive& archive) {
        archive("name", name);
        archive("health", health);
    }

    std::string name;
    int health = 3;
};

struct Switch {
    void fields(Archive& archive) { archive("door", door); }

    Instance door;
};

inline constexpr double part_side = 400;

inline void define_meadow(Engine& engine, StreamOptions options = {.distance = 200},
                          std::function<void(const GeneratedPart&)> also = nullptr) {
    register_component<Crate>(engine, "Crate");
    register_component<Switch>(engine, "Switch");
    const Tileset tiles({.name = "meadow", .tiles = {{}, {}, {.cell_collides = true}}});
    const auto generate = [&engine, tiles, also = std::move(also)](const GeneratedPart& part) {
        const Layer layer = part.layout.layer("main");
        if (part.step == 0) {
            Tilemap map({.tileset = tiles, .grid = {.cell_size = {10, 10}}});
            map.fill({{0, 0}, {40, 40}}, {1});
            const Instance ground = layer.spawn(engine.type("blue"), part.bounds.min);
            ground.set_origin({});
            ground.add(std::move(map));
            return;
        }
        Random& random = part.layout.random();
        for (int number = 0; number < 2; ++number) {
            const Vec2 at = part.bounds.min + Vec2(random.uniform(), random.uniform()) * part_side;
            layer.spawn(engine.type("red"), at)
                .add(Crate{part.name + "/" + std::to_string(part.step * 2 + number)});
        }
        if (part.step == 2 && also) also(part);
    };
    define_stream(engine, "meadow", {.part_size = Vec2(part_side), .generate = generate, .steps = 3},
                  std::move(options));
}

inline Instance find_crate(Layout layout, std::string_view name) {
    Instance found;
    layout.each_including_asleep<Crate>([&](Instance instance, const Crate& crate) {
        if (crate.name == name) found = instance;
    });
    return found;
}

inline Instance find_ground(Layout layout, Vec2 point) {
    const Vec2 corner = glm::floor(point / part_side) * part_side;
    Instance found;
    layout.each_including_asleep<Tilemap>([&](Instance instance, const Tilemap&) {
        if (instance.position() == corner) found = instance;
    });
    return found;
}

struct Meadow : Scene {
    explicit Meadow(StreamOptions options = {.distance = 200},
                    std::function<void(const GeneratedPart&)> also = nullptr)
        : Scene({.viewport = {200, 200}}) {
        define_meadow(engine, std::move(options), std::move(also));
        stream = add_stream(layout, "meadow");
    }

    // Until all has come and gone.
    void visit(Vec2 place) {
        layout.camera().teleport(place);
        tick(70);
    }
    void leave_and_return() {
        const Vec2 home = layout.camera().center();
        visit(home + 1e4);
        REQUIRE(!stream.is_placed(stream.part_at(home)->name));
        visit(home);
    }
    void reload() {
        layout = restore_game(engine, take_snapshot(engine), nullptr);
        stream = find_stream(layout);
        layer = layout.layer("main");
    }
    Instance crate(std::string_view name) const { return find_crate(layout, name); }

    Stream stream;
};

}  // namespace strata::test
