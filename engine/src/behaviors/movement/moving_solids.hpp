// Solids and jump-throughs that move: they carry the platformers that stand on them, and push the bodies in
// their way.
//
// Whatever moved them has done so already, so each body is swept against each of them as that one sees it.
// This runs before the bodies move and again late in the tick, each time for what has changed since.
#pragma once

#include "behaviors/movement/character_mover.hpp"

#include <strata/detail/state_bag.hpp>
#include <strata/event.hpp>
#include <strata/layout.hpp>
#include <strata/platformer.hpp>

#include <vector>

namespace strata::detail {

class MovingSolids : TransientState {
public:
    // Subscribes it: `layout.state<MovingSolids>()` is all that a behaviour has to call.
    explicit MovingSolids(Layout layout);

    Event<Instance>& crushes;

private:
    struct Mover {
        Instance instance;
        Vec2 from{};
        Vec2 to{};
        double from_angle = 0;
        double to_angle = 0;
        Rect bounds;
    };
    struct Disturbed {
        Instance body;
        Vec2 start{};
        std::size_t turn = 0;  // in which it was listed
    };
    // How far a body must go along a normal to be where a mover has pushed it.
    struct Shove {
        const Mover* mover = nullptr;
        Penetration way;
        Vec2 surface_motion{};
        bool one_way = false;
    };

    void run(double dt, bool late);
    void find_movers();
    const Mover* find_mover(Instance instance) const;
    bool carry(Instance body, Platformer& platformer, int depth);
    void disturb(Instance body) { disturbed_.push_back({body, body.position(), disturbed_.size()}); }
    void find_bodies_in_the_way();
    void push(const Disturbed& disturbed, double dt);
    std::optional<Shove> find_shove(const CharacterMover& character, Vec2 start, bool jump_throughs) const;
    std::optional<Shove> shove_by(const Mover& mover, const CharacterMover& character, Vec2 start,
                                  bool one_way) const;
    void free_or_crush(Instance body, bool& crushed);
    void crush(Instance body, bool& crushed, Instance solid);

    Layout layout_;
    // All of these last for one tick at most.
    std::vector<Mover> seen_;  // all that has moved in this tick, as last dealt with, by id
    std::vector<Mover> now_;
    std::vector<Mover> movers_;  // those that have moved since, by id
    std::vector<Disturbed> disturbed_;
    std::vector<Instance> just_crushed_;
    bool first_link_ = true;   // whether no body has been carried or pushed yet
    double longest_move_ = 0;  // of a point of a mover, in the world
};

}  // namespace strata::detail
