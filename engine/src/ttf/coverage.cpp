#include "ttf/coverage.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace strata::detail {

Coverage Coverage::trimmed(int margin) const {
    glm::ivec2 first = size_, last{-1, -1};
    for (int y = 0; y < size_.y; ++y) {
        for (int x = 0; x < size_.x; ++x) {
            if (levels_[index_of({x, y})] == 0) continue;
            first = glm::min(first, {x, y});
            last = glm::max(last, {x, y});
        }
    }
    if (last.x < 0) return {{}, {}};
    Coverage result(corner_ + first - margin, last - first + 1 + 2 * margin);
    for (int y = first.y; y <= last.y; ++y) {
        std::copy_n(&levels_[index_of({first.x, y})], last.x - first.x + 1,
                    &result.at({margin, y - first.y + margin}));
    }
    return result;
}

// Each round adds copies on both sides, and so can triple the reach. A margin as wide as the reach keeps the
// end of one row out of the next.
void Coverage::spread(int reach) {
    for (const std::size_t stride : {std::size_t{1}, static_cast<std::size_t>(size_.x)}) {
        for (int done = 0; done < reach;) {
            const int step = std::min(2 * done + 1, reach - done);
            const std::size_t apart = stride * static_cast<std::size_t>(step);
            const std::vector<std::uint8_t> before = levels_;
            for (std::size_t low = 0, high = apart; high < levels_.size(); ++low, ++high) {
                levels_[low] = std::max(levels_[low], before[high]);
                levels_[high] = std::max(levels_[high], before[low]);
            }
            done += step;
        }
    }
}

std::vector<Color> Coverage::pixels() const {
    std::vector<Color> white(levels_.size());
    std::ranges::transform(levels_, white.begin(), [](std::uint8_t level) { return Color{.a = level}; });
    return white;
}

}  // namespace strata::detail
