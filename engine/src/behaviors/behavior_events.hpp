#pragma once

#include <strata/bullet.hpp>
#include <strata/event.hpp>
#include <strata/fade.hpp>

namespace strata::detail {

// What the behaviours' systems have to tell. It is one of a layout's states, so that a save holds what has
// yet to be delivered.
struct BehaviorEvents {
    explicit BehaviorEvents(Layout layout)
        : bullet_hits(layout), crushes(layout), fades(layout), journeys(layout), platformers(layout),
          shots(layout) {}

    static BehaviorEvents& of(Layout layout) { return layout.state<BehaviorEvents>(); }
    void fields(Archive& archive);

    Event<BulletHit> bullet_hits;
    Event<Instance> crushes;
    Event<FadeStage> fades;
    Event<> journeys;
    Event<> platformers;
    Event<Instance> shots;
};

}  // namespace strata::detail
