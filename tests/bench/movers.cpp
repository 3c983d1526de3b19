#include "movers.hpp"

#include <algorithm>
#include <cmath>

namespace bench {

Mover Scatter::next() {
    return {{between(0, area_.x), between(0, area_.y)},
            {between(8, largest_), between(8, largest_)},
            strata::heading(between(0, 360)) * 100.0};
}

std::vector<Mover> Scatter::next(int count) {
    std::vector<Mover> made(static_cast<std::size_t>(count));
    std::ranges::generate(made, [this] { return next(); });
    return made;
}

MoverScene sparse_scene(int movers, int still) {
    const Vec2 area = Vec2{4270, 2400} * std::sqrt(std::max(movers, still) / 1000.0);
    Scatter scatter(area);
    return {area, scatter.next(movers), scatter.next(still)};
}

MoverScene crowd_scene() {
    const Vec2 area{1920, 1080};
    return {area, Scatter(area, 32).next(10'000)};
}

MoverScene mixed_scene(Giants giants) {
    MoverScene scene = sparse_scene(1000, 100'000);
    for (std::size_t at = 0; at < scene.movers.size(); at += 100) {
        Vec2& size = scene.movers[at].size;
        size = {5000, giants == Giants::squares ? 5000 : size.y};
    }
    return scene;
}

}  // namespace bench
