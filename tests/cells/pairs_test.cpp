// The packed grid and the kept pairs, against testing every pair.
#include "boxes.hpp"
#include "cells/kept_pairs.hpp"
#include "support/checks.hpp"

namespace strata::test {

using namespace detail;

namespace {

using Joined = std::vector<std::uint64_t>;

Joined in_order(const std::vector<ProxyPair>& pairs, bool within) {
    Joined joined;
    for (const auto [a, b] : pairs) joined.push_back(within && b < a ? join(b, a) : join(a, b));
    std::ranges::sort(joined);
    return joined;
}

Joined model_pairs(std::span<const Rect> first, std::span<const Rect> second) {
    Joined joined;
    for (Proxy a = 0; a < first.size(); ++a) {
        for (Proxy b = first.data() == second.data() ? a + 1 : 0; b < second.size(); ++b) {
            if (model_overlap(first[a], second[b])) joined.push_back(join(a, b));
        }
    }
    return joined;
}

// Boxes that mostly go straight on, and now and then turn, jump, come or go.
struct Traffic {
    void add() {
        grid.insert(random.below(1000), any_box(random, {}, 150));
        speeds.push_back(random.vector(0.4));
    }
    void step() {
        for (Proxy proxy = 0; proxy < grid.size(); ++proxy) {
            if (random.one_in(100)) speeds[proxy] = random.vector(random.one_in(5) ? 9 : 0.4);
            grid.move(proxy,
                      shifted(grid.box(proxy), random.one_in(300) ? random.vector(99) : speeds[proxy]));
        }
        if (random.one_in(2)) add();
        if (random.one_in(2)) return;
        const auto gone = static_cast<Proxy>(random.below(grid.size()));
        grid.remove(gone);
        speeds[gone] = speeds.back();
        speeds.pop_back();
    }

    Dice random;
    Grid grid{std::nullopt};
    std::vector<Vec2> speeds{};
};

}  // namespace

TEST_CASE("a packed grid finds each pair, and each box in a region, once") {
    Dice random(1);
    PackedGrid grid;
    std::size_t hits = 0;
    for (const Vec2 center : {Vec2{0, 0}, Vec2{1e9, -1e9}, Vec2{-1e14, 30}}) {
        for (const double spread : {12.0, 150.0, 900.0}) {
            for (const std::size_t count : {0, 5, 60, 400}) {
                std::vector<Rect> boxes(count), regions(30);
                for (Rect& box : boxes) box = any_box(random, center, spread);
                for (Rect& region : regions) {
                    region = any_box(random, center, spread);
                    region.max[static_cast<int>(random.below(2))] += random.among({0, 100, 1000});
                }
                grid.build(boxes);
                std::vector<ProxyPair> pairs, finds;
                grid.find_pairs(pairs);
                grid.search(regions, finds);
                REQUIRE(in_order(pairs, true) == model_pairs(boxes, boxes));
                REQUIRE(in_order(finds, false) == model_pairs(regions, boxes));
                hits += std::min(pairs.size(), finds.size());
            }
        }
    }
    CHECK(hits > 5000);
}

TEST_CASE("kept pairs are the model's in every tick, within one grid and across two") {
    Traffic one{Dice(1)}, other{Dice(2)};
    for (int count = 0; count < 90; ++count) one.add(), other.add();
    KeptPairs within, across;
    for (int tick = 0; tick < 200; ++tick) {
        one.step();
        other.step();
        std::vector<ProxyPair> own, between;
        within.find(one.grid, one.grid, tick % 3 == 0, own);
        across.find(one.grid, other.grid, tick % 3 == 1, between);
        REQUIRE(in_order(own, true) == model_pairs(one.grid.boxes(), one.grid.boxes()));
        REQUIRE(in_order(between, false) == model_pairs(one.grid.boxes(), other.grid.boxes()));
    }
}

TEST_CASE("among many boxes the next pairs are made over several searches, while boxes go") {
    Dice random(3);
    Grid grid(std::nullopt);
    std::vector<Vec2> speeds;
    for (Slot slot = 0; slot < 4400; ++slot) {
        grid.insert(slot, Rect::around(random.vector(900), {14, 14}));
        speeds.push_back(random.vector(1));
    }
    KeptPairs kept;
    PackedGrid afresh;
    for (int tick = 0; tick < 36; ++tick) {
        for (Proxy proxy = 0; proxy < grid.size(); ++proxy)
            grid.move(proxy, shifted(grid.box(proxy), speeds[proxy]));
        for (int count = 0; count < 5; ++count) grid.remove(grid.size() - 1);
        std::vector<ProxyPair> found, expected;
        kept.find(grid, grid, true, found);
        afresh.build(grid.boxes());
        afresh.find_pairs(expected);
        REQUIRE((in_order(found, true) == in_order(expected, true)));
    }
}

TEST_CASE("two heaps that nearly touch keep no pairs") {
    Grid left(std::nullopt), right(std::nullopt);
    for (Slot slot = 0; slot < 300; ++slot) {
        left.insert(slot, {{0, 0}, {10, 10}});
        right.insert(slot, {{10.001, 0}, {20, 10}});
    }
    KeptPairs kept;
    std::vector<ProxyPair> pairs;
    kept.find(left, right, false, pairs);
    CHECK(kept.find(left, right, false, pairs) == 0);
    CHECK(pairs.empty());
}

}  // namespace strata::test
