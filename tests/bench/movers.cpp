#include "movers.hpp"

#include <cmath>
#include <random>

namespace bench {
namespace {

MoverScene scatter(int count, Vec2 area, double largest) {
    std::mt19937_64 random(1);
    const auto between = [&](double low, double high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    MoverScene scene{area, {}};
    for (int made = 0; made < count; ++made) {
        scene.movers.push_back({{between(0, area.x), between(0, area.y)},
                                {between(8, largest), between(8, largest)},
                                strata::heading(between(0, 360)) * 100.0});
    }
    return scene;
}

}  // namespace

MoverScene sparse_scene(int count) {
    return scatter(count, Vec2{4270, 2400} * std::sqrt(count / 1000.0), 64);
}

MoverScene crowd_scene() {
    return scatter(10'000, {1920, 1080}, 32);
}

}  // namespace bench
