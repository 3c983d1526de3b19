#include "formats/ldtk_files.hpp"
#include "formats/tiled_files.hpp"

#include <strata/strata.hpp>

namespace strata::test {
namespace {

const std::string orc =
    "<objectgroup><object name='a' type='Orc' x='100' y='100' width='16' height='16'/></objectgroup>";
constexpr Rect orc_box{{100, 100}, {116, 116}};

TEST_CASE_FIXTURE(TiledFiles, "a level's object stays in its box when a hook gives it another origin") {
    struct Feet {
        static void install(Layout layout) {
            layout.on_added<Feet>([](Instance it, Feet&) { it.set_origin({0.5, 1}); });
        }
    };
    struct Home {
        static void install(Layout layout) {
            layout.on_added<Home>([](Instance it, Home& home) { home.at = it.position(); });
        }
        Vec2 at{};
    };
    engine.define({.name = "Orc", .components = {Feet{}, Home{}}});
    CHECK(tmx(orc).object("a").get<Home>().at == Vec2(108, 116));
    const auto corner = [](Instance it, const LevelObject&) { it.set_origin({0, 0}); };
    CHECK(tmx(orc, {.on_object = corner}).object("a").bounds() == orc_box);
    const auto moved = [](Instance it, const LevelObject&) {
        it.set_origin({0, 0});
        it.set_position({1, 2});
    };
    CHECK(tmx(orc, {.on_object = moved}).object("a").position() == Vec2(1, 2));
}

TEST_CASE_FIXTURE(TiledFiles, "a trimmed frame lies in an object's box as it did before trimming") {
    const Sheet sheet = load_sheet(engine, write("s.json", R"({"meta":{"image":"tiles.bmp"},"frames":[
        {"filename":"a","frame":{"x":8,"y":0,"w":2,"h":2},"trimmed":true,
         "spriteSourceSize":{"x":1,"y":4,"w":2,"h":2},"sourceSize":{"w":8,"h":8}},
        {"filename":"b","frame":{"x":0,"y":0,"w":8,"h":8}}]})"),
                                   {.untrim = false});
    const Instance hooked =
        tmx(orc, {.on_object = [&](Instance it, const LevelObject&) { it.add(Animator(sheet.clips)); }})
            .object("a");
    const ObjectType type = engine.define({.name = "Orc", .components = {Animator(sheet.clips)}});
    for (const Instance each : {hooked, tmx(orc).object("a")}) {
        CHECK(each.bounds() == Rect{{102, 108}, {106, 112}});
        animation_of(each).set_frame(1);
        CHECK(each.bounds() == orc_box);
    }
    const Instance small = tmx(orc, {.own_size = type}).object("a");
    animation_of(small).set_frame(1);
    CHECK(small.bounds() == Rect{{104, 108}, {112, 116}});
}

TEST_CASE_FIXTURE(TiledFiles, "an object of its own size stands on the bottom of its box") {
    const ObjectType type = engine.define({.name = "Orc", .size = {21, 22}});
    const Level level =
        tmx(orc + "<objectgroup><object name='b' gid='1' y='32' width='32' height='32'/></objectgroup>",
            {.own_size = type});
    CHECK(level.object("a").bounds() == Rect{{97.5, 94}, {118.5, 116}});
    CHECK(level.object("b").size() == Vec2(32, 32));
}

TEST_CASE_FIXTURE(LdtkFiles,
                  "an entity of its own size keeps its pivot, and on_object sees the whole level") {
    engine.define({.name = "Door", .size = {21, 22}});
    int seen = 0;
    const auto look = [&](Instance it, const LevelObject& object, const Level& level) {
        seen += level.object(ObjectRef{object.id}) == it && level.properties.has("__levelOf") &&
                !level.files.empty();
    };
    const Level level = load(with(project(entity(R"("__tags": [])")), "[0.5, 1]", "[1, 0]"),
                             {.on_object = look, .own_size = Filter::all()});
    CHECK(level.object("Door").bounds() == Rect{{-13, 4}, {8, 26}});
    CHECK(seen == 1);
    CHECK_FALSE(LevelOptions{.on_object = std::function<void(Instance, const LevelObject&)>()}.on_object);
}

TEST_CASE_FIXTURE(TiledFiles, "a level gathers layers to sort them together") {
    const Level level = tmx("<group opacity='0.5'>" + cells("encoding='csv'>1,0,0,0") + "</group>" +
                            "<objectgroup name='things'/><objectgroup name='far' parallaxx='0.5'/>");
    CHECK_ERROR(not_found, "typo", level.y_sort({"ground", "typo"}));
    CHECK_ERROR(invalid_argument, "parallax", level.y_sort({"ground", "far"}));
    const Layer sorted = level.y_sort({"things", "ground"});
    const Instance ground = level.tilemap("ground");
    CHECK(sorted.name() == "things");
    CHECK((sorted.y_sort() && ground.layer() == sorted && ground.get<Tilemap>().y_sort()));
    CHECK(restore_snapshot(engine, take_snapshot(level.layout)).layer("things").y_sort_point() ==
          YSortPoint::bottom);
    CHECK(ground.opacity() == 0.5);
}

}  // namespace
}  // namespace strata::test
