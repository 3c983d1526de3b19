// A scene with a cast, and steps that write to a log.
#pragma once

#include "support/saved_game.hpp"

#if __has_include(<sys/wait.h>)
#include <sys/wait.h>  // whose `wait` must not get in the way
#endif

namespace strata::test {

using namespace strata::steps;
using Steps = std::vector<SequenceStep>;

inline ClipSet define_acting_clips(Engine& engine) {
    const Frame frame{engine.make_image({10, 10}, std::vector<Color>(100)), 0.1};
    return define_clips(
        engine, "acting",
        {{"idle", {frame, frame}}, {"bow", {frame, frame, frame}, ClipDirection::ping_pong, 3}});
}

struct Stage : Scene {
    Stage() {
        on_sequence_ended(layout, "", [this](const SequenceEnd& end) { outcomes.push_back(end.outcome); });
    }

    SequenceStep note(const std::string& text) {
        return run([this, text] { log += text; });
    }
    Sequence start(Steps steps) {
        const std::string name = "s" + std::to_string(++defined);
        define_sequence(engine, name, std::move(steps));
        return start_sequence(layout, name, {{"hero", hero}, {"elder", elder}});
    }
    // How many ticks it takes.
    int play_out(Sequence sequence) {
        int ticks = 0;
        for (; sequence && ticks < 3000; ++ticks) tick();
        REQUIRE(!sequence);
        return ticks;
    }
    Instance add_solid(Rect box, double angle = 0) {
        const Instance solid = layer.spawn(blue, box.center(), {box.size(), angle});
        solid.add(Solid{});
        return solid;
    }

    Instance hero = layer.spawn(red, {100, 100}), elder = layer.spawn(red, {300, 100});
    std::string log;
    std::vector<SequenceOutcome> outcomes;
    int defined = 0;
};

}  // namespace strata::test
