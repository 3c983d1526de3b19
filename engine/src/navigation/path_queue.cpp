#include "navigation/path_queue.hpp"

namespace strata::detail {

void PathQueue::request(Instance asker, std::string_view tag, const PathQuery& trip) {
    const std::uint64_t last_place = requests_.empty() ? 0 : requests_.rbegin()->first + 1;
    const auto& [name, place] = *places_.try_emplace(Name(asker, tag), last_place).first;
    requests_[place] = {name, trip};
    if (place == requests_.begin()->first) search_.stop();
}

void PathQueue::cancel(Instance asker, std::string_view tag) {
    const auto found = places_.find(Name(asker, tag));
    if (found == places_.end()) return;
    if (found->second == requests_.begin()->first) search_.stop();
    requests_.erase(found->second);
    places_.erase(found);
}

void PathQueue::cancel_all(Instance asker) {
    for (auto next = places_.lower_bound(Name(asker, ""));
         next != places_.end() && next->first.first == asker;)
        cancel(asker, std::string((next++)->first.second));
}

void PathQueue::work(ObstacleMap& obstacles, const NavCosts& ground, int& allowance, Event<Path>& answers) {
    while (!requests_.empty() && allowance > 0) {
        const auto& [name, trip] = requests_.begin()->second;
        const auto& [asker, tag] = name;
        if (asker.alive()) {
            if (!search_.active()) searched_corner_.reset();
            NodeMapping gauge = ground.gauge(trip.options.width);
            gauge.corner = searched_corner_.value_or(gauge.corner);
            if (search_.active() || start_route(search_, obstacles, gauge, trip)) {
                if (!search_.run(allowance)) return;
                answers.post(asker, tag, finish_route(search_, gauge, trip));
            } else {
                --allowance;  // so that refusals too come in bounded numbers
                answers.post(asker, tag, Path{});
            }
        }
        cancel(asker, tag);
    }
}

}  // namespace strata::detail
