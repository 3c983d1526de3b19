#include "support/checks.hpp"

#include <strata/strata.hpp>

namespace strata::test {
namespace {

constexpr Color dark{0, 0, 0}, lit{9, 9, 9}, marked{200, 0, 0, 7};

// Two maps that start alike: one is a type's image, and the other an instance's.
struct Maps {
    Image blank() { return engine.make_image({4, 4}, std::vector(16, dark)); }
    static void set(const Image& image, glm::ivec2 at, Color color) {
        image.set_pixels(at, {1, 1}, std::array{color});
    }
    Image last_shown_in(Layout in) const {
        Image last;
        in.each(type, [&](Instance each) { last = each.image(); });
        return last;
    }

    Maps() {
        const Layer layer = layout.add_layer({});
        layer.spawn(type, {});
        layer.spawn(type, {}).set_image(second.region({1, 1}, {2, 2}));
    }

    Engine engine;
    Image first = blank(), second = blank();
    ObjectType type = engine.define({.name = "map", .image = first});
    Layout layout = engine.add_layout({.name = "cave"});
};

}  // namespace

TEST_CASE_FIXTURE(Maps, "set_pixels refuses what does not fit, and changes nothing") {
    CHECK_ERROR(invalid_argument, "outside", first.set_pixels({3, 3}, {2, 1}, std::vector(2, lit)));
    CHECK_ERROR(invalid_argument, "3 were given", first.set_pixels(std::vector(3, lit)));
    CHECK_ERROR(invalid_argument, "size", first.set_pixels({3, 3}, {-1, -1}, std::vector(1, lit)));
    first.set_pixels({4, 4}, {0, 0}, {});
    CHECK(first.pixel({3, 3}) == dark);
}

TEST_CASE_FIXTURE(Maps, "a snapshot brings back each made image's pixels as they were") {
    const Snapshot untouched = take_snapshot(layout);
    set(first, {0, 0}, lit);
    set(second, {1, 1}, marked);
    const Snapshot explored = take_snapshot(layout);
    set(first, {3, 3}, lit);
    set(second, {1, 1}, lit);

    const Layout again = restore_snapshot(engine, explored);
    CHECK(last_shown_in(again) == second.region({1, 1}, {2, 2}));
    CHECK((first.pixel({0, 0}) == lit && first.pixel({3, 3}) == dark && second.pixel({1, 1}) == marked));
    restore_snapshot(engine, untouched);
    CHECK((first.pixel({0, 0}) == dark && second.pixel({1, 1}) == dark));

    Maps elsewhere;
    const Layout loaded = restore_snapshot(elsewhere.engine, explored);
    CHECK(elsewhere.last_shown_in(loaded) == elsewhere.second.region({1, 1}, {2, 2}));
    CHECK((elsewhere.first.pixel({0, 0}) == lit && elsewhere.first.pixel({1, 1}) == dark));
    CHECK(elsewhere.second.pixel({1, 1}) == marked);
}

TEST_CASE_FIXTURE(Maps, "a snapshot leaves another layout's image alone, and a failed load leaves all") {
    const Image other = blank();
    engine.add_layout({.name = "town"}).add_layer({}).spawn(type, {}).set_image(other);
    set(other, {0, 0}, lit);
    set(first, {0, 0}, lit);
    const Snapshot snapshot = take_snapshot(layout);
    set(other, {0, 0}, marked);
    set(first, {0, 0}, marked);
    CHECK_THROWS(restore_game(engine, snapshot, [](Layout) { throw std::runtime_error("no"); }));
    CHECK(first.pixel({0, 0}) == marked);
    restore_snapshot(engine, snapshot);
    CHECK((first.pixel({0, 0}) == lit && other.pixel({0, 0}) == marked));
}

TEST_CASE_FIXTURE(Maps, "loading a game sets the pixels of a map that the game has made anew") {
    for (const bool named : {false, true}) {
        Image fog;
        const auto start_level = [&] {
            fog = engine.make_image({2, 2}, std::vector(4, dark));
            if (named) name_image(fog, "fog");
            const Layout old = std::exchange(layout, engine.add_layout({}));
            layout.add_layer({}).spawn(type, {}).set_image(fog);
            engine.go_to(layout);
            engine.remove_layout(old);
            engine.tick();
        };
        start_level();
        set(fog, {1, 0}, lit);
        const Snapshot saved = take_snapshot(engine);
        start_level();
        layout = restore_game(engine, saved);
        CHECK(fog.pixel({1, 0}) == lit);
        CHECK(last_shown_in(layout) == fog);
    }
}

}  // namespace strata::test
