// The three kinds of run behind one face, so that a test can put the same question to each.
#pragma once

#include "replay/twins.hpp"
#include "support/saved_game.hpp"

namespace strata::test {

inline ClipSet define_ending_clips(Engine& engine) {
    const Frame frame{engine.make_image({2, 2}, std::vector<Color>(4)), 0.05};
    return define_clips(engine, "mortal",
                        {{"walk", {frame, frame}}, {"die", {frame, frame}, ClipDirection::forward, 1}});
}

struct Endings : Twins {
    Endings() {
        define_ending_clips(other.engine);
        hero.add(Animator(clips));
    }

    // Calls test(scene, noun, start, listen) for each kind, in a new scene. start(owner, tag) begins a run of
    // six ticks, and listen(layout, fn) subscribes to the endings of that kind.
    template <class Test> static void for_each_kind(const Test& test) {
        using Heard = const std::function<void(Instance)>&;
        const auto run = [&](std::string noun, auto start, auto listen) {
            CAPTURE(noun);
            Endings scene;
            test(scene, noun, start, listen);
        };
        run(
            "timer", [](Instance owner, const std::string& tag) { return start_timer(owner, 0.1, tag); },
            [](Layout in, Heard fn) { return on_timer(in, Filter::all(), "", fn); });
        run(
            "tween",
            [](Instance owner, const std::string& tag) {
                return start_tween(owner, {.value = 1, .duration = 0.1}, {.tag = tag});
            },
            [](Layout in, Heard fn) { return on_tween_finished(in, Filter::all(), "", fn); });
        run(
            "clip",
            [](Instance owner, const std::string&) { return play_clip(owner, "die", {.restart = true}); },
            [](Layout in, Heard fn) { return on_clip_finished(in, Filter::all(), "", fn); });
    }

    ClipSet clips = define_ending_clips(engine);
    Instance hero = layer.spawn(red, {});
};

}  // namespace strata::test
