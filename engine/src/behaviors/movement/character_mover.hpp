// The steps that all movement among solids is made of: look along a motion, and go up to what is there.
//
// A body rests exactly on an upright surface that lies at a round coordinate, so that it fits a gap of its
// own size. From any other it keeps a skin's distance, which rounding cannot cross.
#pragma once

#include "geometry/predicates.hpp"

#include <strata/filter.hpp>
#include <strata/movement.hpp>

namespace strata::detail {

// A step lower than this is a seam between two surfaces that were meant to be one.
inline constexpr double seam_height = 0.01;

inline constexpr double steepest_floor = 89;  // degrees

// Far above rounding at a place, and far below anything that a game could see.
inline double skin_at(Vec2 place) {
    return 1e-6 + 2e-13 * longer_side(place);
}

inline Vec2 along_surface(Vec2 normal) {
    return {-normal.y, normal.x};
}

bool has_children(Instance instance);
bool descends_from(Instance instance, Instance ancestor);

struct Obstacle {
    Instance instance;
    Vec2 normal{};
    double gap = 0;  // from the body, along the normal; below 0 if it has sunk into a jump-through
    bool one_way = false;
};

class CharacterMover {
public:
    using Ignored = FunctionRef<bool(Instance)>;

    // `up` is zero or of unit length. `ignored` must outlive the mover.
    explicit CharacterMover(Instance body, Vec2 up = {}, double max_slope = 0,
                            const Ignored* ignored = nullptr);

    // From now on the platformers and top-down bodies that are not solid stop its motions too.
    void stop_at_walkers() { stops_at_walkers_ = true; }

    Instance body() const { return body_; }
    Vec2 up() const { return up_; }
    double skin() const { return skin_; }
    ContactKind kind_of(Vec2 normal) const;
    bool heeds(Instance other) const;

    // The first thing in the way of a motion.
    std::optional<Obstacle> cast(Vec2 motion) const;
    std::optional<Obstacle> cast_at_solids(Vec2 motion) const;
    // Goes along the motion up to it. Returns the share of the motion that was used.
    double approach(Vec2 motion, const Obstacle& obstacle) const;
    // The two together. Returns what stopped it.
    std::optional<Obstacle> advance(Vec2 motion) const;

    // The solid of lowest id that the body would overlap if moved by `offset`.
    Instance overlapped(Vec2 offset = {}) const;
    void each_overlapped(FunctionRef<Visit(Instance)> fn) const;
    // For points of the body's layer.
    bool is_in_solid(Vec2 point) const;
    std::optional<Vec2> first_solid_point(Vec2 from, Vec2 to) const;

    void slide(Vec2 motion, SlideResult& result) const;
    // Puts the body on a floor that is at most `reach` beneath it.
    std::optional<SlideContact> settle(double reach) const;
    // Undoes an overlap that rounding has made.
    void shed_rounding() const;

private:
    Filter among(const Filter& plain, bool one_way) const;
    std::optional<Obstacle> cast_at_jump_throughs(Vec2 motion) const;
    bool rest_exactly(Vec2 motion, const Obstacle& obstacle, double share) const;
    bool ends_within_seam(const Obstacle& obstacle, Vec2 along) const;
    bool step_over_seam(const Obstacle& obstacle) const;
    Vec2 deflected(Vec2 motion, Vec2 normal) const;
    bool is_cleft(Vec2 first, Vec2 second) const;

    Instance body_;
    Vec2 up_;
    double max_slope_;
    double least_floor_rise_;  // of a floor's normal
    double skin_;
    const Ignored* ignored_;
    bool has_children_;
    bool stops_at_walkers_ = false;
};

// The shortest move that frees a body which overlaps a solid.
std::optional<Vec2> way_out(const CharacterMover& character, double reach);
// The same among those that `allows` agrees to.
std::optional<Vec2> way_out(const CharacterMover& character, double reach,
                            FunctionRef<bool(Vec2 move)> allows);
// Returns whether there is one.
bool take_way(const CharacterMover& character, const std::optional<Vec2>& way);
// `push_out_of_solids`, for one that has a mover.
bool leave_solids(const CharacterMover& character, double reach);

// Tells the collision events.
void report_contacts(Instance body, const SlideResult& result);

}  // namespace strata::detail
