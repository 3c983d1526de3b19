// The broad phases of Chipmunk and Box2D on their own, without their physics.
#pragma once

#include "probes.hpp"

namespace bench {

inline constexpr const char* hash_name = "Chipmunk cpSpaceHash";
inline constexpr const char* tree_name = "Chipmunk cpBBTree";
inline constexpr const char* box2d_name = "Box2D 3 b2DynamicTree";

// Box2D 3 is raced only where it is installed. Elsewhere peer_box2d.cpp is not built.
#ifdef BOX2D_IS_INSTALLED
inline constexpr bool races_box2d = true;
#else
inline constexpr bool races_box2d = false;
#endif

struct Box2dTuning {
    double lookahead = 0;   // in ticks: how far a fat box reaches along its velocity
    double margin = 0;      // in pixels, on every side
    bool rebuilds = false;  // in each tick, after enlarging the proxies, rather than moving them one by one
};

// Each step moves every mover, updates the index and visits every overlapping pair.
Contender chipmunk_hash(const MoverScene& scene, double cell_size);
Contender chipmunk_tree(const MoverScene& scene, double lookahead);
Contender box2d_tree(const MoverScene& scene, Box2dTuning tuning);

// Each step puts every probe to the scene's still boxes.
Contender chipmunk_hash(const MoverScene& scene, const Probes& probes, double cell_size);
Contender chipmunk_tree(const MoverScene& scene, const Probes& probes);
Contender box2d_tree(const MoverScene& scene, const Probes& probes);

}  // namespace bench
