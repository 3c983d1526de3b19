#include "formats/art_files.hpp"
#include "support/aseprite_file.hpp"
#include "support/checks.hpp"

#include <sstream>

namespace strata::test::aseprite {
namespace {

struct SpriteFiles {
    Sheet load(const std::string& bytes, const SheetOptions& options = {}) {
        write_text(dir / "hero.aseprite", bytes);
        return load_sheet(engine, dir / "hero.aseprite", options);
    }
    Image picture(const std::vector<std::string>& chunks, Header header = {}) {
        return load(file(header, {chunks})).frames[0].image;
    }
    std::string shown(const std::vector<std::string>& chunks, Header header = {}) {
        return letters_of(picture(chunks, header));
    }
    Color blended(Color back, Color front, int mode, int opacity = 255) {
        return picture({layer(), layer({.blend = mode, .opacity = opacity}), cel({}, rgba(back)),
                        cel({.layer = 1}, rgba(front))})
            .pixel({0, 0});
    }

    ScratchDir dir;
    Engine engine;
    std::string animated =
        file({}, {{layer(), tags(2, tag("run", 0, 1, 3, 2) + tag("idle", 2, 2)), user_data(""),
                   user_data("two\nlines"),
                   slice("hand", {0, 1, 0, 3,  1, 1,      0, 1, 1, 2, 1, /**/ 1, 0, 0, 2, 1, 0,
                                  0, 0, 0, -1, 0, /**/ 2, 0, 0, 0, 0, 0, 0,      0, 0, 0, 0}),
                   user_data("left"), cel({.x = 1}, letters("ab")), user_data("of the cel")},
                  {cel({.x = -1}, letters("cdefgh"))},
                  {linked_cel({.x = 1}, 0)}});
};

// All that a sheet says, as text.
std::string described(const Sheet& sheet) {
    std::ostringstream out;
    for (std::size_t at = 0; const SheetFrame& frame : sheet.frames) {
        out << frame.name << ' ' << letters_of(frame.image) << ' ' << frame.duration
            << frame.origin.has_value();
        for (const FramePoint& point : frame.points) out << point.name << point.at.x << ',' << point.at.y;
        for (const Slice& each : sheet.slices[at++]) {
            const Borders sides = each.borders.value_or(Borders{9, 9, 9, 9});
            out << each.name << each.data << letters_of(each.image) << each.bounds.min.x << each.pivot->x
                << sides.left << sides.top << sides.right << sides.bottom;
        }
    }
    for (const Clip& clip : sheet.clips.clips()) {
        out << clip.name << static_cast<int>(clip.direction) << clip.passes;
        for (const Frame& frame : clip.frames) out << letters_of(frame.image);
    }
    for (const auto& [name, data] : sheet.clip_data) out << name << data;
    return out.str();
}

TEST_CASE_FIXTURE(SpriteFiles, "an Aseprite file gives the sheet that its export does") {
    const Sheet exported = load_sheet(
        engine,
        pack_sheet(
            dir / "export", "xab.defg",
            packed_at("hero 0.aseprite", 1, 2, trimmed_to(1, 2) + R"(,"duration":100)") + "," +
                packed_at("hero 1.aseprite", 4, 4, R"(,"duration":101)") + "," +
                packed_at("hero 2.aseprite", 1, 2, trimmed_to(1, 2) + R"(,"duration":102)"),
            R"(,"frameTags":[{"name":"run","from":0,"to":1,"direction":"pingpong_reverse","repeat":"2"},
        {"name":"idle","from":2,"to":2,"data":"two
lines"}], "slices":[{"name":"hand","data":"left","keys":[
        {"frame":0,"bounds":{"x":1,"y":0,"w":3,"h":1},"center":{"x":1,"y":0,"w":1,"h":1},"pivot":{"x":2,"y":1}},
        {"frame":1,"bounds":{"x":0,"y":0,"w":2,"h":1},"pivot":{"x":-1,"y":0}},
        {"frame":2,"bounds":{"x":0,"y":0,"w":0,"h":0}}]}])"));
    const Sheet sheet = load(animated);
    CHECK(described(sheet) == described(exported));
    CHECK(sheet.clip_data.at("idle") == "two\nlines");
    CHECK(sheet.warnings.empty());
    CHECK(is_sheet_file(dir / "hero.aseprite"));
    CHECK(load(animated).clips == sheet.clips);
    CHECK(load(file({}, {{}})).clips.clip("all").frames.size() == 1);
    CHECK(letters_of(load(file({}, {{}})).frame("hero.aseprite").image) == "....");
}

TEST_CASE_FIXTURE(SpriteFiles, "a save finds the frames and clips of an Aseprite file that was repainted") {
    const Layout layout = engine.add_layout({.name = "stage"});
    const Instance hero = layout.add_layer({.name = "main"}).spawn(engine.define({.name = "hero"}), {0, 0});
    hero.add(Animator(load(animated).clips, "idle"));
    const Snapshot snapshot = take_snapshot(layout);

    write_text(dir / "hero.aseprite",
               animated.replace(animated.find(deflated(letters("ab"))), 19, deflated(letters("AB"))));
    Engine later;
    later.define({.name = "hero"});
    load_sheet(later, dir / "hero.aseprite");
    std::string restored;
    restore_snapshot(later, snapshot).each(Filter::all(), [&](Instance each) {
        restored = letters_of(each.image());
    });
    CHECK(restored == ".AB.");
}

TEST_CASE_FIXTURE(SpriteFiles, "Aseprite's layers are stacked as it shows them") {
    const auto at = [](int index, int x, const char* row, int z = 0) {
        return cel({.layer = index, .x = x, .z = z}, letters(row));
    };
    CHECK(shown({layer(), layer(), at(1, 1, "b.b"), at(0, 0, "aaa")}) == "abab");
    // Hidden, a reference, and in a hidden group.
    CHECK(shown({layer({.flags = 0}), layer({.flags = 65}), layer({.flags = 0, .type = 1}),
                 layer({.level = 1}), layer(), at(0, 0, "a"), at(1, 1, "b"), at(3, 2, "c"), at(4, 3, "d")}) ==
          "...d");
    CHECK(shown({layer(), layer(), layer(), at(0, 0, "aa", 1), at(1, 0, "bbb"), at(2, 1, "c")}) == "acb.");
    CHECK(shown({layer({.flags = 9}), layer(), at(0, 0, "aaaa"), at(1, 0, "b", -5)}) == "baaa");

    const std::vector grouped{layer(),
                              layer({.type = 1, .opacity = 128}),
                              layer({.level = 1}),
                              layer({.level = 1}),
                              at(0, 1, "a"),
                              at(2, 0, "b"),
                              at(3, 0, "cc", -9)};
    CHECK(shown(grouped) == "ba..");
    const Image composed = picture(grouped, {.flags = 3});
    CHECK(composed.pixel({0, 0}) == Color{'b', 0, 0, 128});
    CHECK(composed.pixel({1, 0}) == Color{'b', 0, 0});  // half way from 'a' to 'c'

    const std::vector faded{layer({.opacity = 128}), cel({.opacity = 128}, letters("a"))};
    CHECK(picture(faded).pixel({0, 0}).a == 64);
    CHECK(picture(faded, {.flags = 0}).pixel({0, 0}).a == 128);
}

TEST_CASE_FIXTURE(SpriteFiles, "Aseprite's blend modes mix as it mixes them") {
    const std::vector<Color> by_mode{{100, 150, 240}, {78, 59, 47},    {222, 191, 243}, {188, 118, 94},
                                     {100, 100, 50},  {200, 150, 240}, {255, 243, 255}, {115, 0, 37},
                                     {157, 127, 231}, {191, 111, 106}, {100, 50, 190},  {144, 132, 196},
                                     {76, 129, 226},  {194, 101, 54},  {79, 129, 219},  {220, 120, 70},
                                     {255, 250, 255}, {100, 0, 0},     {255, 170, 53}};
    for (int mode = 0; const Color expected : by_mode) {
        CAPTURE(mode);
        CHECK(blended({200, 100, 50}, {100, 150, 240}, mode) == expected);
        CHECK(blended({0, 0, 0, 0}, {100, 150, 240}, mode++) == Color{100, 150, 240});
    }
    CHECK(blended({255, 0, 0}, {0, 0, 255}, 0, 51) == Color{204, 0, 51});
    CHECK(blended({200, 100, 50, 128}, {100, 150, 240, 200}, 1, 180) == Color{119, 94, 97, 198});
}

TEST_CASE_FIXTURE(SpriteFiles, "Aseprite's grey and indexed pixels become colours") {
    CHECK(picture({layer(), cel({}, "\x40\x80", 2)}, {.bits = 16}).pixel({0, 0}) == Color{64, 64, 64, 128});

    const auto palette = [](int first, const std::string& pair) {
        return chunk(0x2019, dwords({4, first, first + 1, 0, 0}) + words({1}) + letters(pair.substr(0, 1)) +
                                 text("named") + words({0}) + letters(pair.substr(1)));
    };
    const Header indexed{.bits = 8, .clear_index = 2};
    const std::string pixels = cel({}, "\1\2\3", 1), old = chunk(0x0004, words({1, 0x0101}) + "old");
    const Sheet cycled = load(file(indexed, {{palette(1, "ab"), old, palette(3, "cd"), layer(), pixels},
                                             {palette(3, "xy"), linked_cel({}, 0)}}));
    CHECK(letters_of(cycled.frames[0].image) == "a.c.");
    CHECK(letters_of(cycled.frames[1].image) == "a.x.");
    CHECK(shown({palette(1, "ab"), palette(3, "cd"), layer({.flags = 9}), pixels}, indexed) == "abcb");
    CHECK(shown({old, layer(), pixels}, indexed) == "o...");
    CHECK(
        picture({chunk(0x0011, words({1, 0x0101}) + "\x3F\x20\1"), layer(), pixels}, indexed).pixel({0, 0}) ==
        Color{255, 130, 4});
}

TEST_CASE_FIXTURE(SpriteFiles, "Aseprite's tilemap layers show their tiles, flipped") {
    const std::string tiles = tilemap({.x = -1}, {1, 0, 0x101, 0x201, 0x401, 0x501, 7});
    CHECK(shown({tileset(letters("....abcd")), layer({.type = 2}), tiles}, {.width = 13, .height = 2}) ==
          "b..bacdacca../d..dcabbddb..");
    CHECK(load(file({}, {{layer({.type = 2}), tiles}})).warnings.at(0).find("tileset") != std::string::npos);
}

TEST_CASE_FIXTURE(SpriteFiles, "the first frame of an Aseprite file is any picture of a Tiled map") {
    write_text(dir / "hero.ase", animated);
    write_text(dir / "map.tmx", R"(<map width='1' height='1' tilewidth='2' tileheight='1'>
        <tileset firstgid='1' tilewidth='2' tileheight='1'><image source='hero.ase' trans='610000'/></tileset>
        <tileset firstgid='3'><tile id='0'><image source='hero.ase'/></tile></tileset>
        <imagelayer><image source='hero.ase'/></imagelayer>
        <objectgroup><object gid='1'/><object gid='2'/><object gid='3'/></objectgroup></map>)");
    std::string all;
    load_level(engine, dir / "map.tmx").layout.each(Filter::all(), [&](Instance each) {
        all += letters_of(each.image()) + " ";
    });
    CHECK(all == ".ab. .. b. .ab. ");
}

TEST_CASE_FIXTURE(SpriteFiles, "frames of the same cels count once against the limit on pixels") {
    std::vector<std::vector<std::string>> frames(1100, {linked_cel({}, 0)});
    frames[0] = {layer(), cel({}, letters("a"))};
    frames[1] = {cel({}, letters("b"))};
    const Sheet sheet = load(file({.width = 512, .height = 512}, frames));
    CHECK(sheet.frames.at(1).image.pixel({0, 0}).r == 'b');
    CHECK(sheet.frames.at(1099).image.pixel({0, 0}).r == 'a');
}

TEST_CASE_FIXTURE(SpriteFiles, "a broken or enormous Aseprite file is refused") {
    for (std::size_t size = 6; size < animated.size(); size += 37)
        CHECK_ERROR(bad_file, "the data ends too soon", load(animated.substr(0, size)));
    CHECK_ERROR(bad_file, "no frames", load(file({}, {})));
    CHECK_ERROR(bad_file, "layer that does not exist", shown({cel({}, letters("a"))}));
    CHECK_ERROR(bad_file, "pixels are damaged",
                shown({layer(), cel_of_type(2, {}, words({2, 1}) + deflated("a"))}));
    CHECK_ERROR(invalid_argument, "own pictures", load(animated, {.image = "other.png"}));
    CHECK_FALSE(find_clip_set(engine, "hero"));

    const Header large{.width = 8192, .height = 8192, .flags = 3};
    CHECK_ERROR(limit_exceeded, "16000x16000", shown({layer(), cel_of_type(2, {}, words({16000, 16000}))}));
    std::vector<std::vector<std::string>> links{{layer(), cel_of_type(2, {}, words({8192, 8192}))}};
    for (int x = 1; x < 17; ++x) links.push_back({linked_cel({.x = x}, 0)});
    CHECK_ERROR(limit_exceeded, "all frames that differ", load(file(large, links)));
    CHECK_ERROR(limit_exceeded, "layers of all frames", load(file({}, links)));
    std::vector<std::string> nested;
    nested.reserve(7);
    for (int level = 0; level < 6; ++level)
        nested.push_back(layer({.type = level < 5 ? 1 : 0, .level = level}));
    nested.push_back(cel({.layer = 5}, letters("a")));
    CHECK_ERROR(limit_exceeded, "groups", shown(nested, large));
    CHECK_ERROR(limit_exceeded, "tilesets",
                shown({chunk(0x2023, dwords({0, 6, 1 << 30}) + words({16, 16}) + std::string(18, '\0'))}));
}

}  // namespace
}  // namespace strata::test::aseprite
