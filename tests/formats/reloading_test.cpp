// A file that is loaded again while its images are in memory must not add any.
#include "api/access.hpp"
#include "assets/image_file.hpp"
#include "formats/ldtk_files.hpp"

#include <strata/formats/sheet.hpp>
#include <strata/snapshot.hpp>

namespace strata::test {
namespace {

struct Reloading : LdtkFiles {
    // How many images it adds the first time. It must add none after that.
    std::uint32_t added_once(const std::function<void()>& load) {
        const auto count = [&] { return detail::Access::engine_state(engine).images().count(); };
        const std::uint32_t before = count();
        load();
        const std::uint32_t after = count();
        load();
        CHECK(count() == after);
        return after - before;
    }

    std::filesystem::path paint(const std::string& name, Color color) const {
        detail::write_png(dir / name, {{2, 1}, {color, Color{}}});
        return dir / name;
    }
};

}  // namespace

TEST_CASE_FIXTURE(Reloading, "an image file gives the same handle until its pixels or the options differ") {
    const std::filesystem::path file = paint("hero.png", {255, 0, 0});
    const Image red = engine.load_image(file);
    const Image smooth = engine.load_image(file, {.filtering = Filtering::linear});
    CHECK(smooth != red);
    CHECK(engine.load_image(file) == red);
    CHECK(engine.load_image(file.parent_path() / "." / "hero.png") == red);
    CHECK(engine.load_image(file, {.filtering = Filtering::linear}) == smooth);
    CHECK(engine.load_image(paint("twin.png", {255, 0, 0})) != red);  // a save knows each by its own name

    paint("hero.png", {0, 0, 255});
    CHECK(engine.load_image(file).pixel({0, 0}) == Color{0, 0, 255});
    CHECK(red.pixel({0, 0}) == Color{255, 0, 0});
}

TEST_CASE_FIXTURE(Reloading, "a save finds the newest of a file that was repainted while the game ran") {
    Engine earlier;
    const Layout level = earlier.add_layout({});
    const Instance hero = level.add_layer({}).spawn(earlier.define({.name = "hero"}), {});
    hero.set_image(earlier.load_image(paint("hero.png", {255, 0, 0})));

    const ObjectType type = engine.define({.name = "hero"});
    engine.load_image(paint("hero.png", {0, 255, 0}));
    const Image newest = engine.load_image(paint("hero.png", {0, 0, 255}));
    CHECK(restore_snapshot(engine, take_snapshot(level)).nearest({}, type).image() == newest);
}

TEST_CASE_FIXTURE(Reloading, "a Tiled map that is loaded again adds no image, unless it was repainted") {
    const std::filesystem::path map = write("map.tmx", R"(
        <map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
          <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="tiles.png" trans="ff0000"/></tileset>
          <layer name="Ground" width="1" height="1"><data encoding="csv">2</data></layer>
        </map>)");
    for (const Color color : {Color{255, 0, 0}, Color{0, 0, 255}}) {
        paint("tiles.png", color);
        // The picture without the key's colour, and two tiles.
        CHECK(added_once([&] { load_level(engine, map); }) == 3);
    }
}

TEST_CASE_FIXTURE(Reloading, "an LDtk level that is loaded again adds no image") {
    const std::string text = project(tiles(R"({"px": [4, 0], "src": [4, 4]})") + "," +
                                     layer("Ground", "IntGrid", R"("intGridCsv": [0, 3, 0, 3, 0, 0])"));
    CHECK(added_once([&] { load(text); }) > 0);
}

TEST_CASE_FIXTURE(Reloading, "a sheet that is loaded again adds no image") {
    paint("hero.png", {255, 0, 0});
    const std::filesystem::path sheet = write("hero.json", R"({"meta": {"image": "hero.png"}, "frames": [
        {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}},
        {"frame": {"x": 0, "y": 0, "w": 1, "h": 2}, "rotated": true}]})");
    // The picture, and for each frame its pixels and its own handle.
    CHECK(added_once([&] { load_sheet(engine, sheet); }) == 5);
}

}  // namespace strata::test
