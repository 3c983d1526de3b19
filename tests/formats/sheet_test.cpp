#include "assets/image_file.hpp"
#include "support/checks.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

#include <strata/animation.hpp>
#include <strata/engine.hpp>
#include <strata/formats/sheet.hpp>
#include <strata/snapshot.hpp>

#include <algorithm>

namespace strata::test {
namespace {

namespace fs = std::filesystem;

// The pixels of an image, row by row: a digit for each of the test picture's, and a dot for a clear one.
std::string spelled(Image image) {
    std::string text;
    for (int y = 0; y < image.size().y; ++y) {
        text += y > 0 ? "/" : "";
        for (int x = 0; x < image.size().x; ++x) {
            const Color pixel = image.pixel({x, y});
            text += pixel.a == 0 ? '.' : static_cast<char>(pixel.r);
        }
    }
    return text;
}

std::string xywh(int x, int y, int w, int h) {
    return R"({"x":)" + std::to_string(x) + R"(,"y":)" + std::to_string(y) + R"(,"w":)" + std::to_string(w) +
           R"(,"h":)" + std::to_string(h) + "}";
}

// A frame of one pixel of the picture's top row.
std::string dot_frame(int x, const std::string& more = "") {
    return R"({"frame":)" + xywh(x, 0, 1, 1) + more + "}";
}

// One such frame for each name, with Aseprite's extension.
std::string named_dots(const std::vector<std::string>& names) {
    std::string frames;
    for (int x = 0; const std::string& name : names) {
        frames += x == 0 ? "[" : ",";
        frames += dot_frame(x++, R"(,"filename":")" + name + ".aseprite\"");
    }
    return frames + "]";
}

struct SheetFiles {
    SheetFiles() { paint(dir / "hero.png", "0123456789ab"); }

    static void paint(const fs::path& path, std::string_view digits) {
        detail::Bitmap bitmap{{4, 3}, {}};
        for (const char digit : digits)
            bitmap.pixels.push_back({static_cast<std::uint8_t>(digit), 0, 0, 255});
        fs::create_directories(path.parent_path());
        detail::write_png(path, bitmap);
    }
    Sheet load_text(const std::string& text, const SheetOptions& options = {}) {
        write_text(dir / "hero.json", text);
        return load_sheet(engine, dir / "hero.json", options);
    }
    Sheet load(const std::string& frames, const std::string& meta = "", const SheetOptions& options = {}) {
        return load_text(R"({"frames":)" + frames + R"(,"meta":{"image":"hero.png")" + meta + "}}", options);
    }
    static bool warned(const Sheet& sheet, std::string_view cause) {
        return std::ranges::any_of(sheet.warnings, [&](const std::string& warning) {
            return warning.find(cause) != std::string::npos;
        });
    }
    static std::string played(const Clip& clip) {
        std::string text;
        for (const Frame& frame : clip.frames) text += spelled(frame.image);
        return text;
    }

