// A game's own components and states in snapshots.
#include "replay/twins.hpp"
#include "support/log_capture.hpp"

#include <deque>
#include <map>
#include <set>
#include <unordered_map>

namespace strata::test {
namespace {

enum class Mood : std::uint8_t { calm, cross };

struct Item {
    std::string name;
    int count = 1;

    void fields(Archive& archive) {
        archive("name", name);
        archive("count", count);
    }
    bool operator==(const Item&) const = default;
};

struct Everything {
    bool flag = false;
    std::int8_t small = 0;
    std::uint64_t large = 0;
    float single = 0;
    std::vector<double> reals{};
    Mood mood = Mood::calm;
    std::string text{};
    glm::ivec2 cell{};
    Rect rect{};
    Color color{};
    Random random{};
    std::optional<std::optional<int>> maybe = 1;
    std::array<Item, 2> hands{};
    std::vector<bool> bits{true};
    std::deque<Vec2> trail{};
    std::set<std::string> tags{};
    std::unordered_map<int, std::vector<Item>> chests{};
    std::variant<int, Item> either{};

    bool operator==(const Everything&) const = default;
};

void register_everything(Engine& engine) {
    using E = Everything;
    register_component<E>(engine, "Everything",
                          {{"flag", &E::flag},
                           {"small", &E::small},
                           {"large", &E::large},
                           {"single", &E::single},
                           {"reals", &E::reals},
                           {"mood", &E::mood},
                           {"text", &E::text},
                           {"cell", &E::cell},
                           {"rect", &E::rect},
                           {"color", &E::color},
                           {"random", &E::random},
                           {"maybe", &E::maybe},
                           {"hands", &E::hands},
                           {"bits", &E::bits},
                           {"trail", &E::trail},
                           {"tags", &E::tags},
                           {"chests", &E::chests},
                           {"either", &E::either}});
}

struct Health {
    int points = 3;
    double armor = 0.5;
    Instance attacker{};

