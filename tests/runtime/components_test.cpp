#include "support/dice.hpp"
#include "support/scene.hpp"

#include <map>
#include <memory>
#include <string>

namespace strata::test {
namespace {

struct Health {
    int points = 3;
};
struct Name {
    std::string text;
};
struct Unique {
    std::unique_ptr<int> value;
};
struct Fixed {
    const int value;
};
struct alignas(128) Wide {
    char byte = 0;
};
struct Counted {
    std::shared_ptr<int> token;
};

// A behaviour as a game would write it.
struct Drift {
    Vec2 velocity{60, 0};

    void validate() const {
        if (velocity.x < 0) throw Error(ErrorCode::invalid_argument, "no drifting left");
    }
    static void install(Layout layout) {
        layout.on_tick(
            [=](double dt) {
                layout.each<Drift>([&](Instance self, Drift& drift) { self.move_by(drift.velocity * dt); });
            },
            Phase::movement);
    }
};

// Destroys another instance when it goes.
struct Leash {
    Instance pet;

    explicit Leash(Instance held) : pet(held) {}
    Leash(Leash&& other) noexcept : pet(std::exchange(other.pet, {})) {}
    ~Leash() { pet.destroy(); }
};

struct Game : Scene {
    Instance with_health(int points) {
        const Instance instance = layer.spawn(red, {});
        instance.add(Health{points});
        return instance;
    }
    std::vector<int> healths() const {
        std::vector<int> all;
        layout.each<const Health>([&](Instance, const Health& health) { all.push_back(health.points); });
        return all;
    }

