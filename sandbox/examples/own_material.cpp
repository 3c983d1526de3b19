// A shader of the game's own, which freezes bunnies from the feet up.
// Space stops and starts the time.
#include <strata/strata.hpp>

using namespace strata;

int main() {
    Engine engine;

    // The engine declares the parameters for the shader. The `true` lets each instance have its own `level`,
    // and still be drawn in one call with the others.
    const Material frost =
        engine.define_material({.name = "frost",
                                .source = R"(
        vec4 shade(Pixel p) {
            vec4 color = image(p.uv);
            vec2 texel = floor(p.uv * p.size);
            float depth = level - (1.0 - texel.y / p.size.y) + 0.15 * noise(texel * 0.4);
            if (depth < 0.0) return color;
            float shine = depth < 0.06 ? 1.0 : dot(straight(color).rgb, vec3(0.3));
            return vec4(mix(ice.rgb, vec3(1.0), shine * shine), 1.0) * color.a;  // premultiplied
        })",
                                .params = {{"level", -0.2, true}, {"ice", Color{36, 120, 220}}}});

    const Image bunnies = engine.load_image("assets/bunnies.png");
    const ObjectType bunny =
        engine.define({.name = "bunny", .size = {160, 160}, .components = {Effect(frost)}});
    const Layout level = engine.add_layout({.name = "level"});
    const ObjectType night =
        engine.define({.name = "night", .image = engine.load_image("assets/night.png"), .origin = {0, 0}});
    level.add_layer({.name = "night"}).spawn(night, {0, 0}, {.size = {854, 480}});
    const Layer stage = level.add_layer({.name = "stage"});

    for (int nth = 0; nth < 4; ++nth) {
        const Instance one = stage.spawn(bunny, {157 + 180 * nth, 240});
        one.set_image(bunnies.region({32 * nth, 0}, {32, 32}));
        // A tween moves a parameter as it would a position.
        start_tween(one, {.duration = 1.5 + 0.5 * nth, .params = {{"level", 1.1}}},
                    {.times = forever, .ping_pong = true});
    }

    level.on_tick([&](double) {
        if (engine.input().pressed(Key::space)) level.set_time_scale(1 - level.time_scale());
    });

    add_label(level, "Space: stop and start", {.panel = true}, {.anchor = Anchor::top});
    App(engine, {.title = "A material of your own"}).run();
}