    void validate() const {
        if (points > 100) throw Error(ErrorCode::invalid_argument, "too healthy");
    }
};

void register_health(Engine& engine) {
    register_component<Health>(engine, "Health",
                               {{"points", &Health::points}, {"attacker", &Health::attacker}});
}

TEST_CASE_FIXTURE(Twins, "every kind of field comes back as it was, and counts in the hash") {
    in_both(register_everything);
    const std::vector<std::function<void(Everything&)>> edits{
        [](Everything& e) { e.flag = true; },
        [](Everything& e) { e.small = -128; },
        [](Everything& e) { e.large = ~std::uint64_t{0}; },
        [](Everything& e) { e.single = 0.1F; },
        [](Everything& e) { e.reals = {-0.0, 1e300, -7, infinity, 5e-324, 0x1p53}; },
        [](Everything& e) { e.mood = Mood::cross; },
        [](Everything& e) { e.text = std::string("{} %s \0\xff", 8); },
        [](Everything& e) { e.cell = {-2'000'000'000, 7}; },
        [](Everything& e) { e.rect.max = {0.1, 2}; },
        [](Everything& e) { e.color.a = 9; },
        [](Everything& e) { e.random.next(); },
        [](Everything& e) { e.maybe.emplace(); },
        [](Everything& e) { e.maybe.reset(); },
        [](Everything& e) { e.hands[1] = {"sword", 2}; },
        [](Everything& e) { e.bits = {false, true}; },
        [](Everything& e) { e.trail = {{1, 2}}; },
        [](Everything& e) { e.tags = {"a", "b"}; },
        [](Everything& e) { e.chests = {{9, {{"gem"}}}, {2, {}}}; },
        [](Everything& e) { e.either = Item{"key"}; },
    };
    Everything& value = layer.spawn(red, {0, 0}).add<Everything>();
    std::set<std::uint64_t> hashes{state_hash(layout)};
    for (const auto& edit : edits) {
        edit(value);
        const Layout loaded = copy();
        CHECK(instances_of(loaded)[0].get<Everything>() == value);
        CHECK(state_hash(loaded) == state_hash(layout));
        CHECK(take_snapshot(loaded) == take_snapshot(layout));
        CHECK(hashes.insert(state_hash(layout)).second);
    }
    CHECK(std::signbit(instances_of(copy())[0].get<Everything>().reals[0]));
}

TEST_CASE_FIXTURE(Twins, "a field added later takes its default, and their order is free") {
    register_health(engine);
    register_component<Health>(
        other.engine, "Health",
        {{"armor", &Health::armor}, {"attacker", &Health::attacker}, {"points", &Health::points}});
    const Instance hero = layer.spawn(red, {0, 0});
    hero.add(Health{.points = 7, .armor = 9, .attacker = hero});
    const Instance loaded = instances_of(copy())[0];
    CHECK(loaded.get<Health>().points == 7);
    CHECK(loaded.get<Health>().armor == 0.5);
    CHECK(loaded.get<Health>().attacker == loaded);
}

TEST_CASE_FIXTURE(Twins, "a field that the game has dropped is skipped with a warning") {
    register_health(engine);
    register_component<Health>(other.engine, "Health", {{"attacker", &Health::attacker}});
    layer.spawn(red, {0, 0}).add(Health{.points = 7});
    const LogCapture log;
    CHECK(instances_of(copy())[0].get<Health>().points == 3);
    CHECK(log.count("does not read: \"points\"") == 1);
}

TEST_CASE_FIXTURE(Twins, "null, stale and living handles stay what they were") {
    in_both(register_health);
    const Instances gone{layer.spawn(red, {0, 0}), layer.spawn(red, {0, 0})};
    const Instance foe = layer.spawn(blue, {5, 5});
    for (const Instance attacker : {Instance(), gone[0], gone[1], gone[0], foe})
        layer.spawn(red, {0, 0}).add(Health{.attacker = attacker});
    for (const Instance each : gone) each.destroy();
    tick();

    const Layout loaded = copy();
    Instances attackers;
    loaded.each(other.red, [&](Instance each) { attackers.push_back(each.get<Health>().attacker); });
    CHECK(attackers[0] == Instance());
    CHECK(attackers[1] != Instance());
    CHECK_FALSE(attackers[1].alive());
    CHECK_ERROR(stale_handle, "", attackers[1].position());
    CHECK(attackers[1] != attackers[2]);
    CHECK(attackers[1] == attackers[3]);
    CHECK(attackers[4] == instances_of(loaded)[0]);
    CHECK(state_hash(loaded) == state_hash(layout));
}

TEST_CASE_FIXTURE(Twins, "a field that refers into another layout is refused") {
    register_health(engine);
    const Instance stranger =
        engine.add_layout({.name = "menu"}).add_layer({.name = "ui"}).spawn(red, {0, 0});
    layer.spawn(red, {0, 0}).add(Health{.attacker = stranger});
    CHECK_ERROR(invalid_argument, "an instance of another layout", take_snapshot(layout));
}

struct Links {
    Layer layer{};
    Camera camera{};
    ObjectType type{};
    Family family{};
    Shape shape{};
    std::shared_ptr<const Item> first{}, second{};
};

TEST_CASE_FIXTURE(Twins, "handles are found again by name or place, and what was shared still is") {
    register_component<Links>(engine, "Links",
                              {{"layer", &Links::layer},
                               {"camera", &Links::camera},
                               {"type", &Links::type},
                               {"family", &Links::family},
                               {"shape", &Links::shape},
                               {"first", &Links::first},
                               {"second", &Links::second}});
    // Reads the repeat before the value that it repeats.
    register_component<Links>(other.engine, "Links",
                              {{"second", &Links::second},
                               {"layer", &Links::layer},
                               {"camera", &Links::camera},
                               {"first", &Links::first},
                               {"type", &Links::type},
                               {"family", &Links::family},
                               {"shape", &Links::shape}});
    const auto item = std::make_shared<const Item>(Item{"map"});
    const Layer sky = layout.add_layer({.name = "sky"});
    sky.move_to_bottom();
    layer.spawn(red, {0, 0})
        .add(Links{sky, layout.add_camera(), blue, things, Shape::circle(), item, item})
        .camera.set_zoom(3);

    const Layout loaded = copy();
    const Links& links = instances_of(loaded)[0].get<Links>();
    CHECK(links.layer == loaded.layers()[0]);
    CHECK(links.layer.name() == "sky");
    CHECK(links.camera.zoom() == 3);
    CHECK(links.type == other.blue);
    CHECK(links.family == other.things);
    CHECK(links.shape.kind() == Shape::Kind::circle);
    CHECK(links.first == links.second);
    CHECK(*links.first == *item);
}

TEST_CASE_FIXTURE(Twins, "an unregistered component is reported by name") {
    const Instance hero = layer.spawn(red, {0, 0});
    hero.add<Health>();
    CHECK_ERROR(invalid_argument, "Health is not registered", take_snapshot(layout));
    const LogCapture log;
    state_hash(layout);
    state_hash(layout);
    CHECK(log.count("Health is not registered") == 1);
    register_health(engine);
    CHECK_ERROR(not_found, "the component \"Health\", which is not registered", copy());
    hero.remove<Health>();
    CHECK(instances_of(copy()).size() == 1);
}

TEST_CASE_FIXTURE(Twins, "what a component refuses, or a field cannot hold, makes the save corrupt") {
    struct Unchecked {
        int points = 200;
        Instance attacker{};
    };
    register_component<Unchecked>(engine, "Health",
                                  {{"points", &Unchecked::points}, {"attacker", &Unchecked::attacker}});
    register_health(other.engine);
    layer.spawn(red, {0, 0}).add<Unchecked>();
    CHECK_ERROR(bad_file, "too healthy", copy());

    struct Narrow {
        std::int8_t points = 0;
        std::string attacker;
    };
    Scene third;
    register_component<Narrow>(third.engine, "Health", {{"points", &Narrow::points}});
    CHECK_ERROR(bad_file, "components.values.value.points: 200 is out of range",
                restore_snapshot(third.engine, take_snapshot(layout)));
    register_component<Narrow>(third.engine, "Health", {{"attacker", &Narrow::attacker}});
    CHECK_ERROR(bad_file, "attacker: expected text", restore_snapshot(third.engine, take_snapshot(layout)));
    CHECK(third.engine.layouts() == std::vector{third.layout});
}

TEST_CASE_FIXTURE(Twins, "a name belongs to one type, and a type has one name") {
    register_health(engine);
    CHECK_ERROR(invalid_argument, "already saved as \"Health\"", register_component<Item>(engine, "Health"));
    CHECK_ERROR(invalid_argument, "cannot be \"Life\" too", register_unsaved<Health>(engine, "Life"));
    CHECK_ERROR(invalid_argument, "needs a name", register_component<Item>(engine, ""));
}

TEST_CASE_FIXTURE(Twins,
                  "a type's new and unsaved components are added on loading, and removed ones are not") {
    struct Cache {
        int uses = 0;
    };
    in_both([](Engine& each) {
        register_health(each);
        register_component<Item>(each, "Item");
        register_unsaved<Cache>(each, "Cache");
    });
    const Instance hero =
        layer.spawn(engine.define({.name = "hero", .components = {Health{}, Cache{}}}), {0, 0});
    other.engine.define({.name = "hero", .components = {Health{}, Cache{}, Item{"gift"}}});
    hero.remove<Health>();
    hero.get<Cache>().uses = 5;
    const Instance loaded = instances_of(copy())[0];
    CHECK_FALSE(loaded.has<Health>());
    CHECK(loaded.get<Cache>().uses == 0);
    CHECK(loaded.get<Item>().name == "gift");
}

struct Announced {
    static void install(Layout layout) {
        layout.on_added<Announced>([layout](Instance, Announced&) {
            layout.random().next();
            layout.state<std::vector<bool>>().push_back(layout.restoring());
        });
    }
};

TEST_CASE_FIXTURE(Twins, "loading installs behaviours, and tells their hooks that it is restoring") {
    in_both([](Engine& each) {
        register_component<Announced>(each, "Announced");
        register_unsaved<std::vector<bool>>(each, "Log");
    });
    layer.spawn(red, {0, 0}).add<Announced>();
    const Layout loaded = copy();
    CHECK(loaded.random() == layout.random());
    loaded.layers()[0].spawn(other.red, {0, 0}).add<Announced>();
    CHECK(loaded.state<std::vector<bool>>() == std::vector{true, false});
}

TEST_CASE_FIXTURE(Twins, "a registered state is saved, and merely looking at it changes no hash") {
    register_state<Item>(engine, "Prize");
    const std::uint64_t untouched = state_hash(layout);
    Item& prize = layout.state<Item>();
    CHECK(state_hash(layout) == untouched);
    prize.count = 40;
    CHECK(state_hash(layout) != untouched);
    CHECK_ERROR(not_found, "the state \"Prize\"", copy());
    register_state<Item>(other.engine, "Prize", {{"count", &Item::count}, {"name", &Item::name}});
    CHECK(copy().state<Item>().count == 40);
}

}  // namespace
}  // namespace strata::test
