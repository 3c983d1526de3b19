// A scene, and a second engine with the same types that stands for another process.
#pragma once

#include "support/checks.hpp"
#include "support/scene.hpp"

namespace strata::test {

struct Twins : Scene {
    // Restores a snapshot of the scene in the other engine, and makes that current.
    Layout copy() {
        const Layout loaded = restore_snapshot(other.engine, take_snapshot(layout));
        other.engine.go_to(loaded);
        return loaded;
    }
    // Does the same to both engines, as a game's start does.
    void in_both(const std::function<void(Engine&)>& action) {
        action(engine);
        action(other.engine);
    }
    static Instances instances_of(Layout of) {
        Instances all;
        of.each(Filter::all(), into(all));
        return all;
    }

    Scene other;
};

}  // namespace strata::test
