#include "support/checks.hpp"
#include "support/dice.hpp"
#include "world/z_order.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace strata::test {

using namespace detail;

namespace {

// A ZOrder, and each key as the render cells know it: from insertions and reports alone.
struct Watched {
    void insert(LayerIndex layer, Slot slot, Slot below) {
        keys.resize(std::max<std::size_t>(keys.size(), slot + 1));
        order.insert(layer, slot, below, [this](Slot rekeyed) {
            keys[rekeyed] = order.key(rekeyed);
            ++rekeyings;
        });
        keys[slot] = order.key(slot);
    }

    // Back to front. Fails unless the links agree both ways and the known keys are right and rise.
    std::vector<Slot> list(LayerIndex layer) const {
        std::vector<Slot> slots;
        Slot previous = none;
        bool sound = true;
        for (Slot slot = order.bottom(layer); slot != none; previous = slot, slot = order.above(slot)) {
            sound = sound && order.below(slot) == previous && keys[slot] == order.key(slot) &&
                    (previous == none || keys[previous] < keys[slot]);
            slots.push_back(slot);
        }
        REQUIRE(sound);
        REQUIRE(order.top(layer) == previous);
        return slots;
    }

    ZOrder order;
    std::vector<std::int64_t> keys;
    std::size_t rekeyings = 0;
};

}  // namespace

TEST_CASE("ZOrder agrees with a vector for each layer") {
    Dice random(1);
    Watched watched;
    std::array<std::vector<Slot>, 2> model;
    for (int step = 0; step < 4000; ++step) {
        const auto slot = static_cast<Slot>(random.below(80));
        for (LayerIndex layer = 0; layer < model.size(); ++layer) {
            if (std::erase(model[layer], slot) > 0) watched.order.remove(layer, slot);
        }
        const LayerIndex layer = random.one_in(30) ? 1 : 0;
        std::vector<Slot>& slots = model[layer];
        const std::size_t place =
            random.one_in(8) ? random.below(slots.size() + 1) : std::min<std::size_t>(slots.size(), 2);
        watched.insert(layer, slot, place == 0 ? none : slots[place - 1]);
        slots.insert(slots.begin() + static_cast<std::ptrdiff_t>(place), slot);
        REQUIRE(watched.list(layer) == slots);
    }
    CHECK(watched.rekeyings > 0);
}

TEST_CASE("going to the top or the bottom changes no other key") {
    Watched watched;
    for (Slot slot = 0; slot < 2000; ++slot)
        watched.insert(0, slot, slot % 2 == 0 ? watched.order.top(0) : none);
    CHECK(watched.list(0).size() == 2000);
    CHECK(watched.rekeyings == 0);
}

TEST_CASE("insertions at one place change few keys, and none far from it") {
    constexpr Slot settled = 10'000;
    constexpr Slot inserted = 5000;
    constexpr Slot anchor = 100;
    for (const std::string pattern : {"above one", "below one", "between the last two"}) {
        CAPTURE(pattern);
        Watched watched;
        for (Slot slot = 0; slot < settled; ++slot) watched.insert(0, slot, watched.order.top(0));
        const std::vector<std::int64_t> before = watched.keys;

        Slot below = anchor;
        for (Slot slot = settled; slot < settled + inserted; ++slot) {
            watched.insert(0, slot, below);
            if (pattern == "below one" || (pattern == "between the last two" && slot % 2 == 0)) below = slot;
        }
        CHECK(watched.list(0).size() == settled + inserted);
        CHECK(static_cast<double>(watched.rekeyings) / inserted < 3 * std::log2(inserted));
        CHECK(std::equal(before.begin(), before.begin() + anchor, watched.keys.begin()));
        CHECK(std::equal(before.begin() + anchor + 100, before.end(), watched.keys.begin() + anchor + 100));
    }
}

}  // namespace strata::test
