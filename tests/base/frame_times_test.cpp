#include "base/frame_times.hpp"
#include "support/checks.hpp"

namespace strata::test {

using detail::FrameTimes;

TEST_CASE("frame rates are zero until time has passed") {
    FrameTimes times;
    CHECK(times.rates().average == 0);
    CHECK(times.rates().low_0_1_percent == 0);
    times.add(0);
    CHECK(times.rates().average == 0);
    CHECK(times.rates().low_1_percent == 0);
}

TEST_CASE("among a few frames, the slowest is both lows") {
    FrameTimes times;
    for (const double seconds : {0.01, 0.04, 0.01}) times.add(seconds);
    CHECK(near(times.rates().average, 50));
    CHECK(near(times.rates().low_1_percent, 25));
    CHECK(near(times.rates().low_0_1_percent, 25));
}

TEST_CASE("the lows are the rates of the slowest of the latest 2,000 frames") {
    FrameTimes times;
    for (int frame = 0; frame < 777; ++frame) times.add(9);
    for (int frame = 0; frame < 2000; ++frame)
        times.add(frame % 1000 == 0 ? 0.5 : frame % 100 == 0 ? 0.1 : 0.01);
    CHECK(near(times.rates().average, 2000 / (2 * 0.5 + 18 * 0.1 + 1980 * 0.01)));
    CHECK(near(times.rates().low_1_percent, 20 / (2 * 0.5 + 18 * 0.1)));
    CHECK(near(times.rates().low_0_1_percent, 2));
}

}  // namespace strata::test
