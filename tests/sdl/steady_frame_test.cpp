#include "sdl/allocations.hpp"
#include "sdl/studio.hpp"

using namespace strata;
using namespace strata::test;

TEST_CASE("the count of allocations takes in those that are aligned") {
    struct alignas(128) Wide {};
    std::vector<Wide> wide;
    std::vector<char> plain;
    CHECK(allocations_in([&] { wide.resize(3); }) == 1);
    CHECK(allocations_in([&] { plain.resize(3); }) == 1);
    CHECK(reinterpret_cast<std::uintptr_t>(wide.data()) % alignof(Wide) == 0);
}

TEST_CASE("a steady frame allocates nothing") {
    on_each_driver([](Studio& s) {
        const Layer faded = s.layout.add_layer({.name = "faded"});
        faded.set_opacity(0.5);
        s.layer.set_render_cells(RenderCells::on);
        const Image image = s.solid(red);
        for (double x = 0; x < 640; x += 16) s.put(image, {{x, 0}, {x + 8, 8}});
        const Instance mover = s.put(faded, image, {{0, 0}, {8, 8}});
        int collisions = 0;
        s.layout.on_collision(s.sprite, s.sprite, [&](Instance, Instance) { ++collisions; });
        s.layout.on_tick([&](double) {
            const double x = static_cast<double>(s.engine.tick_count() % 20) * 30;
            mover.set_position({x, 4});
            s.camera.set_center({x, 24});
        });
        const View inset{.target = Rect{{32, 24}, {64, 48}}, .layers = {faded}};
        s.layout.set_views({{}, inset});
        const auto lap = [&] {
            for (int frame = 0; frame < 20; ++frame) {
                s.app.frame();
                s.renderer.draw(s.layout, inset);
            }
        };

        CHECK(allocations_in(lap) > 0);
        lap();
        collisions = 0;
        CHECK(allocations_in(lap) == 0);
        CHECK(collisions > 0);
    });
}

TEST_CASE("a picture that gains a sprite in every frame seldom allocates") {
    for (const RenderCells mode : {RenderCells::off, RenderCells::on}) {
        Studio s("software");
        s.layer.set_render_cells(mode);
        s.layer.set_y_sort(true);
        s.put(s.layout.add_layer({.name = "small"}), s.solid(blue), {{0, 0}, {8, 8}});
        const Image image = s.solid(red);
        int count = 0;
        const auto grow = [&] {
            const Vec2 corner{count % 60, count * 7 % 40};
            s.put(image, {corner, corner + 1.0});
            ++count;
        };
        const auto frame = [&] {
            grow();
            s.renderer.draw(s.layout);
        };
        while (count < 290) grow();
        while (count < 300) frame();
        CHECK(allocations_in([&] {
                  while (count < 400) frame();
              }) < 10);
        CHECK(s.layer.draw_order().size() == 400);
    }
}

TEST_CASE("driving actions with long names on and off allocates nothing") {
    Engine engine;
    const Input input = engine.input();
    constexpr std::array names{"a name that no string holds inline",
                               "another, which is longer than the first one"};
    for (const char* name : names) input.define_action(name, {Key::a});
    int presses = 0;
    const auto lap = [&] {
        for (int tick = 0; tick < 60; ++tick) {
            input.drive(names[0], tick / 3 % 2);
            input.drive(names[1], tick / 5 % 2);
            engine.tick();
            presses += input.pressed(names[0]) + input.pressed(names[1]);
        }
    };
    CHECK(allocations_in(lap) > 0);
    lap();
    presses = 0;
    CHECK(allocations_in(lap) == 0);
    CHECK(presses == 16);
}
