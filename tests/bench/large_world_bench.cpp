// Calls whose answers are small, among 10,000 still sprites and among 1,000,000.
#include "race.hpp"

#include <strata/strata.hpp>

#include <array>
#include <string>

namespace bench {
namespace {

using namespace strata;

// Trees 64 pixels apart, of which the first 100 by 100 stand alike in both sizes. Each step makes one call.
class Forest {
public:
    using Call = std::uint64_t (*)(Forest&);

    Forest(int side, Call call) : call_(call) {
        // No step can use a family twice for its first query.
        for (int made = 0; made < 32; ++made)
            families.push_back(engine.family("family " + std::to_string(made)));
        tree = engine.define({.name = "tree", .size = {16, 16}, .families = families});
        hero = actors.spawn(engine.define({.name = "hero", .size = {16, 16}}), {640, 640});
        for (int at = 0; at < side * side; ++at) woods.spawn(tree, Vec2{at % side, at / side} * 64.0);
        for (int done = 0; done < 3; ++done) engine.tick();
    }

    std::uint64_t step() { return call_(*this); }
    Family fresh_family() { return families[used_++ % families.size()]; }

    Engine engine;
    Layout layout = engine.add_layout({.name = "race"});
    Layer woods = layout.add_layer({.name = "woods"});
    Layer actors = layout.add_layer({.name = "actors"});
    std::vector<Family> families;
    ObjectType tree;
    Instance hero;

private:
    Call call_;
    std::size_t used_ = 0;
};

std::uint64_t first_query(Forest& forest) {
    std::uint64_t found = 0;
    forest.layout.query_circle({3200, 3200}, 200, forest.fresh_family(), [&](Instance) { ++found; });
    return found;
}

std::uint64_t first_subscription(Forest& forest) {
    std::uint64_t met = 0;
    const Subscription once = forest.layout.on_collision(forest.hero.type(), forest.fresh_family(),
                                                         [&](Instance, Instance) { ++met; });
    forest.engine.tick();
    once.cancel();
    return met;
}

std::uint64_t switch_layer(Forest& forest) {
    forest.woods.set_collides(!forest.woods.collides());
    forest.engine.tick();
    return forest.hero.first_overlap(forest.tree) ? 1 : 0;
}

// Rows of two types in turns. Each sprite overlaps its neighbours in the row, and so many overlap one of the
// other type. Each step is the first tick of a subscription for two families that nothing has asked about.
class Hedges {
public:
    Hedges(int side, int meetings) {
        std::array<ObjectType, 2> types;
        for (std::size_t kind = 0; kind < 2; ++kind) {
            const std::string name = std::to_string(kind);
            while (families_[kind].size() < 24)
                families_[kind].push_back(
                    engine_.family(name + "/" + std::to_string(families_[kind].size())));
            types[kind] = engine_.define({.name = name, .size = {16, 16}, .families = families_[kind]});
        }
        const Layer layer = layout_.add_layer({.name = "hedges"});
        for (int at = 0; at < side * side; ++at)
            layer.spawn(types[at / side % 2 == 0 ? 0 : 1], Vec2{at % side * 12, at / side * 20});
        for (int made = 0; made < meetings; ++made) {
            const int at = made * (side * side / 2 / meetings);
            layer.spawn(types[1], Vec2{at % side * 12, at / side * 40}, {.size = {2, 2}});
        }
        for (int done = 0; done < 3; ++done) engine_.tick();
    }

    std::uint64_t step() {
        const std::size_t fresh = used_++ % families_[0].size();
        met_ = 0;
        const Subscription once = layout_.on_collision(families_[0][fresh], families_[1][fresh],
                                                       [&](Instance, Instance) { ++met_; });
        engine_.tick();
        once.cancel();
        return met_;
    }
    std::string note() const { return std::to_string(met_) + " pairs"; }

private:
    Engine engine_;
    Layout layout_ = engine_.add_layout({.name = "race"});
    std::array<std::vector<Family>, 2> families_;
    std::size_t used_ = 0;
    std::uint64_t met_ = 0;
};

bool add_hedges(const std::string& pairs, int meetings) {
    const auto sizes = [=] {
        return std::vector{contender<Hedges>("10,000 sprites", 100, meetings),
                           contender<Hedges>("1,000,000 sprites", 1000, meetings)};
    };
    return add_race({"Calls, interleaved groups, " + pairs + " pairs", sizes, 4, 4});
}

bool add_call(std::string name, Forest::Call call) {
    const auto sizes = [=] {
        return std::vector{contender<Forest>("10,000 sprites", 100, call),
                           contender<Forest>("1,000,000 sprites", 1000, call)};
    };
    return add_race({std::move(name), sizes, 4, 4});
}

const bool added = add_call("Calls, the first query for a family", first_query) &&
                   add_call("Calls, the first tick of a collision subscription", first_subscription) &&
                   add_hedges("100", 100) && add_hedges("5,000", 5000) &&
                   add_call("Calls, switching a layer's collisions", switch_layer);

}  // namespace
}  // namespace bench
