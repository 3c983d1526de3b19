#include "base/background.hpp"
#include "formats/world_files.hpp"

#include <strata/formats/saves.hpp>

#include <thread>

namespace strata::test {
namespace {

// Rooms that lie far apart, so that one is placed at a time.
struct StreamedRooms : WorldFiles {
    static constexpr int gap = 10'000;

    std::filesystem::path rooms(int count, const std::function<std::string(int)>& body) const {
        std::string maps;
        for (int at = 0; at < count; ++at) {
            map(std::to_string(at) + ".tmx", body(at));
            maps += (at > 0 ? "," : "") + listed(std::to_string(at) + ".tmx", at * gap);
        }
        return world(R"("maps": [)" + maps + "]");
    }
    void start(const std::filesystem::path& file, const WorldOptions& options = {}) {
        define_stream(engine, "land", file, options);
        stream = add_stream(layout, "land");
        engine.go_to(layout);
    }
    void visit(int room) {
        layout.camera().teleport({room * gap, 0});
        for (int tick = 0; tick < 4; ++tick) engine.tick();
        stream.fill();
    }
    Instance tilemap() const {
        Instance found;
        layout.each_including_asleep<Tilemap>([&](Instance each, const Tilemap&) { found = each; });
        return found;
    }

    Layout layout = engine.add_layout({});
    Stream stream;
};

}  // namespace

TEST_CASE_FIXTURE(StreamedRooms, "the parts of a Tiled world share their tileset, and leave nothing behind") {
    std::string set = tileset();
    SUBCASE("embedded") {}
    SUBCASE("in a file, with no thread") {
        write("art.tsx", tileset(""));
        set = "<tileset firstgid='1' source='art.tsx'/>";
        engine.state<detail::Background>().uses_thread = false;
    }
    start(rooms(30, [&](int at) {
        const std::string own = "art/" + std::to_string(at) + ".bmp";
        std::filesystem::copy_file(dir / "art/sheet.bmp", dir / own);
        return set + ground() + "<imagelayer><image source='" + own + "'/></imagelayer>";
    }));
    visit(0);
    const Tileset first = tilemap().get<Tilemap>().definition().tileset;
    const std::size_t layers = layout.layers().size();
    std::filesystem::remove(dir / "art/sheet.bmp");
    for (int room = 1; room < 30; ++room) visit(room);
    CHECK(tilemap().position() == Vec2(29 * gap, 0));
    CHECK(&tilemap().get<Tilemap>().definition().tileset.tile(1) == &first.tile(1));
    CHECK(layout.count(Filter::all()) == 2);
    CHECK(layout.layers().size() == layers);
    CHECK(stream.changed_part_count() == 0);
}

TEST_CASE_FIXTURE(StreamedRooms, "the levels of an LDtk world stream, and look as they do singly") {
    const std::string layers =
        entity(R"("__tile": {"tilesetUid": 2, "x": 0, "y": 0, "w": 4, "h": 4})") + "," +
        tiles(R"({"px": [4, 0], "src": [0, 4], "a": 0.5}, {"px": [5, 1], "src": [4, 0]},
                                        {"px": [4, 0], "src": [4, 4], "a": 0.5}, {"px": [8, 4], "src": [0, 0]},
                                        {"px": [7, 4], "src": [4, 0]}, {"px": [4, 4], "src": [0, 4]})") +
        "," + layer("Ground", "IntGrid", R"("intGridCsv": [0, 1, 0, 3, 0, 1])");
    const std::string text =
        project_of(room("A", 0, 0, 0, layers) + "," + with(room("B", 12, 0), "#102030", "#506070") + "," +
                   room("Loft", 0, 0, 1) + "," + room("Far", gap, 0, 0, layers));
    const auto file = write("game.ldtk", text);
    start(file);
    visit(0);
    CHECK(stream.placed_parts().size() == 2);
    for (const Part& part : stream.placed_parts()) {
        const Level single = load_level(engine, file, {.level = part.name});
        CHECK(picture(layout, part.bounds) == picture(single.layout, single.bounds));
    }
    // The editor saves the project again.
    write("game.ldtk", "\n" + with(text, "\"width\": 2", "\"width\": 22"));
    visit(1);
    CHECK(named(layout, "Door").position() == Vec2(gap + 8, 4));

    CHECK_ERROR(not_found, "no world \"Moon\"", define_stream(engine, "x", file, {.world = "Moon"}));
    CHECK_ERROR(not_found, "depth 2", define_stream(engine, "x", file, {.depth = 2}));
}

TEST_CASE_FIXTURE(StreamedRooms,
                  "on_level is shown each part as it comes, and what it spawns leaves with it") {
    const ObjectType spark = engine.define({.name = "spark"});
    std::string names;
    const auto light = [&](const Level& level) {
        names += level.name;
        level.y_sort({std::string(level.layers.front().layer.name())});
        level.layers.front().layer.spawn(spark, level.bounds.center());
    };
    start(rooms(2, [&](int) { return tileset() + ground(); }), {.on_level = light});
    for (const int room : {0, 1, 0}) visit(room);
    CHECK(names == "010");
    CHECK(layout.count(spark) == 1);
    CHECK(stream.changed_part_count() == 0);
}

TEST_CASE_FIXTURE(StreamedRooms, "on_level makes a hero once, and the rest of its work stays") {
    const ObjectType player = engine.define({.name = "player", .components = {Resident{}}});
    Instances heroes;
    const auto begin = [&](const Level& level) {
        if (level.name != "0") return;
        heroes.push_back(level.layers.front().layer.spawn(player, {}));
        level.tilemap("ground").set_opacity(0.5);
    };
    start(rooms(2, [&](int) { return tileset() + ground(); }), {.on_level = begin});
    for (const int room : {0, 1, 0, 1, 0}) visit(room);
    REQUIRE(heroes.size() == 1);
    CHECK(heroes[0]);
    CHECK(tilemap().opacity() == 0.5);
}

TEST_CASE_FIXTURE(StreamedRooms, "neighbouring parts show one endless sky, which goes on without a jump") {
    const auto sky = [](const std::string& tint) {
        return "<imagelayer name='sky' parallaxx='0.25' repeatx='1' opacity='0.5' tintcolor='" + tint +
               "'><image source='art/sheet.bmp'/></imagelayer>";
    };
    map("a.tmx", sky("#ffffff"));
    map("b.tmx", sky("#ffffff"));
    map("c.tmx", sky("#ff0000"));
    start(world(R"("maps": [)" + listed("a.tmx", 0) + "," + listed("b.tmx", 20) + "," + listed("c.tmx", 40) +
                "]"));
    visit(0);
    const auto look = [](Layout shown, double x) { return picture(shown, Rect::around({x, 4}, {16, 8})); };
    const Layout single = load_level(engine, dir / "a.tmx").layout;
    layout.set_background(single.background());
    for (const double x : {8, 28}) CHECK(look(layout, x) == look(single, x));
    const Layout red = load_level(engine, dir / "c.tmx").layout;
    CHECK(look(layout, 48) == look(red, 48));
}

TEST_CASE_FIXTURE(StreamedRooms, "a streamed level's hooks find the objects that play has removed") {
    const ObjectType spark = engine.define({.name = "spark"});
    std::vector<std::string> calls;
    const auto wire = [&](Instance self, const LevelObject& about, const Level& level) {
        calls.push_back(about.name);
        if (about.name == "lamp") self.layer().spawn(spark, self.position());
        if (about.name != "lever") return;
        CHECK(level.object("door").position() == Vec2(9, 3));
        CHECK(level.object(ObjectRef{"2"}) == level.object("door"));
        CHECK_FALSE(level.find_object("nobody"));
        if (const Instance ghost = level.find_object("ghost")) ghost.destroy();
    };
    start(rooms(2,
                [](int at) {
                    return at > 0
                               ? ""
                               : things(
                                     "<object id='1' name='lever'/><object id='2' name='door' x='9' y='3'/>"
                                     "<object id='3' name='lamp' x='2' y='3'/><object name='ghost' y='4'/>");
                }),
          {.levels = {.on_object = wire}});
    visit(0);
    CHECK(std::exchange(calls, {}) == std::vector<std::string>{"lever", "door", "lamp"});
    named(layout, "door").destroy();
    named(layout, "lamp").destroy();
    visit(1);
    visit(0);
    CHECK(calls == std::vector<std::string>{"lever", "lamp"});
    CHECK(named(layout, "lever"));
    CHECK(layout.count(spark) == 1);
    CHECK(layout.count(Filter::all()) == 2);
}

TEST_CASE_FIXTURE(StreamedRooms, "a save between any two steps of a part goes on alike in a new engine") {
    std::string cells = "1";
    for (int at = 1; at < 600; ++at) cells += at % 7 == 0 ? ",3" : ",0";
    std::string body =
        tileset() + "<layer name='ground' width='600' height='1'><data encoding='csv'>" + cells +
        "</data></layer>" +
        things("<object id='1' name='coin' gid='2' x='4' y='8'/><object id='2' gid='1' y='8'/>");
    const auto file = rooms(2, [&](int) { return body; });
    const auto shift = [](Instance self, const LevelObject&) { self.set_origin({0.5, 0.5}); };
    const WorldOptions options{.stream = {.distance = 3000, .budget = 1}, .levels = {.on_object = shift}};
    start(file, options);
    layout.camera().teleport({-2900, 0});
    std::vector<Snapshot> saves;
    while (saves.size() < 100 && !stream.is_placed("0")) {
        engine.tick();
        saves.push_back(take_snapshot(layout));
    }
    CHECK(saves.size() > 6);
    CHECK(tilemap().get<Tilemap>().tile_count() == 86);
    CHECK(named(layout, "coin").position() == Vec2(6, 6));
    for (std::size_t at = 0; at < saves.size(); ++at) {
        Engine later;
        define_stream(later, "land", file, options);
        const Layout loaded = restore_snapshot(later, saves[at]);
        later.go_to(loaded);
        for (std::size_t tick = at + 1; tick < saves.size(); ++tick) later.tick();
        CHECK(state_hash(loaded) == state_hash(layout));
    }

    // What was changed in a part that has left comes back in a new engine, with its clips.
    named(layout, "coin").set_position({1, 1});
    tilemap().get<Tilemap>().set_tile({599, 0}, {4});
    visit(-1);
    save_game(engine, dir / "1.save");
    Engine later;
    define_stream(later, "land", file, options);
    const Layout loaded = load_game(later, dir / "1.save");
    loaded.camera().teleport({});
    find_stream(loaded).fill();
    CHECK(named(loaded, "coin").position() == Vec2(1, 1));
    CHECK(named(loaded, "coin").has<Animator>());
    CHECK(loaded.count<LevelObject>() == 2);
    loaded.each_including_asleep<Tilemap>(
        [](Instance, const Tilemap& map) { CHECK(map.tile_count() == 87); });
}

TEST_CASE_FIXTURE(StreamedRooms,
                  "a stream asks the game only on its own thread, and names a part that is broken") {
    std::vector<std::string> errors;
    const auto home = std::this_thread::get_id();
    const auto redirect = [&](const std::filesystem::path& missing) {
        CHECK(std::this_thread::get_id() == home);
        return dir / "art" / missing.filename();
    };
    const auto file =
        rooms(4, [](int at) { return at == 2 ? "<" : with(tileset(), "art/", "old/") + ground(); });
    std::filesystem::remove(dir / "3.tmx");
    start(file, {.stream = {.on_error = [&](const Part&,
                                            const Error& error) { errors.emplace_back(error.what()); }},
                 .levels = {.redirect = redirect}});
    for (const int room : {0, 2, 3, 1}) visit(room);
    CHECK(tilemap().position() == Vec2(gap, 0));
    REQUIRE(errors.size() == 2);
    CHECK(errors[0].find("2.tmx: line 1") != std::string::npos);
    CHECK(errors[1].find("3.tmx\", which does not exist") != std::string::npos);
}

}  // namespace strata::test
