// The render and view commands.
#include "files/live_document.hpp"
#include "formats/ldtk_files.hpp"
#include "sandbox/run_sandbox.hpp"

using namespace strata;
using namespace strata::test;

namespace {

constexpr Color behind{0x10, 0x20, 0x30};

class Files : public LdtkFiles {
public:
    std::string quoted(const std::string& name) const { return '"' + (dir / name).string() + '"'; }

    Image render(const std::string& name, const std::string& flags = "") {
        const SandboxRun run =
            run_sandbox("render " + quoted(name) + " --out " + quoted("out.png") + " " + flags);
        REQUIRE_MESSAGE(run.succeeded, run.errors);
        return engine.load_image(dir / "out.png");
    }
    bool refuses(const std::string& flags, std::string_view cause) {
        const SandboxRun run =
            run_sandbox("render " + quoted("game.ldtk") + " --out " + quoted("no.png") + " " + flags);
        return !run.succeeded && run.errors.find(cause) != std::string::npos &&
               !std::filesystem::exists(dir / "no.png");
    }

    const std::string art =
        tiles(R"({"px": [4, 0], "src": [4, 4], "f": 1}, {"px": [1020, 1020], "src": [0, 4]})");
    const std::string water = layer("Ground", "IntGrid", R"("intGridCsv": [0, 3, 0, 3, 0, 0])");
    const std::string game = project_of(level(art + "," + water) + "," + level(water, "Lake"));
    const std::filesystem::path path = write("game.ldtk", game);
};

// A change counts once it has stood for two looks.
bool notices(sandbox::LiveDocument& live) {
    return !live.changed() && live.changed();
}

}  // namespace

TEST_CASE_FIXTURE(Files, "render draws a level in the editor's pixels, without parallax") {
    write("game.ldtk", with(game, "\"uid\": 1,", R"("uid": 1, "parallaxFactorX": 0.5,)"));
    const Image all = render("game.ldtk");
    CHECK(all.size() == glm::ivec2(12, 8));
    CHECK(all.pixel({4, 1}) == Color{7, 5, 0});
    CHECK(all.pixel({0, 4}) == Color{0, 0, 255});
    CHECK(all.pixel({3, 3}) == behind);

    const Image one = render("game.ldtk", "--layer Art --background ff8000 --renderer software");
    CHECK(one.pixel({4, 1}) == Color{7, 5, 0});
    CHECK(one.pixel({0, 4}) == Color{255, 128, 0});
    CHECK(render("game.ldtk", "--level Lake").pixel({4, 1}) == Color{0, 0, 255});
}

TEST_CASE_FIXTURE(Files, "render joins the pieces of a large region without a seam") {
    const Image picture = render("game.ldtk", "--region=-2,-3,1031,1029");
    REQUIRE(picture.size() == glm::ivec2(1031, 1029));
    for (std::uint8_t y = 0; y < 4; ++y) {
        for (std::uint8_t x = 0; x < 4; ++x) {
            CHECK(picture.pixel({1022 + x, 1023 + y}) == Color{x, static_cast<std::uint8_t>(4 + y), 0});
        }
    }
    CHECK(picture.pixel({1030, 1028}) == behind);
}

TEST_CASE_FIXTURE(Files, "render crops and scales a background, and fits an entity's tile") {
    const std::string door = entity(R"("__tile": {"tilesetUid": 2, "x": 4, "y": 4, "w": 4, "h": 4})");
    const std::string text = with(project(door), "\"__bgColor\"", R"("bgRelPath": "art/sheet.bmp",
        "__bgPos": {"topLeftPx": [0, 4], "scale": [2, 2], "cropRect": [3, 1, 2, 2]}, "__bgColor")");
    write("game.ldtk", with(text, "Stretch", "FitInside"));
    const Image inside = render("game.ldtk");
    CHECK(inside.pixel({0, 4}) == Color{3, 1, 0});
    CHECK(inside.pixel({3, 7}) == Color{4, 2, 0});
    CHECK(inside.pixel({4, 7}) == behind);
    CHECK(inside.pixel({5, 0}) == behind);
    CHECK(inside.pixel({6, 0}) == Color{4, 4, 0});

    write("game.ldtk", with(text, "Stretch", "Cover"));
    CHECK(render("game.ldtk").pixel({4, 0}) == Color{4, 6, 0});
}

TEST_CASE_FIXTURE(Files, "render lays a sheet's frames out upright and untrimmed") {
    write("walk.json", R"({"meta": {"image": "art/sheet.bmp"}, "frames": {
        "b": {"frame": {"x": 1, "y": 1, "w": 2, "h": 2}, "trimmed": true, "sourceSize": {"w": 4, "h": 3},
              "spriteSourceSize": {"x": 1, "y": 1, "w": 2, "h": 2}},
        "a": {"frame": {"x": 4, "y": 4, "w": 1, "h": 2}, "rotated": true}}})");
    const Image strip = render("walk.json", "--background 102030");
    CHECK(strip.size() == glm::ivec2(5, 3));
    CHECK(strip.pixel({0, 0}) == behind);
    CHECK(strip.pixel({1, 1}) == Color{1, 1, 0});
    CHECK(strip.pixel({4, 0}) == Color{5, 4, 0});
}

