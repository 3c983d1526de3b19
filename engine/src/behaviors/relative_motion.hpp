// Sweeps against an instance that moves and turns. It stands at the end of its way already, so the body is
// swept as that instance sees it.
#pragma once

#include "api/moves.hpp"

namespace strata::detail {

// How far a point of a body's layer would go, from a share of a move to its end, if it were fixed to the
// mover.
Vec2 carried_by(const Move& move, Instance body, Vec2 point, double share = 0);

// How far a turn can take a point of the mover's shape.
double swing_of(const Move& move);
// The box, in the mover's layer, around all the places that its shape has been.
Rect swept_box(const Move& move);

// The move as a body sees it that something else has shifted meanwhile. A shift that the two share, as the
// parts of a ship do, brings them no nearer. Any other has only put the body in a new place.
Move less_shared_shift(Move move, Instance body, Vec2 shift);

// A straight stretch of a body's way, between two shares of the time that the moves take.
struct Leg {
    Vec2 start{};
    Vec2 motion{};
    double from = 0;
    double to = 1;

    double share_at(double fraction) const { return from + (to - from) * fraction; }
};

struct Meeting {
    Move other;
    double fraction = 0;  // of the leg
    Vec2 normal{};        // of the other's surface at that moment

    bool operator<(const Meeting& rival) const {
        return std::pair(fraction, other.instance) < std::pair(rival.fraction, rival.other.instance);
    }
};

// The first moment at which a body on a leg runs into a mover, or is run into.
std::optional<Meeting> meet(Instance body, const Leg& leg, const Move& move);

// The way out, if the two overlap as the leg begins.
std::optional<Vec2> starts_inside(Instance body, const Leg& leg, const Move& move);

// How far the mover's surface goes in the whole move, at the rate that it has at a point and a share.
Vec2 surface_motion(const Move& move, Instance body, Vec2 point, double share);

}  // namespace strata::detail
