#include "api/access.hpp"
#include "support/scene.hpp"

namespace strata::test {

using namespace detail;

namespace {

constexpr std::size_t large_world = 100'000;

}  // namespace

TEST_CASE("the layers and cameras of a frame share the cache of still sprites, alike in every frame") {
    StillCache cache;
    CHECK_FALSE(cache.admit(0, 0, 10, 1000));
    for (int frame = 0; frame < 3; ++frame) {
        CHECK(cache.admit(0, 0, 2000, large_world));
        CHECK_FALSE(cache.admit(1, 0, 2000, large_world));
        CHECK_FALSE(cache.admit(0, 1, 2000, large_world));
        CHECK(cache.admit(2, 0, 500, large_world));
    }
    // Once the first layer is hidden, the second has its room.
    CHECK(cache.admit(1, 0, 2000, large_world));
    CHECK(cache.admit(2, 0, 500, large_world));
}

TEST_CASE_FIXTURE(Scene, "reading how a still sprite looks keeps its copy, and changing that drops it") {
    const Instance sprite = layer.spawn(red, {});
    for (std::size_t count = 0; count < large_world; ++count) layer.spawn(blue, {});
    World& world = Access::layout_state(sprite).world;
    const Slot slot = slot_of(Access::key(sprite));
    world.edit_appearance(slot).image = 0;
    const StillCache* const cache = world.stills_for(0, main_camera, 1);
    REQUIRE(cache != nullptr);
    world.remember_if_still(slot);

    CHECK(sprite.opacity() == 1);
    CHECK(sprite.tint() == Color{});
    CHECK(sprite.visible());
    CHECK(cache->find(slot) != nullptr);
    sprite.set_opacity(0.5);
    CHECK(cache->find(slot) == nullptr);
}

}  // namespace strata::test
