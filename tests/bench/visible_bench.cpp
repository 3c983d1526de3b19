// What render cells save and cost, and whether `automatic` chooses well.
#include "scenery.hpp"

#include <spdlog/fmt/fmt.h>

namespace bench {
namespace {

using strata::RenderCells;

std::vector<Contender> three_modes(SceneryDef def) {
    const auto with = [&](const char* name, RenderCells cells) {
        def.cells = cells;
        return contender<SceneryList>(name, def);
    };
    return {with("on", RenderCells::on), with("off", RenderCells::off),
            with("automatic", RenderCells::automatic)};
}

void add_list_race(const std::string& scene, const SceneryDef& def, std::vector<Goal> goals = {}) {
    goals.push_back({"automatic", 1.15, Goal::times_the_time, {"on", "off"}});
    // Short turns where a frame is long, so that a slow spell of the machine still falls on all three.
    const int steps = def.count * def.moving > 5000 ? 20 : 100;
    add_race({"Visible list, " + scene, [def] { return three_modes(def); }, 20, steps, std::move(goals)});
}

bool add_list_races() {
    add_list_race("30,000, still", {}, {{"on", 2, Goal::times_as_fast, {"off"}}});
    for (const int percent : {1, 3, 5, 10, 30, 100})
        add_list_race(fmt::format("30,000, {}% moving", percent), {.moving = percent / 100.0});
    for (const int percent : {0, 1, 3, 10, 30})
        add_list_race(fmt::format("300,000, {}% moving", percent),
                      {.count = 300'000, .moving = percent / 100.0});
    for (const int count : {300, 1000, 3000})
        add_list_race(fmt::format("{}, still", count), {.count = count});
    add_list_race("one screen, still", {.count = 10'000, .one_screen = true});
    add_list_race("one screen, 3% moving", {.count = 10'000, .moving = 0.03, .one_screen = true});
    for (const int percent : {3, 10, 30})
        add_list_race(fmt::format("y-sorted, {}% moving", percent),
                      {.count = 10'000, .moving = percent / 100.0, .y_sort = true});
    return true;
}

const bool added = add_list_races();

}  // namespace
}  // namespace bench
