// An engine's input, and a way to see a button tick by tick.
#pragma once

#include "support/scene.hpp"

namespace strata::test {

struct Rig : Scene {
    // D if down, P if pressed, R if released, or "-".
    template <class Button> std::string word_for(Button button) const {
        std::string word;
        if (input.down(button)) word += 'D';
        if (input.pressed(button)) word += 'P';
        if (input.released(button)) word += 'R';
        return word.empty() ? "-" : word;
    }
    // Runs ticks, and gives a word for each.
    template <class Button> std::string watch(Button button, int ticks = 1) {
        std::string words;
        for (int done = 0; done < ticks; ++done) {
            tick();
            words += (done > 0 ? " " : "") + word_for(button);
        }
        return words;
    }
    template <class Button> void tap(Button button) {
        input.press(button);
        input.release(button);
    }

    Input input = engine.input();
};

}  // namespace strata::test
