// Requests for paths, which are searched one at a time, oldest first.
#pragma once

#include "navigation/route.hpp"

#include <strata/event.hpp>

#include <map>

namespace strata::detail {

class PathQueue {
public:
    void request(Instance asker, std::string_view tag, const PathQuery& trip);
    void cancel(Instance asker, std::string_view tag);
    void cancel_all(Instance asker);
    bool pending(Instance asker, std::string_view tag) const { return places_.contains(Name(asker, tag)); }
    std::size_t size() const { return requests_.size(); }

    // Call before the grid's corner moves from there. A search that has begun goes on in the old place.
    void note_move(Vec2 corner) {
        if (!searched_corner_) searched_corner_ = corner;
    }

    // Takes from `allowance` until it or the queue runs out.
    void work(ObstacleMap& obstacles, const NavCosts& ground, int& allowance, Event<Path>& answers);

    void transfer(Archive& archive, const NavCosts& ground);

private:
    using Name = std::pair<Instance, std::string>;

    struct Request {
        Name name;
        PathQuery trip;
    };

    std::map<std::uint64_t, Request> requests_;  // by place
    std::map<Name, std::uint64_t> places_;
    AStar search_;                         // for the first request, while it is active
    std::optional<Vec2> searched_corner_;  // of the grid that it began on, if that has moved since
};

}  // namespace strata::detail
