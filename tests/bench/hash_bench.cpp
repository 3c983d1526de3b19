// The state hash of a large world in which little changes.
#include "race.hpp"

#include <strata/strata.hpp>

#include <cmath>

namespace bench {
namespace {

using namespace strata;

struct Fuse {
    Timer timer;
    Instance neighbour;
};

// For each of its things it has a component with two handles, a waiting timer and sixteen tiles.
class HashedWorld {
public:
    explicit HashedWorld(int count) {
        register_component<Fuse>(engine_, "Fuse", {{"timer", &Fuse::timer}, {"neighbour", &Fuse::neighbour}});
        const ObjectType type = engine_.define({.name = "thing", .size = {16, 16}});
        const Layer layer = layout_.add_layer({});
        ground_ = layer.spawn(engine_.define({.name = "ground"}), {});
        Tilemap& map = ground_.add(Tilemap({.tileset = Tileset({"tiles", {{}, {}}})}));
        const int side = static_cast<int>(4 * std::sqrt(count));
        for (int at = 0; at < side * side; ++at) map.set_tile({at % side, at / side}, {1});
        Instance last;
        for (int made = 0; made < count; ++made) {
            const Instance thing = layer.spawn(type, {made % 1000 * 64, made / 1000 * 64});
            thing.add(Fuse{start_timer(thing, 1e6), std::exchange(last, thing)});
            if (made < 200) movers_.push_back(thing);
        }
        for (int warming = 0; warming < 3; ++warming) step();
    }

    std::uint64_t step() {
        for (const Instance mover : movers_) mover.move_by({1, 0});
        ground_.get<Tilemap>().set_tile({}, {1 + static_cast<std::uint32_t>(engine_.tick_count() % 2)});
        engine_.tick();
        state_hash(engine_);
        return layout_.stats().entries_hashed;
    }

private:
    Engine engine_;
    Layout layout_ = engine_.add_layout({});
    Instance ground_;
    std::vector<Instance> movers_;
};

std::vector<Contender> hashed_worlds() {
    std::vector<Contender> all;
    for (const int count : {10'000, 100'000, 1'000'000})
        all.push_back(contender<HashedWorld>(std::to_string(count) + " things", count));
    return all;
}

// Far coins that spin, and 200 that are read as a frame would read them.
class SpinningCoins {
public:
    explicit SpinningCoins(int count) {
        const FrameGrid sheet{.image = engine_.make_image({64, 16}, std::vector<Color>(1024)),
                              .cell_size = {16, 16}};
        const ClipSet clips = define_clips(engine_, "coin", {{"spin", sheet.range(0, 3)}});
        const ObjectType type = engine_.define({.name = "coin", .components = {Animator(clips)}});
        const Layer layer = engine_.add_layout({}).add_layer({});
        for (int made = 0; made < count; ++made) {
            const Instance coin = layer.spawn(type, {made % 1000 * 64, made / 1000 * 64});
            if (made < 200) near_.push_back(coin);
        }
        engine_.tick();
    }

    std::uint64_t step() {
        engine_.tick();
        std::uint64_t sum = 0;
        for (const Instance coin : near_) sum += static_cast<std::uint64_t>(animation_of(coin).frame());
        return sum;
    }

private:
    Engine engine_;
    std::vector<Instance> near_;
};

std::vector<Contender> spinning_coins() {
    std::vector<Contender> all;
    for (const int count : {10'000, 1'000'000})
        all.push_back(contender<SpinningCoins>(std::to_string(count) + " coins", count));
    return all;
}

const bool added = add_race({"World: a tick and its state hash, while 200 things move", hashed_worlds}) &&
                   add_race({"World: a tick among looping clips", spinning_coins});

}  // namespace
}  // namespace bench
