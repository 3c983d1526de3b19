// Wandering a world in parts, against a model that keeps all of it.
#include "streams/meadow.hpp"

#include <map>
#include <thread>

namespace strata::test {
namespace {

struct Quest {
    std::vector<Instance> targets;
};

struct Wanderer {
    struct Thing {
        Vec2 position;
        int health;
        std::string parent;
        bool operator==(const Thing&) const = default;
    };

    explicit Wanderer(std::uint64_t seed) : dice(seed) {
        start_engine();
        layout = scene->layout;
        add_stream(layout, "meadow");
    }

    void start_engine() {
        scene = std::make_unique<Scene>(EngineConfig{.viewport = {200, 200}});
        register_state<Quest>(scene->engine, "Quest", {{"targets", &Quest::targets}});
        define_meadow(scene->engine, {.distance = 200, .budget = 70});
        scene->engine.add_system([this](Layout, double) { ++ticks; }, Phase::update);
    }

    // Into a new engine, as another run of the game would.
    void reload() {
        const Snapshot snapshot = take_snapshot(scene->engine);
        const std::uint64_t hash = state_hash(scene->engine);
        start_engine();
        layout = restore_game(scene->engine, snapshot, nullptr);
        REQUIRE(state_hash(scene->engine) == hash);
    }

    static Thing thing_of(Instance crate) {
        return {crate.position(), crate.get<const Crate>().health,
                crate.parent() ? crate.parent().get<const Crate>().name : ""};
    }

    // Those of the parts that stand whole, by name.
    std::map<std::string, Instance> look() const {
        const Stream stream = find_stream(layout);
        std::map<std::string, Instance> seen;
        layout.each_including_asleep<Crate>([&](Instance instance, const Crate& crate) {
            Instance root = instance;
            while (root.parent()) root = root.parent();
            if (stream.is_placed(stream.part_at(root.position())->name))
                REQUIRE_MESSAGE(seen.emplace(crate.name, instance).second, "doubled: " << crate.name);
        });
        return seen;
    }

    void check(const std::map<std::string, Instance>& seen) {
        const Stream stream = find_stream(layout);
        for (const auto& [name, instance] : seen) {
            CAPTURE(name);
            REQUIRE(!broken.contains(name));
            REQUIRE((things.try_emplace(name, thing_of(instance)).first->second == thing_of(instance)));
        }
        for (const auto& [name, thing] : things) {
            const Thing* root = &thing;
            while (!root->parent.empty()) root = &things.at(root->parent);
            CAPTURE(name);
            if (stream.is_placed(stream.part_at(root->position)->name)) REQUIRE(seen.contains(name));
        }
        for (const auto& [cell, id] : tiles) {
            const Vec2 point = Vec2(cell.first, cell.second) * 10.0 + 5.0;
            if (!stream.is_placed(stream.part_at(point)->name)) continue;
            const auto& map = find_ground(layout, point).get<const Tilemap>();
            REQUIRE(map.tile(map.cell_at(point)).id == id);
        }
        for (std::size_t at = 0; at < targets.size(); ++at) {
            if (seen.contains(targets[at]))
                REQUIRE(layout.state<Quest>().targets[at] == seen.at(targets[at]));
        }
        for (const auto& [from, to] : links) {
            if (seen.contains(from) && seen.contains(to))
                REQUIRE(seen.at(from).get<Switch>().door == seen.at(to));
        }
    }

