// Moving every box and visiting every overlapping pair.
#include "arena.hpp"
#include "peers.hpp"

namespace bench {
namespace {

using namespace strata;

class StrataPairs : public Arena {
public:
    StrataPairs(const MoverScene& scene, Order order, bool cells = true) : Arena(scene) {
        layout_.set_collision_cells(cells);
        visit_pairs(mover_, mover_, order);
        if (!scene.still.empty()) visit_pairs(mover_, still_, order);
    }

    std::string note() const {
        const Stats stats = layout_.stats();
        return std::to_string(stats.collision_checks) + " checks, " + std::to_string(stats.moved_cells) +
               " changed cells";
    }
};

class DisturbedPairs : public StrataPairs {
public:
    explicit DisturbedPairs(const MoverScene& scene) : StrataPairs(scene, Order::any) { disturb_scenery(); }
};

// The peers are tuned for each scene: the hash's cell size, the tree's look-ahead and Box2D's scale.
std::vector<Contender> against_peers(const MoverScene& scene, double hash_cell, double lookahead,
                                     double pixels_per_metre) {
    return {contender<StrataPairs>("Strata", scene, Order::any),
            contender<StrataPairs>("Strata, Order::by_id", scene, Order::by_id),
            chipmunk_hash(scene, hash_cell), chipmunk_tree(scene, lookahead),
            box2d_tree(scene, pixels_per_metre)};
}

std::vector<Contender> mixed() {
    const MoverScene scene = mixed_scene();
    std::vector<Contender> all = against_peers(scene, 128, 4, 256);
    all.insert(all.begin() + 2, contender<DisturbedPairs>("Strata, a still box set each tick", scene));
    return all;
}

std::vector<Contender> against_brute_force() {
    const MoverScene scene = sparse_scene(1000);
    return {contender<StrataPairs>("Strata", scene, Order::any),
            contender<StrataPairs>("Strata, collision cells off", scene, Order::any, false)};
}

const bool added =
    add_race({"Pairs, sparse 10,000", [] { return against_peers(sparse_scene(10'000), 128, 6, 256); }, 20, 20,
              ahead_of_the_best_peer(2)}) &&
    add_race({"Pairs, sparse 100,000", [] { return against_peers(sparse_scene(100'000), 192, 6, 256); }, 5,
              20, ahead_of_the_best_peer(4)}) &&
    add_race({"Pairs, crowd", [] { return against_peers(crowd_scene(), 48, 1, 64); }, 10, 20,
              ahead_of_the_best_peer(4)}) &&
    add_race({"Pairs, mixed", mixed, 20, 100, ahead_of_the_best_peer(1.2)}) &&
    add_race({"Pairs, 1,000 movers",
              against_brute_force,
              20,
              100,
              {{"Strata", 10, Goal::times_as_fast, {"Strata, collision cells off"}}}});

}  // namespace
}  // namespace bench
