// Whether platformers feel the size of the world.
#include "race.hpp"

#include <strata/strata.hpp>

#include <cmath>
#include <stdexcept>

namespace bench {
namespace {

using namespace strata;

// The world is a square of rooms, each of ten solids: six blocks of floor, two walls, a slope and a ledge.
// 1,000 platformers run and jump, each in a room of its own, so they do the same in any world. They keep to a
// block of rooms in the middle, or are scattered evenly over all of them, where they share no memory.
class Rooms {
public:
    Rooms(int solids, bool scattered) {
        constexpr int runners = 1000;
        constexpr int block_side = 32;
        const ObjectType block = engine_.define({.name = "block", .origin = {0, 0}, .components = {Solid{}}});
        const ObjectType runner =
            engine_.define({.name = "runner",
                            .size = {16, 24},
                            .components = {Platformer{.jump_speed = 450, .read_input = false}}});
        const Shape slope = Shape::polygon({{0, 1}, {1, 0}, {1, 1}});
        const Layout layout = engine_.add_layout({.name = "race"});
        const Layer layer = layout.add_layer({.name = "main"});

        const int rooms = solids / 10;
        const int columns = static_cast<int>(std::ceil(std::sqrt(rooms)));
        for (int room = 0; room < rooms; ++room) {
            const Vec2 corner = Vec2{room % columns, room / columns} * 256.0;
            const auto put = [&](Vec2 place, Vec2 size) {
                const Instance made = layer.spawn(block, corner + place);
                made.set_size(size);
                return made;
            };
            for (int column = 0; column < 6; ++column) put({32 + 32 * column, 224}, {32, 32});
            put({0, 0}, {32, 256});
            put({224, 0}, {32, 256});
            put({192, 192}, {32, 32}).set_shape(slope);
            put({32, 176}, {48, 16});
            const glm::ivec2 in_block =
                glm::ivec2{room % columns, room / columns} - (columns - block_side) / 2;
            const bool is_in_block = in_block.x >= 0 && in_block.x < block_side && in_block.y >= 0 &&
                                     in_block.y * block_side + in_block.x < runners;
            if (scattered ? room % (rooms / runners) == 0 : is_in_block)
                runners_.push_back({layer.spawn(runner, corner + 128.0), corner});
        }
    }

    std::uint64_t step() {
        for (const Runner& runner : runners_) {
            Platformer& state = runner.body.get<Platformer>();
            if (state.walk == 0 || state.wall != 0) state.walk = -state.facing;
            state.jump = random_.chance(0.02);
        }
        engine_.tick();
        // Rounding differs with the distance from the origin, so the answer is how many are in their rooms.
        std::uint64_t at_home = 0;
        for (const Runner& runner : runners_)
            at_home += Rect{{32, 0}, {224, 224}}.contains(runner.body.position() - runner.corner);
        if (at_home != runners_.size()) throw std::runtime_error("a platformer has left its room");
        return at_home;
    }

private:
    struct Runner {
        Instance body;
        Vec2 corner;
    };

    Engine engine_;
    Random random_;
    std::vector<Runner> runners_;
};

std::vector<Contender> small_and_large() {
    return {contender<Rooms>("among 10,000 solids", 10'000, false),
            contender<Rooms>("among 1,000,000 solids", 1'000'000, false),
            contender<Rooms>("scattered over 1,000,000 solids", 1'000'000, true)};
}

const bool added = add_race({"Tick, 1,000 platformers", small_and_large, 12, 60});

}  // namespace
}  // namespace bench
