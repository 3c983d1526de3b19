// Assets are freed when nothing refers to them, and what came from a file comes back when it is asked for.
#include "animation/clip_library.hpp"
#include "api/access.hpp"
#include "formats/art_files.hpp"
#include "support/scene.hpp"

#include <deque>
#include <thread>

namespace strata::test {
namespace {

using detail::AssetCache;

struct Freeing : Scene {
    detail::ImageStore& store() const { return detail::Access::engine_state(engine).images(); }
    std::uint64_t bytes() const { return layout.stats().image_bytes; }

    // Frees all that is unused, by filling the shelves with assets that have no pixels.
    void flush() {
        for (int pass = 0; pass < 4; ++pass) {
            for (const detail::Shelf shelf : {detail::Shelf::usual, detail::Shelf::expected}) {
                detail::OwnedAsset<>& own = ballast.emplace_back();
                own = store().cache().add({.shelf = shelf,
                                           .bytes = AssetCache::expected_bytes + 1,
                                           .free = [&own] { own.reset(); }});
            }
            tick(2);
        }
    }
    Image made(char letter, int side = 1) {
        const Color color{static_cast<std::uint8_t>(letter), 0, 0};
        return engine.make_image({side, side}, std::vector(detail::pixel_count({side, side}), color));
    }
    Layout showing(const Image& image) {
        const Layout shown = engine.add_layout({});
        shown.add_layer({}).spawn(red, {}).set_image(image);
        return shown;
    }
    // Removes the layout, and frees what it had.
    Snapshot leave(Layout left) {
        Snapshot snapshot = take_snapshot(left);
        engine.remove_layout(left);
        flush();
        return snapshot;
    }
    std::string shown_by(Layout loaded) {
        std::string letters = letters_of(loaded.nearest({}, red).image());
        engine.remove_layout(loaded);
        return letters;
    }
    std::filesystem::path sheet(const std::string& letters) const {
        return pack_sheet(dir / "art", letters,
                          packed_at("a", 0, 1, trimmed_to(1, 1)) + "," + packed_at("b", 1));
    }

