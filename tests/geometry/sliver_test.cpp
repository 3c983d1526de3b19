// Polygons with a corner that is sharper than the tolerance for being in line.
#include "support/checks.hpp"

#include <strata/shape.hpp>

#include <algorithm>

namespace strata::test {
namespace {

TEST_CASE("a sliver's points are clockwise and give the same shape again, as they must after a save") {
    // The sharp corner is the rightmost, and then the leftmost.
    for (std::vector<Vec2> given : {std::vector<Vec2>{{0, 0}, {1e-300, 0}, {1, 1}},
                                    std::vector<Vec2>{{0, 0}, {1, 1 - 1e-14}, {1, 1}}}) {
        const std::vector<Vec2> clockwise = given;
        const auto by_x_and_y = [](Vec2 point) { return std::pair(point.x, point.y); };
        do {
            const Shape shape = Shape::polygon(given);
            std::vector<Vec2> points(shape.points().begin(), shape.points().end());
            CHECK(std::ranges::equal(Shape::polygon(points).points(), points));
            std::ranges::rotate(points, std::ranges::find(points, Vec2{0, 0}));
            CHECK(points == clockwise);
        } while (std::ranges::next_permutation(given, {}, by_x_and_y).found);
    }
}

}  // namespace
}  // namespace strata::test
