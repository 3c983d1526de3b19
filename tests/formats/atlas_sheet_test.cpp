#include "assets/image_file.hpp"
#include "formats/art_files.hpp"
#include "support/checks.hpp"

namespace strata::test {
namespace {

struct AtlasFiles {
    AtlasFiles() { paint_letters(dir / "a.bmp", "abcd/efgh/ijkl"); }

    Sheet load(const std::string& text, const SheetOptions& options = {}) {
        write_text(dir / "art.atlas", text);
        return load_sheet(engine, dir / "art.atlas", options);
    }
    std::string region(const std::string& fields) {
        return letters_of(load("a.bmp\nr\n" + fields).frames[0].image);
    }

    ScratchDir dir;
    Engine engine;
};

TEST_CASE_FIXTURE(AtlasFiles, "both forms of a libGDX atlas give the same frames") {
    const std::string old_form =
        "\na.bmp\nsize: 4, 3\nformat: RGBA8888\nfilter: Nearest, Nearest\nrepeat: none\n"
        "ui/box\n  rotate: true\n  xy: 1, 0\n  size: 3, 2\n  split: 1, 2, 3, 0\n  pad: 0, 0, 0, 0\n"
        "  orig: 5, 4\n  offset: 2, 0\n  index: -1\n";
    const std::string new_form = "made:today\na.bmp\nsize:4,3\nui/"
                                 "box\nbounds:1,0,3,2\noffsets:2,0,5,4\nrotate:90\nsplit:1,2,3,0\nown:x";
    for (const std::string& text : {old_form, new_form, as_on_windows(old_form)}) {
        const Sheet sheet = load(text);
        CHECK(letters_of(sheet.frame("ui/box").image) == "...../...../..jfb/..kgc");
        CHECK(sheet.frames[0].borders == Borders{1, 3, 2, 0});
        CHECK(sheet.warnings.empty());
    }
    CHECK(load(new_form, {.untrim = false}).frames[0].offset == glm::ivec2{2, 2});
    CHECK(region("bounds:0,0,3,2\nrotate:180") == "gfe/cba");
    CHECK(region("bounds:0,0,3,2\nrotate:270") == "bfj/aei");
    write_text(dir / "art.txt", old_form);
    CHECK(is_sheet_file(dir / "art.txt"));
}

TEST_CASE_FIXTURE(AtlasFiles, "an atlas's names are clips across its pages, and saves survive a repack") {
    paint_letters(dir / "b.bmp", "x");
    const std::string two = "walk\nindex:2\nbounds:1,0,1,1\n", ten = "walk\nindex:10\nbounds:0,0,1,1\n";
    const std::string rest =
        "idle\nbounds:2,0,1,1\n\nunused.png\nsize:1,1\n\nb.bmp\nwalk\nindex:1\nbounds:0,0,1,1\n";
    const Sheet sheet = load("a.bmp\n" + ten + two + rest, {.frame_duration = 0.25});
    std::string walk;
    for (const Frame& frame : sheet.clips.clip("walk").frames) walk += letters_of(frame.image);
    CHECK(walk == "xba");
    CHECK(sheet.clips.clip("idle").frames.at(0).duration == 0.25);
    CHECK(sheet.frame("walk").index == 1);
    CHECK_ERROR(not_found, "index 3", sheet.frame("walk", 3));
    CHECK(sheet.files.size() == 3);

    const Layout layout = engine.add_layout({.name = "stage"});
    layout.add_layer({.name = "main"})
        .spawn(engine.define({.name = "hero"}), {0, 0})
        .set_image(sheet.frame("walk", 10).image);
    write_text(dir / "art.atlas", "a.bmp\n" + two + ten + rest);
    Engine later;
    later.define({.name = "hero"});
    load_sheet(later, dir / "art.atlas");
    std::string restored;
    restore_snapshot(later, take_snapshot(layout)).each(Filter::all(), [&](Instance each) {
        restored = letters_of(each.image());
    });
    CHECK(restored == "a");
}

TEST_CASE_FIXTURE(AtlasFiles, "an atlas's premultiplied colours are restored") {
    detail::write_png(dir / "glow.png", {{1, 1}, {Color{128, 64, 0, 128}}});
    CHECK(load("glow.png\npma:true\nr\nbounds:0,0,1,1").frames[0].image.pixel({0, 0}) ==
          Color{255, 128, 0, 128});
}

TEST_CASE_FIXTURE(AtlasFiles, "a broken atlas is refused with its line") {
    CHECK_ERROR(bad_file, "art.atlas: the sheet has no frames", load(""));
    CHECK_ERROR(bad_file, "line 1: the atlas must start", load("r\nbounds:0,0,1,1"));
    CHECK_ERROR(bad_file, "line 2: region \"r\" has neither", region("xy:0,0"));
    CHECK_ERROR(bad_file, "line 2: it reaches outside the 4x3", region("bounds:0,0,4,1\nrotate:true"));
    for (const char* bounds : {"0,0,1", "0,0,1,1,1", "0;0;1;1", "0,0,1.5,1", "0,0,1,9999999999"})
        CHECK_ERROR(bad_file, "line 3: \"bounds\" must be 4 whole", region(std::string("bounds:") + bounds));
    CHECK_ERROR(bad_file, "line 4: \"rotate\"", region("bounds:0,0,1,1\nrotate:45"));
    CHECK_ERROR(bad_file, "line 5: \"r\" has \"bounds\" twice",
                region("bounds:0,0,1,1\nmod:s\nbounds:1,0,1,1"));
    CHECK_ERROR(limit_exceeded, "line 2", region("bounds:0,0,1,1\noffsets:0,0,16000,16000"));
    CHECK_ERROR(not_found, "line 1: its image \"gone.png\"", load("gone.png\nr\nbounds:0,0,1,1"));
}

TEST_CASE_FIXTURE(AtlasFiles,
                  "pictures that would fill the memory together are refused before any is decoded") {
    // A run-length BMP of 8192 by 8192 pixels, with none of its data.
    std::string huge = read_text(dir / "a.bmp"), text;
    huge.replace(18, 8, std::string("\0\x20\0\0\0\x20\0\0", 8))[30] = 1;
    for (int page = 0; page < 9; ++page) {
        write_text(dir / std::to_string(page), huge);
        text += std::to_string(page) + "\nr\nbounds:0,0,1,1\n\n";
    }
    CHECK_ERROR(limit_exceeded, "536870912 pixels in all", load(text));
}

}  // namespace
}  // namespace strata::test
