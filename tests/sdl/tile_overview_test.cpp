#include "sdl/easel.hpp"

namespace strata::test {
namespace {

// 256 by 256 cells of 8 pixels, on 32 by 32 pixels of the screen.
struct FarMap : Studio {
    explicit FarMap(TileGrid grid = {{8, 8}}) : Studio("software") {
        const auto tile = [&](Color color) {
            return image_of(*this, {8, 8}, [=](int, int) { return color; });
        };
        layout.set_background(black);
        ground = tile(green);
        const Tileset tiles({"tiles",
                             {{.image = ground},
                              {.image = tile(white), .tint = red},
                              {.frames = {{tile(blue), 0.5}, {tile(magenta), 0.5}}},
                              {.image = tile(white), .size = {512, 512}},
                              {.image = tile(blue), .size = {32, 32}}}});
        owner = layer.spawn(engine.define({.name = "map"}), {});
        owner.add(Tilemap({.tileset = tiles, .grid = grid, .cells_collide = true}))
            .fill({{0, 0}, {256, 256}}, {1});
        camera.set_zoom(1.0 / 64);
        camera.set_center({2048, 1536});
    }
    Tilemap& map() const { return owner.get<Tilemap>(); }

    Image ground;
    Instance owner;
};

}  // namespace

TEST_CASE_FIXTURE(FarMap, "a map seen from far away follows edits, animations and its tiles' images") {
    CHECK(shoot().box_of(green) == Rect{{0, 0}, {32, 32}});
    map().fill({{64, 64}, {32, 16}}, {.id = 2, .flip_x = true});
    map().fill({{128, 0}, {16, 16}}, {3});
    map().fill({{0, 128}, {256, 128}}, {});
    map().set_tile({384, 127}, {4});
    Picture picture = shoot();
    CHECK(picture.box_of(red) == Rect{{8, 8}, {12, 10}});
    CHECK(picture.box_of(blue) == Rect{{16, 0}, {18, 2}});
    CHECK(picture.box_of(green) == Rect{{0, 0}, {32, 16}});
    CHECK(picture.box_of(white) == Rect{{48, 8}, {56, 16}});

    for (int tick = 0; tick < 31; ++tick) engine.tick();
    CHECK(shoot().box_of(magenta) == Rect{{16, 0}, {18, 2}});
    ground.set_pixels(std::vector(64, grey));
    CHECK(shoot().box_of(grey) == Rect{{0, 0}, {32, 16}});
}

TEST_CASE_FIXTURE(FarMap,
                  "tiles that span several cells leave no holes, and a fine pattern becomes its mean") {
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 256; ++x)
            map().set_tile({x, y}, {y < 128 ? (x + y) % 2 + 1U : x % 4 == 0 && y % 4 == 3 ? 5U : 0U});
    }
    const auto expected = [](int x, int y) {
        return x >= 32 || y >= 32 ? black : y < 16 ? Color{128, 128, 0} : blue;
    };
    CHECK(shoot().mismatch(expected) == "");
}

TEST_CASE("a stripe in every fourth or eighth column has its share, wherever it lies") {
    for (const auto orientation : {TileOrientation::orthogonal, TileOrientation::isometric}) {
        FarMap far({{8, 8}, orientation});
        far.camera.set_center(far.map().cell_center({128, 128}));
        for (const auto& [period, offset] : {std::pair{4, 0}, {4, 3}, {8, 1}, {8, 6}}) {
            far.map().fill({{0, 0}, {256, 256}}, {2});
            for (int x = offset; x < 256; x += period) far.map().fill({{x, 0}, {1, 256}}, {3});
            const Color mean = far.shoot().at(32, 24);
            CHECK(std::abs(mean.b - 255.0 / period) <= 1);
            CHECK(std::abs(mean.r + mean.b - 255) <= 1);
        }
    }
}

TEST_CASE("far maps of diamonds and hexagons cover what their cells do") {
    for (const auto orientation :
         {TileOrientation::isometric, TileOrientation::staggered, TileOrientation::hexagonal}) {
        FarMap far({{8, 8}, orientation, Stagger::odd_columns, 4});
        far.camera.set_center(far.map().cell_center({128, 128}));
        const auto expected = [&](int x, int y) -> std::optional<Color> {
            int inside = 0;
            for (const Vec2 offset : {Vec2{-1, -1}, {2, -1}, {-1, 2}, {2, 2}})
                inside +=
                    far.map().tile(far.map().cell_at(far.layer.from_screen(Vec2(x, y) + offset))) ? 1 : 0;
            return inside == 4                       ? std::optional(green)
                   : inside == 0 && (x < 8 || y < 4) ? std::optional(black)
                                                     : std::nullopt;
        };
        CHECK(far.shoot().mismatch(expected) == "");
    }
}

TEST_CASE_FIXTURE(FarMap, "a far map's rows are sorted among sprites, and are as few as the screen's") {
    layer.set_y_sort(true);
    map().set_y_sort(true);
    put(solid(red), {{512, 512}, {1024, 1536}});
    CHECK(shoot().box_of(red) == Rect{{8, 8}, {16, 16}});
    int pieces = 0;
    renderer.draw_on_layer(layer, [&](Canvas& canvas) {
        owner.drawable()->sorted_pieces()->each_piece_on(canvas, [&](Vec2, std::uint64_t) { ++pieces; });
    });
    CHECK(pieces == 64);
}

TEST_CASE_FIXTURE(FarMap, "the overlay shades where a far map collides") {
    shoot();
    renderer.draw_on_layer(layer, [&](Canvas& canvas) { draw_collision_shapes(canvas, layer); });
    const Picture picture = read_picture(sdl);
    CHECK(picture.at(15, 15).r > 50);
    CHECK(picture.at(50, 15) == black);
}

}  // namespace strata::test
