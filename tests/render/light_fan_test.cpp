#include "render/light/light_fan.hpp"
#include "support/checks.hpp"
#include "support/dice.hpp"

#include <numbers>

namespace strata::test {

using namespace detail;

TEST_CASE("a fan covers what its eye sees, once, among edges that cross, touch and point at the eye") {
    Dice dice(11);
    int seen = 0, hidden = 0;
    for (int round = 0; round < 300; ++round) {
        CAPTURE(round);
        // On a coarse grid, ends meet and lie on the axes and the diagonals.
        const auto point = [&] {
            return round % 2 == 0 ? dice.vector(1.5) : Vec2(dice.below(9), dice.below(9)) / 4.0 - 1.0;
        };
        const Vec2 eye = dice.one_in(2) ? Vec2{} : dice.vector(0.9);
        const double cone = dice.among({360.0, 360.0, 0.0, 90.0, 180.0, 270.0, 359.9, dice.real(0, 360)});
        std::vector<ShadowEdge> edges(dice.below(14));
        for (ShadowEdge& edge : edges) edge = {point(), point()};
        std::vector<glm::vec2> corners;
        add_fan(eye, cone, edges, corners);

        const auto sees = [&](Vec2 p) {
            return longer_side(p) < 1 &&
                   std::abs(std::atan2(p.y - eye.y, p.x - eye.x)) < cone * std::numbers::pi / 360 &&
                   std::ranges::none_of(
                       edges,
                       [&](const ShadowEdge& e) {
                           return cross(e.to - e.from, eye - e.from) > 0 &&
                                  cross(e.to - e.from, p - e.from) < 0 && cross(e.from - eye, p - eye) > 0 &&
                                  cross(p - eye, e.to - eye) > 0;
                       });
        };
        for (int probe = 0; probe < 60; ++probe) {
            const Vec2 p = dice.vector(1.1);
            int covers = 0;
            for (std::size_t at = 0; at < corners.size(); at += 3) {
                const Vec2 a = Vec2{corners[at]} - p, b = Vec2{corners[at + 1]} - p,
                           c = Vec2{corners[at + 2]} - p;
                covers += cross(a, b) * cross(b, c) > 0 && cross(b, c) * cross(c, a) > 0;
            }
            REQUIRE(covers == (sees(p) ? 1 : 0));
            ++(covers > 0 ? seen : hidden);
        }
    }
    CHECK(std::min(seen, hidden) > 3000);
}

}  // namespace strata::test
