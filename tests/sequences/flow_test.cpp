// The order and the timing of steps, and the ways in which a sequence ends.
#include "sequences/stage.hpp"

namespace strata::test {
namespace {

using enum SequenceOutcome;

struct Traced {
    void start(StepContext& step) const {
        *log += "<";
        step.take_input(step.actor("hero"));
        step.wait_for("wake");
    }
    bool update(StepContext& /*step*/) const { throw std::runtime_error("broken"); }
    void skip(StepContext& /*step*/) const { *log += "s"; }
    void cancel(StepContext& /*step*/) const { *log += "c"; }
    void set_paused(StepContext& /*step*/, bool paused) const { *log += paused ? "p" : "r"; }

    std::string* log;
};

// Its waits are whole ticks, and so leave no doubt about the order.
SequenceStep random_step(Stage& stage, Dice& dice, int depth) {
    const auto some = [&] {
        Steps steps;
        for (std::size_t count = 1 + dice.below(3); count > 0; --count)
            steps.push_back(random_step(stage, dice, depth + 1));
        return steps;
    };
    const double seconds = static_cast<double>(dice.below(4)) / 4;
    const SequenceStep mark = stage.note(std::to_string(dice.below(100)) + ' ');
    switch (dice.below(depth < 3 ? 9 : 2)) {
    case 0: return in_order({wait(seconds), mark});
    case 1: return in_order({mark, wait(seconds)});
    case 2:
    case 3: return together(some());
    case 4: return first_of(some());
    case 5: return repeat(static_cast<int>(dice.below(3)), some());
    case 6: return first_of({in_order(some()), repeat(forever, {wait(seconds + 0.25), mark})});
    case 7: {
        const Steps otherwise = some();
        return when([&stage] { return stage.log.size() % 2 == 0; }, some(), otherwise);
    }
    default: return in_order(some());
    }
}

}  // namespace

TEST_CASE("waits follow the time scale, and do not drift") {
    Stage stage;
    const Sequence sequence =
        stage.start({stage.note("a"), wait(0), repeat(10, {wait(0.11)}), stage.note("b")});
    CHECK(stage.log == "a");
    stage.layout.set_time_scale(0);
    stage.tick(100);
    stage.layout.set_time_scale(0.5);
    stage.tick(10);
    sequence.set_paused(true);
    stage.tick(500);
    sequence.set_paused(false);
    CHECK(stage.play_out(sequence) == 122);
    CHECK(stage.log == "ab");
    CHECK(stage.outcomes == std::vector{finished});
}

TEST_CASE("signals, conditions and actions end their waits once each") {
    Stage stage;
    const Input input = stage.engine.input();
    input.define_action("ok", {Key::enter});
    const Sequence sequence = stage.start(
        {run([](Layout room) { send_signal(room, "at once"); }), wait_for("at once"), stage.note("a"),
         wait_for("one"), wait_for("two"), stage.note("b"), wait_for_action("ok"), stage.note("c"),
         wait_for_action("ok"), wait_until([](StepContext& step) { return !step.actor("elder"); })});
    send_signal(stage.layout, "two");  // too early
    send_signal(stage.layout, "one");
    stage.tick(2);
    CHECK(stage.log == "a");
    stage.layout.set_time_scale(0);
    send_signal(stage.layout, "two");
    stage.tick();
    CHECK(stage.log == "ab");
    stage.layout.set_time_scale(1);
    stage.elder.destroy();
    input.press("ok");
    stage.tick(3);
    CHECK(stage.log == "abc");
    CHECK(find_sequence(stage.layout) == sequence);
    input.release("ok");
    input.press("ok");
    CHECK(stage.play_out(sequence) <= 2);
}

TEST_CASE("a skip at any time does what playing does, in the same order") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Stage stage;
        Dice dice(seed);
        const Steps steps{random_step(stage, dice, 0), random_step(stage, dice, 0)};
        const int ticks = stage.play_out(stage.start(steps));
        const std::string played = std::exchange(stage.log, {});
        const Sequence again = stage.start(steps);
        stage.tick(static_cast<int>(dice.below(static_cast<std::size_t>(ticks) + 1)));
        again.skip();
        CHECK(!again);
        REQUIRE(stage.log == played);
    }
}

