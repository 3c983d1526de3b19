#include "compatibility/v1_0.hpp"

#include <strata/formats.hpp>

namespace v1_0 {

struct Armor {
    int points = 0;
};
struct Score {
    int points = 0;
};
struct Cache {};

struct Bag {
    std::vector<int> coins;
    int luck = 0;
    Armor spare;
    const Font* font = nullptr;

    void fields(Archive& archive) {
        archive("luck", luck, 0);
        archive.record("spare", [&] { SavedField<Armor>("points", &Armor::points)(archive, spare); });
        archive.records("coins", coins.size(), [&](std::size_t index) {
            if (archive.loading()) coins.push_back(Archive::blank<int>());
            archive("value", coins[index]);
        });
        archive("font", font);
        if (archive.loading() && luck < 0) archive.refuse("bad luck");
        if (!archive.hashing()) archive.state<Layout>() = archive.layout();
    }
};

struct Chest {
    Bag bag;

    void fields(Archive& archive) { archive.include(bag); }
};

inline void register_all(Engine& engine) {
    register_component<Armor>(engine, "Armor", {SavedField<Armor>("points", &Armor::points)});
    register_component<Bag>(engine, "Bag");
    register_unsaved<Cache>(engine, "Cache");
    register_state<Score>(engine, "Score", {{"points", &Score::points}});
    register_state<Chest>(engine, "Chest");
}

TEST_CASE_FIXTURE(Game, "1.0: snapshots and saves") {
    register_all(engine);
    name_image(image, "red.png");
    const Instance hero = layer.spawn(box, {1, 2});
    hero.add(Armor{4}), hero.add(Bag{{5, 6}, 7, {8}, &builtin_font(engine)}), hero.add(Cache{});
    layout.state<Score>().points = 9, layout.state<Chest>().bag.luck = 1;

    const Snapshot snapshot = take_snapshot(layout);
    HOLDS(snapshot && !Snapshot() &&
          Snapshot({snapshot.bytes().begin(), snapshot.bytes().end()}) == snapshot);
    HOLDS(Snapshot(take_snapshot(layout).bytes()) == snapshot);
    const Layout copy = restore_snapshot(engine, snapshot);
    HOLDS(state_hash(copy) == state_hash(layout) && copy.state<Score>().points == 9 &&
          copy.count<Cache>() == 0);
    HOLDS(copy.nearest({}, box).get<Bag>().coins == std::vector{5, 6});

    const Folder folder;
    save_game(layout, folder / "a.save"), save_snapshot(snapshot, folder / "b.save");
    HOLDS(load_snapshot(folder / "a.save") == snapshot &&
          load_game(engine, folder / "b.save").count<Armor>() == 1);
    hero.get<Bag>().luck = -1;
    HOLDS(code_of([&] { restore_snapshot(engine, take_snapshot(layout)); }) == ErrorCode::bad_file);
    HOLDS(Snapshot::version >= 1 && state_hash_version >= 1 && max_snapshot_bytes >= 1 << 30);
}

TEST_CASE_FIXTURE(Game, "1.0: replays") {
    layer.spawn(box, {}).add(TopDown{});
    const Recorder recorder(engine,
                            RecordOptions{.hash_interval = 1, .notes = Recording::Notes{{"level", "1"}}});
    input.press(Key::right), tick(3);
    const Folder folder;
    save_recording(Recording::from_bytes(recorder.recording().to_bytes()), folder / "run.replay");
    const Recording recording = load_recording(folder / "run.replay");
    HOLDS(recording.tick_count == 3 && recording.notes.at("level") == "1" && recording.config.seed == 1);
    HOLDS(Recording::version >= 1 && max_recording_bytes >= 1 << 28);

    Game again, other;
    again.layer.spawn(again.box, {}).add(TopDown{});
    Replayer replayer(again.engine, recording,
                      ReplayOptions{.stop_at_divergence = true, .pause_at_end = false});
    HOLDS(replayer.can_check() && !replayer.run() && replayer.finished() && replayer.tick_count() == 3);
    HOLDS(!replayer.divergence() && state_hash(again.layout) == state_hash(layout));
    Replayer stopped(other.engine, recording);
    stopped.stop();
    HOLDS(stopped.finished());
    const Divergence parted = Replayer(other.engine, recording).run().value();
    HOLDS(parted.tick == 0 && !parted.last_agreed && parted.recorded != parted.replayed &&
          !to_string(parted).empty());
}

TEST_CASE_FIXTURE(Game, "1.0: settings") {
    const Folder folder;
    const Settings chosen{.window_size = glm::ivec2{300, 150},
                          .fullscreen = false,
                          .vsync = false,
                          .bindings = {{"jump", {Key::x}}},
                          .reset_actions = {"run"},
                          .game = Properties({{"volume", 0.5}}),
                          .warnings = {}};
    save_settings(chosen, folder / "settings.json", SaveSettingsOptions{.replace_broken = false});
    const Settings loaded = load_settings(folder / "settings.json");
    input.define_action("jump", {Key::space});
    App app(engine, loaded.applied_to({.driver = "software", .headless = true}));
    loaded.apply(app), loaded.apply(input);
    HOLDS(loaded.game.get("volume", 1.0) == 0.5 &&
          input.default_bindings("jump") == std::vector<Control>{Key::space});
    Settings now;
    now.capture(app), now.capture(input);
    HOLDS(now.window_size == chosen.window_size && now.vsync == false && now.bindings == chosen.bindings);
}

}  // namespace v1_0
