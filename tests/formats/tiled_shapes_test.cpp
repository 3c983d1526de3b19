#include "formats/tiled_files.hpp"

#include <strata/strata.hpp>

namespace strata::test {
namespace {

struct TiledShapes : TiledFiles {
    static Instance at(Layout layout, Vec2 point) {
        Instance found;
        layout.query_point(point, Filter::all(), [&](Instance each) { found = each; });
        return found;
    }
    // Of 4 by 4 pixels, by its feet.
    Instance walker(const Level& level, Vec2 feet) {
        engine.go_to(level.layout);
        return level.layers.back().layer.spawn(hero, feet);
    }
    void tick(int count) {
        for (; count > 0; --count) engine.tick();
    }
    Layout restored(Layout layout) {
        const Layout copy = restore_snapshot(engine, take_snapshot(layout));
        CHECK(state_hash(copy) == state_hash(layout));
        return copy;
    }

    ObjectType hero =
        engine.define({.name = "hero",
                       .size = {4, 4},
                       .origin = {0.5, 1},
                       .components = {Platformer{.max_speed = 100, .jump_speed = 300, .read_input = false}}});
    // A plank above a post, and a point.
    const std::string plank =
        "<tile id='0'><objectgroup><object name='nail' x='1' y='1'><point/></object>"
        "<object type='OneWay' width='8' height='2'><properties><property name='grip' type='int' value='3'/>"
        "</properties></object><object x='7' y='4' width='1' height='4'/></objectgroup></tile>";
};

TEST_CASE_FIXTURE(TiledShapes, "a platformer walks over a polyline, whether it is solid or jumped through") {
    for (const bool solid : {true, false}) {
        for (const double way : {1, -1}) {
            const Level level = tmx("<objectgroup><object name='hill' x='0.3' y='100.1'>"
                                    "<polyline points='0,0 30,0 60,0 90,-20 110,-21 130,0 150,10 170,0 "
                                    "200,0'/></object></objectgroup>");
            const Instance hill = level.object("hill");
            solid ? void(hill.add(Solid{})) : void(hill.add(JumpThrough{}));
            const Instance body = walker(level, {100 - 90 * way, 90});
            tick(20);
            body.get<Platformer>().walk = way;
            for (int step = 0; step < 110; ++step, tick(1)) REQUIRE(body.get<Platformer>().floor == hill);
            CHECK((body.position().x - 100) * way > 70);
            CHECK(near(body.position().y, 100.1, 1e-4));

            body.get<Platformer>().walk = 0;
            body.set_position({20, 110});
            body.get<Platformer>().velocity = {0, -300};
            tick(40);
            CHECK((body.position().y < 101) == !solid);
        }
    }
}

TEST_CASE_FIXTURE(TiledShapes, "a flat polyline stops rays, paths and bullets of no size, and is saved") {
    engine.define({.name = "Fence", .components = {Solid{}}});
    const Level level = tmx("<objectgroup><object type='Fence' y='32'><polyline points='0,0 64,0'/></object>"
                            "<object type='Fence' x='200' height='64'/></objectgroup>");
    for (const Layout layout : {level.layout, restored(level.layout)}) {
        CHECK(layout.raycast({9, 0}, {9, 64}, Filter::all()).value().point == Vec2(9, 32));
        CHECK(layout.raycast({190, 9}, {210, 9}, Filter::all()).has_value());
    }
    const ObjectType dot =
        engine.define({.name = "dot", .components = {Bullet{.speed = 480, .at_solid = AtSolid::bounce}}});
    const Instance shot = level.layers[0].layer.spawn(dot, {9, 0}, {.angle = 90});
    tick(10);
    CHECK(shot.position().y < 0);
    const NavGrid& grid = level.layers[0]
                              .layer.spawn(engine.define({.name = "grid"}), {})
                              .add(NavGrid({{{0, 0}, {64, 64}}, 16}));
    CHECK(grid.blocked({1, 2}));
    CHECK_FALSE(grid.blocked({1, 1}));
}

TEST_CASE_FIXTURE(TiledShapes, "a polyline on a tile is flipped with it, and joins its neighbour's") {
    tiles =
        "<tile id='0'><objectgroup><object y='8'><polyline points='0,0 8,-4'/></object></objectgroup></tile>";
    const Level level = tmx(cells("encoding='csv'>1,2147483649,536870913,0"), {.solid_layers = {"ground"}});
    CHECK(level.warnings.empty());
    for (const double x : {2, 8, 14})
        CHECK(near(level.layout.raycast({x, -5}, {x, 9}, Filter::all()).value().point.y,
                   4 + std::abs(x - 8) / 2));
    CHECK(near(level.layout.raycast({-5, 12}, {9, 12}, Filter::all()).value().point, {6, 12}));
    CHECK_FALSE(at(level.layout, {7, 7}));
    const Instance body = walker(level, {4, 0});
    tick(10);
    body.get<Platformer>().walk = 0.3;
    for (int step = 0; step < 18; ++step, tick(1)) CHECK(body.get<Platformer>().on_floor());
    CHECK(body.position().x > 11);
}

TEST_CASE_FIXTURE(TiledShapes,
                  "a polygon that crosses itself, or is very long, collides where Tiled fills it") {
    std::string saw = "2400,50 0,50";
    for (int x = 0; x <= 2400; x += 2) saw += " " + std::to_string(x) + (x % 4 == 0 ? ",0" : ",10");
    const Level level = tmx("<objectgroup><object><polygon points='0,0 40,40 40,0 0,40'/></object>"
                            "<object y='100'><polygon points='" +
                            saw + "'/></object></objectgroup>");
    CHECK(level.warnings.empty());
    for (const Vec2 inside : {Vec2(5, 20), Vec2(35, 20), Vec2(1000, 102), Vec2(1002, 130)})
        CHECK(at(level.layout, inside));
    for (const Vec2 outside : {Vec2(20, 5), Vec2(20, 35), Vec2(1002, 105)})
        CHECK_FALSE(at(level.layout, outside));
}

TEST_CASE_FIXTURE(TiledShapes, "a tile object collides by every shape of its tile, and tells what they are") {
    tiles = plank;
    const std::string body =
        "<objectgroup><object name='a' gid='2147483649' y='16' width='16' height='16'/></objectgroup>";
    const Level level = tmx(body);
    for (const Layout layout : {level.layout, restored(level.layout)}) {
        CHECK(at(layout, {1, 12}) == at(layout, {8, 2}));
        CHECK_FALSE(at(layout, {8, 12}));
        const std::vector<TileShapeInfo>& shapes = at(layout, {1, 12}).get<LevelObject>().shapes;
        CHECK(shapes.at(0).properties.get<int>("grip") == 3);
        CHECK(shapes.at(2).bounds.min == Vec2(1, 1));
    }
    const ObjectType one_way = engine.define({.name = "OneWay", .components = {JumpThrough{}}});
    const Level typed =
        tmx(body, {.on_object = [](Instance it, const LevelObject&) { it.set_origin({0.5, 0.5}); }});
    typed.object("a").move_by({100, 0});
    CHECK(at(typed.layout, {101, 12}) == typed.object("a"));
    CHECK(at(typed.layout, {101, 2}).type() == one_way);
    CHECK(at(typed.layout, {115, 2}).get<LevelObject>().properties.get<int>("grip") == 3);
}

TEST_CASE_FIXTURE(TiledShapes, "a tile's shape acts as the type that its class names") {
    tiles = plank;
    const ObjectType one_way = engine.define({.name = "OneWay", .components = {JumpThrough{}}});
    const Level level = tmx(cells("encoding='csv'>1,0,0,0"), {.solid_layers = {"ground"}});
    const Instance ground = level.tilemap("ground");
    CHECK(ground.get<LevelTiles>().info(1).shapes.at(0).class_name == "OneWay");
    CHECK(at(level.layout, {7.5, 6}) == ground);
    const Instance body = walker(level, {3, 20});
    body.get<Platformer>().velocity = {0, -300};
    tick(40);
    CHECK(body.position() == Vec2(3, 0));
    CHECK(body.get<Platformer>().floor.type() == one_way);

    const Layout copy = restored(level.layout);
    CHECK(copy.count(one_way) == 1);
    at(copy, {7.5, 6}).get<Tilemap>().set_tile({50, 0}, {1});
    CHECK(at(copy, {401, 1}).type() == one_way);
    ground.get<Tilemap>().set_tile({0, 0}, {});
    tick(5);
    CHECK(body.position().y > 1);

    const auto by_grip = [&](const TileInfo&, const TileShapeInfo& shape) {
        return shape.properties.has("grip") ? ObjectType() : one_way;
    };
    CHECK(at(tmx(cells("encoding='csv'>1,0,0,0"), {.shape_type = by_grip}).layout, {7.5, 6}).type() ==
          one_way);
}

TEST_CASE_FIXTURE(TiledShapes, "in a solid layer, a tile with no shape acts as its class by its whole cell") {
    tiles = "<tile id='0' type='OneWay'/>";
    const ObjectType one_way = engine.define({.name = "OneWay", .components = {JumpThrough{}}});
    const std::string row = cells("encoding='csv'>1,2,0,0");
    const Level level = tmx(row, {.solid_layers = {"ground"}});
    for (const Layout layout : {level.layout, restored(level.layout)}) {
        CHECK(layout.raycast({4, 20}, {4, 0}, one_way).value().point == Vec2(4, 8));
        CHECK(layout.raycast({-5, 4}, {20, 4}, Filter::with<Solid>()).value().point == Vec2(8, 4));
    }
    CHECK(tmx(row).layout.count(one_way) == 0);
    const auto as_map = [](const TileInfo&, const TileShapeInfo&) { return ObjectType(); };
    CHECK(at(tmx(row, {.solid_layers = {"ground"}, .shape_type = as_map}).layout, {4, 4}).has<Solid>());
}

TEST_CASE_FIXTURE(TiledShapes,
                  "a tile object's typed shape stays where it is drawn, whatever the frame's trim") {
    tiles = "<tile id='0'><objectgroup><object type='Hurt' width='8' height='2'/></objectgroup></tile>";
    const Sheet sheet = load_sheet(engine, write("s.json", R"({"meta":{"image":"tiles.bmp"},"frames":[
        {"filename":"a","frame":{"x":8,"y":0,"w":2,"h":2},"trimmed":true,
         "spriteSourceSize":{"x":1,"y":4,"w":2,"h":2},"sourceSize":{"w":8,"h":8}},
        {"filename":"b","frame":{"x":0,"y":0,"w":8,"h":8}}]})"),
                                   {.untrim = false});
    engine.define({.name = "Hurt"});
    const std::string body =
        "<objectgroup><object name='a' type='Orc' gid='1' y='16' width='16' height='16'/></objectgroup>";
    const Instance hooked =
        tmx(body, {.on_object = [&](Instance it, const LevelObject&) { it.add(Animator(sheet.clips)); }})
            .object("a");
    engine.define({.name = "Orc", .components = {Animator(sheet.clips)}});
    for (const Instance orc : {hooked, tmx(body).object("a")}) {
        for (const int frame : {0, 1}) {
            animation_of(orc).set_frame(frame);
            CHECK(orc.children().at(0).shape_bounds() == Rect{{0, 0}, {16, 4}});
        }
    }
}

TEST_CASE_FIXTURE(TiledShapes, "too many typed shapes of tile objects are refused before any is spawned") {
    engine.define({.name = "Wall"});
    std::string shapes, objects;
    for (int count = 0; count < 1024; ++count) {
        shapes += "<object type='Wall' width='1' height='1'/>";
        objects += "<object gid='1'/>";
    }
    tiles = "<tile id='0'><objectgroup>" + shapes + "</objectgroup></tile>";
    // An error of the spawning would name the layer.
    CHECK_ERROR(limit_exceeded, "load_level: " + (dir / "map.tmx").generic_string() + ": a level has at most",
                tmx("<objectgroup>" + objects + "</objectgroup>"));
}

}  // namespace
}  // namespace strata::test
