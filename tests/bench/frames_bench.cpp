// What the size of the world costs a whole frame. frame_cost_chart.py draws the first race.
#include "scenery.hpp"

#include <array>

namespace bench {
namespace {

using strata::RenderCells;

std::vector<Contender> sizes_and_modes() {
    constexpr std::array modes{std::pair{"automatic", RenderCells::automatic},
                               std::pair{"on", RenderCells::on}, std::pair{"off", RenderCells::off}};
    constexpr std::array sizes{std::pair{"10,000", 10'000}, std::pair{"30,000", 30'000},
                               std::pair{"100,000", 100'000}, std::pair{"300,000", 300'000},
                               std::pair{"1,000,000", 1'000'000}};
    const SharedScreen screen = std::make_shared<const Screen>();
    std::vector<Contender> all;
    for (const auto& [mode, cells] : modes) {
        for (const auto& [size, count] : sizes) {
            all.push_back(contender<SceneryFrame>(std::string(size) + ", " + mode, screen,
                                                  SceneryDef{.count = count, .cells = cells}));
        }
    }
    return all;
}

// The experiment of Ashley Gullen's article "How render cells work".
std::vector<Contender> small_view() {
    const SharedScreen screen = std::make_shared<const Screen>();
    const auto with = [&](const char* name, RenderCells cells) {
        return contender<SceneryFrame>(name, screen, SceneryDef{.cells = cells, .viewport = {854, 480}});
    };
    return {with("render cells on", RenderCells::on), with("render cells off", RenderCells::off)};
}

const bool added =
    add_race({.name = "Frame of still sprites",
              .contenders = sizes_and_modes,
              .steps_per_turn = 100,
              .goals = {{"1,000,000, automatic", 1.3, Goal::times_the_time, {"10,000, automatic"}},
                        {"1,000,000, automatic", 1.2, Goal::times_the_time, {"30,000, automatic"}},
                        {"1,000,000, on", 1.2, Goal::times_the_time, {"30,000, on"}}},
              .draws = true}) &&
    add_race({.name = "Frame, 30,000 under 854x480",
              .contenders = small_view,
              .rounds = 20,
              .steps_per_turn = 200,
              .draws = true});

}  // namespace
}  // namespace bench
