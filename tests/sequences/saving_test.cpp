// Sequences in saves and replays.
#include "sequences/stage.hpp"

namespace strata::test {
namespace {

struct Spin {
    bool update(StepContext& step) {
        step.actor("elder").set_angle(turned += 300 * step.dt());
        return turned > 100;
    }
    void skip(StepContext& /*step*/) {}
    void fields(Archive& archive) { archive("turned", turned); }

    double turned = 0;
};

struct Director {
    Sequence sequence;
};

SavedGame cutscene_game() {
    const auto prepare = [](Engine& engine) {
        define_acting_clips(engine);
        register_state<Director>(engine, "Director", {{"sequence", &Director::sequence}});
        define_sequence(engine, "bow", {play("who", "bow"), move_to("who", {"hero", {0, 40}}, 0.2)});
        define_sequence(engine, "cue",
                        {repeat(forever, {wait(0.31), run([](Layout room) { send_signal(room, "cue"); })})});
        define_sequence(
            engine, "scene",
            {without_input("hero",
                           {together({walk_to("hero", {160, 130}), call("bow", {{"who", "elder"}}),
                                      in_order({move_camera("elder", {0.3}),
                                                repeat(2, {wait_for("cue"), wait(0.05)})})}),
                            when([](Layout room) { return room.time() > 0; }, {custom("spin", Spin{})}),
                            first_of({wait(0.2), walk_to("elder", {0, 0})}), return_camera(0.2)})});
    };
    const auto start = [](Scene& scene) {
        const Instance hero = scene.layer.spawn(scene.red, {100, 100}),
                       elder = scene.layer.spawn(scene.red, {});
        hero.add(TopDown{});
        hero.add(CameraFollow{.smoothing = 0.1});
        elder.add(SleepWhenFar{});
        elder.add(Animator(get_clip_set(scene.engine, "acting")));
        start_sequence(scene.layout, "cue");
        scene.layout.state<Director>().sequence =
            start_sequence(scene.layout, "scene", {{"hero", hero}, {"elder", elder}});
    };
    const auto subscribe = [](Layout layout, Diary& diary) {
        on_sequence_ended(layout, "scene",
                          [&](const SequenceEnd& end) { diary.note("ended", end.cast.at("hero")); });
        layout.on_tick([layout, &diary](double) {
            layout.state<Director>().sequence.set_paused(layout.time() > 0.4 && layout.time() < 0.6);
            diary.note(layout.camera().center());
        });
    };
    return {prepare, start, subscribe};
}

}  // namespace

TEST_CASE("a sequence goes on exactly from a save") {
    CHECK(check_goes_on(cutscene_game(), 1, 150).find("ended") != std::string::npos);
    check_damage_is_survived(cutscene_game());
}

TEST_CASE("a sequence that waits for the player replays") {
    const auto set_up = [](Stage& stage) {
        stage.engine.input().define_action("ok", {Key::enter});
        stage.start({wait_for_action("ok"), walk_to("hero", "elder")});
    };
    Stage played, replayed;
    set_up(played);
    set_up(replayed);
    const Recorder recorder(played.engine);
    played.tick(5);
    played.engine.input().press(Key::enter);
    played.tick(30);
    CHECK(!Replayer(replayed.engine, recorder.recording()).run());
    CHECK(replayed.hero.position().x > 140);
}

TEST_CASE("a save takes a definition that has changed only after its place") {
    Stage stage;
    Snapshot from_a_step;
    stage.start({run([&](Layout room) { from_a_step = take_snapshot(room); }), wait(1), wait(1)});
    stage.tick(30);
    const Snapshot halfway = take_snapshot(stage.layout);
    const auto ticks_left = [](const Snapshot& snapshot, const Steps& steps) {
        Stage later;
        if (!steps.empty()) define_sequence(later.engine, "s1", steps);
        later.engine.go_to(restore_snapshot(later.engine, snapshot));
        return later.play_out(find_sequence(later.engine.current(), "s1"));
    };
    const SequenceStep not_again = run([] { FAIL("it has run"); });
    CHECK(ticks_left(halfway, {not_again, wait(9), together({wait(2)})}) == 150);
    CHECK(ticks_left(from_a_step, {not_again, wait(1)}) == 61);
    CHECK_ERROR(bad_file, "\"s1\" has changed", ticks_left(halfway, {wait(1), wait(1), wait(1)}));
    CHECK_ERROR(bad_file, "\"s1\" has changed", ticks_left(halfway, {not_again, wait_for("x")}));
    CHECK_ERROR(bad_file, "\"s1\" has changed", ticks_left(halfway, {not_again}));
    CHECK_ERROR(not_found, "\"s1\" is not defined", ticks_left(halfway, {}));
}

}  // namespace strata::test
