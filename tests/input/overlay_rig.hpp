// A level under a HUD and a menu, and ways to see what each sees.
#pragma once

#include "input/rig.hpp"

#include <deque>

namespace strata::test {

struct OverlayRig : Rig {
    OverlayRig() {
        input.define_action("jump", {Key::enter, PadButton::south});
        input.define_action("accept", {Key::enter});
        input.define_vector("move", VectorDef::standard());
    }

    // From now on, notes a word in each of a layout's ticks.
    template <class Button> std::string& spy(Layout on, Button button, Phase phase = Phase::update) {
        std::string& words = notes.emplace_back();
        on.on_tick([this, &words, button](double) { words += (words.empty() ? "" : " ") + word_for(button); },
                   phase);
        return words;
    }
    // Runs one tick, with `action` in a layout's.
    void within(Layout on, const std::function<void()>& action) {
        const Subscription once = on.on_tick([&](double) { action(); });
        tick();
        once.cancel();
    }

    std::deque<std::string> notes;
    Layout hud = engine.add_layout({.name = "hud"});
    Layout menu = engine.add_layout({.name = "menu"});
    Layer panel = hud.add_layer({.name = "panel", .parallax = {0, 0}});
};

using Layouts = std::vector<Layout>;

}  // namespace strata::test
