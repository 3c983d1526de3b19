#include "formats/world_files.hpp"

namespace strata::test {

TEST_CASE_FIXTURE(WorldFiles, "the levels of an LDtk world have their places and neighbours") {
    using enum NeighborDirection;
    const std::string rooms = room("Hall", 0, 0) + "," + room("East", 12, 4) + "," + room("Corner", -12, -8) +
                              "," + room("Loft", 4, 4, 1) + "," + room("Roof", 0, 0, 2) + "," +
                              room("Far", 0, 100) + "," + room("Inner", -4, 2);
    const std::vector<LevelInfo> infos = level_infos(write("game.ldtk", project_of(rooms)));
    REQUIRE(infos.size() == 7);
    CHECK(infos[1].bounds == Rect{{12, 4}, {24, 12}});
    CHECK(infos[1].file == dir / "game.ldtk");
    CHECK(infos[3].depth == 1);
    CHECK(infos[0].neighbors ==
          std::vector<LevelNeighbor>{
              {"East", 1, east}, {"Corner", 2, north_west}, {"Loft", 3, above}, {"Inner", 6, overlapping}});
    CHECK(infos[4].neighbors == std::vector<LevelNeighbor>{{"Loft", 3, below}});
    CHECK(infos[5].neighbors.empty());
}

TEST_CASE_FIXTURE(WorldFiles, "the levels of a linear world lie end to end, and worlds do not meet") {
    const std::string apart =
        with(room("B", -1, -1), "\"layerInstances\": []", R"("externalRelPath": "game/B.ldtkl")");
    const std::string pair = R"(", "levels": [)" + room("A", -1, -1) + "," + apart + "]}";
    const std::vector<LevelInfo> infos = level_infos(
        write("game.ldtk",
              with(project_of(""), "\"levels\": []",
                   R"("levels": [], "worlds": [{"identifier": "Row", "worldLayout": "LinearHorizontal)" +
                       pair + R"(, {"identifier": "Shaft", "worldLayout": "LinearVertical)" + pair + "]")));
    REQUIRE(infos.size() == 4);
    CHECK(infos[1].bounds == Rect{{12, 0}, {24, 8}});
    CHECK(infos[3].bounds == Rect{{0, 8}, {12, 16}});
    CHECK(infos[3].world == "Shaft");
    CHECK(infos[3].file == dir / "game/B.ldtkl");
    CHECK(infos[2].neighbors == std::vector<LevelNeighbor>{{"Shaft/B", 3, NeighborDirection::south}});
    // Before there were worlds.
    CHECK(level_infos(write("old.ldtk", project_of(level("", "A") + "," + level("", "B"))))[1].offset ==
          Vec2(12, 0));
}

TEST_CASE_FIXTURE(WorldFiles,
                  "a broken level of a project spoils only itself, and its error gives the file's line") {
    const std::string text = project_of(level("") + "," + level("{\"a\" 1}", "Broken"));
    CHECK(load(text).layout.name() == "Cave");
    CHECK_ERROR(bad_file, "line 11, column 37", load(text, {.level = "Broken"}));
    CHECK_ERROR(bad_file, "line 11", load(text.substr(0, text.size() - 9)));
}

