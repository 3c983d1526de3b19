#include "base/asset_cache.hpp"
#include "base/bucket_sort.hpp"
#include "base/index_map.hpp"
#include "base/merge_into.hpp"
#include "base/pool.hpp"
#include "support/checks.hpp"
#include "support/dice.hpp"

#include <limits>
#include <map>
#include <thread>

namespace strata::test {

using namespace detail;

TEST_CASE("IndexMap agrees with std::map") {
    Dice random(1);
    for (const std::size_t key_count : {3U, 8U, 16U, 300U}) {
        // Zero, the highest key, and keys that differ in only one half.
        std::vector<std::uint64_t> keys{0, ~std::uint64_t{0}};
        while (keys.size() < key_count)
            keys.push_back(std::uint64_t{random.below(1000)} << random.among({0, 32, 54}));

        IndexMap map;
        std::map<std::uint64_t, std::uint32_t> model;
        for (std::uint32_t step = 0; step < 4000; ++step) {
            const std::uint64_t key = keys[random.below(keys.size())];
            const auto known = model.find(key);
            REQUIRE(map.find(key) == (known == model.end() ? none : known->second));
            if (random.one_in(1000)) {
                map.clear();
                model.clear();
            } else if (known != model.end() && random.one_in(2)) {
                map.erase(key);
                model.erase(known);
            } else {
                map.set(key, model[key] = step);
            }
            REQUIRE(map.size() == model.size());
        }
    }
}

TEST_CASE("a Pool reuses released indices and leaves the others alone") {
    Pool<std::vector<int>> pool;
    const std::uint32_t first = pool.add({1});
    const std::uint32_t second = pool.add({2});
    pool.release(first);
    CHECK(pool.size() == 1);
    CHECK(pool.extent() == 2);

    SUBCASE("acquire keeps the old value") {
        CHECK(pool.acquire() == first);
        CHECK(pool[first].at(0) == 1);
    }
    SUBCASE("add replaces it") {
        CHECK(pool.add({3}) == first);
        CHECK(pool[first].at(0) == 3);
    }
    CHECK(pool[second].at(0) == 2);
    CHECK(pool.acquire() == 2);
    CHECK(pool.size() == 3);
}

TEST_CASE("bucket_sort agrees with std::sort however the values are spread") {
    using Value = std::pair<double, std::size_t>;
    constexpr double largest = std::numeric_limits<double>::max();
    constexpr double least = std::numeric_limits<double>::denorm_min();
    Dice random(2);
    for (const std::size_t count : {0U, 1U, 2U, 63U, 64U, 65U, 500U}) {
        for (const double width : {0.0, least, 1e-300, 1.0, 1e300, largest}) {
            for (const double clumping : {1.0, 3.0, 99.0}) {
                std::vector<Value> values(count);
                for (Value& value : values)
                    value = {width * std::pow(std::round(random.real(-50, 50)) / 50, clumping),
                             random.below(9)};
                std::vector<Value> expected = values;
                std::ranges::sort(expected);
                bucket_sort(values, [](const Value& value) { return value.first; });
                CHECK_MESSAGE(values == expected, count << " values over " << width);
            }
        }
    }
}

TEST_CASE("merge_into agrees with std::merge however far apart the arrivals are") {
    Dice random(3);
    for (const std::size_t count : {0U, 1U, 31U, 32U, 33U, 500U}) {
        for (const std::size_t more : {0U, 1U, 4U, 200U}) {
            std::vector<std::size_t> values(count), arrivals(more), expected(count + more);
            for (auto* list : {&values, &arrivals}) {
                for (std::size_t& value : *list) value = random.below(400);
                std::ranges::sort(*list);
            }
            std::ranges::merge(values, arrivals, expected.begin());
            merge_into(values, arrivals, std::identity{});
            CHECK(values == expected);
        }
    }
}

TEST_CASE("freeing outdated assets asks each only a few times, although one takes another with it") {
    AssetCache cache;
    std::vector<OwnedAsset<>> assets(200);
    int asked = 0;
    for (std::size_t at = 0; at < assets.size(); ++at) {
        const auto free = [&assets, at] {
            assets[at].reset();
            assets[at - 1].reset();
        };
        const auto is_outdated = [&asked, at] { return ++asked, at < 100 && at % 2 == 1; };
        assets[at] = cache.add({.free = free, .is_outdated = is_outdated});
    }
    cache.free_outdated();
    CHECK(std::count(assets.begin(), assets.end(), nullptr) == 100);
    CHECK(assets[100] != nullptr);
    CHECK(asked <= 300);
}

TEST_CASE("a Scratch reuses memory, and still works once its thread's spare memory has been freed") {
    struct Value {};
    struct Global {
        ~Global() {
            Scratch<Value>().resize(100);
            *late_capacity = Scratch<Value>().capacity();
        }
        std::size_t* late_capacity;
    };
    std::size_t capacity = 0;
    std::size_t late_capacity = 1;
    std::thread([&] {
        thread_local const Global global{&late_capacity};  // made before the spares, so it ends after them
        Scratch<Value>().resize(100);
        capacity = Scratch<Value>().capacity();
    }).join();
    CHECK(capacity >= 100);
    CHECK(late_capacity == 0);
}

}  // namespace strata::test
