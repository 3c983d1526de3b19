// Four tilemaps that lie edge to edge must look like one that has all their tiles.
#include "sdl/easel.hpp"
#include "tilemap/quilt.hpp"

using namespace strata;
using namespace strata::test;

TEST_CASE("no hairline shows between tilemaps at any zoom or place") {
    on_black([](Studio& s) {
        for (const Filtering filtering : {Filtering::nearest, Filtering::linear}) {
            const auto ramp = [](int x, int y) { return color_of({x / 15.0, y / 15.0, 1, 0.5}); };
            const Tileset tiles{{"tiles", {{image_of(s, {16, 16}, ramp, {.filtering = filtering})}}}};
            const Layer whole = s.layout.add_layer({}), parts = s.layout.add_layer({});
            const std::vector<std::string_view> rows(6, "11111111");
            lay_quilt(whole, tiles, rows, false);
            lay_quilt(parts, tiles, rows, true);
            for (int shot = 0; shot < 14; ++shot) {
                CAPTURE(shot);
                for (const Layer layer : {whole, parts}) layer.set_pixel_snap(shot % 2 == 1);
                s.camera.set_zoom(std::array{1.0, 1.5, 0.7, 2.3, 1.0 / 3, 0.1, 0.03}[shot % 7]);
                s.camera.set_center({64 + shot * 0.25, 48 - shot / 6.0});
                const Picture expected = s.shoot({.layers = {whole}});
                CHECK(s.shoot({.layers = {parts}}).mismatch([&](int x, int y) {
                    return expected.at(x, y);
                }) == "");
            }
        }
    });
}

TEST_CASE("a light shines across the seams between tilemaps, and follows an edit beyond one") {
    constexpr std::array<std::string_view, 6> rows{"........", "..1111..", "..1..1..",
                                                   "..1..1..", "...11...", "...11..."};
    Studio s{"software", {128, 96}};
    s.layout.set_background(black);
    s.layout.set_ambient(black);
    s.layer.set_lit(true);
    s.put(s.solid(white), {{0, 0}, {128, 96}});
    const Instance lamp = s.layer.spawn(s.sprite, {});
    lamp.add(Light({.radius = 200, .intensity = 2}));
    const Tileset tiles{{"tiles", {{.cell_collides = true}}}};
    for (const Vec2 place : {Vec2{10.3, 20.1}, {55.2, 40.7}, {120.4, 90.2}}) {
        lamp.set_position(place);
        std::vector<Picture> pictures;
        for (const bool in_parts : {false, true}) {
            const std::vector<Instance> maps = lay_quilt(s.layer, tiles, rows, in_parts);
            pictures.push_back(s.shoot());
            auto& map = maps[in_parts ? 1 : 0].get<Tilemap>();
            map.set_tile(map.cell_at({72, 24}), {});
            pictures.push_back(s.shoot());
            for (const Instance each : maps) each.destroy();
        }
        for (const std::size_t shot : {0U, 1U})
            CHECK(pictures[shot + 2].mismatch([&](int x, int y) { return pictures[shot].at(x, y); }) == "");
    }
}
