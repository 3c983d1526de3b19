#include "base/background.hpp"
#include "formats/world_files.hpp"

#include <strata/formats/sheet.hpp>

#include <thread>

namespace strata::test {
namespace {

struct LoadingScreen : WorldFiles {
    LoadingScreen() {
        std::string objects;
        for (int at = 0; at < 3000; ++at) objects += "<object x='" + std::to_string(at) + "'/>";
        map("cave.tmx", tileset() + ground() + things(objects));
        engine.add_layout({});
    }

    // Keeps the other thread busy until it is let go.
    struct SlowDisk {
        explicit SlowDisk(Engine& engine)
            : job(engine.state<detail::Background>().start(
                  [held = gate.get_future().share()] { held.wait(); })) {}

        std::promise<void> gate;
        detail::Pending<void> job;
    };

    // Goes to the cave once that is loaded.
    void play(Engine& game) const {
        const Loading loading(game);
        const Loaded<Level> cave = load_level(loading, dir / "cave.tmx");
        game.current().on_tick([&game, loading, cave](double) {
            if (loading.done()) game.go_to(cave.get().layout);
        });
    }
};

}  // namespace

TEST_CASE_FIXTURE(LoadingScreen, "a Loading gives what the loaders give, a little in each tick") {
    SUBCASE("with a thread") {}
    SUBCASE("without") {
        engine.state<detail::Background>().uses_thread = false;
    }
    const auto sheet_file =
        write("hero.json", R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}},
                                                   "meta": {"image": "old/sheet.bmp"}})");
    const SheetOptions moved{.redirect = [&](const auto&) { return dir / "art/sheet.bmp"; }};
    const Loading loading(engine);
    const Loaded<Image> image = loading.load_image(dir / "art/sheet.bmp");
    const Loaded<Level> missing = load_level(loading, dir / "gone.tmx");
    const Loaded<Level> cave = load_level(loading, dir / "cave.tmx");
    const Loaded<Sheet> sheet = load_sheet(loading, sheet_file, moved);
    CHECK_ERROR(invalid_argument, "not loaded yet", image.get());

    bool was_half_built = false;
    for (double before = 0; !loading.done(); before = loading.progress()) {
        REQUIRE(loading.progress() < 1);
        engine.tick();
        REQUIRE(loading.progress() >= before);
        const Layout layout = engine.find_layout("cave");
        was_half_built = was_half_built || (layout && !cave.ready() && !layout.saved());
    }
    CHECK(was_half_built);
    CHECK(loading.progress() == 1);
    CHECK(image.get() == engine.load_image(dir / "art/sheet.bmp"));
    CHECK(sheet.get().clips == load_sheet(engine, sheet_file, moved).clips);
    REQUIRE(loading.errors().size() == 1);
    CHECK_ERROR(not_found, "gone.tmx", missing.get());

    Engine other;
    other.add_layout({});
    CHECK(state_hash(cave.get().layout) == state_hash(load_level(other, dir / "cave.tmx").layout));
}

TEST_CASE_FIXTURE(LoadingScreen, "a game that waits for a Loading replays alike on a disk of any speed") {
    Recorder recorder(engine, {.hash_interval = 1});
    SlowDisk disk(engine);
    play(engine);
    for (int tick = 0; tick < 5; ++tick) engine.tick();
    disk.gate.set_value();
    while (engine.current().name() != "cave") {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        engine.tick();
    }
    engine.tick();

    // Without a thread, it is read in the first tick. With a busy one, it is not read until it must be.
    for (const bool is_slow : {false, true}) {
        Engine again;
        again.state<detail::Background>().uses_thread = is_slow;
        again.add_layout({});
        Replayer replayer(again, Recording::from_bytes(recorder.recording().to_bytes()));
        std::optional<SlowDisk> busy;
        if (is_slow) busy.emplace(again);
        play(again);
        CHECK_FALSE(replayer.run());
        CHECK(state_hash(again.current()) == state_hash(engine.current()));
    }
}

TEST_CASE_FIXTURE(LoadingScreen, "a Loading may be dropped, fail in a hook, or outlast its engine") {
    engine.state<detail::Background>().uses_thread = false;
    std::optional<Loading> loading(engine);
    const Loaded<Level> whole = load_level(*loading, map("small.tmx")),
                        half = load_level(*loading, dir / "cave.tmx");
    while (!engine.find_layout("cave")) engine.tick();
    loading.reset();
    engine.tick();
    CHECK(engine.layouts().size() == 1);
    CHECK_ERROR(invalid_argument, "given up", half.get());

    loading.emplace(engine);
    const auto impatient = [&](Instance, const LevelObject&) { loading->finish(); };
    const Loaded<Level> refused = load_level(*loading, dir / "cave.tmx", {.on_object = impatient});
    loading->finish();
    CHECK_ERROR(invalid_argument, "its own hooks", refused.get());
    CHECK(engine.layouts().size() == 1);

    {
        Engine brief;
        loading.emplace(brief);
        for (int count = 0; count < 3; ++count) load_level(*loading, dir / "cave.tmx");
        brief.add_layout({});
        brief.tick();
    }
    CHECK(loading->done());
    CHECK_ERROR(stale_handle, "destroyed", loading->load_image("a.png"));
}

}  // namespace strata::test
