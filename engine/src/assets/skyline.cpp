#include "assets/skyline.hpp"

#include <algorithm>

namespace strata::detail {

std::optional<glm::ivec2> Skyline::take(glm::ivec2 size) {
    auto best = steps_.end();
    int best_y = side_ - size.y + 1;
    for (auto first = steps_.begin(); first->x + size.x <= side_; ++first) {
        int y = 0;
        for (auto step = first; step->x < first->x + size.x && y < best_y; ++step) y = std::max(y, step->y);
        if (y < best_y) {
            best = first;
            best_y = y;
        }
    }
    if (best == steps_.end()) return std::nullopt;

    const glm::ivec2 corner{best->x, best_y};
    const int right = corner.x + size.x;
    // The last step that starts at or before the right edge carries on from there.
    const auto rest = std::find_if(best, steps_.end(), [&](glm::ivec2 step) { return step.x > right; }) - 1;
    rest->x = right;
    steps_.insert(steps_.erase(best, rest), {corner.x, corner.y + size.y});
    const auto level = [](glm::ivec2 a, glm::ivec2 b) { return a.y == b.y; };
    steps_.erase(std::unique(steps_.begin(), steps_.end() - 1, level), steps_.end() - 1);
    return corner;
}

}  // namespace strata::detail
