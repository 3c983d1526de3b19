// What the size of a layout costs to copy, restore, hash and keep in a file.
#include "race.hpp"

#include <strata/formats/saves.hpp>
#include <strata/strata.hpp>

#include <random>

namespace bench {
namespace {

using namespace strata;

struct Health {
    int points = 0;
    double regrowth = 0;
};

// Instances at random places, each with a registered component. Setting up checks that a copy which has been
// through a file has the original's hash, and each step checks its own result against that copy.
class SavedWorld {
public:
    explicit SavedWorld(int count) : count_(static_cast<std::size_t>(count)) {
        register_component<Health>(engine_, "Health",
                                   {{"points", &Health::points}, {"regrowth", &Health::regrowth}});
        const ObjectType type = engine_.define({.name = "thing", .size = {16, 16}});
        const Layer layer = layout_.add_layer({.name = "things"});
        const Rect area{{0, 0}, Vec2(64 * std::sqrt(count))};
        Random& random = layout_.random();
        for (int made = 0; made < count; ++made)
            layer.spawn(type, random.point_in(area)).add(Health{made % 100, random.uniform()});

        snapshot_ = take_snapshot(layout_);
        hash_ = state_hash(layout_);
        save_snapshot(snapshot_, path_);
        const Layout copy = load_game(engine_, path_);
        verified(state_hash(copy) == hash_);
        engine_.remove_layout(copy);
    }
    SavedWorld(const SavedWorld&) = delete;
    SavedWorld& operator=(const SavedWorld&) = delete;
    ~SavedWorld() { std::filesystem::remove(path_); }

    std::uint64_t snapshot() { return verified(take_snapshot(layout_) == snapshot_); }
    // Of all of it, since everything has been written to.
    std::uint64_t hash() {
        layout_.each<Health>([](Instance each, Health&) { each.set_opacity(1); });
        return verified(state_hash(layout_) == hash_);
    }

    // With freeing the copy.
    std::uint64_t restore() {
        const Layout copy = restore_snapshot(engine_, snapshot_);
        const bool whole = copy.count(Filter::all()) == count_;
        engine_.remove_layout(copy);
        return verified(whole);
    }

    // With the wait for the disk.
    std::uint64_t file_round_trip() {
        save_snapshot(snapshot_, path_);
        return verified(load_snapshot(path_) == snapshot_);
    }

    std::string label() const {
        return std::to_string(count_) + " instances, " + std::to_string(snapshot_.bytes().size() / 1000) +
               " kB, file " + std::to_string(std::filesystem::file_size(path_) / 1000) + " kB";
    }

private:
    static std::uint64_t verified(bool same) {
        if (!same) throw std::runtime_error("a copy differs from its original");
        return 1;
    }

    std::size_t count_;
    Engine engine_;
    Layout layout_ = engine_.add_layout({.name = "world"});
    Snapshot snapshot_;
    std::uint64_t hash_ = 0;
    std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                  ("strata-" + std::to_string(std::random_device()()) + ".save");
};

bool add_saving_race(const char* name, std::uint64_t (SavedWorld::*step)()) {
    const auto sizes = [step] {
        std::vector<Contender> all;
        for (const int count : {10'000, 100'000, 1'000'000}) {
            const double before = heap_in_use();
            const auto world = std::make_shared<SavedWorld>(count);
            all.push_back({world->label(), [=] { return (*world.*step)(); }, heap_in_use() - before});
        }
        return all;
    };
    return add_race({name, sizes, 5, 1});
}

// Each instance shows an image of its own, and all of their files have one name, each in its own folder.
std::vector<Contender> many_images() {
    std::vector<Contender> all;
    for (const int count : {10'000, 100'000}) {
        const double before = heap_in_use();
        const auto engine = std::make_shared<Engine>();
        const Layout layout = engine->add_layout({.name = "world"});
        const Layer layer = layout.add_layer({.name = "chunks"});
        const ObjectType chunk = engine->define({.name = "chunk"});
        for (int made = 0; made < count; ++made) {
            const auto byte = [&](int shift) { return static_cast<std::uint8_t>(made >> shift); };
            const Image image = engine->make_image({1, 1}, std::array{Color{byte(0), byte(8), byte(16)}});
            name_image(image, "chunks/" + std::to_string(made) + "/map.png");
            layer.spawn(chunk, {made, 0}).set_image(image);
        }
        const auto round_trip = [=]() -> std::uint64_t {
            const Layout copy = restore_snapshot(*engine, take_snapshot(layout));
            const bool same = copy.nearest({}, chunk).image() == layout.nearest({}, chunk).image();
            engine->remove_layout(copy);
            if (!same) throw std::runtime_error("a copy shows another image");
            return 1;
        };
        all.push_back({std::to_string(count) + " images", round_trip, heap_in_use() - before});
    }
    return all;
}

const bool added = add_race({"Saving: taking and restoring a snapshot of many images", many_images, 5, 1}) &&
                   add_saving_race("Saving: taking a snapshot", &SavedWorld::snapshot) &&
                   add_saving_race("Saving: restoring a snapshot", &SavedWorld::restore) &&
                   add_saving_race("Saving: the state hash", &SavedWorld::hash) &&
                   add_saving_race("Saving: writing and reading a file", &SavedWorld::file_round_trip);

}  // namespace
}  // namespace bench
