// on_collision and on_separation.
#include "support/scene.hpp"

namespace strata::test {
namespace {

// A red and a blue that overlap, and what has been heard of them.
struct Contact : Scene {
    void listen(const Filter& first, const Filter& second) {
        layout.on_collision(first, second, into(met));
        layout.on_separation(first, second, into(parted));
    }

    Instance b = layer.spawn(blue, {5, 0});
    Instance a = layer.spawn(red, {});
    Pairs met;
    Pairs parted;
};

}  // namespace

TEST_CASE_FIXTURE(Contact, "a pair fires once, and again only after it has parted") {
    listen(red, blue);
    tick();
    a.move_by({1, 0});
    tick(2);
    CHECK(met == Pairs{{a, b}});
    a.set_position({-5, 0});
    tick(2);
    CHECK(parted == Pairs{{a, b}});
    a.set_position({});
    tick();
    CHECK(met.size() == 2);
}

TEST_CASE_FIXTURE(Contact, "pairs are sampled once a tick") {
    listen(red, blue);
    tick();
    in_tick([&] {
        a.teleport({500, 0});
        CHECK(pairs().empty());
        a.teleport({});
    });
    tick();
    CHECK(met.size() == 1);
    CHECK(parted.empty());
}

TEST_CASE_FIXTURE(Contact, "each subscription keeps its own pairs") {
    listen(red, blue);
    tick();
    Pairs newcomer;
    layout.on_collision(things, things, into(newcomer));
    tick();
    CHECK(met.size() == 1);
    CHECK(newcomer == Pairs{{b, a}});
}

TEST_CASE_FIXTURE(Contact, "a pair parts when it stops colliding or passing a filter, and can meet again") {
    bool wanted = true;
    listen(Filter(red).on(layer).where([&](Instance) { return wanted; }), blue);
    const Layer other = layout.add_layer({.name = "other"});
    const std::vector<std::function<void(bool)>> switches{
        [&](bool on) { wanted = on; }, [&](bool on) { b.set_collides(on); },
        [&](bool on) { layer.set_collides(on); }, [&](bool on) { a.move_to_layer(on ? layer : other); }};
    tick();
    std::size_t rounds = 0;
    for (const auto& set : switches) {
        set(false);
        tick();
        CHECK(parted.size() == ++rounds);
        set(true);
        tick();
        CHECK(met.size() == rounds + 1);
    }
}

TEST_CASE("destruction in any phase separates, while the handle is still usable") {
    for (const Phase phase : {Phase::early, Phase::update, Phase::late}) {
        Contact scene;
        std::vector<Vec2> places;
        scene.layout.on_separation(scene.red, scene.blue,
                                   [&](Instance, Instance b) { places.push_back(b.position()); });
        scene.tick();
        scene.in_tick([&] { scene.b.destroy(); }, phase);
        CHECK(places == std::vector<Vec2>{{5, 0}});
        scene.tick();
        CHECK(places.size() == 1);
    }
}

TEST_CASE_FIXTURE(Contact, "an instance that takes the place of a destroyed one is a new collision") {
    listen(red, blue);
    tick();
    in_tick([&] { b.destroy(); });
    const Instance heir = layer.spawn(blue, {5, 0});
    tick();
    CHECK(met == Pairs{{a, b}, {a, heir}});
    CHECK(parted == Pairs{{a, b}});
}

TEST_CASE_FIXTURE(Contact, "pairs are dispatched by the first id and then the second") {
    const Instance a2 = layer.spawn(red, {-1, 0});
    const Instance b2 = layer.spawn(blue, {-2, 0});
    listen(red, blue);
    tick();
    CHECK(met == Pairs{{a, b}, {a, b2}, {a2, b}, {a2, b2}});
}

TEST_CASE_FIXTURE(Scene, "a bullet destroyed by its first hit makes no other") {
    layer.spawn(red, {});
    for (int count = 0; count < 3; ++count) layer.spawn(blue, {});
    int hits = 0;
    layout.on_collision(red, blue, [&](Instance bullet, Instance) {
        ++hits;
        bullet.destroy();
    });
    tick(2);
    CHECK(hits == 1);
}

TEST_CASE_FIXTURE(Contact, "a subscription cancelled by its first pair hears of no other") {
    layer.spawn(blue, {});
    Subscription once;
    once = layout.on_collision(red, blue, [&](Instance x, Instance y) {
        met.emplace_back(x, y);
        once.cancel();
    });
    tick(2);
    CHECK(met == Pairs{{a, b}});
}

TEST_CASE_FIXTURE(Contact, "events that an exception left undelivered fire in the next tick, once") {
    const Instance b2 = layer.spawn(blue, {});
    Pairs thrower;
    layout.on_collision(red, blue, [&](Instance x, Instance y) {
        thrower.emplace_back(x, y);
        if (y == b) throw std::logic_error("from the game");
    });
    listen(red, blue);
    CHECK_THROWS_AS(tick(), std::logic_error);
    CHECK(met.empty());
    tick(2);
    CHECK(thrower == Pairs{{a, b}, {a, b2}});
    CHECK(met == thrower);
}

TEST_CASE_FIXTURE(Contact, "an exception from a predicate loses no event") {
    bool broken = true;
    const Filter fragile = Filter(blue).where([&](Instance) {
        if (broken) throw std::logic_error("from the game");
        return true;
    });
    listen(red, fragile);
    CHECK_THROWS_AS(tick(), std::logic_error);
    CHECK_THROWS_AS(at({5, 0}, fragile), std::logic_error);
    CHECK_THROWS_AS(pairs(red, fragile), std::logic_error);
    broken = false;
    tick(2);
    CHECK(met == Pairs{{a, b}});
}

TEST_CASE_FIXTURE(Contact, "a camera move alone parts and joins a pair across a HUD") {
    a.move_to_layer(layout.add_layer({.name = "hud", .parallax = {0, 0}}));
    listen(red, blue);
    tick();
    camera.move_by({100, 0});
    tick();
    CHECK(parted.size() == 1);
    camera.move_by({-100, 0});
    tick();
    CHECK(met.size() == 2);
}

TEST_CASE("still pairs are not retested, wherever the camera starts") {
    for (const std::optional<Rect>& bounds : {std::optional<Rect>(), {Rect::around({}, {100, 100})}}) {
        Scene scene;
        const Layout layout = scene.engine.add_layout({.name = "room", .bounds = bounds});
        scene.engine.go_to(layout);
        const Layer layer = layout.add_layer({.name = "main"});
        for (int count = 0; count < 50; ++count) layer.spawn(scene.red, {count * 5, 0});
        Pairs met;
        layout.on_collision(scene.red, scene.red, into(met));
        scene.tick();
        layout.camera().move_by({10, 0});
        scene.tick();
        CHECK(met.size() == 49);
        CHECK(layout.stats().collision_checks == 0);
    }
}

}  // namespace strata::test
