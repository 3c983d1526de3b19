#include "tilemap/ground.hpp"

namespace strata::test {

TEST_CASE_FIXTURE(Ground, "a tilemap is not wholly solid across layers") {
    map().fill({{0, 0}, {20, 20}}, rock);
    map().set_tile({5, 5}, {});
    map().set_tile({6, 5}, grass);
    const Instance cursor = layout.add_layer({.name = "hud", .parallax = {0, 0}}).spawn(red, {48, 88});
    CHECK(cursor.overlaps(ground));
    camera.move_by({40, 0});
    CHECK_FALSE(cursor.overlaps(ground));
    camera.move_by({16, 0});
    CHECK_FALSE(cursor.first_overlap(terrain));
    map().set_cells_collide(true);
    CHECK(cursor.first_overlap(terrain) == ground);
    map().set_cells_collide(false);
    CHECK_FALSE(ground.overlaps(cursor));
}

TEST_CASE_FIXTURE(Ground, "seams are solid, and the surface is only touched") {
    map().fill({{4, 0}, {4, 2}}, rock);
    map().set_tile({3, 1}, slope);
    CHECK(solid_at({80, 8}));
    CHECK(solid_at({80, 16}));
    CHECK(solid_at({64, 24}));
    CHECK_FALSE(solid_at({80, 0}));
    CHECK_FALSE(layout.raycast({0, 0}, {200, 0}, terrain));

    const std::optional<RayHit> along_seam = layout.raycast({200, 16}, {0, 16}, terrain);
    REQUIRE(along_seam);
    CHECK(near(along_seam->point, {128, 16}));
    CHECK(along_seam->normal == Vec2{1, 0});
    CHECK(layout.raycast_all({200, 8}, {0, 8}, terrain).size() == 1);
    CHECK_FALSE(layout.raycast({80, 16}, {300, 16}, terrain));  // it starts inside

    const std::optional<RayHit> onto_seam = layout.raycast({76, -16}, {84, 16}, terrain);
    REQUIRE(onto_seam);
    CHECK(onto_seam->normal == Vec2{0, -1});
}

TEST_CASE_FIXTURE(Ground, "a ray that starts in one wall hits the next, along a seam too") {
    map().fill({{4, 0}, {4, 2}}, rock);
    map().fill({{12, 0}, {1, 2}}, rock);
    for (const Vec2 from : {Vec2{65, 8}, Vec2{80, 16}, Vec2{127.9, 30}}) {
        const std::optional<RayHit> hit = layout.raycast(from, {400, 16}, terrain);
        REQUIRE(hit);
        CHECK(near(hit->point.x, 192));
        CHECK(hit->normal == Vec2{-1, 0});
        CHECK_FALSE(layout.raycast(from, {190, 16}, terrain));
    }
}

TEST_CASE_FIXTURE(Ground, "a box slides over seams, even sunk a hair, and still meets the wall") {
    map().fill({{0, 1}, {20, 1}}, rock);
    map().set_tile({10, 0}, rock);
    for (const double sunk : {0.0, 1e-10, 0.25}) {
        const Instance crate = layer.spawn(red, {11, 11 + sunk});  // its right side is on a seam
        const std::optional<SweepHit> wall = crate.sweep({288, 0}, terrain);
        REQUIRE(wall);
        CHECK(near(wall->fraction, 0.5));
        CHECK(wall->normal == Vec2{-1, 0});

        const std::optional<SweepHit> floor = crate.sweep({1, 5}, terrain);
        REQUIRE(floor);
        CHECK(floor->fraction == 0);
        CHECK(floor->normal == Vec2{0, -1});
        CHECK_FALSE(crate.sweep({3, -1}, terrain));
    }
}

TEST_CASE_FIXTURE(Ground, "the way out of a tilemap clears every tile") {
    map().fill({{0, 0}, {100, 8}}, rock);
    const Instance crate = layer.spawn(red, {800, 40});
    const std::optional<Penetration> out = crate.penetration(ground);
    REQUIRE(out);
    CHECK(out->normal == Vec2{0, -1});
    CHECK(near(out->depth, 45));
    CHECK(ground.penetration(crate)->normal == Vec2{0, 1});

    map().set_tile({0, -1}, slope);
    crate.set_position({4, -12});
    CHECK(near(crate.penetration(ground)->normal, -Vec2(std::sqrt(0.5))));
    CHECK(near(crate.penetration(ground)->depth, std::sqrt(2.0)));
}

TEST_CASE_FIXTURE(Ground, "sunk into a floor and a wall at once, a box leaves both and passes neither") {
    map().fill({{-20, 0}, {40, 20}}, rock);
    map().fill({{0, -20}, {20, 20}}, rock);
    for (const Vec2 sunk : {Vec2{1e-10, 1e-10}, {1e-10, 0.25}, {0.25, 1e-10}, {1, 1}, {3, 0.5}}) {
        CAPTURE(sunk);
        const Instance crate = layer.spawn(red, sunk - 5.0);
        const Penetration out = crate.penetration(ground).value();
        CHECK(near(out.normal * out.depth, -sunk, 1e-6));
        for (const Vec2 into : {Vec2{1, 0}, {0, 1}}) {
            const std::optional<SweepHit> hit = crate.sweep(into * 4.0, terrain);
            REQUIRE(hit);
            CHECK(hit->fraction == 0);
            CHECK(hit->normal == -into);
            CHECK_FALSE(crate.sweep(into * -40.0, terrain));
        }
    }
}

TEST_CASE_FIXTURE(Ground, "a ray costs the tiles along its way, whatever its length and the map's angle") {
    struct Metered : Drawable, CompoundShape {
        void draw(Canvas& /*canvas*/) const override {}
        const CompoundShape* compound_shape() const override { return this; }
        Rect part_bounds() const override { return tiles->part_bounds(); }
        void each_part(const Rect& region, PartVisitor fn) const override {
            *widest = std::max(*widest, region.size().x);
            tiles->each_part(region, [&](const ShapePart& part) {
                ++*parts;
                return fn(part);
            });
        }
        const CompoundShape* tiles = nullptr;
        double* widest = nullptr;
        int* parts = nullptr;
    };
    // A corridor of 200 cells on the diagonal, which the turn lays along x, and one tile far away.
    map().fill({{0, 0}, {200, 200}}, rock);
    for (int at = -1; at < 195; ++at) map().fill({{at, at}, {3, 3}}, {});
    map().set_tile({100'000, 100'000}, rock);
    double widest = 0;
    int parts = 0;
    Metered metered;
    metered.tiles = map().compound_shape();
    metered.widest = &widest;
    metered.parts = &parts;
    const Instance turned = layer.spawn(red, {0, 0});
    turned.add(metered);
    turned.set_angle(-45);
    const RayHit hit = layout.raycast({20, 1}, {1e7, 1}, red).value();
    CHECK(hit.point.x > 4000);
    CHECK(widest < 10'000);
    CHECK(parts < 3000);
}

TEST_CASE_FIXTURE(Ground, "a ray crosses the gap between two parts in a few steps, though both are offered") {
    struct TwoPosts : Drawable, CompoundShape {
        void draw(Canvas& /*canvas*/) const override {}
        const CompoundShape* compound_shape() const override { return this; }
        Rect part_bounds() const override { return {{0, 0}, {1e6 + 8, 8}}; }
        void each_part(const Rect& /*region*/, PartVisitor fn) const override {
            ++*calls;
            if (fn({&box, {0, 0}, {8, 8}}) == Visit::next) fn({&box, {1e6, 0}, {1e6 + 8, 8}});
        }
        Shape box;
        int* calls = nullptr;
    };
    int calls = 0;
    TwoPosts posts;
    posts.calls = &calls;
    layer.spawn(red, {0, 0}).add(posts);
    CHECK(layout.raycast({20, 1}, {2e6, 1}, red).value().distance > 9e5);
    CHECK(calls < 200);
}

TEST_CASE_FIXTURE(Ground, "tiles whose ids lie far apart each reach out of their cells") {
    std::vector<TileDef> tiles(4097);
    tiles.back() = tileset.tile(post.id);
    ground.add(Tilemap({.tileset = Tileset({"many", tiles})}));
    map().set_tile({1, 0}, {1});
    map().set_tile({0, 0}, {4097});
    CHECK(solid_at({4, -30}));
}

TEST_CASE_FIXTURE(Ground, "shapes are flipped and turned with their tile") {
    const auto corners = [&](Tile tile) {
        map().set_tile({0, 0}, tile);
        return std::array{solid_at({2, 2}), solid_at({14, 2}), solid_at({14, 14}), solid_at({2, 14})};
    };
    const Tileset wedge({"wedge", {{.shapes = {{Shape::polygon({{0.5, 0}, {1, 0}, {1, 0.5}})}}}}});
    ground.add(Tilemap({.tileset = wedge}));
    CHECK(corners({1}) == std::array{false, true, false, false});
    CHECK(corners({.id = 1, .flip_x = true}) == std::array{true, false, false, false});
    CHECK(corners({.id = 1, .flip_y = true}) == std::array{false, false, true, false});
    CHECK(corners({.id = 1, .transpose = true}) == std::array{false, false, false, true});
    CHECK(corners({.id = 1, .flip_x = true, .transpose = true}) == std::array{false, false, true, false});
    map().set_tile({0, 0}, {.id = 1, .sixth_turns = 1});
    CHECK(solid_at(Vec2{8, 8} + rotated({7, -7}, 60)));  // outside the cell
}

TEST_CASE_FIXTURE(Ground, "a tall tile collides above its cell") {
    map().set_tile({0, 0}, post);
    CHECK(solid_at({4, -30}));
    CHECK_FALSE(solid_at({8, -30}));
    CHECK_FALSE(solid_at({4, 10}));
}

TEST_CASE_FIXTURE(Ground, "solid diamonds and hexagons collide by their outline and leave no gaps") {
    for (const TileOrientation kind :
         {TileOrientation::isometric, TileOrientation::staggered, TileOrientation::hexagonal}) {
        ground.add(Tilemap({.tileset = tileset, .grid = {{32, 16}, kind, Stagger::odd_rows, 8}}));
        map().set_tile({0, 0}, rock);
        const Rect box = map().definition().grid.box({0, 0});
        CHECK(solid_at(box.center() + Vec2{15, 0}));
        CHECK_FALSE(solid_at(box.min + 1.0));
        map().fill({{-6, -6}, {12, 12}}, rock);
        for (int step = 0; step < 81; ++step) CHECK(solid_at(Vec2(glm::ivec2{step % 9, step / 9} * 4)));
    }
}

TEST_CASE_FIXTURE(Ground, "editing a tile starts and ends collisions, and nothing else costs a tick") {
    const Instance crate = layer.spawn(red, {8, 8});
    Pairs begun, ended;
    layout.on_collision(red, terrain, into(begun));
    layout.on_separation(red, terrain, into(ended));
    map().set_tile({9, 9}, rock);
    tick();
    map().set_tile({0, 0}, rock);
    tick(2);
    CHECK(begun == Pairs{{crate, ground}});
    in_tick([&] { map().set_tile({3, 3}, grass); });
    CHECK(layout.stats().instances_ticked == 0);
    map().set_tile({0, 0}, grass);
    tick();
    CHECK(ended == Pairs{{crate, ground}});
    map().set_tile({0, 0}, rock);
    ground.remove<Tilemap>();
    CHECK(pairs().empty());
}

TEST_CASE_FIXTURE(Ground, "two tilemaps meet tile against tile") {
    const Instance raft = layer.spawn(terrain, {0, -100});
    map().set_tiles({{0, 0}, {3, 1}}, std::array{rock, Tile{}, rock});
    raft.get<Tilemap>().set_tile({1, 0}, rock);
    CHECK_FALSE(raft.sweep({0, 200}, terrain));
    raft.move_by({1, 0});
    CHECK(near(raft.sweep({0, 168}, terrain).value().fraction, 0.5));
    raft.set_position({1, 0});
    CHECK(pairs() == Pairs{{ground, raft}});
}

// The model is the same tiles as ordinary instances under one parent.
TEST_CASE_FIXTURE(Ground, "a tilemap answers every query as one sprite for each tile would") {
    Random random(3);
    const ObjectType piece = engine.define({.name = "piece", .size = {16, 16}});
    const Instance root = layer.spawn(engine.define({.name = "root", .collides = false}), {0, 0});
    for (int at = 0; at < 40 * 40; ++at) {
        if (!random.chance(0.12)) continue;
        const glm::ivec2 cell = glm::ivec2{at % 40, at / 40} - 20;
        const std::array kinds{rock, slope, ball};
        const Tile tile{random.pick(kinds).id, random.chance(0.5), random.chance(0.5)};
        map().set_tile(cell, tile);
        const Instance sprite = layer.spawn(piece, Vec2(cell) * 16.0 + 8.0);
        if (tile.id != rock.id) sprite.set_shape(tileset.tile(tile.id).shapes[0].shape);
        sprite.set_flip(tile.flip_x, tile.flip_y);
        sprite.set_parent(root);
    }

    const Instance probe = layer.spawn(red, {});
    const std::array shapes{Shape::box(), Shape::circle(),
                            Shape::polygon({{0, 0}, {1, 0}, {0.4, 0.4}, {0, 1}})};
    int overlaps = 0, ray_hits = 0, sweep_hits = 0;
    for (int round = 0; round < 600; ++round) {
        if (round % 50 == 49) {
            const Vec2 position = random.point_in({{-50, -50}, {50, 50}});
            const double angle = random.chance(0.5) ? random.uniform(0, 360) : 90.0 * random.integer(0, 3);
            const Vec2 scale = Vec2{random.chance(0.5) ? -1 : 1, 1} * random.uniform(0.7, 1.5);
            for (const Instance both : {root, ground}) {
                both.set_position(position);
                both.set_angle(angle);
                both.set_scale(scale);
            }
        }
        const Vec2 from = random.point_in({{-350, -350}, {350, 350}});
        const Vec2 motion = random.direction() * random.uniform(1, 500);
        const bool inside = !at(from, piece).empty();
        REQUIRE(solid_at(from) == inside);
        if (!inside) {
            const auto expected = layout.raycast(from, from + motion, piece);
            const auto found = layout.raycast(from, from + motion, terrain);
            REQUIRE(found.has_value() == expected.has_value());
            if (found)
                REQUIRE((near(found->distance, expected->distance, 1e-6) &&
                         near(found->normal, expected->normal, 1e-6)));
            ray_hits += found.has_value();
        }

        probe.set_position(from);
        probe.set_shape(random.pick(shapes));
        probe.set_angle(random.chance(0.5) ? 0 : random.uniform(0, 360));
        const bool stuck = probe.first_overlap(piece).alive();
        REQUIRE(probe.overlaps(ground) == stuck);
        if (stuck) {
            const Penetration out = probe.penetration(ground).value();
            REQUIRE_FALSE(probe.first_overlap(piece, out.normal * (out.depth + 1e-6)));
            REQUIRE(probe.first_overlap(piece, out.normal * (out.depth - 1e-6)));
            ++overlaps;
            continue;
        }
        const auto expected = probe.sweep(motion, piece);
        const auto found = probe.sweep(motion, terrain);
        REQUIRE(found.has_value() == expected.has_value());
        if (found)
            REQUIRE(
                (near(found->fraction, expected->fraction) && near(found->normal, expected->normal, 1e-6)));
        sweep_hits += found.has_value();
    }
    CHECK(std::min({overlaps, ray_hits, sweep_hits}) > 80);
}

}  // namespace strata::test
