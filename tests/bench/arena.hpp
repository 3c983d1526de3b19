// A scene of boxes in Strata, through its public API and with default settings.
#pragma once

#include "movers.hpp"

#include <strata/engine.hpp>
#include <strata/filter.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>

namespace bench {

// Each tick moves the movers. A race adds what is asked about them.
class Arena {
public:
    // The still boxes take turns among `still_types` types, all in one family.
    explicit Arena(const MoverScene& scene, int still_types = 1);

    // A whole tick. Returns the sum of `pair_digest` over the pairs that went to `tally`.
    std::uint64_t step() {
        digest_ = 0;
        engine_.tick();
        return digest_;
    }

protected:
    struct Moving {
        strata::Instance instance;
        Vec2 velocity;
    };

    Moving spawn(const Mover& box) const {
        return {layer_.spawn(mover_, box.position, {.size = box.size}), box.velocity};
    }
    auto tally() {
        return [this](strata::Instance a, strata::Instance b) { digest_ += pair_digest(a.id(), b.id()); };
    }
    // Sets one still box's position in each tick, or each time another's. It stays where it is, so the
    // answers do.
    void disturb_scenery(bool in_turns = false);
    // Tallies the overlapping pairs in each tick.
    void visit_pairs(const strata::Filter& a, const strata::Filter& b, strata::Order order);

    strata::Engine engine_;
    strata::Layout layout_ = engine_.add_layout({.name = "race"});
    strata::Layer layer_ = layout_.add_layer({.name = "boxes"});
    strata::ObjectType mover_ = engine_.define({.name = "mover"});
    strata::Family still_ = engine_.family("still");
    std::vector<Moving> moving_;
    std::uint64_t digest_ = 0;
};

}  // namespace bench
