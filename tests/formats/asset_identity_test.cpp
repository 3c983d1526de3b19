// A save finds its own art, whatever has been repacked, repainted, moved or loaded first.
#include "formats/art_files.hpp"
#include "formats/ldtk_files.hpp"
#include "formats/levels/level_saving.hpp"
#include "formats/levels/level_source.hpp"
#include "support/saved_game.hpp"

#include <algorithm>

namespace strata::test {
namespace {

struct Album {
    std::vector<Image> images;
    std::vector<ClipSet> clips;
};

// One run of a game.
struct ArtRun {
    ArtRun() {
        register_component<Album>(engine, "Album", {{"images", &Album::images}, {"clips", &Album::clips}});
    }

    Layout show(const Album& album) {
        const Layout layout = engine.add_layout({});
        layout.random() = Random(1);  // however many layouts the engine has seeded
        layout.add_layer({}).spawn(holder, {}).add(album);
        return layout;
    }
    Snapshot save(const Album& album) { return take_snapshot(show(album)); }
    Album load(const Snapshot& saved) {
        return restore_snapshot(engine, saved).nearest({}, holder).get<Album>();
    }

    Engine engine;
    ObjectType holder = engine.define({.name = "holder"});
};

struct TwoRuns {
    ScratchDir dir;
    ArtRun before, after;
};

std::string hand_at(int x) {
    return R"(,"slices":[{"name":"hand","keys":[{"frame":0,"bounds":{"y":0,"w":2,"h":1,"x":)" +
           std::to_string(x) + "}}]}]";
}

ClipSet coin_clips(Layout layout) {
    ClipSet clips;
    layout.each<Animator>([&](Instance coin, Animator&) { clips = animation_of(coin).clips(); });
    return clips;
}

std::string letters_played(ClipSet clips) {
    std::string text;
    for (const Frame& frame : clips.clips().front().frames) text += letters_of(frame.image);
    return text;
}

}  // namespace

TEST_CASE_FIXTURE(TwoRuns, "frames, slices and their regions are found after a repack, with the same hash") {
    const auto album = [](const Sheet& sheet) {
        const Image key = sheet.frame("key").image, hand = sheet.slice("hand").image;
        return Album{{key, key.region({1, 0}, {1, 1}), hand, hand.region({1, 0}, {1, 1})}, {sheet.clips}};
    };
    const auto file =
        pack_sheet(dir / "art", "keyz", packed_at("key", 0, 3) + "," + packed_at("skull", 3), hand_at(0));
    const Layout layout = before.show(album(load_sheet(before.engine, file)));

    // The key is turned now, and the slice has moved.
    pack_sheet(dir / "art", "zk/-e/-y",
               packed_at("key", 1, 3, R"(,"rotated":true)") + "," + packed_at("skull", 0), hand_at(1));
    const Sheet sheet = load_sheet(after.engine, file);
    const Album loaded = after.load(take_snapshot(layout));
    CHECK(loaded.images == album(sheet).images);
    CHECK(loaded.clips == album(sheet).clips);
    CHECK(letters_of(loaded.images[0]) == "key");
    CHECK(letters_of(loaded.images[3]) == "y");
    CHECK(state_hash(after.show(album(sheet))) == state_hash(layout));
    CHECK(state_hash(after.show({{sheet.frames[0].image}, {}})) !=
          state_hash(after.show({{sheet.frames[1].image}, {}})));
    check_damage_is_survived(after.engine, take_snapshot(layout), 200);
}

TEST_CASE_FIXTURE(TwoRuns, "instances, animators and tiles show their frames after a repack") {
    const auto file = pack_sheet(dir / "art", "ab", packed_at("a", 0) + "," + packed_at("b", 1));
    const Sheet sheet = load_sheet(before.engine, file);
    const Layout layout = before.engine.add_layout({});
    const Layer layer = layout.add_layer({});
    layer.spawn(before.holder, {}).set_image(sheet.frame("b").image);
    layer.spawn(before.holder, {}).add(Animator(sheet.clips));
    const Tileset tiles({.name = "tiles", .tiles = {{sheet.frame("b").image, {1, 1}}}});
    layer.spawn(before.holder, {}).add(Tilemap({.tileset = tiles, .grid = {.cell_size = {1, 1}}}));

    const Sheet repacked =
        load_sheet(after.engine, pack_sheet(dir / "art", "-ba", packed_at("a", 2) + "," + packed_at("b", 1)));
    const Layout loaded = restore_snapshot(after.engine, take_snapshot(layout));
    const Instances all = all_of(loaded);
    CHECK(all[0].image() == repacked.frame("b").image);
    CHECK(all[1].image() == repacked.frame("a").image);
    CHECK(all[2].get<Tilemap>().definition().tileset.tile(1).image == repacked.frame("b").image);
    CHECK(state_hash(loaded) == state_hash(layout));
}

TEST_CASE_FIXTURE(TwoRuns, "frames that the packer merged are found when it parts them again") {
    const auto file = pack_sheet(dir / "art", "a", packed_at("a", 0) + "," + packed_at("b", 0));
    const Sheet merged = load_sheet(before.engine, file);
    const Snapshot saved = before.save({{merged.frame("b").image, merged.frame("a").image}, {}});
    load_sheet(after.engine, pack_sheet(dir / "art", "ab", packed_at("a", 0) + "," + packed_at("b", 1)));
    CHECK(letters_of(after.load(saved).images[0]) == "b");
    CHECK(letters_of(after.load(saved).images[1]) == "a");
}

TEST_CASE_FIXTURE(TwoRuns, "a frame keeps the trim that its saved size and origin were made for") {
    const auto key = [&](ArtRun& run, const std::string& letters, int x) {
        const int width = static_cast<int>(letters.size());
        const auto file = pack_sheet(dir / "art", letters, packed_at("key", 0, width, trimmed_to(x, width)));
        return load_sheet(run.engine, file, {.untrim = false}).frames[0].image;
    };
    const Image wide = key(before, "abc", 1);
    const Layout layout = before.show({{wide, wide.region({1, 0}, {1, 1})}, {}});
    const Snapshot saved = take_snapshot(layout);

    key(after, "b", 2);
    const Album loaded = after.load(saved);
    CHECK(letters_of(loaded.images[0]) == ".b.");
    CHECK(letters_of(loaded.images[1]) == "b");
    CHECK(after.load(saved).images == loaded.images);
    CHECK(state_hash(after.show(loaded)) == state_hash(layout));
    CHECK(before.load(after.save(loaded)).images[0] == wide);

    const Image grown = key(after, "zabc", 0);
    CHECK(after.load(saved).images[0] == grown);
    CHECK(letters_of(after.load(saved).images[1]) == "b");
}

TEST_CASE_FIXTURE(TwoRuns, "an animated instance that shows its type's frame follows that frame's new trim") {
    const auto start = [&](ArtRun& run, const std::string& letters, int x) {
        const int width = static_cast<int>(letters.size());
        const auto file = pack_sheet(dir / "art", letters,
                                     packed_at("a", 0, width, trimmed_to(x, width)) + "," +
                                         packed_at("b", 0, 1, trimmed_to(0, 1)));
        const Sheet sheet = load_sheet(run.engine, file, {.untrim = false});
        const ObjectType hero = run.engine.define(
            {.name = "hero", .image = sheet.frames[0].image, .components = {Animator(sheet.clips)}});
        return run.engine.add_layout({}).add_layer({}).spawn(hero, {});
    };
    const Snapshot saved = take_snapshot(start(before, "abc", 1).layout());
    const Instance fresh = start(after, "b", 2);
    const Instance loaded = all_of(restore_snapshot(after.engine, saved))[0];
    CHECK(loaded.size() == Vec2{1, 1});
    CHECK(loaded.origin() == fresh.origin());
    animation_of(loaded).set_frame(1);
    CHECK(loaded.size() == Vec2{1, 1});
}

TEST_CASE_FIXTURE(TwoRuns, "a sheet, frame or slice that is gone is named") {
    const auto file = pack_sheet(dir / "art", "ab", packed_at("key", 0, 2), hand_at(0));
    const Sheet sheet = load_sheet(before.engine, file);
    const Snapshot saved =
        before.save({{sheet.frames[0].image.region({1, 0}, {1, 1}), sheet.slice("hand").image}, {}});
    CHECK_ERROR(not_found, R"(the sheet "hero.json", which is not loaded)", after.load(saved));
    load_sheet(after.engine, pack_sheet(dir / "art", "ab", packed_at("skull", 0, 2)));
    CHECK_ERROR(not_found, R"(the frame "key" of the sheet "hero.json", which no longer has it)",
                after.load(saved));
    load_sheet(after.engine, pack_sheet(dir / "art", "ab", packed_at("key", 0, 1)));
    CHECK_ERROR(not_found, "no longer has the part", after.load(saved));
    load_sheet(after.engine, pack_sheet(dir / "art", "ab", packed_at("key", 0, 2)));
    CHECK_ERROR(not_found, R"(the slice "hand" of the frame "key")", after.load(saved));
}

TEST_CASE("files of one name keep their identity in any order, place and paint") {
    const std::array<std::string, 4> folders{"a/sprites", "b/sprites", "sprites", "."};
    // All four have the same pixels unless they are repainted.
    const auto install = [&](ArtRun& run, const std::filesystem::path& root, std::array<std::size_t, 4> order,
                             bool repaint) {
        Album album{std::vector<Image>(8), std::vector<ClipSet>(8)};
        for (const std::size_t at : order) {
            const std::string letters(2, repaint ? static_cast<char>('p' + at) : 'a');
            const Sheet sheet =
                load_sheet(run.engine, pack_sheet(root / folders[at], letters, packed_at("key", 0)));
            album.images[at] = sheet.frames[0].image;
            album.images[at + 4] = run.engine.load_image(root / folders[at] / "hero.bmp");
            album.clips[at] = sheet.clips;
            album.clips[at + 4] =
                coin_clips(load_level(run.engine, draw_map(root / folders[at], letters)).layout);
        }
        return album;
    };
    const ScratchDir dir;
    ArtRun before;
    const Layout layout = before.show(install(before, dir / "old", {0, 1, 2, 3}, false));
    for (const char* root : {"old", "new/place"}) {
        for (const bool repaint : {false, true}) {
            CAPTURE(root);
            CAPTURE(repaint);
            ArtRun after;
            const Album album = install(after, dir / root, {3, 1, 0, 2}, repaint);
            const Album loaded = after.load(take_snapshot(layout));
            CHECK(loaded.images == album.images);
            CHECK(loaded.clips == album.clips);
            CHECK(state_hash(after.show(album)) == state_hash(layout));
        }
    }
}

TEST_CASE_FIXTURE(TwoRuns, "a file that the saved game had beside it does not stand in for a missing one") {
    const Image first = before.engine.load_image(paint_letters(dir / "a/sprites/hero.bmp", "a"));
    before.engine.load_image(paint_letters(dir / "b/sprites/hero.bmp", "b"));
    after.engine.load_image(dir / "b/sprites/hero.bmp");
    CHECK_ERROR(not_found, "is another file", after.load(before.save({{first}, {}})));
}

TEST_CASE_FIXTURE(TwoRuns, "the skins and options of one sheet are told apart") {
    const auto load = [&](ArtRun& run, std::array<std::size_t, 4> order, const std::string& letters) {
        const auto file = pack_sheet(dir / "art", letters, packed_at("key", 0));
        const std::array<SheetOptions, 4> options{{{.image = paint_letters(dir / "red/skin.bmp", letters)},
                                                   {.image = paint_letters(dir / "blue/skin.bmp", letters)},
                                                   {.image_def = {.filtering = Filtering::linear}},
                                                   {.frame_duration = 2}}};
        Album album{std::vector<Image>(4), std::vector<ClipSet>(4)};
        for (const std::size_t at : order) {
            const Sheet sheet = load_sheet(run.engine, file, options[at]);
            album.images[at] = sheet.frames[0].image;
            album.clips[at] = sheet.clips;
        }
        return album;
    };
    const Snapshot saved = before.save(load(before, {0, 1, 2, 3}, "a"));
    load_sheet(after.engine, pack_sheet(dir / "art", "b", packed_at("key", 0)));
    const Album album = load(after, {3, 2, 1, 0}, "b");
    CHECK(after.load(saved).images == album.images);
    CHECK(after.load(saved).clips == album.clips);
}

// Release 1.0 wrote it from these files, as they are before any repainting, and with this order of loading.
TEST_CASE_FIXTURE(TwoRuns, "a save of release 1.0 finds its frames, clip sets and level") {
    std::string first = "ab", second = "cd", tiles = "ef";
    SUBCASE("with the same art") {}
    SUBCASE("with repainted art") {
        std::tie(first, second, tiles) = std::tuple("AB", "CD", "EF");
    }
    const std::string frames = packed_at("key", 0) + "," + packed_at("skull", 1, 1, trimmed_to(1, 1));
    const Sheet a = load_sheet(after.engine, pack_sheet(dir / "a", first, frames));
    const Sheet b = load_sheet(after.engine, pack_sheet(dir / "b", second, frames));
    load_level(after.engine, draw_map(dir / "cave", tiles));
    load_level(after.engine, draw_map(dir / "copy", tiles));

    const Layout layout = restore_snapshot(after.engine, load_snapshot(FIXTURES "/art-v1.save"));
    const Album album = layout.nearest({}, after.holder).get<Album>();
    CHECK(album.images ==
          std::vector{a.frames[0].image, a.frames[1].image, b.frames[0].image, b.frames[1].image});
    CHECK(album.clips == std::vector{a.clips, b.clips});
    CHECK(letters_played(coin_clips(layout)) == tiles);
}

TEST_CASE_FIXTURE(LdtkFiles, "a level's source gives a new engine its assets, and nothing else") {
    std::filesystem::path file = draw_map(dir / "cave", "ab");
    LevelOptions options{.image_def = {.filtering = Filtering::linear}};
    SUBCASE("Tiled") {}
    SUBCASE("LDtk") {
        const std::string layers = entity(R"("__tile": {"tilesetUid": 2, "x": 0, "y": 0, "w": 4, "h": 4})") +
                                   "," + tiles(R"({"px": [4, 0], "src": [4, 0]})") + "," +
                                   layer("Ground", "IntGrid", R"("intGridCsv": [0, 1, 0, 3, 0, 1])");
        file = write("game.ldtk", project_of(level("", "Empty") + "," + level(layers)));
        options.level = "Cave";
    }
    const Layout layout = load_level(engine, file, options).layout;
    const Snapshot saved = take_snapshot(layout);

    Engine later, untouched;
    later.state<detail::LevelSaving>();
    untouched.state<detail::LevelSaving>();
    const Layout loaded = restore_snapshot(later, saved);
    CHECK(later.layouts().size() == 1);
    CHECK(take_snapshot(loaded) == saved);
    loaded.state<detail::LevelSource>() = {};
    CHECK(state_hash(loaded) == state_hash(layout));

    // An engine that has the assets does not read their files again.
    std::filesystem::remove_all(dir / "cave");
    std::filesystem::remove_all(dir / "art");
    CHECK_NOTHROW(restore_snapshot(engine, saved));
    CHECK_NOTHROW(restore_snapshot(later, saved));
    CHECK_ERROR(not_found, "does not exist", restore_snapshot(untouched, saved));
}

}  // namespace strata::test
