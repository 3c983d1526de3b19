#include "boxes.hpp"
#include "cells/box_test.hpp"
#include "support/checks.hpp"

#include <array>
#include <limits>

namespace strata::test {

using namespace detail;

namespace {

// Few values, so that every way of touching comes up.
Rect coarse_box(Dice& random) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const auto edge = [&] { return random.among({-infinity, -1.0, -0.0, 0.0, 0.5, 2.0, infinity}); };
    return Rect::between({edge(), edge()}, {edge(), edge()});
}

}  // namespace

TEST_CASE("both forms of boxes_overlap and box_holds agree with the model") {
    Dice random(1);
    for (int run = 0; run < 3000; ++run) {
        const Rect a = coarse_box(random);
        const Rect b = coarse_box(random);
        REQUIRE(scalar::boxes_overlap(a, b) == model_overlap(a, b));
        REQUIRE(native::boxes_overlap(a, b) == model_overlap(a, b));
        REQUIRE(scalar::box_holds(a, b) == (merged(a, b) == a));
        REQUIRE(native::box_holds(a, b) == (merged(a, b) == a));
    }
}

TEST_CASE("both forms of test_passage agree") {
    Dice random(3);
    const auto real = [&](double low, double high) { return static_cast<float>(random.real(low, high)); };
    unsigned seen = 0, missed = 0;
    for (int run = 0; run < 500; ++run) {
        std::array<CellEntry, CellEntry::group> group{};
        for (CellEntry& entry : group)
            entry = {0, Insets(static_cast<std::uint32_t>(random.below(0xFFFF'FFFF)) & 0xBFBF'BFBF), false};
        const float x = real(-50, 180), y = real(-50, 180);
        const Passage way{x,           y,  x + real(0, 9), y + real(0, 9), random.among({1.0F, -1.0F, 1e20F}),
                          real(-9, 9), 200};
        EntryTimes one{}, other{};
        const unsigned mask = scalar::test_passage(way, group.data(), one);
        REQUIRE(native::test_passage(way, group.data(), other) == mask);
        REQUIRE(one == other);
        seen |= mask;
        missed |= ~mask;
    }
    CHECK((seen & missed) == 0xFF);
}

TEST_CASE("both forms of test_group agree with a comparison of steps") {
    struct Side {
        unsigned inset;
        bool past;
    };
    using Sides = std::array<Side, 4>;
    Dice random(2);
    const auto any_sides = [&] {
        Sides sides{};
        for (Side& side : sides) {
            side.past = random.one_in(4);
            side.inset = side.past ? 0 : random.among({0U, 1U, 20U, 63U, 64U, 126U, 127U});
        }
        return sides;
    };
    const auto packed = [](const Sides& sides) {
        std::uint32_t bits = 0;
        for (unsigned at = 0; at < 4; ++at)
            bits |= (sides[at].inset | unsigned{sides[at].past} << 7) << 8 * at;
        return Insets(bits);
    };
    unsigned seen = 0;
    for (int run = 0; run < 2000; ++run) {
        const Sides one = any_sides();
        std::array<CellEntry, CellEntry::group> group{};
        OverlapMask expected;
        for (unsigned k = 0; k < group.size(); ++k) {
            const Sides other = any_sides();
            group[k] = {~k >> 8, packed(other), false};
            unsigned widest_gap = 0;
            for (unsigned at = 0; at < 4; ++at)
                widest_gap = std::max(widest_gap, one[at].inset + other[(at + 2) % 4].inset);
            const bool elsewhere = (one[0].past && other[0].past) || (one[1].past && other[1].past);
            expected.met_elsewhere |= unsigned{elsewhere} << k;
            expected.may_meet |= unsigned{widest_gap <= 127 && !elsewhere} << k;
            REQUIRE(packed(one).surely_overlap(packed(other)) == (widest_gap < 127));
        }
        for (const OverlapMask got :
             {scalar::test_group(packed(one), group.data()), native::test_group(packed(one), group.data())}) {
            REQUIRE(got.may_meet == expected.may_meet);
            REQUIRE(got.met_elsewhere == expected.met_elsewhere);
        }
        seen |= expected.may_meet;
    }
    CHECK(seen == 0xFF);
}

TEST_CASE("both forms of cells_of and sides_of split steps into cells and insets") {
    const Double2 min(Vec2{2e9 * 128 + 5, 127} + 0x1p52);
    const Double2 max(Vec2{3 * 128 + 126, 128} + 0x1p52);
    for (const CellRange& cells : {scalar::cells_of(min, max), native::cells_of(min, max)})
        CHECK(cells == CellRange{{2'000'000'000, 0}, {3, 1}});
    for (const Insets sides : {scalar::sides_of(min, max), native::sides_of(min, max)})
        CHECK(sides.bits() == 0x7F'01'7F'05);
}

TEST_CASE("both forms of sides_past say where a range goes on") {
    const CellRange range{{4, 10}, {6, 11}};
    for (const auto& [at, expected] : {std::pair(CellCoord{4, 10}, Insets::past_right | Insets::past_bottom),
                                       {{5, 11}, Insets::past_left | Insets::past_right | Insets::past_top},
                                       {{6, 11}, Insets::past_start}}) {
        CHECK(scalar::sides_past(range, at) == expected);
        CHECK(native::sides_past(range, at) == expected);
    }
}

}  // namespace strata::test