    void meddle(const std::map<std::string, Instance>& seen) {
        const auto any = [&] { return *std::next(seen.begin(), static_cast<long>(dice.below(seen.size()))); };
        const auto [name, crate] = any();
        const auto [other_name, other] = any();
        const Vec2 nearby = layout.camera().center() + dice.vector(220);
        switch (dice.below(8)) {
        case 0: crate.destroy(); break;
        case 1: --crate.get<Crate>().health; break;
        case 2:
            if (!crate.parent()) crate.set_position(nearby);
            break;
        case 3: {
            const Instance made = layout.layer("main").spawn(scene->red, nearby);
            const std::string made_name = made.add(Crate{"made " + std::to_string(ticks)}).name;
            things[made_name] = thing_of(made);
            break;
        }
        case 4: {
            auto& map = find_ground(layout, nearby).get<Tilemap>();
            const auto id = static_cast<std::uint32_t>(dice.below(4));
            map.set_tile(map.cell_at(nearby), {id});
            tiles[{static_cast<int>(std::floor(nearby.x / 10)),
                   static_cast<int>(std::floor(nearby.y / 10))}] = id;
            break;
        }
        case 5:
            layout.state<Quest>().targets.push_back(crate);
            targets.push_back(name);
            break;
        case 6:
            crate.add(Switch{other});
            links[name] = other_name;
            break;
        default:
            if (crate != other && crate.children().empty())
                crate.set_parent(crate.parent() ? Instance() : other);
        }
        for (const auto& [each_name, each] : seen) {
            if (each) {
                things[each_name] = thing_of(each);
            } else {
                things.erase(each_name);
                broken.insert(each_name);
            }
        }
    }

    void take_step(bool reloads) {
        if (dice.one_in(25)) heading = dice.vector(60);
        const Vec2 next = dice.one_in(60) ? dice.vector(1500) : layout.camera().center() + heading;
        layout.camera().teleport(glm::clamp(next, -1500.0, 1500.0));
        scene->engine.tick();
        if (reloads) reload();
        const std::map<std::string, Instance> seen = look();
        check(seen);
        if (!seen.empty()) meddle(seen);
    }

    Dice dice;
    std::unique_ptr<Scene> scene;
    Layout layout;
    Vec2 heading{};
    int ticks = 0;
    std::map<std::string, Thing> things;
    std::set<std::string> broken;
    std::map<std::pair<int, int>, std::uint32_t> tiles;
    std::vector<std::string> targets;
    std::map<std::string, std::string> links;
};

}  // namespace

TEST_CASE("whatever a wanderer changes is as it was left, and saves on the way make no difference") {
    for (const std::uint64_t seed : {1, 2}) {
        CAPTURE(seed);
        Wanderer unbroken(seed), reloaded(seed);
        for (int step = 1; step <= 300; ++step) {
            CAPTURE(step);
            unbroken.take_step(false);
            reloaded.take_step(step % 23 == 0);
            REQUIRE(state_hash(unbroken.scene->engine) == state_hash(reloaded.scene->engine));
        }
        CHECK(find_stream(unbroken.layout).changed_part_count() > 20);
    }
}

TEST_CASE("a replay has the same hashes with a fast and a very slow reader") {
    const auto play = [](int delay, const std::function<void(Scene&)>& run) {
        Scene scene({.viewport = {200, 200}});
        const auto prepare = [delay](glm::ivec2 cell, std::uint64_t) -> std::any {
            std::this_thread::sleep_for(std::chrono::milliseconds(delay));
            return 3 + (cell.x & 3);
        };
        const auto generate = [&](const GeneratedPart& part) {
            for (int count = std::any_cast<int>(*part.prepared); count > 0; --count)
                scene.layer.spawn(scene.red, part.bounds.center()).add(Velocity{.linear = {30.0 * count, 0}});
        };
        define_stream(scene.engine, "land",
                      {.part_size = {300, 2000}, .generate = generate, .prepare = prepare},
                      {.distance = 200});
        add_stream(scene.layout, "land");
        scene.layout.on_tick([&](double) { scene.camera.move_by({40, 0}); });
        run(scene);
    };
    Recording recording;
    play(0, [&](Scene& scene) {
        const Recorder recorder(scene.engine);
        scene.tick(90);
        recording = recorder.recording();
    });
    play(10, [&](Scene& scene) {
        Replayer replayer(scene.engine, recording);
        REQUIRE(replayer.can_check());
        CHECK(!replayer.run());
    });
}

}  // namespace strata::test
