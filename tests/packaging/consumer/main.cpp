// The smallest game that needs all of the library: it simulates, opens a window and writes a PNG file.
#include <strata/strata.hpp>

#include <iostream>

int main() {
    strata::Engine engine;
    const strata::Layout level = engine.add_layout({.name = "level"});
    const strata::Layer layer = level.add_layer({.name = "main"});
    const strata::ObjectType crate = engine.define({.name = "crate", .size = {10, 10}});
    layer.spawn(crate, {0, 0});
    layer.spawn(crate, {5, 5});
    layer.spawn(crate, {50, 50});

    int collisions = 0;
    level.on_collision(crate, crate, [&](strata::Instance, strata::Instance) { ++collisions; });
    engine.tick();

    strata::App app(engine);
    app.frame();
    app.save_screenshot("frame.png");
    std::cout << "collisions: " << collisions << ", width: " << engine.load_image("frame.png").size().x
              << '\n';
}