    Instance hero = layer.spawn(blue, {});
};

}  // namespace

TEST_CASE_FIXTURE(Game, "any movable struct is a component") {
    CHECK(hero.add<Health>().points == 3);
    hero.add(Unique{std::make_unique<int>(7)});
    hero.add(Fixed{1});
    hero.add(Fixed{2});
    CHECK(*hero.get<Unique>().value == 7);
    CHECK(hero.get<const Fixed>().value == 2);
    CHECK(reinterpret_cast<std::uintptr_t>(&hero.add<Wide>()) % 128 == 0);
    CHECK(hero.has<Health>());
    CHECK(hero.find<Name>() == nullptr);
}

TEST_CASE_FIXTURE(Game, "a missing component is named, and so is the instance's type") {
    CHECK_ERROR(not_found, "of type \"blue\" has no component", hero.get<Health>());
    CHECK_ERROR(not_found, "::Health", hero.get<Health>());
    hero.remove<Health>();
    hero.destroy();
    tick();
    CHECK_ERROR(stale_handle, "destroyed", hero.find<Health>());
}

TEST_CASE_FIXTURE(Game, "a reference lasts until the tick ends, whatever is added or removed") {
    const Instance first = with_health(1);
    Health& kept = hero.add(Health{9});
    first.destroy();
    for (int made = 0; made < 10'000; ++made) with_health(made);
    CHECK(&hero.add(Health{10}) == &kept);
    hero.remove<Health>();
    CHECK_FALSE(hero.has<Health>());
    CHECK(kept.points == 10);
}

TEST_CASE_FIXTURE(Game, "an iteration skips the destroyed and the removed, and does not see the new") {
    const Instances all{with_health(0), with_health(1), with_health(2), with_health(3)};
    for (const Instance instance : all) instance.add<Name>();
    std::vector<int> seen;
    const auto meddle = [&](Instance, Health& health, auto&...) {
        seen.push_back(health.points);
        all[1].destroy();
        all[2].remove<Health>();
        with_health(99).add<Name>();
    };
    SUBCASE("over one") {
        layout.each<Health>(meddle);
    }
    SUBCASE("over two") {
        layout.each<Health, Name>(meddle);
    }
    CHECK(seen == std::vector{0, 3});
    CHECK(layout.count<Health>() == 4);
    CHECK(all[1].get<Health>().points == 1);  // usable until the tick ends
}

TEST_CASE_FIXTURE(Game, "each takes a filter and can be stopped") {
    with_health(1);
    hero.add(Health{2});
    with_health(3);
    std::vector<int> seen;
    layout.each<Health>(red, [&](Instance, Health& health) { seen.push_back(health.points); });
    layout.each<Health>([&](Instance, Health& health) {
        seen.push_back(health.points);
        return health.points == 2 ? Visit::stop : Visit::next;
    });
    CHECK(seen == std::vector{1, 3, 1, 2});
}

TEST_CASE_FIXTURE(Game, "each over several components costs as much as the rarest") {
    for (int made = 0; made < 1000; ++made) with_health(made);
    hero.add(Health{5});
    hero.add(Name{"hero"});
    Instances seen;
    in_tick([&] { layout.each<Health, Name>([&](Instance self, Health&, Name&) { seen.push_back(self); }); });
    CHECK(seen == Instances{hero});
    CHECK(layout.stats().instances_ticked == 1);
}

TEST_CASE_FIXTURE(Game, "adding a behaviour installs its system once in each layout") {
    hero.add(Drift{});
    layer.spawn(red, {}).add(Drift{});
    tick();
    CHECK(near(hero.position(), {1, 0}));

    const Layout other = engine.add_layout({.name = "other"});
    const Instance visitor = other.add_layer({.name = "main"}).spawn(red, {});
    visitor.add(Drift{});
    engine.go_to(other);
    tick(2);
    CHECK(near(visitor.position(), {2, 0}));
    CHECK(near(hero.position(), {1, 0}));
}

TEST_CASE_FIXTURE(Game, "a component that refuses its values changes nothing") {
    hero.add(Drift{{5, 0}});
    CHECK_ERROR(invalid_argument, "no drifting left", hero.add(Drift{{-1, 0}}));
    CHECK(hero.get<Drift>().velocity == Vec2{5, 0});
    CHECK_ERROR(invalid_argument, "no drifting left",
                engine.define({.name = "bad", .components = {Drift{{-1, 0}}}}));
}

TEST_CASE_FIXTURE(Game, "each instance of a type starts with its own copy of the defaults") {
    const ObjectType orc = engine.define({.name = "orc", .components = {Health{7}, Name{"grunt"}, Drift{}}});
    std::string named;
    layout.on_added<Health>([&](Instance self, Health&) { named = self.get<Name>().text; });
    const Instance first = layer.spawn(orc, {});
    first.get<Health>().points = 1;
    CHECK(layer.spawn(orc, {}).get<Health>().points == 7);
    CHECK(named == "grunt");
    tick();
    CHECK(near(first.position(), {1, 0}));
    CHECK(orc.definition().components[0].find<Health>()->points == 7);
    CHECK(orc.definition().components[0].find<Name>() == nullptr);

    CHECK_ERROR(invalid_argument, "Health and another",
                engine.define({.name = "twice", .components = {Health{}, Health{}}}));
    CHECK_FALSE(engine.find_type("twice"));
}

TEST_CASE_FIXTURE(Game, "hooks hear of every addition and removal exactly once") {
    std::string log;
    layout.on_added<Health>([&](Instance, Health& health) { log += " +" + std::to_string(health.points); });
    layout.on_removed<Health>([&](Instance self, Health& health) {
        log += " -" + std::to_string(health.points);
        CHECK(self.type() == blue);
    });
    layout.on_destroyed(blue, [&](Instance) { log += " gone"; });
    hero.add(Health{1});
    hero.add(Health{2});
    hero.remove<Health>();
    hero.remove<Health>();
    hero.add(Health{3});
    hero.add(Name{});
    hero.destroy();
    hero.remove<Health>();
    tick(2);
    CHECK(log == " +1 -1 +2 -2 +3 gone -3");
}

TEST_CASE_FIXTURE(Game, "a replacement is one removal and one addition, whatever else happens") {
    std::string log;
    std::function<void()> meddle = [] {};
    layout.on_added<Health>([&](Instance, Health& health) { log += " +" + std::to_string(health.points); });
    layout.on_removed<Health>([&](Instance, Health& health) {
        log += " -" + std::to_string(health.points);
        meddle();
    });
    hero.add(Health{1});
    SUBCASE("a hook adds the component") {
        meddle = [&] { hero.add(Health{9}); };
    }
    SUBCASE("a hook removes it") {
        meddle = [&] { hero.remove<Health>(); };
    }
    SUBCASE("the instance is destroyed") {
        hero.destroy();
    }
    CHECK(hero.add(Health{2}).points == 2);
    hero.destroy();
    tick(2);
    CHECK(log == " +1 -1 +2 -2");
}

TEST_CASE_FIXTURE(Game, "a removal hook that throws leaves the others for the next tick") {
    std::vector<int> heard;
    layout.on_removed<Health>([&](Instance, Health& health) {
        heard.push_back(health.points);
        if (health.points == 1) throw std::logic_error("hook");
    });
    for (const int points : {1, 2}) with_health(points).destroy();
    CHECK_THROWS_AS(engine.tick(), std::logic_error);
    tick();
    CHECK(heard == std::vector{1, 2});
}

TEST_CASE("components are destroyed when the tick ends, and with their layout and engine") {
    const auto token = std::make_shared<int>();
    {
        Game game;
        game.hero.add(Counted{token});
        game.hero.remove<Counted>();
        CHECK(token.use_count() == 2);
        game.tick();
        CHECK(token.use_count() == 1);

        const Layout other = game.engine.add_layout({.name = "other"});
        other.add_layer({.name = "main"}).spawn(game.red, {}).add(Counted{token});
        other.each<Counted>([&](Instance, Counted& counted) {
            game.engine.remove_layout(other);
            CHECK(counted.token == token);
        });
        CHECK(token.use_count() == 1);
        game.hero.add(Counted{token});
    }
    CHECK(token.use_count() == 1);
}

TEST_CASE_FIXTURE(Game, "a component's destructor may use the engine") {
    const Instance dog = layer.spawn(red, {});
    const Instance flea = with_health(1);
    hero.add(Leash(dog));
    dog.add(Leash(flea));
    with_health(2).add(Leash(with_health(3)));  // still there when the engine goes
    hero.destroy();
    tick();
    CHECK_FALSE(dog.alive());
    tick(2);
    CHECK_FALSE(flea.alive());
    CHECK(healths() == std::vector{3, 2});
}

TEST_CASE_FIXTURE(Game, "random additions, removals and deaths agree with a map") {
    Dice random(1);
    std::map<Instance, std::string> model;
    Instances living;
    for (int round = 0; round < 60; ++round) {
        for (int step = 0; step < 150; ++step) {
            if (living.empty() || random.one_in(round < 30 ? 2 : 8)) living.push_back(layer.spawn(red, {}));
            const std::size_t at = random.below(living.size());
            if (random.one_in(round < 30 ? 8 : 2)) {
                living[at].destroy();
                model.erase(living[at]);
                living.erase(living.begin() + static_cast<std::ptrdiff_t>(at));
            } else if (random.one_in(4)) {
                living[at].remove<Name>();
                model.erase(living[at]);
            } else {
                model[living[at]] = living[at].add(Name{std::string(20, 'x') + std::to_string(step)}).text;
            }
        }
        if (!random.one_in(3)) tick();
        std::map<Instance, std::string> found;
        layout.each<Name>([&](Instance self, Name& name) {
            found[self] += name.text;
            REQUIRE(self.find<Name>() == &name);
        });
        REQUIRE(found == model);
        REQUIRE(layout.count<Name>() == model.size());
    }
}

TEST_CASE_FIXTURE(Game, "a layout and an engine each keep one state of a type") {
    struct Score {
        explicit Score(Layout home) : name(home.name()) {}
        std::string name;
    };
    const Layout other = engine.add_layout({.name = "other"});
    CHECK(layout.state<Score>().name == "level");
    CHECK(other.state<Score>().name == "other");
    CHECK(&layout.state<Score>() == &hero.layout().state<Score>());
    engine.state<Health>().points = 8;
    CHECK(other.engine().state<Health>().points == 8);

    const auto token = std::make_shared<int>();
    other.state<Counted>().token = token;
    engine.remove_layout(other);
    CHECK(token.use_count() == 1);
}

TEST_CASE("each layout has random numbers of its own, which follow from the engine's seed") {
    const auto first_numbers = [](std::uint64_t seed) {
        Engine engine({.seed = seed});
        const Layout a = engine.add_layout({.name = "a"});
        const Layout b = engine.add_layout({.name = "b"});
        return std::pair(a.random().next(), b.random().next());
    };
    CHECK(first_numbers(1) == first_numbers(1));
    CHECK(first_numbers(1).first != first_numbers(1).second);
    CHECK(first_numbers(1).second != first_numbers(2).first);
    CHECK(first_numbers(1).first != first_numbers(2).first);
}

}  // namespace strata::test
