// Containers and shared values as fields.
#include "replay/twins.hpp"

#include <list>
#include <map>
#include <set>
#include <unordered_map>

namespace strata::test {
namespace {

template <class T> struct Holder {
    T held{};

    void fields(Archive& archive) { archive("held", held); }
};

struct Holding : Twins {
    // The value of a state in the original, once `fill` has run, and after a journey through a snapshot.
    template <class T> const T& round_trip(const std::function<void(T&)>& fill) {
        static const std::string name = "holder " + std::to_string(strata::detail::type_number<T>());
        in_both([](Engine& each) { register_state<Holder<T>>(each, name); });
        fill(layout.state<Holder<T>>().held);
        loaded = copy();
        CHECK(state_hash(loaded) == state_hash(layout));
        CHECK(take_snapshot(loaded) == take_snapshot(layout));
        return loaded.state<Holder<T>>().held;
    }
    template <class T> void check_round_trip(const T& value) {
        CHECK((round_trip<T>([&](T& held) { held = value; }) == value));
    }

    Layout loaded;
};

TEST_CASE_FIXTURE(Holding, "stale handles keep their places among the keys of a map") {
    using Grudges = std::map<Instance, int>;
    Instances all;
    for (int count = 0; count < 7; ++count) all.push_back(layer.spawn(red, {count, 0}));
    for (const int gone : {0, 2, 3, 6}) all[static_cast<std::size_t>(gone)].destroy();
    tick();
    // The list names a younger one before the map names an older.
    const auto& [latest, grudges] = round_trip<std::pair<Instances, Grudges>>([&](auto& held) {
        held.first = {all[3], all[2]};
        for (const Instance each : all) held.second.emplace(each, static_cast<int>(held.second.size()));
    });
    std::string order;
    for (const auto& [key, value] : grudges) order += std::to_string(value) + (key.alive() ? "" : "x");
    CHECK(order == "0x12x3x456x");
    CHECK(grudges.at(latest[0]) == 3);
    CHECK(latest[1].id() < latest[0].id());
    CHECK(grudges.rbegin()->first < loaded.layers()[0].spawn(other.red, {0, 0}));
}

struct Bag : std::vector<int> {
    int gold = 0;

    void fields(Archive& archive) {
        archive("items", static_cast<std::vector<int>&>(*this));
        archive("gold", gold);
    }
};

TEST_CASE_FIXTURE(Holding, "a container that lists its own fields is saved by them") {
    CHECK(round_trip<Bag>([](Bag& bag) { bag.gold = 12; }).gold == 12);
}

TEST_CASE_FIXTURE(Holding, "a shared value may be empty, or be shared itself") {
    using Maybe = std::shared_ptr<const std::optional<int>>;
    const Maybe& maybe =
        round_trip<Maybe>([](Maybe& held) { held = std::make_shared<const std::optional<int>>(); });
    REQUIRE(maybe != nullptr);
    CHECK_FALSE(maybe->has_value());

    using Outlines = std::pair<std::shared_ptr<const Shape>, Shape>;
    const auto& [shared, plain] = round_trip<Outlines>([](Outlines& held) {
        held.second = Shape::polygon({{0, 0}, {1, 0}, {0, 1}});
        held.first = std::make_shared<const Shape>(held.second);
    });
    CHECK(shared->points().size() == 3);
    CHECK(plain.points().size() == 3);
}

// Makes what it hands to the archive on the spot, so each is likely to get the address of the one before.
struct Badge {
    int rank = 0;

    void fields(Archive& archive) {
        auto shared = std::make_shared<const int>(rank);
        archive("rank", shared);
        if (archive.loading()) rank = *shared;
    }
    bool operator==(const Badge&) const = default;
};

TEST_CASE_FIXTURE(Holding, "shared values that live only while they are saved stay apart") {
    check_round_trip(std::vector<Badge>{{1}, {2}, {3}});
}

struct Ring {
    std::shared_ptr<const Ring> next;

    void fields(Archive& archive) { archive("next", next); }
};

TEST_CASE_FIXTURE(Holding, "a shared value that holds itself is refused when it is saved") {
    register_state<Ring>(engine, "Ring");
    const auto ring = std::make_shared<Ring>();
    layout.state<Ring>().next = ring->next = ring;
    CHECK_ERROR(invalid_argument, "holds itself", take_snapshot(layout));
    ring->next.reset();
}

template <class T> using Wrapped = std::optional<std::vector<std::pair<int, std::optional<std::vector<T>>>>>;

struct Burrow {
    Wrapped<Burrow> deeper;

    void fields(Archive& archive) { archive("deeper", deeper); }
};

TEST_CASE_FIXTURE(Holding, "whatever is shallow enough to be saved can be skipped") {
    register_state<Burrow>(engine, "Burrow");
    Burrow* deepest = &layout.state<Burrow>();
    const auto dig = [&] { deepest = &deepest->deeper.emplace(1)[0].second.emplace(1)[0]; };
    for (int depth = 0; depth < 30; ++depth) dig();
    register_state<Burrow>(other.engine, "Burrow", {});
    CHECK_FALSE(copy().state<Burrow>().deeper);
    dig();
    CHECK_ERROR(limit_exceeded, "at most 32 deep", take_snapshot(layout));
}

// It has no `<`, and cannot be copied.
struct Deed {
    int number = 0;
    std::unique_ptr<int> cache{};

    void fields(Archive& archive) { archive("number", number); }
};

struct LaterFirst {
    bool operator()(const Deed& a, const Deed& b) const { return a.number > b.number; }
};

struct CellHash {
    std::size_t operator()(glm::ivec2 cell) const { return static_cast<std::size_t>(cell.x ^ cell.y); }
};

TEST_CASE_FIXTURE(Holding, "maps and sets keep their own order, and take what only moves") {
    check_round_trip(std::multimap<std::string, int>{{"b", 3}, {"a", 9}, {"b", 1}, {"b", 2}});
    check_round_trip(std::list<char>{'a', '\xE9'});
    check_round_trip(std::unordered_map<glm::ivec2, int, CellHash>{{{1, 2}, 3}, {{2, 1}, 4}, {{1, 1}, 5}});

    using Deeds = std::map<Deed, Deed, LaterFirst>;
    const Deeds& deeds = round_trip<Deeds>([](Deeds& held) {
        for (const int number : {1, 3, 2}) held.emplace(Deed{number}, Deed{-number});
    });
    REQUIRE(deeds.size() == 3);
    CHECK(deeds.begin()->first.number == 3);
    CHECK(deeds.begin()->second.number == -3);
}

}  // namespace
}  // namespace strata::test
