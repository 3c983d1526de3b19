// What a layout's bullets can meet in a tick, and what they have met.
#pragma once

#include "behaviors/bullets/swept_group.hpp"

#include <strata/bullet.hpp>
#include <strata/event.hpp>

#include <deque>

namespace strata::detail {

// What a stretch of a bullet's way is swept against.
struct Interval {
    // Whether the others make their moves of the whole tick meanwhile, or only their recent ones.
    bool whole_tick = true;
    Vec2 shift{};  // by which something else has moved the bullet meanwhile
};

bool is_kin(Instance other, Instance instance, const Bullet& bullet);

class Airspace {
public:
    explicit Airspace(Layout home);
    Airspace(const Airspace&) = delete;
    Airspace& operator=(const Airspace&) = delete;

    // Call before any bullet flies.
    void begin_tick();
    // Call when a game's code may have run, or a bullet that others can meet has moved.
    void forget_empty_space();

    // The first call for a group in a tick surveys it.
    SweptGroup& group(const Filter& members);
    SweptGroup& solids() {
        return *(solids_group_ != nullptr ? solids_group_ : solids_group_ = &group(solids_));
    }
    bool is_solids(const SweptGroup* group) const { return group == solids_group_; }
    bool minds_solids() const { return solids_group_ != nullptr && solids_group_->any(); }
    SweptGroup& targets_of(const Bullet& bullet) {
        if (last_targets_ != bullet.targets) find_targets(bullet.targets);
        return *last_targets_group_;
    }
    // Those that have been asked for in this tick.
    std::span<SweptGroup* const> groups() const { return surveyed_; }

    // The members that a bullet may meet on a leg, but for itself, its shooter and their descendants. The
    // list lasts until the next call.
    std::span<const Instance> gather(SweptGroup& group, Instance instance, const Bullet& bullet,
                                     const Footprint& footprint, const Leg& leg) {
        const Rect body = shifted(footprint.bounds, leg.start - footprint.position);
        group.gather(body, leg.motion, footprint.layer, boxes_, gathered_);
        if (!gathered_.empty())
            std::erase_if(gathered_, [&](Instance other) { return is_kin(other, instance, bullet); });
        return gathered_;
    }
    // The first of some solids that a bullet meets on a leg. Still tilemaps that lie side by side are swept
    // together, so that it meets no seam.
    std::optional<Meeting> first_solid(std::span<const Instance> near, Instance instance, const Leg& leg,
                                       const Interval& interval);
    // In the world, around the bullet on a leg.
    Rect box_of(const Footprint& footprint, const Leg& leg) {
        const Rect body = shifted(footprint.bounds, leg.start - footprint.position);
        return boxes_.of(merged(body, shifted(body, leg.motion)), footprint.layer);
    }

    Layout layout;
    Event<BulletHit>& hits;
    Event<Instance>& crushes;
    std::vector<Leg> legs;      // that have been flown since the list was last cleared
    std::vector<Instance> met;  // the targets of the bullet in flight
    // The lists of dead bullets are used again, so that steady fire allocates nothing.
    std::vector<std::vector<Instance>> spare_lists;

private:
    static constexpr double patch_side = 24;  // bullets are small, and finer patches would each serve few

    void find_targets(TypeOrFamily targets);

    Filter solids_;
    EmptySpaceCache empty_space_;
    WorldBoxes boxes_;
    std::vector<Instance> gathered_;
    std::vector<Instance> adjoining_maps_;
    Filter among_adjoining_maps_ =
        solids_.where([this](Instance solid) { return std::ranges::count(adjoining_maps_, solid) > 0; });
    std::deque<SweptGroup> all_groups_;
    std::vector<SweptGroup*> surveyed_;
    SweptGroup* solids_group_ = nullptr;
    TypeOrFamily last_targets_;  // most bullets have the same as the one before
    SweptGroup* last_targets_group_ = nullptr;
};

// The move that a member makes in an interval, as a bullet sees it.
Move move_in(const Interval& interval, const SweptGroup& group, Instance member, Instance instance);

}  // namespace strata::detail