TEST_CASE_FIXTURE(WorldFiles, "a Tiled world lists maps, which are measured if it gives no sizes") {
    map("a.tmx", "<objectgroup name='first'/>");
    map("cave/a.tmx", "<objectgroup name='second'/>");
    map("Wide.tmx",
        "<layer><data encoding='csv'><chunk x='-2' y='0' width='2' height='1'>0,0</chunk></data></layer>",
        "infinite='1'");
    const auto path = world(R"("maps": [)" + listed("a.tmx", 0) + R"(, {"fileName": "cave/a.tmx", "x": 16},
        {"fileName": "wide.tmx", "y": 8}, {"fileName": "gone.tmx", "x": 99}, )" +
                            listed("a.tmx", 500) + "]");
    CHECK(level_names(path) == std::vector<std::string>{"a", "cave/a", "wide", "gone", "a 2"});
    const std::vector<LevelInfo> infos = level_infos(path);
    CHECK(infos[1].bounds == Rect{{16, 0}, {32, 8}});
    CHECK(infos[2].bounds == Rect{{-8, 8}, {0, 12}});
    CHECK(infos[2].offset == Vec2(0, 8));
    CHECK(infos[2].file == dir / "Wide.tmx");
    CHECK(infos[3].bounds == Rect{{99, 0}, {99, 0}});
    CHECK(level_infos(dir / "a.tmx")[0].bounds == Rect{{0, 0}, {16, 8}});

    CHECK(load_level(engine, path).layout.find_layer("first"));
    CHECK(load_level(engine, path, {.level = "cave/a"}).layout.find_layer("second"));
    CHECK_ERROR(not_found, "gone.tmx", load_level(engine, path, {.level = "gone"}));
    CHECK_ERROR(not_found, "it has \"a\", \"cave/a\"", load_level(engine, path, {.level = "b"}));
    CHECK_ERROR(bad_file, "no maps", level_names(world(R"("maps": [])")));
}

TEST_CASE_FIXTURE(WorldFiles, "a Tiled world finds maps by patterns") {
    for (const char* name : {"m_01_-2.tmx", "m_01_-2.tmx.bak", "._m_01_-2.tmx", "other.tmx"}) map(name);
    const auto infos = [&](const std::string& pattern, const std::string& more = "") {
        return level_infos(world(R"("patterns": [{"regexp": ")" + pattern +
                                 R"(", "multiplierX": 16, "multiplierY": -8)" + more + "}]"));
    };
    for (const char* pattern :
         {R"(m_(\\d+)_(-?\\d+)\\.tmx)", R"(^.*?(?<x>[0-9]{2})_(?P<y>[-+]?[^\\D]{1,3}).tm[xj]$)",
          R"((?i)\\b(?:N|M)_(\\w\\d)_(\\S+?)\\.TMX)"}) {
        CAPTURE(pattern);
        const std::vector<LevelInfo> found = infos(pattern);
        REQUIRE(found.size() == 1);
        CHECK(found[0].name == "m_01_-2");
        CHECK(found[0].bounds == Rect{{16, 16}, {32, 24}});
    }
    CHECK(infos(R"((\\d+)_(-\\d+))", R"(, "offsetX": 3, "mapHeight": 5)")[0].bounds ==
          Rect{{19, 16}, {35, 21}});

    map(std::string(200, 'a') + ".tmx");
    CHECK_ERROR(bad_file, "no map", infos("(?:(?:a*)*|a?)*(b)(c)"));
    CHECK_ERROR(limit_exceeded, "patterns[0]", infos("(?:(a{999}){999})(b)"));
    CHECK_ERROR(limit_exceeded, "256", infos(std::string(100000, '(')));
    CHECK_ERROR(bad_file, "captures 1", infos("(a)"));
    for (const char* pattern :
         {"(a)(b", "(a)(b))", "(a)(b)[", "(a)(b)\\\\1", "(?=a)(a)(b)", "*(a)(b)", "(a{2,1})(b)"})
        CHECK_ERROR(bad_file, "the pattern", infos(pattern));
}

TEST_CASE_FIXTURE(WorldFiles, "each of many maps has the neighbours round it") {
    constexpr int side = 30;
    std::string maps;
    for (int at = 0; at < side * side; ++at)
        maps += (at > 0 ? "," : "") + listed(std::to_string(at) + ".tmx", at % side * 16, at / side * 8);
    std::size_t count = 0;
    for (const LevelInfo& info : level_infos(world(R"("maps": [)" + maps + "]")))
        count += info.neighbors.size();
    CHECK(count == 4 * (side - 1) * (2 * side - 1));
}

}  // namespace strata::test
