// The broad phases of Chipmunk and Box2D on their own, without their physics.
#pragma once

#include "probes.hpp"

namespace bench {

inline constexpr const char* hash_name = "Chipmunk cpSpaceHash";
inline constexpr const char* tree_name = "Chipmunk cpBBTree";
inline constexpr const char* box2d_name = "Box2D b2BroadPhase";

inline std::vector<Goal> ahead_of_the_best_peer(double ratio) {
    return {{"Strata", ratio, Goal::times_as_fast, {hash_name, tree_name, box2d_name}}};
}

// Each step moves every mover, updates the index and visits every overlapping pair.
Contender chipmunk_hash(const MoverScene& scene, double cell_size);
Contender chipmunk_tree(const MoverScene& scene, double lookahead);
Contender box2d_tree(const MoverScene& scene, double pixels_per_metre);

// Each step puts every probe to the scene's still boxes.
Contender chipmunk_hash(const MoverScene& scene, const Probes& probes, double cell_size);
Contender chipmunk_tree(const MoverScene& scene, const Probes& probes);
Contender box2d_tree(const MoverScene& scene, const Probes& probes);

}  // namespace bench
