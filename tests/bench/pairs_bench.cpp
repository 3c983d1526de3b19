// Moving every box and visiting every overlapping pair.
#include "arena.hpp"
#include "peers.hpp"

namespace bench {
namespace {

using namespace strata;

// How a game might ask.
struct Asking {
    Order order = Order::any;
    bool by_all = false;    // with one query against Filter::all(), and not one for each group
    bool disturbs = false;  // it sets a still box in each tick
    bool in_turns = false;  // and each time another
    bool cells = true;
};

class StrataPairs : public Arena {
public:
    StrataPairs(const MoverScene& scene, Asking asking) : Arena(scene) {
        layout_.set_collision_cells(asking.cells);
        if (asking.disturbs) disturb_scenery(asking.in_turns);
        visit_pairs(mover_, asking.by_all ? Filter::all() : Filter(mover_), asking.order);
        if (!scene.still.empty() && !asking.by_all) visit_pairs(mover_, still_, asking.order);
    }

    std::string note() const { return std::to_string(layout_.stats().collision_checks) + " checks"; }
};

constexpr const char* by_id = "Strata, Order::by_id";
constexpr const char* by_all = "Strata, one Filter::all() query";
constexpr const char* disturbed = "Strata, a still box set each tick";

// The peers are tuned for each scene.
struct Tunings {
    double hash_cell, tree_lookahead;
    Box2dTuning box2d;
};

std::vector<Contender> against_peers(const MoverScene& scene, const Tunings& tunings) {
    std::vector all{contender<StrataPairs>("Strata", scene, Asking{}),
                    contender<StrataPairs>(by_id, scene, Asking{.order = Order::by_id})};
    if (!scene.still.empty()) {
        all.push_back(contender<StrataPairs>(by_all, scene, Asking{.by_all = true}));
        all.push_back(contender<StrataPairs>(disturbed, scene, Asking{.disturbs = true}));
        all.push_back(contender<StrataPairs>("Strata, another one set each tick", scene,
                                             Asking{.disturbs = true, .in_turns = true}));
    }
    all.push_back(chipmunk_hash(scene, tunings.hash_cell));
    all.push_back(chipmunk_tree(scene, tunings.tree_lookahead));
    if constexpr (races_box2d) all.push_back(box2d_tree(scene, tunings.box2d));
    return all;
}

Goal over(const char* peer, double floor, double aim, const char* contender = "Strata") {
    return {contender, floor, Goal::times_as_fast, {peer}, aim};
}

Goal no_cliff() {
    return {disturbed, 1.3, Goal::times_the_time, {"Strata"}};
}

// A turn is long enough for work that a contender does only now and then.
bool add_pairs(std::string name, MoverScene (*scene)(), Tunings tunings, int rounds, int steps_per_turn,
               std::vector<Goal> goals) {
    if (!races_box2d) std::erase_if(goals, [](const Goal& goal) { return goal.rivals[0] == box2d_name; });
    return add_race({std::move(name), [=] { return against_peers(scene(), tunings); }, rounds, steps_per_turn,
                     std::move(goals)});
}

std::vector<Contender> against_brute_force() {
    const MoverScene scene = sparse_scene(1000);
    return {contender<StrataPairs>("Strata", scene, Asking{}),
            contender<StrataPairs>("Strata, collision cells off", scene, Asking{.cells = false})};
}

const bool added = add_pairs("Pairs, sparse 10,000", [] { return sparse_scene(10'000); },
                             {128, 6, {64, 0.5, true}}, 7, 200, {over(box2d_name, 1.1, 1.8)}) &&
                   add_pairs("Pairs, sparse 100,000", [] { return sparse_scene(100'000); },
                             {192, 6, {64, 0.5, true}}, 3, 100, {over(box2d_name, 1.5, 3)}) &&
                   add_pairs("Pairs, crowd", crowd_scene, {48, 1, {16, 0.5, true}}, 5, 60,
                             {over(box2d_name, 2.8, 4), over(box2d_name, 1.8, 3, by_id)}) &&
                   add_pairs("Pairs, mixed, strips", [] { return mixed_scene(Giants::strips); },
                             {128, 4, {96, 0.5, true}}, 11, 300, {over(box2d_name, 1, 1.5), no_cliff()}) &&
                   add_pairs("Pairs, mixed, squares", [] { return mixed_scene(Giants::squares); },
                             {192, 8, {112, 0.5, true}}, 7, 300,
                             {over(box2d_name, 0.7, 1), over(tree_name, 1.1, 2, by_all), no_cliff()}) &&
                   add_race({"Pairs, 1,000 movers",
                             against_brute_force,
                             20,
                             100,
                             {{"Strata", 10, Goal::times_as_fast, {"Strata, collision cells off"}}}});

}  // namespace
}  // namespace bench