TEST_CASE("a skip lets other steps end an open wait first, and ends what is endless") {
    Stage stage;
    stage
        .start(
            {together(
                 {in_order({wait_for("go", [&] { stage.log += "x"; }), stage.note("b")}),
                  in_order({wait(9), stage.note("a"), run([](Layout room) { send_signal(room, "go"); })})}),
             run_unless_skipping([&] { stage.log += "x"; }), wait_for("never", [&] { stage.log += "c"; }),
             first_of({wait(1e308), repeat(forever, {})}), wait(1e308), repeat(forever, {stage.note("d")})})
        .skip();
    CHECK(stage.log.substr(0, 4) == "abcd");
    stage.tick();
    CHECK(stage.outcomes == std::vector{skipped});
}

TEST_CASE("a call shares the cast, under its own names") {
    Stage stage;
    define_sequence(stage.engine, "hide", {tween("who", {.opacity = 0, .duration = 0})});
    define_sequence(stage.engine, "relay", {call("hide", {{"who", "it"}})});
    stage.start({run([&](StepContext& step) { step.set_actor("hero", stage.elder); }),
                 call("relay", {{"it", "hero"}})});
    CHECK(std::pair(stage.hero.opacity(), stage.elder.opacity()) == std::pair(1.0, 0.0));
    CHECK_ERROR(not_found, "the role \"who\"", stage.start({stage.note("x"), call("hide")}));
    CHECK_ERROR(not_found, "\"nowhere\" is not defined", stage.start({stage.note("x"), call("nowhere")}));
    CHECK(stage.log.empty());
}

TEST_CASE("however a sequence ends, its steps hear of it and the input comes back") {
    for (const SequenceOutcome outcome : {skipped, cancelled, failed}) {
        Stage stage;
        stage.hero.add(TopDown{});
        const SequenceStep traced = custom("traced", Traced{&stage.log});
        const Sequence sequence = stage.start({without_input("hero", {together({traced, traced})})});
        const Sequence bystander = stage.start({wait(0.1)});
        stage.tick(5);
        CHECK(!stage.hero.get<TopDown>().read_input);
        sequence.set_paused(true);
        if (outcome == skipped) sequence.skip();
        if (outcome == cancelled) sequence.cancel();
        if (outcome == failed) {
            sequence.set_paused(false);
            send_signal(stage.layout, "wake");
            CHECK_THROWS_WITH(stage.tick(), "broken");
        }
        CHECK(!sequence);
        CHECK(stage.log == (outcome == skipped ? "<<pprrss" : "<<pprrcc"));
        CHECK(stage.hero.get<TopDown>().read_input);
        CHECK(stage.play_out(bystander) == 1);
        CHECK(stage.outcomes == std::vector{outcome, finished});
    }
}

TEST_CASE("a step can pause, skip and cancel its own sequence, and remove its layout") {
    Stage stage;
    const Sequence sequence =
        stage.start({run([](StepContext& step) { step.sequence().set_paused(true); }), stage.note("a"),
                     run([](StepContext& step) { step.sequence().skip(); }), wait(5), stage.note("b"),
                     run([](StepContext& step) { step.sequence().cancel(); }), stage.note("c")});
    stage.tick(3);
    CHECK(stage.log.empty());
    sequence.set_paused(false);
    CHECK(stage.play_out(sequence) == 1);
    CHECK(stage.log == "ab");
    CHECK(stage.outcomes == std::vector{cancelled});

    define_sequence(stage.engine, "leave",
                    {run([](Layout room) { room.engine().remove_layout(room); }), wait(1)});
    const Sequence orphan = start_sequence(stage.engine.add_layout({}), "leave");
    CHECK(!orphan);
    orphan.skip();
}

TEST_CASE("bad sequences are refused") {
    Stage stage;
    define_sequence(stage.engine, "deep", {call("deep")});
    define_sequence(stage.engine, "again", {run([](Layout room) { start_sequence(room, "again"); })});
    CHECK_ERROR(limit_exceeded, "1,000 deep", start_sequence(stage.layout, "deep"));
    CHECK_ERROR(limit_exceeded, "100 deep", start_sequence(stage.layout, "again"));
    CHECK(!find_sequence(stage.layout));
    CHECK_ERROR(invalid_argument, "already defined", define_sequence(stage.engine, "deep", {}));
    CHECK_ERROR(invalid_argument, "the time to wait", wait(-1));
    CHECK_ERROR(invalid_argument, "the place", walk_to("hero", {not_a_number, 0}));
    CHECK_ERROR(invalid_argument, "function is null", run(std::function<void()>()));
    CHECK_ERROR(invalid_argument, "tween_layer", tween("hero", {}, {.layer = stage.layer}));
    const Stage other;
    CHECK_ERROR(invalid_argument, "another engine",
                start_sequence(stage.layout, "deep", {{"x", other.hero}}));
}

}  // namespace strata::test
