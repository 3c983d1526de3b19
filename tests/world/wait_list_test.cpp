#include "support/dice.hpp"
#include "world/wait_list.hpp"

#include <doctest/doctest.h>

namespace strata::test {

TEST_CASE("adding a step many times at once gives the bits of adding it time after time") {
    Dice dice(1);
    for (int round = 0; round < 500; ++round) {
        // The last two lie half way between two sums, sooner or later.
        const double step = dice.among({1.0 / 60, dice.real(0, 1), 1e-17, 0.25 + 0x1p-48, 0.5 + 0x3p-45});
        const double start = dice.among({0.0, dice.real(0, 1), dice.real(0, 1000)});
        const std::size_t count = dice.below(5000);
        double sum = start;
        for (std::size_t done = 0; done < count; ++done) sum += step;
        REQUIRE(detail::add_repeatedly(start, step, count) == sum);
    }
}

}  // namespace strata::test
