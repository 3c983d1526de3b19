// The smallest game that needs all of the library: it simulates, opens a window and writes a PNG file.
// It also loads a plugin.
#include <strata/strata.hpp>

#include <dlfcn.h>

#include <iostream>

int main() {
    strata::Engine engine;
    const strata::Layout level = engine.add_layout({.name = "level"});
    const strata::Layer layer = level.add_layer({.name = "main"});
    const strata::ObjectType crate = engine.define({.name = "crate", .size = {10, 10}});
    layer.spawn(crate, {0, 0});
    layer.spawn(crate, {5, 5});
    layer.spawn(crate, {50, 50}).add(strata::Platformer{.air_jumps = 1});

    void* const plugin = dlopen("game/libplugin.so", RTLD_NOW);
    if (plugin == nullptr) return 1;
    const int* jumps =
        reinterpret_cast<const int* (*)(const strata::Layout&)>(dlsym(plugin, "extend"))(level);

    int collisions = 0;
    level.on_collision(crate, crate, [&](strata::Instance, strata::Instance) { ++collisions; });
    engine.tick();

    strata::App app(engine);
    app.frame();
    app.save_screenshot("frame.png");
    std::cout << "collisions: " << collisions << ", width: " << engine.load_image("frame.png").size().x
              << ", jumps: " << *jumps << '\n';
}
