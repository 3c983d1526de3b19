// Moving every box and visiting every overlapping pair.
#include "movers.hpp"

#include <strata/strata.hpp>

namespace bench {
namespace {

using namespace strata;

// A whole tick through the public API, with default settings.
class StrataPairs {
public:
    StrataPairs(const MoverScene& scene, Order order, bool cells = true) {
        const ObjectType box = engine_.define({.name = "box"});
        const Layout layout = engine_.add_layout({.name = "race", .collision_cells = cells});
        const Layer layer = layout.add_layer({.name = "boxes"});
        for (const Mover& mover : scene.movers) {
            boxes_.push_back({layer.spawn(box, mover.position, {.size = mover.size}), mover.velocity});
        }
        layout.on_tick(
            [this, area = scene.area](double) {
                for (Box& moving : boxes_) {
                    moving.instance.set_position(travel(moving.instance.position(), moving.velocity, area));
                }
            },
            Phase::movement);
        layout.on_tick([=, this](double) {
            layout.each_overlap(
                box, box, [this](Instance a, Instance b) { digest_ += pair_digest(a.id(), b.id()); }, order);
        });
    }

    std::uint64_t step() {
        digest_ = 0;
        engine_.tick();
        return digest_;
    }

private:
    struct Box {
        Instance instance;
        Vec2 velocity;
    };

    Engine engine_;
    std::vector<Box> boxes_;
    std::uint64_t digest_ = 0;
};

// The peers are tuned for each scene: the hash's cell size, the tree's look-ahead and Box2D's scale.
std::vector<Contender> against_peers(const MoverScene& scene, double hash_cell, double lookahead,
                                     double pixels_per_metre) {
    return {contender<StrataPairs>("Strata", scene, Order::any),
            contender<StrataPairs>("Strata, Order::by_id", scene, Order::by_id),
            chipmunk_hash(scene, hash_cell), chipmunk_tree(scene, lookahead),
            box2d_tree(scene, pixels_per_metre)};
}

std::vector<Contender> against_brute_force() {
    const MoverScene scene = sparse_scene(1000);
    return {contender<StrataPairs>("Strata", scene, Order::any),
            contender<StrataPairs>("Strata, collision cells off", scene, Order::any, false)};
}

const bool added =
    add_race({"Pairs, sparse 10,000", [] { return against_peers(sparse_scene(10'000), 128, 6, 256); }}) &&
    add_race(
        {"Pairs, sparse 100,000", [] { return against_peers(sparse_scene(100'000), 192, 6, 256); }, 6}) &&
    add_race({"Pairs, crowd", [] { return against_peers(crowd_scene(), 48, 1, 64); }}) &&
    add_race({"Pairs, 1,000 movers", against_brute_force, 50});

}  // namespace
}  // namespace bench
