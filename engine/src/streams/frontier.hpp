#pragma once

#include "streams/land.hpp"

namespace strata::detail {

// Keeps asleep whatever is near a part that does not stand whole, so that nothing falls or walks into it.
//
// Who that is follows from the poses and the parts alone. It looks only at what has changed, but a loaded
// layout, which looks at everything, comes to the same.
class Frontier {
public:
    // How near, from the instance's box.
    static constexpr double margin = 64;

    explicit Frontier(const Land& land);

    // A part has come to stand whole, or has ceased to.
    void note_change(const Rect& bounds) { changed_.push_back(bounds); }
    void update();

private:
    Rect reach_of(Slot slot) const;
    bool is_near_a_gap(const Rect& reach) const;
    bool may_sleep(Slot root) const;
    void list_suspects(std::vector<InstanceKey>& out);
    void check(InstanceKey key);

    const Land& land_;
    World& world_;
    std::vector<Rect> changed_;
    bool has_seen_all_ = false;
};

}  // namespace strata::detail
