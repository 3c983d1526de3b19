#include "compatibility/v1_0.hpp"

#include <strata/formats.hpp>

namespace v1_0 {

inline void write_picture(const std::filesystem::path& path) {
    Engine engine({.viewport = {8, 4}});
    App(engine, {.driver = "software", .headless = true}).save_screenshot(path);
}

TEST_CASE("1.0: properties") {
    Properties properties({Properties::Entry{"speed", Property(std::int64_t{3})}, {"unset", Property()}});
    properties.set("name", "door"), properties.set("list", Property::Array{1.5});
    HOLDS(properties.get<int>("speed") == 3 && properties.get("none", 4.5) == 4.5 &&
          properties.get("name", "") == "door");
    HOLDS(!properties.has("unset") && properties.find("unset")->is_null() &&
          properties.entries().size() == 4);
    const Property& speed = properties.at("speed");
    HOLDS(speed.is<std::int64_t>() && speed.as<double>("speed") == 3 &&
          speed.value() == Property::Value(std::int64_t{3}));
    HOLDS(properties != Properties() && speed != Property());
}

TEST_CASE_FIXTURE(Game, "1.0: levels") {
    const Folder folder;
    write_picture(folder / "tiles.png");
    const std::filesystem::path file = folder.write("cave.tmx", R"(
        <map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4">
         <properties><property name="exit" type="object" value="7"/></properties>
         <tileset firstgid="1" name="tiles" tilewidth="4" tileheight="4" tilecount="2" columns="2">
          <image source="tiles.png" width="8" height="4"/>
          <tile id="0" type="rock"/>
         </tileset>
         <layer id="1" name="ground" class="floor" width="2" height="1"><data encoding="csv">1,2</data></layer>
         <objectgroup id="2" name="things"><object id="7" name="door" type="box" width="4" height="4"/></objectgroup>
        </map>)");
    int objects = 0;
    const Level level =
        load_level(engine, file,
                   LevelOptions{.level = level_names(file).at(0),
                                .solid_layers = {"ground"},
                                .solid_values = {},
                                .tilemap_type = {},
                                .image_def = {},
                                .parallax = true,
                                .tiled_project = {},
                                .on_object = [&](Instance, const LevelObject&) { ++objects; }});
    HOLDS(level.layout && level.bounds == Rect{{0, 0}, {8, 4}} && level.layers.size() == 2 && objects == 1);
    HOLDS(level.warnings.empty() && level.files.size() == 2 && level.objects.at(0).type() == box);

    const LevelLayer& ground = level.layer("ground");
    const Instance map = level.tilemap("ground");
    HOLDS(ground.layer == map.layer() && ground.class_name == "floor" && !ground.properties.has("none"));
    HOLDS(ground.tilemaps == std::vector{map} && map.type() == level.tilemap_type);
    const TileInfo& rock = map.get<LevelTiles>().info(map.get<Tilemap>().tile({0, 0}).id);
    HOLDS(rock.class_name == "rock" && !rock.properties.has("none") && map.get<LevelTiles>().by_id);

    const auto exit = level.properties.get<ObjectRef>("exit");
    HOLDS(exit == ObjectRef{.id = "7"} && level.object(exit) == level.object("door"));
    HOLDS(level.find_object(exit) && !level.find_object("none"));
    const LevelObject& door = level.object(exit).get<LevelObject>();
    HOLDS(door.name == "door" && door.class_name == "box" && door.id == "7" &&
          door.kind == LevelObjectKind::rectangle);
    HOLDS(!door.properties.has("none") && door.points.empty());
}

TEST_CASE("1.0: the kinds of object") {
    using enum LevelObjectKind;
    HOLDS(count_up({rectangle, ellipse, capsule, point, polygon, polyline, tile, text, entity}));
}

TEST_CASE_FIXTURE(Game, "1.0: sheets") {
    const Folder folder;
    write_picture(folder / "hero.png");
    const std::filesystem::path file = folder.write("hero.json", R"({
        "frames": [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 200},
                   {"filename": "b", "frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "duration": 200}],
        "meta": {"image": "hero.png",
                 "frameTags": [{"name": "run", "from": 0, "to": 1, "direction": "forward", "data": "fast"}],
                 "slices": [{"name": "head", "data": "hurt", "keys": [{"frame": 0,
                     "bounds": {"x": 1, "y": 1, "w": 2, "h": 2}, "pivot": {"x": 1, "y": 0}}]}]}})");
    const Sheet sheet = load_sheet(
        engine, file,
        SheetOptions{.image = {}, .image_def = {}, .name = "hero", .frame_duration = 0.1, .untrim = true});
    HOLDS(is_sheet_file(file) && sheet.frames.size() == 2 &&
          sheet.clips.clip("run").frames[0].duration == 0.2);
    HOLDS(sheet.clip_data.at("run") == "fast" && sheet.slices.size() == 2 && sheet.scale == 1);
    HOLDS(sheet.warnings.empty() && sheet.files.size() == 2 && !sheet.find_frame("none") &&
          !sheet.find_slice("none", 1));

    const SheetFrame& frame = sheet.frame("b");
    HOLDS(frame.name == "b" && frame.source_size == frame.image.size() && frame.offset == glm::ivec2{} &&
          !frame.borders);
    const Slice& head = sheet.slice("head", 0);
    HOLDS(head.name == "head" && head.data == "hurt" && head.bounds == Rect{{1, 1}, {3, 3}} && !head.borders);
    HOLDS(head.pivot == Vec2{1, 0} && head.image.size() == glm::ivec2{2, 2});
}

}  // namespace v1_0