TEST_CASE_FIXTURE(Files, "render names the cause of a bad flag, and writes nothing") {
    CHECK(refuses("--region=1,2,3", "--region must be four whole numbers"));
    CHECK(refuses("--region=0,0,0,4", "at least 1"));
    CHECK(refuses("--region=0,0,90000,90000", "past the limit"));
    CHECK(refuses("--background red", "--background must be six hexadecimal digits"));
    CHECK(refuses("--layer Sky", "no layer \"Sky\"; the layers are \"Ground\", \"Art\""));
    CHECK(refuses("--level Moon", "no level \"Moon\""));
    CHECK(refuses("--renderer chalk", "chalk"));
}

TEST_CASE_FIXTURE(Files, "view fits a level into the window") {
    const SandboxRun run =
        run_sandbox("view " + quoted("game.ldtk") + " --level Lake --headless --frames 2 --screenshot " +
                    quoted("seen.png"));
    REQUIRE_MESSAGE(run.succeeded, run.errors);
    const Image seen = engine.load_image(dir / "seen.png");
    CHECK(seen.pixel({427, 40}) == Color{0, 0, 255});
    CHECK(seen.pixel({427, 260}) == behind);
    CHECK_FALSE(run_sandbox("view --headless " + quoted("missing.tmx")).succeeded);
}

TEST_CASE_FIXTURE(Files, "a viewed file reloads when it or its image changes, and frees the old engine") {
    sandbox::LiveDocument live(path, {}, {});
    CHECK_FALSE(notices(live));
    const std::weak_ptr<Engine> first = live.engine();

    write("game.ldtk", with(game, "\"pxWid\": 12", "\"pxWid\": 120"));
    CHECK(notices(live));
    CHECK(live.reload());
    CHECK(live.document().area.max.x == 120);
    CHECK(first.expired());
    CHECK_FALSE(notices(live));

    write("art/sheet.bmp", "another picture");
    CHECK(notices(live));
}

TEST_CASE_FIXTURE(Files, "a broken save keeps the viewed level until a good one comes") {
    sandbox::LiveDocument live(path, {}, {});
    CHECK(live.step(-1));
    CHECK(live.document().level == "Lake");
    const Layout shown = live.document().layout;

    write("game.ldtk", game.substr(0, 100));
    CHECK(notices(live));
    CHECK_FALSE(live.reload());
    CHECK(live.error().find("game.ldtk: line 2") != std::string::npos);
    CHECK(live.document().layout == shown);
    CHECK_FALSE(notices(live));

    write("game.ldtk", game);
    CHECK(notices(live));
    CHECK(live.reload());
    CHECK(live.error().empty());
    CHECK(live.document().level == "Lake");

    write("game.ldtk", with(game, "Lake", "Lagoon"));
    CHECK(live.reload());
    CHECK(live.document().level == "Cave");
}

TEST_CASE_FIXTURE(Files, "view shows a world, and a broken level as a message while the rest stays") {
    const auto placed = [](const std::string& level, int x, int depth) {
        return with(level, "\"pxWid\"",
                    R"("worldY": 0, "worldX": )" + std::to_string(x) + R"(, "worldDepth": )" +
                        std::to_string(depth) + ", \"pxWid\"");
    };
    write("game.ldtk", with(project_of(placed(level(art), 0, 0) + "," + placed(level(water, "Lake"), 12, 0) +
                                       "," + placed(level(water, "Well"), 0, -1)),
                            "\"defs\"", R"("worldLayout": "Free", "defs")"));
    sandbox::LiveDocument live(path, {.whole = true}, {});
    const auto look = [&] {
        live.document().layout.camera().teleport({0, 0});
        live.engine()->tick();
        return find_stream(live.document().layout).placed_parts().size();
    };
    CHECK(look() == 2);
    CHECK(live.document().area == Rect{{0, 0}, {24, 8}});
    CHECK_FALSE(notices(live));

    std::filesystem::rename(dir / "art/sheet.bmp", dir / "aside.bmp");
    write("art/sheet.bmp", "no picture");
    CHECK(notices(live));
    CHECK(live.reload());
    CHECK(look() == 1);
    CHECK(live.document().sources->broken.at("Cave").find("sheet.bmp") != std::string::npos);
    const SandboxRun run = run_sandbox("view " + quoted("game.ldtk") +
                                       " --headless --frames 1 --screenshot " + quoted("seen.png"));
    CHECK(run.succeeded);
    CHECK(run.errors.find("\"Cave\"") != std::string::npos);
    CHECK(engine.load_image(dir / "seen.png").pixel({637, 200}) == Color{0, 0, 255});

    std::filesystem::rename(dir / "aside.bmp", dir / "art/sheet.bmp");
    CHECK(notices(live));
    CHECK(live.reload());
    CHECK(look() == 2);
    CHECK(live.document().sources->broken.empty());

    CHECK(live.step(1));
    CHECK(look() == 1);
    CHECK(live.show_level("Well"));
    CHECK(live.document().level == "Well");
    CHECK(live.show_world());
    CHECK(live.document().storey.depth == -1);
}
