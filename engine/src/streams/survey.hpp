// Which parts the cameras of a layout call for. Only the state of the simulation decides.
#pragma once

#include "streams/land.hpp"

namespace strata::detail {

// From the nearest to the farthest.
enum class Urgency : std::uint8_t {
    needed,  // it is to stand whole before anything else happens
    wanted,  // it is placed a little in each tick
    kept,    // it stays if it is there, so that a part on the edge does not come and go
    ahead,   // it is read in the background
    known,   // it stays read if it is
};

struct Wish {
    PartId id = 0;
    Urgency urgency = Urgency::known;
    double distance = 0;  // squared
};

// Lists each part once, the most urgent and then the nearest first. Throws `limit_exceeded` for too many.
void survey(const Land& land, std::vector<Wish>& wishes);

}  // namespace strata::detail
