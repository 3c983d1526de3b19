#include "sdl/allocations.hpp"
#include "sdl/light_model.hpp"
#include "support/dice.hpp"

namespace strata::test {
namespace {

Instance put_wall(Studio& s, const Rect& where, Layer layer = {}) {
    const Instance wall = s.put(layer ? layer : s.layer, {}, where);
    wall.add(Occluder{});
    return wall;
}

std::vector<Vec2> box_corners(const Rect& box) {
    return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

// Gives it a shape at random, and returns the outlines of that about its middle, for a size of 1.
std::vector<Vec2> shape_at_random(Instance wall, Dice& dice) {
    std::vector<Vec2> hook{{0, 0}, {1, 0}, {1, 1}, {0.7, 1}, {0.7, 0.3}, {0, 0.3}};
    switch (dice.below(4)) {
    case 0: wall.set_shape(Shape::polygon(hook)); return hook;
    case 1:  // two parts that overlap
        wall.set_shape(Shape::compound({Shape::box({{0, 0}, {1, 0.3}}), Shape::box({{0.7, 0.1}, {1, 1}})}));
        return hook;
    case 2:
        wall.set_shape(Shape::polyline({{0, 0}, {1, 0.2}, {0.5, 1}}));
        return {{0, 0}, {1, 0.2}, {0.5, 1}, {1, 0.2}};
    default: return box_corners({{0, 0}, {1, 1}});
    }
}

}  // namespace

TEST_CASE("lights and shadows follow the formulas, through parallax, zoom and rotation") {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        CAPTURE(seed);
        on_each_driver(
            [&](Studio& s) {
                Dice dice(seed);
                const double window_scale = 2;
                lay_floor(s);
                const Layer far = s.layout.add_layer(
                    {.parallax = {0.5, 0.7}, .scale = 1.2, .angle = 20, .collides = false});
                s.camera.set_center(Vec2{32, 24} + dice.vector(100));
                s.camera.set_zoom(dice.real(0.7, 1.5));
                s.camera.set_angle(dice.among({0.0, dice.real(0, 360)}));
                const auto somewhere = [&](Layer layer) {
                    return layer.from_screen(Vec2{32, 24} + dice.vector(34));
                };

                LightModel model{.ambient = {20, 50, 90}};
                s.layout.set_ambient(model.ambient);
                for (int count = 0; count < 6; ++count) {
                    const Layer layer = dice.among({s.layer, s.layer, far});
                    const Vec2 middle = somewhere(layer), size{dice.real(3, 16), dice.real(3, 16)};
                    const Instance wall = put_wall(s, {middle - size / 2.0, middle + size / 2.0}, layer);
                    const Vec2 flip{dice.among({1, -1}), 1};
                    wall.set_flip(flip.x < 0, false);
                    wall.set_angle(dice.among({0.0, dice.real(0, 360)}));
                    wall.set_visible(dice.one_in(2));
                    wall.set_collides(dice.one_in(2));
                    std::vector<Vec2> points = shape_at_random(wall, dice);
                    for (Vec2& point : points)
                        point = layer.to_screen(middle + rotated((point - 0.5) * size * flip, wall.angle())) *
                                window_scale;
                    model.add_polygon(points);
                }
                for (int count = 0; count < 3; ++count) {
                    const Layer layer = dice.among({s.layer, far});
                    LightDef def{.radius = dice.real(15, 60),
                                 .color = dice.among({white, Color{255, 140, 30}, Color{40, 90, 255}}),
                                 .intensity = dice.real(0.3, 2),
                                 .cone = dice.among({360.0, dice.real(20, 340)}),
                                 .shadows = !dice.one_in(6)};
                    const Instance lamp = put_light(s, somewhere(layer), def, layer);
                    lamp.set_angle(dice.real(0, 360));
                    const Vec2 at = layer.to_screen(lamp.position()) * window_scale;
                    const Vec2 rim =
                        layer.to_screen(lamp.position() + heading(lamp.angle()) * def.radius) * window_scale -
                        at;
                    def.radius = glm::length(rim);
                    model.lamps.push_back({at, def, glm::degrees(std::atan2(rim.y, rim.x))});
                }
                CHECK(model.mismatch(s.shoot(), floor_color) == "");
                CHECK(s.layout.stats().collision_checks == 0);
            },
            {64, 48}, {128, 96});
    }
}

TEST_CASE("a soft light is the mean of a ring, which stays out of walls; a circle casts a round shadow") {
    on_each_driver([](Studio& s) {
        lay_floor(s);
        LightModel model{
            .lamps = {{{14, 20}, {.radius = 70, .softness = 4}}, {{50, 8}, {.radius = 30, .color = red}}}};
        const Instance soft = put_light(s, model.lamps[0].at, model.lamps[0].def);
        put_light(s, model.lamps[1].at, model.lamps[1].def);
        put_wall(s, {{24, 16}, {29, 25}});
        model.add_polygon(box_corners({{24, 16}, {29, 25}}));
        CHECK(model.mismatch(s.shoot(), floor_color) == "");

        soft.get<Light>().set_definition({.radius = 70, .softness = 40});
        model.lamps[0].def.softness = 9;
        CHECK(model.mismatch(s.shoot(), floor_color) == "");

        put_wall(s, {{4, 34}, {16, 46}}).set_shape(Shape::circle());
        soft.get<Light>().set_definition({.radius = 70});
        model.lamps[0].def.softness = 0;
        std::vector<Vec2> round(90);
        for (std::size_t at = 0; at < round.size(); ++at)
            round[at] = Vec2{10, 40} + heading(4.0 * static_cast<double>(at)) * 6.0;
        model.add_polygon(round);
        model.doubt = 0.15;
        CHECK(model.mismatch(s.shoot(), floor_color) == "");
    });
}

TEST_CASE("a tilemap casts shadows from its outer edges alone, and follows a changed tile") {
    on_each_driver([](Studio& s) {
        Dice dice(3);
        lay_floor(s);
        s.camera.set_center({128, 128});  // where four blocks of edges meet
        const Instance map = s.layer.spawn(s.engine.define({.name = "map"}), {0, 0});
        auto& tiles = map.add(
            Tilemap({.tileset = Tileset({"walls", {TileDef{}}}), .grid = {{6, 6}}, .cells_collide = true}));
        map.add(Occluder{});
        tiles.fill({{19, 18}, {5, 2}}, {1});
        const Vec2 corner = s.layer.from_screen({0, 0});
        for (int round = 0; round < 6; ++round) {
            for (int count = 0; count < 6; ++count)
                tiles.set_tile({16 + dice.below(11), 17 + dice.below(8)}, {dice.one_in(4) ? 0U : 1U});
            LightModel model{.lamps = {{Vec2{32, 24} + dice.vector(20), {.radius = 60}}}};
            const Instance lamp = put_light(s, corner + model.lamps[0].at, model.lamps[0].def);
            tiles.each_tile(tiles.used_cells(), [&](glm::ivec2 cell, Tile) {
                const std::vector<Vec2> points =
                    box_corners({Vec2{cell} * 6.0 - corner, Vec2{cell + 1} * 6.0 - corner});
                const std::array<glm::ivec2, 4> ways{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
                for (std::size_t side = 0; side < 4; ++side) {
                    if (!tiles.tile(cell + ways[side]))
                        model.sides.emplace_back(points[side], points[(side + 1) % 4]);
                }
            });
            CHECK(model.mismatch(s.shoot(), floor_color) == "");
            lamp.destroy();
        }
    });
}

TEST_CASE("a light and its shadows are drawn between two ticks, in each view, however large it is") {
    on_each_driver([](Studio& s) {
        lay_floor(s);
        const Instance lamp = put_light(s, {-4990, 20}, {.radius = 20'000});
        const Instance wall = put_wall(s, {{10, 10}, {14, 14}});
        s.layout.on_tick([&](double) {
            lamp.set_position(lamp.position() + Vec2{0, 400});
            wall.set_position(wall.position() + Vec2{6, 10});
        });
        s.engine.advance(1.5 / 60);
        LightModel model{.lamps = {{{-4990, 220}, {.radius = 20'000}}}};
        model.add_polygon(box_corners({{13, 15}, {17, 19}}));
        CHECK(model.mismatch(s.shoot(), floor_color) == "");

        const Camera second = s.layout.add_camera();
        second.set_center({16, 24});
        const Picture split = s.shoot({.camera = second, .target = Rect{{32, 0}, {64, 48}}});
        CHECK(split.mismatch([&](int x, int y) { return model.at(x % 32, y, floor_color); }, 4) == "");
    });
}

TEST_CASE("lit layers take every light, and the others and the background none") {
    on_each_driver([](Studio& s) {
        s.layout.set_background(blue);
        s.layout.set_ambient(grey);
        const Image paper = s.solid(white);
        const auto stripe = [&](const LayerDef& def, double x) {
            const Layer layer = s.layout.add_layer(def);
            s.put(layer, paper, {{x, 0}, {x + 8, 48}});
            return layer;
        };
        stripe({.lit = true}, 0);
        const Layer unlit = stripe({}, 8);
        stripe({.opacity = 0.5, .lit = true}, 16);
        const Layer last = stripe({.lit = true}, 24);
        s.put(last, s.solid(grey), {{28, 0}, {40, 48}}).set_blend(Blend::multiply);
        const Instance lamp = put_light(s, {0, 0}, {.radius = 1e4, .color = red, .intensity = 0.5}, unlit);
        const auto row = [&] {
            const Picture picture = s.shoot();
            return [picture](int x) { return picture.at(x, 9); };
        };
        const auto at = row();
        CHECK_COLOR(at(4), {255, 128, 128});
        CHECK_COLOR(at(12), {255, 255, 255});
        CHECK_COLOR(at(20), {128, 64, 191});
        CHECK_COLOR(at(30), {128, 64, 64});
        CHECK_COLOR(at(36), {0, 0, 128});
        CHECK_COLOR(at(50), {0, 0, 255});

        lamp.set_opacity(0.5);
        CHECK_COLOR(row()(4), {192, 128, 128});
        lamp.set_tint(green);
        CHECK_COLOR(row()(4), {128, 128, 128});
        lamp.set_tint(white);
        unlit.set_visible(false);
        CHECK_COLOR(row()(4), {128, 128, 128});
    });
}

TEST_CASE("a light is traced again only when something in its reach has changed, and always then") {
    Studio s("software");
    lay_floor(s);
    const Instance hero = put_wall(s, {{6, 20}, {14, 28}});
    const Instance lamp = put_light(s, hero.position(), {.radius = 40});
    lamp.set_parent(hero);
    const Instance wall = put_wall(s, {{20, 20}, {24, 28}});
    const Instance far = put_wall(s, {{60, 0}, {63, 3}});
    const Instance map = s.layer.spawn(s.engine.define({.name = "map"}), {0, 0});
    auto& tiles = map.add(
        Tilemap({.tileset = Tileset({"walls", {TileDef{}}}), .grid = {{4, 4}}, .cells_collide = true}));
    tiles.set_tile({2, 1}, {1});
    tiles.set_tile({500, 1}, {1});
    map.add(Occluder{});
    const auto traces = [&] {
        s.engine.tick();
        const Picture kept = s.shoot();
        const std::uint64_t count = s.layout.stats().lights_traced;
        CHECK(s.layout.stats().lights_drawn == 1);
        const Image afresh = s.engine.render_image(s.layout, {}, {64, 48});
        CHECK(kept.mismatch([&](int x, int y) { return afresh.pixel({x, y}); }, 0) == "");
        return count;
    };
    CHECK(traces() == 1);
    CHECK(s.shoot().at(16, 24).r > 150);  // its own parent does not hold it in

    far.set_angle(30);
    tiles.set_tile({400, 1}, {1});
    lamp.set_tint(red);
    s.camera.set_center({30, 22});
    for (int frame = 0; frame < 150; ++frame) s.shoot();
    CHECK(traces() == 0);

    const std::vector<std::function<void()>> changes{
        [&] { wall.set_position({22, 26}); },
        [&] { wall.set_shape(Shape::circle()); },
        [&] { wall.set_size({9, 9}); },
        [&] { wall.remove<Occluder>(); },
        [&] { wall.add(Occluder{}); },
        [&] {
            wall.remove<Occluder>();
            wall.set_shape(Shape::box());
            wall.add(Occluder{});
        },
        [&] { tiles.set_tile({3, 3}, {1}); },
        [&] { tiles.set_cells_collide(false); },
        [&] { hero.set_position({11, 25}); },
        [&] { lamp.get<Light>().set_definition({.radius = 40, .cone = 100}); },
        [&] { wall.destroy(); }};
    for (std::size_t at = 0; at < changes.size(); ++at) {
        CAPTURE(at);
        changes[at]();
        CHECK(traces() == 1);
        CHECK(traces() == 0);
    }
}

TEST_CASE("lights have no limit, far ones cost nothing, and a steady frame of them allocates nothing") {
    on_each_driver([](Studio& s) {
        lay_floor(s);
        std::vector<Instance> lamps;
        for (int at = 0; at < 600; ++at) {
            lamps.push_back(put_light(s, Vec2(at % 30, at / 30) * 2.0, {.radius = 4}));
            put_light(s, {500 + at * 10, 0}, {});
            put_wall(s, {{500 + at * 10, 9}, {504 + at * 10, 12}});
        }
        const Instance wall = put_wall(s, {{20, 20}, {24, 28}});
        s.shoot();
        CHECK(s.layout.stats().lights_drawn == 600);
        CHECK(s.layout.stats().instances_considered < 700);
        CHECK(s.layout.stats().draw_calls == 4);

        const auto lap = [&] {
            for (const double angle : {10, 50}) {
                wall.set_angle(angle);
                s.renderer.draw(s.layout);
            }
        };
        for (int count = 0; count < 3; ++count) lap();
        CHECK(allocations_in(lap) == 0);
    });
}

TEST_CASE("on a layer that snaps to pixels, a shadow snaps with its occluder") {
    Studio s("software");
    lay_floor(s);
    s.layer.set_pixel_snap(true);
    s.camera.set_zoom(4);
    put_light(s, {26, 24}, {.radius = 40});
    const Instance wall = put_wall(s, {{30, 22}, {33, 25}});
    const Picture whole = s.shoot();
    wall.teleport(wall.position() + Vec2{0.45, -0.4});
    CHECK(s.shoot().mismatch([&](int x, int y) { return whole.at(x, y); }) == "");
    CHECK_ERROR(invalid_argument, "at most 1,000,000", Light({.radius = 1e9}));
}

}  // namespace strata::test
