#include "debug/palette.hpp"
#include "sdl/studio.hpp"

namespace strata::test {
namespace {

Tilemap& add_map(Studio& studio, std::vector<TileDef> tiles, TilemapDef def) {
    def.tileset = Tileset({"tiles", std::move(tiles)});
    return studio.layer.spawn(studio.engine.define({.name = "map"}), {0, 0}).add(Tilemap(def));
}

}  // namespace

TEST_CASE("a tilemap shows no seams or bleeding at any zoom, in one draw call") {
    for (const Filtering filtering : {Filtering::nearest, Filtering::linear}) {
        on_each_driver([&](Studio& studio) {
            std::vector<Color> sheet(48 * 48, magenta);
            for (std::size_t at = 0; at < 16 * 16; ++at) sheet[(16 + at / 16) * 48 + 16 + at % 16] = green;
            const Image image = studio.engine.make_image({48, 48}, sheet, {filtering});
            Tilemap& map = add_map(studio, cut_tiles(image, {}), {});
            map.fill({{-40, -40}, {80, 80}}, {5});
            map.fill({{1, -40}, {1, 80}}, {.id = 5, .flip_x = true, .transpose = true});
            for (const double zoom : {0.13, 0.5, 1.075, 1.9392626, 7.3}) {
                studio.camera.set_zoom(zoom);
                for (int step = 0; step < 6; ++step) {
                    studio.camera.move_by({0.1, 0.1});
                    studio.engine.tick();
                    CHECK(studio.shoot().mismatch([](int, int) { return green; }) == "");
                }
            }
            if (studio.app.driver() == "opengl") CHECK(studio.layout.stats().draw_calls == 1);
        });
    }
}

TEST_CASE("tiles are transposed and then flipped") {
    on_each_driver([](Studio& studio) {
        const Image image = studio.engine.make_image({2, 2}, std::array{red, green, blue, white});
        Tilemap& map = add_map(studio, {{.image = image, .size = {8, 8}}}, {.grid = {{8, 8}}});
        for (int bits = 0; bits < 8; ++bits)
            map.set_tile({bits, 0}, {1, (bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0});
        const Picture picture = studio.shoot();
        const std::array top_left{red, green, blue, white, red, blue, green, white};
        const std::array top_right{green, red, white, blue, blue, red, white, green};
        for (int bits = 0; bits < 8; ++bits) {
            CHECK(alike(picture.at(bits * 8 + 1, 1), top_left[std::size_t(bits)]));
            CHECK(alike(picture.at(bits * 8 + 6, 1), top_right[std::size_t(bits)]));
        }
    });
}

TEST_CASE("a tall tile shows from a cell that is out of view, and tiles overlap in the map's order") {
    for (const TileOrder order : {TileOrder::right_down, TileOrder::left_up}) {
        on_each_driver([&](Studio& studio) {
            const std::vector<TileDef> towers{
                {.image = studio.solid(red), .size = {16, 400}},
                {.image = studio.solid(white), .size = {16, 400}, .tint = blue}};
            Tilemap& map = add_map(studio, towers, {.grid = {{8, 8}}, .order = order});
            map.set_tile({0, 50}, {1});
            map.set_tile({1, 50}, {2});
            const Picture picture = studio.shoot();
            CHECK(picture.box_of(red) == Rect{{0, 8}, {order == TileOrder::right_down ? 8 : 16, 48}});
            CHECK(picture.box_of(blue).max == Vec2{24, 48});
        });
    }
}

TEST_CASE("an isometric map is drawn from the top of the screen down") {
    on_each_driver([](Studio& studio) {
        const std::vector<TileDef> wide{{.image = studio.solid(red), .size = {60, 30}},
                                        {.image = studio.solid(blue), .size = {60, 30}}};
        Tilemap& map = add_map(studio, wide, {.grid = {{16, 8}, TileOrientation::isometric}});
        map.set_tile({6, 2}, {1});  // in an earlier row, but lower on the screen
        map.set_tile({3, 3}, {2});
        CHECK(alike(studio.shoot().at(30, 20), red));
    });
}

TEST_CASE("a y-sorted tilemap's rows take their places among sprites") {
    for (const RenderCells cells : {RenderCells::off, RenderCells::on}) {
        on_each_driver([&](Studio& studio) {
            studio.layer.set_y_sort(true);
            studio.layer.set_render_cells(cells);
            const Instance walker = studio.put(studio.solid(blue), {{0, 0}, {64, 40}});
            walker.set_origin({0, 1});
            const auto shown = [&](double feet) {
                walker.set_position({0, feet});
                const Picture picture = studio.shoot();
                return std::pair(alike(picture.at(4, 20), red), alike(picture.at(12, 20), red));
            };
            Tilemap& map = add_map(studio, {{.image = studio.solid(red), .size = {8, 50}}},
                                   {.grid = {{8, 8}}, .y_sort = true});
            map.set_tile({0, 3}, {1});
            map.set_tile({1, 6}, {1});  // whose cell is out of view
            map.set_tile({-90'000, -90'000}, {1});
            CHECK(shown(31) == std::pair(true, true));
            CHECK(shown(33) == std::pair(false, true));
            CHECK(shown(57) == std::pair(false, false));
            studio.layer.set_y_sort_point(YSortPoint::bottom);
            walker.set_origin({0, 0.5});
            CHECK(shown(11) == std::pair(true, true));
            CHECK(shown(13) == std::pair(false, true));
            walker.set_origin({0, 1});
            walker.set_flip(false, true);
            CHECK(shown(-7) == std::pair(false, true));
            walker.set_flip(false, false);
            map.set_y_sort(true, 8);
            CHECK(shown(39) == std::pair(true, true));
            CHECK(shown(57) == std::pair(false, true));
            map.set_y_sort(false);
            CHECK(shown(31) == std::pair(false, false));
        });
    }
}

TEST_CASE("y-sorted isometric maps interleave, by the middles of their cells") {
    on_each_driver([](Studio& studio) {
        studio.layer.set_y_sort(true);
        const Tileset walls({"walls",
                             {{.image = studio.solid(red), .size = {16, 40}},
                              {.image = studio.solid(green), .size = {16, 40}}}});
        const auto add = [&] {
            return &studio.layer.spawn(studio.sprite, {32, 0})
                        .add(Tilemap({.tileset = walls,
                                      .grid = {{16, 8}, TileOrientation::isometric},
                                      .y_sort = true}));
        };
        Tilemap *first = add(), *second = add();
        first->set_tile({3, 3}, {1});
        second->set_tile({2, 2}, {2});
        const Instance walker = studio.put(studio.solid(blue), {{0, 0}, {64, 48}});
        walker.set_position({32, 27});
        CHECK(alike(studio.shoot().at(32, 10), red));
        walker.set_position({32, 28});
        CHECK(alike(studio.shoot().at(32, 10), blue));
        second->set_tile({4, 4}, {2});
        CHECK(alike(studio.shoot().at(32, 10), green));
    });
}

TEST_CASE("the overlay leaves a polyline open, and outlines each part of a compound") {
    on_each_driver([](Studio& studio) {
        const Shape ell = Shape::polyline({{0, 0}, {0, 1}, {1, 1}});
        studio.put({}, {{8.5, 8.5}, {40.5, 40.5}})
            .set_shape(Shape::compound({ell, Shape::box({{0.75, 0}, {1, 0.25}})}));
        studio.shoot();
        studio.renderer.draw_on_layer(studio.layer,
                                      [&](Canvas& canvas) { draw_collision_shapes(canvas, studio.layer); });
        const Picture picture = read_picture(studio.sdl);
        for (const glm::ivec2 at : {glm::ivec2(8, 24), {24, 40}, {36, 16}})
            CHECK(alike(picture.at(at.x, at.y), detail::palette::shapes));
        for (const glm::ivec2 at : {glm::ivec2(24, 24), {20, 8}})
            CHECK_FALSE(alike(picture.at(at.x, at.y), detail::palette::shapes));
    });
}

TEST_CASE("the overlay outlines the tiles that collide") {
    on_each_driver([](Studio& studio) {
        Tilemap& map = add_map(studio, {{}, {.cell_collides = true}}, {.grid = {{8, 8}}});
        map.fill({{0, 0}, {8, 6}}, {1});
        map.fill({{2, 1}, {3, 2}}, {2});
        studio.shoot();
        studio.renderer.draw_on_layer(studio.layer,
                                      [&](Canvas& canvas) { draw_collision_shapes(canvas, studio.layer); });
        const Rect drawn = read_picture(studio.sdl).box_of(detail::palette::shapes);
        CHECK(near(drawn.min, {16, 8}, 1));
        CHECK(near(drawn.max, {40, 24}, 1));
    });
}

TEST_CASE("animated tiles follow the layout's time and are never ticked") {
    on_each_driver([](Studio& studio) {
        add_map(studio,
                {{.size = {16, 16}, .frames = {{studio.solid(red), 0.05}, {studio.solid(blue), 0.1}}}}, {})
            .set_tile({0, 0}, {1});
        for (int tick = 0; tick < 20; ++tick) {
            CHECK(alike(studio.shoot().at(8, 8), tick % 9 < 3 ? red : blue));
            studio.engine.tick();
            CHECK(studio.layout.stats().instances_ticked == 0);
        }
    });
}

}  // namespace strata::test
