#include "games/open_world/world.hpp"
#include "games/rig.hpp"
#include "support/scratch_dir.hpp"

namespace strata::test {
namespace {

namespace wilds = sandbox::wilds;
using wilds::Ground;

struct Wilds : GameRig {
    explicit Wilds(const GameSetup& setup = {}) : GameRig(sandbox::start_open_world, setup) {}

    Layout layout() const { return game->layout(); }
    const wilds::Assets& assets() const { return wilds::assets_of(layout()); }
    wilds::Journey& journey() const { return layout().state<wilds::Journey>(); }

    void stand(Vec2 at, Vec2 facing) {
        journey().hero.teleport(at);
        journey().hero.get<TopDown>().facing = facing;
        tick(2);
    }
    void walk(Key key, int ticks) {
        engine.input().press(key);
        tick(ticks);
        engine.input().release(key);
        tick(10);
    }
    void go_far() {
        stand({1e6, -1e6}, {0, 1});
        tick(40);
        REQUIRE(!find_stream(layout()).is_placed("0,0"));
    }
    Instance at(Vec2 point, const Filter& filter) const { return layout().nearest(point, filter, 1); }
};

}  // namespace

TEST_CASE("open world: the land follows from the seed, and its parts agree at their seams") {
    const wilds::Survey west = wilds::survey_part({-1, 0}, 7), east = wilds::survey_part({0, 0}, 7);
    CHECK(wilds::survey_part({5, 5}, 7).tiles != wilds::survey_part({5, 5}, 8).tiles);
    for (const Ground ground : {Ground::sand, Ground::deep, Ground::grass, Ground::forest}) {
        for (std::size_t row = 0; row < wilds::part_tiles; ++row) {
            const auto corners = [&](const wilds::Survey& survey, std::size_t column) {
                return wilds::corners_of(
                    survey.tiles.at(std::size_t(ground)).at(row * wilds::part_tiles + column));
            };
            CHECK((corners(west, wilds::part_tiles - 1) >> 1 & 5) == (corners(east, 0) & 5));
        }
    }
}

TEST_CASE("open world: a pond on the corner of four parts stops the hero, until a plank covers it") {
    Wilds wilds;
    wilds.stand({0, -19}, {0, 1});
    wilds.tap(Key::x);
    wilds.tap(Key::x);
    wilds.go_far();
    CHECK(wilds["changed"] == 4);
    wilds.stand({0, -19}, {0, 1});
    wilds.walk(Key::down, 30);
    CHECK(wilds.journey().hero.position().y == doctest::Approx(-11).epsilon(0.01));
    wilds.tap(Key::c);
    wilds.walk(Key::down, 30);
    CHECK(wilds.journey().hero.position().y > 16);
    CHECK(wilds["wood"] == 5);
}

TEST_CASE("open world: what was felled, taken, pushed, lit and woken is so after a journey and a save") {
    const ScratchDir dir;
    const GameSetup setup{.save_file = dir / "wilds.save"};
    Wilds first(setup);
    const auto find = [&](Family family) { return first.layout().nearest({0, 0}, family); };
    const Vec2 tree = find(first.assets().trees).position(), coin = find(first.assets().coins).position();
    const Instance crate = find(first.assets().crates), sheep = find(first.assets().sheep);
    const Vec2 crate_was = crate.position();

    first.stand({0, 0}, {0, 1});
    first.tap(Key::v);
    first.stand(tree - Vec2{10, 0}, {1, 0});
    for (int blow = 0; blow < 3; ++blow) first.tap(PadButton::south);
    first.tick(60);
    first.stand(coin, {1, 0});
    first.stand(crate_was + Vec2{0, 10}, {0, -1});
    first.walk(Key::up, 15);
    const Vec2 crate_is = crate.position();
    CHECK(crate_is.y < crate_was.y - 2);
    first.stand(sheep.position() - Vec2{10, 0}, {1, 0});
    first.tap(Key::space);
    first.go_far();
    for (const Key key : {Key::escape, Key::down, Key::enter}) first.tap(key);
    REQUIRE(menu_over(first.layout()).text == "Your game is saved.");

    Wilds second({.seed = 99, .save_file = setup.save_file});
    CHECK(second.game->report() == first.game->report());
    second.tap(Key::enter);
    second.stand({-8, -8}, {0, 1});
    second.tick(40);
    const wilds::Assets& assets = second.assets();
    CHECK_FALSE(second.at(tree, assets.trees));
    CHECK(second.layout().count(assets.stump) == 1);
    CHECK_FALSE(second.at(coin, assets.coins));
    CHECK_FALSE(second.at(crate_was, assets.crates));
    CHECK(second.at(crate_is, assets.crates));
    CHECK(second.at({0, 16}, assets.campfire));
    CHECK(second.layout().count(
              Filter(assets.sheep).where([](Instance each) { return each.has<wilds::Roamer>(); })) == 1);
    CHECK(portable::distance(second.journey().dog.position(), second.journey().hero.position()) < 40);
}

TEST_CASE("open world: a long walk keeps nothing, and the dog keeps up" * doctest::test_suite("long")) {
    Wilds wilds({.seed = 3, .autoplay = true, .count = 1});
    double farthest_dog = 0;
    for (int tick = 0; tick < 3600; ++tick) {
        wilds.tick();
        const wilds::Journey& journey = wilds.journey();
        farthest_dog =
            std::max(farthest_dog, portable::distance(journey.dog.position(), journey.hero.position()));
    }
    CHECK(portable::length(wilds.journey().hero.position()) > 2000);
    CHECK(farthest_dog < 150);
    CHECK(wilds["changes"] == 1);
    CHECK(wilds["changed"] <= 2);  // that one, and the first campfire
    CHECK(wilds["placed"] < 36);
}

}  // namespace strata::test
