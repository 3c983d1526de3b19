// Keeps bodies and solids apart, whichever of the two something else has moved. Solids and jump-throughs
// carry the platformers that stand on them, and push the bodies in their way.
//
// Whatever moved them has done so already. This runs before the bodies move and again late in the tick, each
// time for what has changed since.
#pragma once

#include "behaviors/empty_space_cache.hpp"
#include "behaviors/movement/resting_bodies.hpp"
#include "behaviors/movement/sleeping_riders.hpp"
#include "behaviors/movement/solid_push.hpp"

#include <strata/detail/state_bag.hpp>
#include <strata/event.hpp>
#include <strata/platformer.hpp>

#include <vector>

namespace strata::detail {

class MovingSolids : TransientState {
public:
    // Subscribes it: `layout.state<MovingSolids>()` is all that a behaviour has to call.
    explicit MovingSolids(Layout layout);

    // Between two runs: the way back along the step that a game's code has made a body take,
    Vec2 way_back(Instance body) const;
    // and what to do with one that is near a solid on that step or after it.
    void keep_out(Instance body);

    Event<Instance>& crushes;

private:
    enum class Pass { before_bodies, late, extra };
    struct Disturbed {
        Instance body;
        Vec2 start{};
        std::size_t turn = 0;  // in which it was listed
    };

    template <class Behavior> void run_before(int order);
    void stop_bodies_between(int from_order, int to_order);
    void run(Pass pass, double dt);
    void unsettle_after(Instance freed);
    void retrace_steps();
    void carry_and_push(double dt);
    bool carry(Instance body, Platformer& platformer, double dt, int depth);
    void disturb(Instance body) { disturbed_.push_back({body, body.position(), disturbed_.size()}); }
    void find_bodies_in_the_way(bool with_their_steps);
    void free_or_crush(Instance body);
    void crush(Instance body, Instance solid);

    Layout layout_;
    RestingBodies& resting_;
    EmptySpaceCache empty_space_;
    SleepingRiders& sleeping_riders_ = layout_.state<SleepingRiders>();
    // All of these last for one tick at most.
    std::uint64_t tick_ = 0;
    SolidMovers movers_;
    double longest_step_ = 0;    // of a body, since `steps_since_`
    MotionMark steps_since_;     // since when only a game's code has moved the bodies
    MotionMark animated_since_;  // since when only a tween or a wave has
    std::vector<Disturbed> disturbed_;
    std::vector<Instance> unsettled_;  // the bodies that may be inside a solid
    std::vector<Instance> just_crushed_;
};

}  // namespace strata::detail
