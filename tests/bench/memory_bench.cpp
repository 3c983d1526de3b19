// What a still sprite takes that is both in collision cells and in render cells.
#include "race.hpp"

#include <strata/strata.hpp>

#include <spdlog/fmt/fmt.h>

namespace bench {
namespace {

using namespace strata;

// The world is a row of squares of 6400 pixels with 30,000 sprites each. A step ticks, and looks at the
// first.
class CollidingScenery {
public:
    explicit CollidingScenery(int count) {
        Random random(1);
        for (int made = 0; made < count; ++made) {
            const int square = made / 30'000;
            layer_.spawn(sprite_, random.point_in({{0, 0}, {6400, 6400}}) + Vec2{square * 6400, 0});
        }
        // Before the first tick, so that the cells are filled everywhere.
        layout_.query_point({}, sprite_, [](Instance) {});
        for (int frame = 0; frame < 3; ++frame) step();
    }

    std::uint64_t step() {
        engine_.tick();
        std::uint64_t digest = layer_.draw_order().size();
        layout_.query_circle({3200, 3200}, 500, sprite_,
                             [&](Instance found) { digest = mix(digest, found.id()); });
        return digest;
    }

private:
    Engine engine_;
    ObjectType sprite_ = engine_.define({.name = "sprite", .size = {32, 32}});
    Layout layout_ = engine_.add_layout({.name = "race"});
    Layer layer_ = layout_.add_layer({.name = "scenery"});
};

Contender weighed(const char* name, int count) {
    constexpr double goal = 220, aim = 128;
    const double before = resident_bytes();
    Contender made = contender<CollidingScenery>(name, count);
    const double resident = (resident_bytes() - before) / count;
    made.note = [=, reserved = made.bytes / count] {
        return fmt::format("{:.0f} bytes a sprite, goal at most {} (aim {}){}; {:.0f} with the room that "
                           "arrays have reserved",
                           resident, goal, aim, resident > goal ? ": SHORT" : "", reserved);
    };
    return made;
}

// Arrays double, so the third has just doubled and the last is nearly full.
std::vector<Contender> sizes() {
    return {weighed("30,000", 30'000), weighed("100,000", 100'000), weighed("132,000", 132'000),
            weighed("1,000,000", 1'000'000)};
}

const bool added = add_race({"Memory, still colliding sprites", sizes, 4});

}  // namespace
}  // namespace bench