    ScratchDir dir;
    Engine engine;
    std::string four_dots =
        "[" + dot_frame(0) + "," + dot_frame(1) + "," + dot_frame(2) + "," + dot_frame(3) + "]";
    std::string turned_and_trimmed = R"([{"rotated":true,"trimmed":true,"frame":)" + xywh(1, 0, 3, 2) +
                                     R"(,"spriteSourceSize":)" + xywh(1, 2, 3, 2) +
                                     R"(,"sourceSize":{"w":5,"h":4},"pivot":{"x":0.8,"y":1}}])";
};

TEST_CASE_FIXTURE(SheetFiles, "a sheet's frames keep the file's order, even under one name") {
    const Sheet sheet = load(R"({"h 2":)" + dot_frame(2, R"(,"duration":250)") + R"(,"h 10":)" +
                                 dot_frame(1) + R"(,"h 2":)" + dot_frame(3) + "}",
                             "", {.frame_duration = 0.5});
    CHECK(played(sheet.clips.clip("all")) == "213");
    CHECK(sheet.frame("h 2").duration == 0.25);
    CHECK(sheet.frame("h 10").duration == 0.5);
    CHECK_FALSE(sheet.frames[0].origin);
    CHECK(sheet.warnings.empty());
    CHECK_ERROR(not_found, "h 3", sheet.frame("h 3"));
    CHECK(sheet.clips.name() == "hero");
    CHECK(load(four_dots).clips.name() == "hero 2");
    CHECK_ERROR(invalid_argument, "already", load(four_dots, "", {.name = "hero"}));
}

TEST_CASE_FIXTURE(SheetFiles, "a sheet that is loaded again gives the same clips, which a new engine finds") {
    const ClipSet dots = load(four_dots).clips;
    const ClipSet turned = load(turned_and_trimmed).clips;
    const ClipSet named = load(four_dots, "", {.name = "dots"}).clips;
    CHECK(load(turned_and_trimmed).clips == turned);
    CHECK(load(four_dots, "", {.name = "dots"}).clips == named);
    CHECK(load(four_dots, "", {.frame_duration = 0.2}).clips.name() == "hero 2");
    const ClipSet again = load(four_dots).clips;
    CHECK(again == dots);

    const Layout layout = engine.add_layout({.name = "stage"});
    layout.add_layer({.name = "main"}).spawn(engine.define({.name = "hero"}), {0, 0}).add(Animator(again));
    Engine later;
    later.define({.name = "hero"});
    load_sheet(later, dir / "hero.json");
    CHECK(restore_snapshot(later, take_snapshot(layout)).count<Animator>() == 1);
}

TEST_CASE_FIXTURE(SheetFiles, "a turned and trimmed frame comes out upright, with its pivot in place") {
    const SheetFrame whole = load(turned_and_trimmed).frames[0];
    CHECK(spelled(whole.image) == "...../...../.26a./.159.");
    CHECK(whole.origin == Vec2{0.8, 1});
    CHECK(whole.offset == glm::ivec2{});

    const SheetFrame tight = load(turned_and_trimmed, "", {.untrim = false}).frames[0];
    CHECK(spelled(tight.image) == "26a/159");
    CHECK(tight.source_size == glm::ivec2{5, 4});
    CHECK(tight.offset == glm::ivec2{1, 2});
    CHECK(tight.origin == Vec2{1, 1});
}

TEST_CASE_FIXTURE(SheetFiles, "a save finds a trimmed frame whose pixels have changed") {
    const auto trimmed_at = [&](int x) {
        return R"({"hero/idle":{"trimmed":true,"frame":)" + xywh(x, 0, 1, 1) + R"(,"spriteSourceSize":)" +
               xywh(1, 0, 1, 1) + R"(,"sourceSize":{"w":2,"h":1}}})";
    };
    const Layout layout = engine.add_layout({.name = "stage"});
    const Instance hero = layout.add_layer({.name = "main"}).spawn(engine.define({.name = "hero"}), {0, 0});
    hero.set_image(load(trimmed_at(0)).frames[0].image);
    const Snapshot snapshot = take_snapshot(layout);

    load(trimmed_at(1));  // which writes the file
    Engine updated;
    updated.define({.name = "hero"});
    const Image repainted = load_sheet(updated, dir / "hero.json").frames[0].image;
    REQUIRE(spelled(repainted) != spelled(hero.image()));
    Image shown;
    restore_snapshot(updated, snapshot).each(Filter::all(), [&](Instance each) { shown = each.image(); });
    CHECK(shown == repainted);
}

TEST_CASE_FIXTURE(SheetFiles, "Aseprite's inner padding is no part of a frame") {
    const Sheet sheet = load(R"([{"frame":)" + xywh(0, 0, 4, 3) + R"(,"spriteSourceSize":)" +
                             xywh(1, 0, 2, 1) + R"(,"sourceSize":{"w":3,"h":1}}])");
    CHECK(spelled(sheet.frames[0].image) == ".56");
    CHECK(sheet.warnings.empty());
}

TEST_CASE_FIXTURE(SheetFiles, "tags become clips") {
    const Sheet sheet = load(four_dots, R"(,"frameTags":[
        {"name":"a","from":0,"to":1,"direction":"reverse","repeat":"3","data":"loud"},
        {"name":"a","from":1,"to":3,"direction":"pingpong"},
        {"name":"a","from":3,"to":3,"direction":"pingpong_reverse","repeat":1},
        {"name":"long","from":2,"to":9,"direction":"sideways"},
        {"name":"gone","from":4,"to":9}])");
    REQUIRE(sheet.clips.clips().size() == 4);
    CHECK(played(sheet.clips.clip("a")) == "01");
    CHECK(sheet.clips.clip("a").direction == ClipDirection::reverse);
    CHECK(sheet.clips.clip("a").passes == 3);
    CHECK(sheet.clip_data.at("a") == "loud");
    CHECK(played(sheet.clips.clip("a 2")) == "123");
    CHECK(sheet.clips.clip("a 2").direction == ClipDirection::ping_pong);
    CHECK(sheet.clips.clip("a 2").passes == forever);
    CHECK(sheet.clips.clip("a 3").direction == ClipDirection::ping_pong_reverse);
    CHECK(played(sheet.clips.clip("long")) == "23");
    for (const char* cause : {"a 2", "a 3", "sideways", "cut short", "left out"}) CHECK(warned(sheet, cause));
}

