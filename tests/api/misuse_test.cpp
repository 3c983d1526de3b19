// Lines that are natural to write, and must either work or fail to compile.
#include "support/scene.hpp"

namespace strata::test {
namespace {

template <class T>
constexpr bool is_component = requires(Instance instance, T value) { instance.add(value); };
static_assert(is_component<Tilemap> && is_component<Solid> && std::is_convertible_v<Solid, AnyComponent>);
static_assert(!is_component<TilemapDef> && !is_component<NavGridDef> && !is_component<ParticleEmitterDef>);
static_assert(!is_component<NinePatchDef> && !is_component<TiledBackgroundDef> &&
              !is_component<LineGraphicDef>);
static_assert(!is_component<AnyComponent> && !std::is_convertible_v<TilemapDef, AnyComponent>);

template <class At>
constexpr int cell_takers = requires(Tilemap map, At at) { map.tile(at); } + requires(Tilemap map, At at) {
    map.set_tile(at, {});
} + requires(Tilemap map, At at) { map.cell_center(at); } + requires(NavGrid grid, At at) {
    grid.blocked(at);
} + requires(NavGrid grid, At at) { grid.cost(at); } + requires(NavGrid grid, At at) {
    grid.cell_center(at);
} + requires(TileGrid grid, At at) { grid.box(at); };
static_assert(cell_takers<glm::ivec2> == 7 && cell_takers<Vec2> == 0 && cell_takers<glm::vec2> == 0);

int doubled(int number) {
    return 2 * number;
}

TEST_CASE("a FunctionRef takes functions, mutable lambdas and results that it has no use for") {
    const auto twice = [](FunctionRef<int(int)> fn) { return fn(fn(3)); };
    CHECK(twice(doubled) == 12);
    CHECK(twice(&doubled) == 12);
    CHECK(twice([calls = 0](int number) mutable { return number + ++calls; }) == 6);
    int count = 0;
    [](FunctionRef<void()> fn) { fn(); }([&] { return ++count; });
    CHECK(count == 1);
}

TEST_CASE_FIXTURE(Scene, "the contacts and bytes of a temporary outlive it") {
    const Instance wall = layer.spawn(blue, {20, 0});
    wall.add(Solid{});
    Instances met;
    for (const SlideContact& contact : move_and_slide(layer.spawn(red, {}), {50, 0}).contacts())
        met.push_back(contact.instance);
    CHECK(met == Instances{wall});

    const auto bytes = take_snapshot(layout).bytes();
    CHECK(Snapshot(bytes) == take_snapshot(layout));
}

TEST_CASE_FIXTURE(Scene, "a subscription that is tied to an instance which is gone ends at once") {
    const Instance gone = layer.spawn(red, {});
    gone.destroy();
    tick();
    int ticks = 0;
    const Subscription ticker = layout.on_tick([&](double) { ++ticks; }).until_destroyed(gone);
    tick();
    CHECK(ticks == 0);
    CHECK_FALSE(ticker);
    CHECK_NOTHROW(ticker.until_destroyed({}));
}

}  // namespace
}  // namespace strata::test