    ScratchDir dir;
    std::deque<detail::OwnedAsset<>> ballast;
};

std::string played(const ClipSet& clips) {
    std::string text;
    for (const Frame& frame : clips.clips().front().frames) text += letters_of(frame.image);
    return text;
}

}  // namespace

TEST_CASE_FIXTURE(Freeing, "a handle, a region, an instance, a tileset and a component each keep an image") {
    const auto keeps = [&](const std::function<void(const Image&)>& hold, const std::function<void()>& drop) {
        hold(made('a', 2));
        flush();
        CHECK(bytes() == 16);
        drop();
        flush();
        CHECK(bytes() == 0);
    };
    Image held;
    Tileset tiles;
    Instance it = layer.spawn(red, {});
    Layout other;
    keeps([&](const Image& image) { held = image; }, [&] { held = {}; });
    keeps([&](const Image& image) { held = image.region({1, 1}, {1, 1}); }, [&] { held = {}; });
    keeps([&](const Image& image) { tiles = Tileset({.tiles = {{image}}}); }, [&] { tiles = {}; });
    keeps([&](const Image& image) { it.set_image(image); }, [&] { it.set_image({}); });
    keeps([&](const Image& image) { other = showing(image); }, [&] { engine.remove_layout(other); });
    keeps([&](const Image& image) { it.add(Tilemap({.tileset = Tileset({.tiles = {{image}}})})); },
          [&] { it.remove<Tilemap>(); });
    keeps([&](const Image& image) { it.set_image(image); }, [&] { it.destroy(); });
}

TEST_CASE_FIXTURE(Freeing,
                  "a type, a set of made images and the newest holder of a name keep theirs for good") {
    layer.spawn(engine.define({.name = "hero", .image = made('t')}), {}).destroy();
    define_clips(engine, "walk", {{"all", {{made('c')}}}});
    const Image first = made('m');
    name_image(first, "map");
    const Snapshot saved(leave(showing(first)).bytes());
    name_image(made('n'), "map");
    name_image(made('o'), "map");
    flush();
    CHECK(bytes() == 16);
    CHECK(letters_of(engine.type("hero").definition().image) == "t");
    CHECK(played(get_clip_set(engine, "walk")) == "c");
    CHECK(shown_by(restore_snapshot(engine, saved)) == "m");
}

TEST_CASE_FIXTURE(Freeing,
                  "a new image or region in every frame takes no more and more room, with or without ticks") {
    const Instance it = layer.spawn(red, {});
    const auto repaint = [&] { it.set_image(made('a', 256)); };
    for (const bool ticks : {false, true}) {
        for (int frame = 0; frame < 50; ++frame) {
            if (ticks) {
                in_tick(repaint);
            } else {
                repaint();
            }
        }
        CHECK(bytes() <= AssetCache::usual_bytes + 4 * 256 * 256 * 4);
    }
    const Image sky = made('s', 128);
    Image last;
    for (int at = 0; at < 128 * 128; ++at) {
        const Image next = sky.region({at % 128, at / 128}, {1, 1});
        if (!(last < next)) FAIL("handles must rise although their ids are used again");
        last = next;
    }
    CHECK(store().count() < AssetCache::region_count + 100);
}

TEST_CASE_FIXTURE(Freeing,
                  "what is asked for in every tick and then dropped is not pushed out by other art") {
    const auto file = sheet("ab");
    load_sheet(engine, file);
    const Clip* const clips = get_clip_set(engine, "hero").clips().data();
    std::filesystem::remove_all(dir / "art");
    for (int count = 0; count < 5; ++count) {
        made('x', 1500);
        in_tick([&] { CHECK(get_clip_set(engine, "hero").clips().data() == clips); });
    }
}

TEST_CASE_FIXTURE(Freeing, "a snapshot, and a save until it is written again, keep made images") {
    const Layout first = showing(made('a'));
    Snapshot saved = leave(first);
    CHECK(shown_by(restore_snapshot(engine, saved)) == "a");
    save_snapshot(saved, dir / "slot");
    std::thread([dropped = std::move(saved)] {}).join();
    flush();
    CHECK(shown_by(load_game(engine, dir / "slot")) == "a");

    const Layout next = showing(made('b', 2));
    save_game(next, dir / "slot");
    leave(next);
    flush();
    CHECK(bytes() == 16);
    CHECK(shown_by(load_game(engine, dir / "slot")) == "bb/bb");
}

TEST_CASE_FIXTURE(Freeing, "a freed picture is read again for a snapshot, as its file is now") {
    const auto file = paint_letters(dir / "hero.bmp", "ab");
    const Layout shown = showing(engine.load_image(file).region({1, 0}, {1, 1}));
    const Snapshot saved = leave(shown);
    CHECK(bytes() == 0);
    CHECK(shown_by(restore_snapshot(engine, saved)) == "b");
    flush();
    paint_letters(file, "cd");
    CHECK(shown_by(restore_snapshot(engine, saved)) == "d");
    flush();
    std::filesystem::remove(file);
    CHECK_ERROR(not_found, "hero.bmp", restore_snapshot(engine, saved));
    paint_letters(file, "ef");
    CHECK(shown_by(restore_snapshot(engine, saved)) == "f");
}

TEST_CASE_FIXTURE(Freeing, "a snapshot shows an old version of a file only while that is in use") {
    Image old = engine.load_image(paint_letters(dir / "hero.bmp", "a"));
    const Layout shown = showing(old);
    const Snapshot saved = take_snapshot(shown);
    engine.remove_layout(shown);
    const Image repainted = engine.load_image(paint_letters(dir / "hero.bmp", "b"));
    CHECK(shown_by(restore_snapshot(engine, saved)) == "a");
    old = {};
    CHECK(shown_by(restore_snapshot(engine, saved)) == "b");
}

TEST_CASE_FIXTURE(Freeing, "an old version that only unused assets keep is gone for a snapshot") {
    const auto check = [&](const std::function<Image(const std::string&)>& load) {
        const Layout shown = showing(load("ab"));
        const Snapshot saved = take_snapshot(shown);
        engine.remove_layout(shown);
        load("cd");
        CHECK(shown_by(restore_snapshot(engine, saved)) == "d");
        flush();
        CHECK(shown_by(restore_snapshot(engine, saved)) == "d");
    };
    check([&](const std::string& letters) {
        return load_sheet(engine, sheet(letters)).clips.clips()[0].frames[1].image;
    });
    check([&](const std::string& letters) {
        const Image image = engine.load_image(paint_letters(dir / "own.bmp", letters)).region({1, 0}, {1, 1});
        if (letters == "ab") {
            define_clips(engine, "own", {{"all", {{image}}}});
            add_sprite_font(engine, "own", {.image = image, .cell_size = {1, 1}, .characters = "x"});
        }
        return image;
    });
    CHECK(played(get_clip_set(engine, "own")) == "d");
}

TEST_CASE_FIXTURE(Freeing, "a game's clips and sprite fonts let go of their files while nothing shows them") {
    const Layout level = engine.add_layout({});
    const Font* font = nullptr;
    {
        const Image art = engine.load_image(paint_letters(dir / "level.bmp", "abc"));
        font =
            &add_sprite_font(engine, "signs", {.image = art, .cell_size = {1, 1}, .characters = "xy\uFFFD"});
        const Instance it = level.add_layer({}).spawn(red, {});
        it.add(
            Animator(define_clips(engine, "walk", {{"all", {{art.region({1, 0}, {1, 1})}, {made('m')}}}})));
        it.layer().spawn(blue, {}).add(Text("xy", {.font = font})).measure();
    }
    flush();
    CHECK(bytes() == 16);
    const std::uint64_t hash = state_hash(level);
    const Snapshot saved = leave(level);
    CHECK(bytes() == 4);
    CHECK(letters_of(font->glyph('y').value().image) == "b");
    flush();
    CHECK(played(get_clip_set(engine, "walk")) == "bm");
    flush();
    CHECK(bytes() == 4);
    CHECK(state_hash(restore_snapshot(engine, saved)) == hash);
}

TEST_CASE_FIXTURE(Freeing, "a freed level comes back from a snapshot, with its hash") {
    const Layout level = load_level(engine, draw_map(dir / "map", "ab")).layout;
    const std::uint64_t hash = state_hash(level);
    const Snapshot saved = leave(level);
    for (const char* letters : {"ab", "cd"}) {
        CHECK(bytes() == 0);
        draw_map(dir / "map", letters);
        const Layout loaded = restore_snapshot(engine, saved);
        CHECK(state_hash(loaded) == hash);
        std::string seen;
        loaded.each<Animator>([&](Instance coin, Animator&) { seen += played(animation_of(coin).clips()); });
        CHECK(seen == letters);
        leave(loaded);
    }
}

TEST_CASE_FIXTURE(
    Freeing, "a freed sheet comes back for its name, its clips or a frame, without the game's callback") {
    const auto file = sheet("ab");
    std::filesystem::rename(dir / "art/hero.bmp", dir / "moved.bmp");
    for (const std::string name : {"", "knight"}) {
        int asked = 0;
        const auto redirect = [&](const std::filesystem::path&) { return ++asked, dir / "moved.bmp"; };
        const Layout animated = showing({});
        animated.nearest({}, red).add(
            Animator(load_sheet(engine, file, {.name = name, .redirect = redirect}).clips));
        const std::uint64_t hash = state_hash(animated);
        const Snapshot frame = leave(showing(animated.nearest({}, red).image()));
        const Snapshot clips = leave(animated);
        CHECK(bytes() == 0);
        CHECK(played(get_clip_set(engine, name.empty() ? "hero" : name)) == ".a..b");
        flush();
        CHECK(shown_by(restore_snapshot(engine, frame)) == ".a..");
        flush();
        const Layout loaded = restore_snapshot(engine, clips);
        CHECK(state_hash(loaded) == hash);
        leave(loaded);
        CHECK(asked == 1);
    }
}

TEST_CASE_FIXTURE(Freeing,
                  "a changed sheet takes over the name, and the old clips last while they are used") {
    for (const std::string name : {"", "knight"}) {
        const ClipSet old = load_sheet(engine, sheet("ab"), {.name = name}).clips;
        const Layout animated = showing({});
        animated.nearest({}, red).add(Animator(old));
        CHECK(load_sheet(engine, sheet("cd"), {.name = name}).clips.name() == old.name());
        flush();
        CHECK(played(get_clip_set(engine, old.name())) == ".c..d");
        CHECK(played(old) == ".a..b");
        CHECK(animation_of(restore_snapshot(engine, take_snapshot(animated)).nearest({}, red)).clips() ==
              old);
    }
}

TEST_CASE_FIXTURE(Freeing, "changed files that are loaded again and again leave nothing behind") {
    std::uint32_t ids = 0;
    for (char letter = 'a'; letter <= 'z'; ++letter) {
        const std::string letters{letter, '-'};
        engine.load_image(paint_letters(dir / "hero.bmp", letters));
        load_sheet(engine, sheet(letters));
        engine.remove_layout(load_level(engine, draw_map(dir / "map", letters)).layout);
        flush();
        if (ids == 0) ids = store().count();
    }
    CHECK(bytes() == 0);
    CHECK(store().count() == ids);
    CHECK(engine.state<detail::ClipLibrary>().names.size() == 2);
}

TEST_CASE("the handles of assets and a snapshot may outlive their engine") {
    Image image;
    Sheet sheet;
    Snapshot snapshot;
    {
        Freeing game;
        image = game.made('a', 2).region({0, 0}, {1, 1});
        sheet = load_sheet(game.engine, game.sheet("ab"));
        snapshot = take_snapshot(game.showing(image));
    }
    const Image copy = image;
    CHECK_ERROR(stale_handle, "engine is gone", copy.size());
    CHECK(sheet.clips.name() == "hero");
    Freeing next;
    CHECK_ERROR(invalid_argument, "another engine", next.showing(image));
}

}  // namespace strata::test
