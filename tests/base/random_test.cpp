#include "support/checks.hpp"

#include <strata/random.hpp>

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <map>
#include <vector>

namespace strata {

TEST_CASE("a seed gives SplitMix64's published numbers") {
    Random random(1'234'567);
    CHECK(random.next() == 6'457'827'717'110'365'317U);
    CHECK(random.next() == 3'203'168'211'198'807'973U);
    CHECK(random.next() == 9'817'491'932'198'370'423U);
}

TEST_CASE("a generator made from another's state continues as that one does") {
    Random random(5);
    random.direction();
    Random copy(random.state());
    CHECK(copy.uniform() == random.uniform());
    CHECK(copy == random);
}

TEST_CASE("integers cover their range evenly, both ends included") {
    Random random(1);
    std::map<int, int> counts;
    for (int draw = 0; draw < 5000; ++draw) ++counts[random.integer(-2, 2)];
    REQUIRE(counts.size() == 5);
    CHECK(counts.begin()->first == -2);
    for (const auto& entry : counts) CHECK(std::abs(entry.second - 1000) < 120);
    CHECK(random.integer(INT_MAX, INT_MAX) == INT_MAX);
    CHECK(random.integer(INT_MIN, INT_MAX) != random.integer(INT_MIN, INT_MAX));
}

TEST_CASE("reals stay below the open end, and directions have unit length") {
    Random random(2);
    Vec2 sum{};
    for (int draw = 0; draw < 1000; ++draw) {
        CHECK(random.uniform(1, std::nextafter(1.0, 2.0)) == 1);
        CHECK(Rect{{-1, 4}, {3, 6}}.contains(random.point_in({{0, 5}, {2, 5}})));
        const Vec2 way = random.direction();
        CHECK(test::near(std::hypot(way.x, way.y), 1));
        sum += way;
    }
    CHECK(test::near(sum, {0, 0}, 80));
    CHECK_FALSE(random.chance(0));
    CHECK(random.chance(1));
}

TEST_CASE("a shuffle reaches every order, and a pick every element") {
    Random random(3);
    std::map<std::array<int, 3>, int> orders;
    std::map<int, int> picks;
    for (int draw = 0; draw < 1200; ++draw) {
        std::array values{1, 2, 3};
        ++picks[random.pick(values)];
        random.shuffle(values);
        ++orders[values];
    }
    CHECK(picks.size() == 3);
    REQUIRE(orders.size() == 6);
    for (const auto& entry : orders) CHECK(std::abs(entry.second - 200) < 55);
}

TEST_CASE("a bad range is refused and draws no number") {
    Random random(4);
    std::vector<int> nothing;
    CHECK_ERROR(invalid_argument, "width of a range", random.uniform(2, 1));
    CHECK_ERROR(invalid_argument, "width of a range", random.integer(2, 1));
    CHECK_ERROR(invalid_argument, "must be finite", random.uniform(0, HUGE_VAL));
    CHECK_ERROR(invalid_argument, "must be finite", random.chance(std::nan("")));
    CHECK_ERROR(invalid_argument, "nothing to pick", random.pick(nothing));
    CHECK(random == Random(4));
}

}  // namespace strata