TEST_CASE_FIXTURE(SheetFiles,
                  "in a sheet that Aseprite has split by tags, the frames' names say whose they are") {
    // The sprite's frames 0 and 3 have no tag, and "gone" was not exported.
    const Sheet sheet = load(named_dots({"hero #walk 0", "hero #walk 1", "hero #walk 2", "hero #walk"}),
                             R"(,"frameTags":[
        {"name":"walk","from":1,"to":2}, {"name":"walk 2","from":4,"to":4}, {"name":"walk","from":2,"to":2},
        {"name":"gone","from":3,"to":3}],
        "slices":[{"name":"hand","keys":[{"frame":2,"bounds":)" +
                                 xywh(0, 0, 1, 1) + R"(},{"frame":3,"bounds":)" + xywh(0, 0, 0, 0) + "}]}]");
    REQUIRE(sheet.clips.clips().size() == 3);
    CHECK(played(sheet.clips.clips()[0]) == "01");
    CHECK(played(sheet.clips.clips()[1]) == "2");
    CHECK(played(sheet.clips.clips()[2]) == "3");
    for (int frame = 0; frame < 4; ++frame)
        CHECK((sheet.find_slice("hand", frame) != nullptr) == (frame % 2 == 1));
    CHECK(warned(sheet, "\"gone\" has no frames"));
    CHECK_FALSE(warned(sheet, "Ignore Empty"));
}

TEST_CASE_FIXTURE(SheetFiles,
                  "Aseprite's frames play by the numbers in their names, however they are sorted") {
    const std::string frames = named_dots({"hero 1", "hero 2", "hero 0"});
    const Sheet sheet = load(frames, R"(,"frameTags":[{"name":"a","from":0,"to":1}])");
    CHECK(played(sheet.clips.clip("a")) == "20");
    CHECK(sheet.warnings.empty());
    CHECK(played(load(frames).clips.clip("all")) == "201");
}

TEST_CASE_FIXTURE(SheetFiles, "tags that may miss their frames are named in a warning") {
    const auto doubted = [&](const std::vector<std::string>& names) {
        return warned(load(named_dots(names), R"(,"frameTags":[{"name":"a","from":0,"to":1}])"),
                      "Ignore Empty");
    };
    CHECK(doubted({"hero 0", "hero 2", "hero 3"}));
    CHECK(doubted({"hero (body) 0", "hero (body) 1", "hero (hat) 0", "hero (hat) 1"}));
    CHECK(doubted({"hero (body) #a 0", "hero (body) #a 1", "hero (hat) #a 0", "hero (hat) #a 1"}));
    CHECK(doubted({"hero #a 1"}));
    CHECK_FALSE(doubted({"hero #2 0", "hero #2 1"}));
    CHECK_FALSE(doubted({"hero 1", "hero 2"}));
    CHECK(load(named_dots({"hero 0", "hero 2"})).warnings.empty());
}

TEST_CASE_FIXTURE(SheetFiles, "tags keep to their own frames where Ignore Empty has left some out") {
    const auto clips = [&](const std::string& frames) {
        const Sheet sheet = load(frames, R"(,"app":"https://www.aseprite.org/",
            "frameTags":[{"name":"a","from":0,"to":2},{"name":"b","from":3,"to":4}])");
        std::string all;
        for (const Clip& clip : sheet.clips.clips()) all += clip.name + played(clip);
        return all;
    };
    CHECK(clips(named_dots({"door 0", "door 2", "door 3", "door 4"})) == "a01b23");
    CHECK(clips(named_dots({"door 1", "door 2", "door 3", "door 4"})) == "a01b23");
    CHECK(clips(named_dots({"door 3", "door 4"})) == "b01");
    CHECK(clips(named_dots({"door 1", "door 3", "door 4", "door 5"})) == "a01b23");  // counted from 1
    CHECK(clips(named_dots({"door (a) 1", "door (a) 3", "door (b) 0", "door (b) 4"})) == "a0b1");
    CHECK(clips(R"({"door_000.gif":)" + dot_frame(0) + R"(,"door_004.gif":)" + dot_frame(1) + "}") == "a0b1");
}

TEST_CASE_FIXTURE(SheetFiles, "Aseprite's user data may hold line breaks and tabs as they are") {
    const std::string start = R"({"frames":)" + four_dots +
                              R"(,"meta":{"frameTags":[{"name":"a","from":0,"to":0,"data":)" +
                              "\"a\\\"\n\tb\"}]";
    for (const std::string& text : {start, as_on_windows(start)}) {
        CHECK(load_text(text + "}}").clip_data.at("a") == "a\"\n\tb");
        CHECK(is_sheet_file(dir / "hero.json"));
        CHECK_ERROR(bad_file, "line 2, column 7", load_text(text + ",]}"));
    }
    CHECK_ERROR(bad_file, "line 1", load_text("{\"a\": \"b,\n\"frames\": []}"));
}

TEST_CASE_FIXTURE(SheetFiles, "a cell of Aseprite's split grid is a whole frame") {
    const Sheet sheet = load(R"([{"trimmed":true,"frame":)" + xywh(2, 0, 2, 1) + R"(,"spriteSourceSize":)" +
                             xywh(2, 1, 2, 1) + R"(,"sourceSize":{"w":2,"h":1}}])");
    CHECK(spelled(sheet.frames[0].image) == "23");
    CHECK(sheet.warnings.empty());
}

TEST_CASE_FIXTURE(SheetFiles, "a slice's key holds until the next, and its pivot is a named point") {
    const std::string whole = R"({"frame":)" + xywh(0, 0, 4, 3) + "}";
    const Sheet sheet =
        load("[" + whole + "," + whole + "," + whole + "," + whole + "]",
             R"(,"slices":[{"name":"hand","data":"left","keys":[{"frame":1,"bounds":)" + xywh(1, 1, 3, 2) +
                 R"(,"center":)" + xywh(1, 0, 1, 1) + R"(,"pivot":{"x":1,"y":2}},{"frame":3,"bounds":)" +
                 xywh(0, 0, 0, 0) + "}]}]");
    CHECK(sheet.find_slice("hand", 3) == nullptr);
    CHECK_ERROR(not_found, "hand", sheet.slice("hand"));
    CHECK_ERROR(invalid_argument, "sheet's 4", sheet.slice("hand", 4));
    const Slice& hand = sheet.slice("hand", 2);
    CHECK(hand.data == "left");
    CHECK(hand.bounds == Rect{{1, 1}, {4, 3}});
    CHECK(hand.borders == Borders{1, 0, 1, 1});
    CHECK(spelled(hand.image) == "567/9ab");
    const Clip& clip = sheet.clips.clip("all");
    CHECK(clip.frames[0].points.empty());
    CHECK(clip.frames[2].points.at(0).name == "hand");
    CHECK(clip.frames[2].points.at(0).at == Vec2{0.5, 1});
    CHECK(clip.frames[2].boxes.at(0).area == Rect{{0.25, 1.0 / 3}, {1, 1}});
    CHECK(clip.frames[3].boxes.empty());
}

TEST_CASE_FIXTURE(SheetFiles, "TexturePacker's animations, anchors, borders and pages are read") {
    const Sheet pixi =
        load_text(R"({"frames":{"a":)" + dot_frame(0, R"(,"anchor":{"x":0,"y":1},"vertices":[])") +
                  R"(,"b":)" + dot_frame(1, R"(,"borders":{"left":1,"top":2,"right":3,"bottom":4})") +
                  R"(},"animations":{"walk":["b","a","b"],"far":["a","z"]},
        "meta":{"image":"hero.png","scale":"0.5","size":{"w":8,"h":6},"related_multi_packs":["z.json"]}})");
    CHECK(played(pixi.clips.clip("walk")) == "101");
    CHECK(pixi.frame("a").origin == Vec2{0, 1});
    CHECK(pixi.frame("b").borders == Borders{1, 2, 3, 4});
    CHECK(pixi.scale == 0.5);
    for (const char* cause : {"polygon", "related_multi_packs", "\"far\"", "8x6"}) CHECK(warned(pixi, cause));

    paint(dir / "more.png", "cdefghijklmn");
    const Sheet phaser = load_text(R"({"textures":[{"image":"hero.png","frames":[)" + dot_frame(1) +
                                   R"(]},{"image":"more.png","frames":[{"frame":)" + xywh(0, 0, 4, 1) +
                                   R"(,"scale9Borders":)" + xywh(1, 0, 1, 1) + "}]}]}");
    CHECK(played(phaser.clips.clip("all")) == "1cdef");
    CHECK(phaser.frames[1].borders == Borders{1, 0, 2, 0});
}

TEST_CASE_FIXTURE(SheetFiles, "a sheet's picture is the caller's, or the file's, or the PNG beside it") {
    const std::string text = R"({"frames":[)" + dot_frame(0) + R"(],"meta":{"image":"G:\\art\\old.png"}})";
    const Sheet guessed = load_text(text);
    CHECK(spelled(guessed.frames[0].image) == "0");
    CHECK(warned(guessed, "old.png"));
    paint(dir / "other.png", "cdefghijklmn");
    const Sheet named = load_text(text, {.image = dir / "other.png"});
    CHECK(spelled(named.frames[0].image) == "c");
    CHECK(named.warnings.empty());
    CHECK(named.files == std::vector{dir / "hero.json", dir / "other.png"});
    fs::remove(dir / "hero.png");
    CHECK_ERROR(not_found, "hero.json: meta.image", load_text(text));
}

TEST_CASE_FIXTURE(SheetFiles, "a sheet from Windows reads the same under decimal commas") {
    paint(dir / u8"mes héros/l'été 1/a.PNG", "0123456789ab");
    const fs::path path = dir / u8"mes héros/Zoë.JSON";
    write_text(
        path,
        as_on_windows("{\n\"frames\":" + turned_and_trimmed +
                      ",\n\"meta\":{\"image\":\"l'\xC3\xA9t\xC3\xA9 1\\\\a.PNG\",\"scale\":\"0.5\"}\n}\n"));
    const DecimalCommas commas;
    CHECK(is_sheet_file(path));
    const Sheet sheet = load_sheet(engine, path);
    CHECK(spelled(sheet.frames[0].image) == "...../...../.26a./.159.");
    CHECK(sheet.frames[0].origin == Vec2{0.8, 1});
    CHECK(sheet.scale == 0.5);
    CHECK(sheet.warnings.empty());
}

TEST_CASE_FIXTURE(SheetFiles, "a broken sheet is refused with its place, and defines no clips") {
    CHECK_ERROR(not_found, "none.json", load_sheet(engine, dir / "none.json"));
    CHECK_ERROR(bad_file, "hero.json: line 2", load_text("{\n\"frames\": [}"));
    CHECK_ERROR(bad_file, "\"frames\" is missing", load_text(R"({"type":"map","layers":[]})"));
    CHECK_FALSE(is_sheet_file(dir / "hero.json"));
    CHECK_ERROR(bad_file, "no frames", load("[]"));
    CHECK_ERROR(bad_file, "frames[1].frame: it reaches outside the 4x3",
                load("[" + dot_frame(0) + "," + dot_frame(4) + "]"));
    CHECK_ERROR(bad_file, "frames.a.frame.x: must be at least 0", load(R"({"a":)" + dot_frame(-1) + "}"));
    CHECK_ERROR(bad_file, "frames[0].duration", load("[" + dot_frame(0, R"(,"duration":-1)") + "]"));
    CHECK_ERROR(bad_file, "meta.frameTags[0]",
                load(four_dots, R"(,"frameTags":[{"name":"a","from":2,"to":1}])"));
    CHECK_ERROR(bad_file, "animations.a[0]",
                load_text(R"({"animations":{"a":["x"]},"frames":)" + four_dots + "}"));
    CHECK_FALSE(find_clip_set(engine, "hero"));
}

TEST_CASE_FIXTURE(SheetFiles, "a sheet past a limit is refused before its picture is read") {
    fs::remove(dir / "hero.png");
    const auto canvas = [](int w, int h) {
        return dot_frame(0,
                         R"(,"sourceSize":{"w":)" + std::to_string(w) + R"(,"h":)" + std::to_string(h) + "}");
    };
    CHECK_ERROR(limit_exceeded, "sourceSize.w", load("[" + canvas(16'385, 1) + "]"));
    CHECK_ERROR(limit_exceeded, "sourceSize", load("[" + canvas(16'384, 16'384) + "]"));
    std::string frames = "[" + dot_frame(0);
    for (int less = 0; less < 5; ++less) frames += "," + canvas(8192, 8192 - less);
    CHECK_ERROR(limit_exceeded, "untrim", load(frames + "]"));

    std::string tags;
    for (int count = 0; count < 2000; ++count) {
        frames += "," + dot_frame(0);
        tags += R"({"name":")" + std::to_string(count) + R"(","from":0,"to":2000},)";
    }
    CHECK_ERROR(limit_exceeded, "2000000",
                load(frames + "]", R"(,"frameTags":[)" + tags + R"({"name":"last","from":0,"to":0}])"));
}

}  // namespace
}  // namespace strata::test
