// The points, boxes and rays with which the query races probe a scene.
#pragma once

#include "movers.hpp"

#include <algorithm>

namespace bench {

// A ray, or the corners of a box. A point is a box of no size.
struct Probe {
    Vec2 from, to;
};

struct Probes {
    enum class Kind { points, boxes, rays };

    Kind kind;
    std::vector<Probe> all;
};

// The exact test that the peers lack: the first box that a ray enters. As in Strata, one that holds the
// start does not count.
struct FirstHit {
    Probe ray;
    double fraction = 1;
    std::uint64_t id = 0;

    void offer(const Rect& box, std::uint64_t its_id) {
        const Vec2 low = (box.min - ray.from) / (ray.to - ray.from);
        const Vec2 high = (box.max - ray.from) / (ray.to - ray.from);
        const double enter = std::max(std::min(low.x, high.x), std::min(low.y, high.y));
        const double leave = std::min(std::max(low.x, high.x), std::max(low.y, high.y));
        if (enter < 0 || enter >= leave || enter >= fraction) return;
        fraction = enter;
        id = its_id;
    }
};

// `overlaps(box)` gives the sum of `mix(1, id)` over what a box overlaps, and `first_hit(ray)` an id or 0.
template <class Index> std::uint64_t probe_all(const Probes& probes, Index& index) {
    std::uint64_t digest = 0;
    for (const Probe& probe : probes.all) {
        digest = mix(digest, probes.kind == Probes::Kind::rays ? index.first_hit(probe)
                                                               : index.overlaps({probe.from, probe.to}));
    }
    return digest;
}

}  // namespace bench
