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

class Survey {
public:
    // Throws `limit_exceeded` for too many parts.
    void update(const Land& land);
    // Each part once, the most urgent and then the nearest first.
    std::span<const Wish> wishes() const { return wishes_; }

    // A box that parts are placed around, and how much farther than usual.
    using Focus = std::pair<Rect, double>;

private:
    std::vector<Focus> foci_;  // that the wishes are for
    std::vector<Wish> wishes_;
};

}  // namespace strata::detail
