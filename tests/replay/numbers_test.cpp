// Numbers that a save or a replay can hold and a game cannot go on with.
#include "base/tagged.hpp"
#include "replay/twins.hpp"

#include <strata/recording.hpp>
#include <strata/saving.hpp>
#include <strata/snapshot.hpp>

namespace strata::test {
namespace {

Snapshot with_clock(double time, double remainder) {
    strata::detail::TaggedWriter out;
    out.tag(strata::detail::Tag::record);
    for (const auto& [name, value] :
         {std::pair{"version", 1.0}, std::pair{"time", time}, std::pair{"time_remainder", remainder}}) {
        out.field(name);
        out.real(value);
    }
    out.end_record();
    return Snapshot(out.finish());
}

TEST_CASE("a saved clock that would run backwards is refused, and the error names the field") {
    Engine engine;
    CHECK(restore_snapshot(engine, with_clock(3, -2e-16)).time() == 3);
    for (const double remainder : {-5.0, 1e-9, std::nan("")})
        CHECK_ERROR(bad_file, "in time_remainder:", restore_snapshot(engine, with_clock(3, remainder)));
    CHECK_ERROR(bad_file, "in time:", restore_snapshot(engine, with_clock(-1, 0)));
}

TEST_CASE_FIXTURE(Twins, "a clock loads at any time scale, and one that has overflowed is not saved") {
    for (double scale = 1e-300; scale < 1e300; scale *= 7e6) {
        layout.set_time_scale(scale);
        tick(2);
        CHECK(copy().time() == layout.time());
    }
    layout.set_time_scale(1e308);
    tick(200);
    CHECK_ERROR(invalid_argument, "the time", take_snapshot(layout));
}

TEST_CASE("a replay cannot make one frame run millions of ticks") {
    const auto loaded = [](int cap) {
        const Recording recording{.config = {.tick_rate = 2e9, .max_ticks_per_advance = cap}};
        return Recording::from_bytes(recording.to_bytes()).config;
    };
    CHECK(loaded(20).max_ticks_per_advance == 20);
    Engine engine(loaded(1 << 24));
    engine.advance(0.02);
    CHECK(engine.tick_count() == 1000);
}

template <class Number> struct Weight {
    Number kilograms = 0;
};

TEST_CASE_FIXTURE(Twins, "a double that has become a float loads only if it fits") {
    register_component<Weight<double>>(engine, "Weight", {{"kilograms", &Weight<double>::kilograms}});
    register_component<Weight<float>>(other.engine, "Weight", {{"kilograms", &Weight<float>::kilograms}});
    double& kilograms = layer.spawn(red, {0, 0}).add<Weight<double>>().kilograms;
    for (const double fitting : {-0.5, double{std::numeric_limits<float>::max()}, HUGE_VAL}) {
        kilograms = fitting;
        CHECK(instances_of(copy()).at(0).get<Weight<float>>().kilograms == static_cast<float>(fitting));
    }
    kilograms = -1e39;
    CHECK_ERROR(bad_file, "kilograms: the number is too large", copy());
}

}  // namespace
}  // namespace strata::test
