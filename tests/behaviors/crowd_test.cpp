#include "behaviors/crowd_contacts.hpp"
#include "behaviors/walled_scene.hpp"
#include "support/dice.hpp"

namespace strata::test {
namespace {

struct Throng : WalledScene {
    using WalledScene::WalledScene;

    Instance join(Vec2 position, const Crowd& crowd = {}) {
        members.push_back(layer.spawn(red, position));
        members.back().add(crowd);
        return members.back();
    }
    std::vector<Vec2> places() const {
        std::vector<Vec2> all;
        for (const Instance member : members) all.push_back(member.position());
        return all;
    }
    double closest() const {
        const std::vector<Vec2> all = places();
        double least = infinity;
        for (std::size_t a = 0; a < all.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) least = std::min(least, glm::distance(all[a], all[b]));
        }
        return least;
    }

    Instances members;
};

TEST_CASE("the crowd's search finds the pairs that trying them all does") {
    Dice dice(3);
    detail::CrowdContacts search;
    detail::CrowdScale scale;
    std::size_t total = 0;
    for (int round = 0; round < 40; ++round) {
        const Vec2 middle = dice.vector(dice.among({0.0, 1e7}));
        const double largest = dice.among({4.0, 7.0, 30.0});
        std::vector<detail::CrowdCircle> circles(dice.below(250));
        for (detail::CrowdCircle& circle : circles) {
            circle = {middle + glm::round(dice.vector(200)), dice.one_in(50) ? 150 : dice.real(4, largest),
                      int(dice.below(2)) - 1};
            if (dice.one_in(100)) circle.center = dice.vector(1e30);
        }
        std::vector<std::pair<std::size_t, std::size_t>> expected;
        for (std::size_t a = 0; a < circles.size(); ++a) {
            for (std::size_t b = a + 1; b < circles.size(); ++b) {
                if (circles[a].group == circles[b].group &&
                    glm::distance(circles[a].center, circles[b].center) <
                        circles[a].radius + circles[b].radius)
                    expected.emplace_back(a, b);
            }
        }
        decltype(expected) found;
        for (const auto [a, b] : search.find(circles, scale))
            found.emplace_back(std::min(a, b), std::max(a, b));
        std::ranges::sort(found);
        CHECK(found == expected);
        total += found.size();
    }
    CHECK(total > 1000);
}

TEST_CASE("a pile has a number of contacts that is linear in its size") {
    const std::vector<detail::CrowdCircle> pile(3000, {{5, 5}, 8, 0});
    detail::CrowdScale scale;
    CHECK(detail::CrowdContacts().find(pile, scale).size() <=
          pile.size() * detail::CrowdContacts::most_tried);
}

TEST_CASE("two members share an overlap by their masses") {
    Throng s;
    const Instance light = s.join({0, 0}, {.stiffness = 1});
    const Instance heavy = s.join({6, 0}, {.mass = 3, .stiffness = 1});
    const Instance post = s.join({0, 100}, {.radius = 15, .immovable = true, .stiffness = 1});
    const Instance pushed = s.join({0, 112}, {.mass = 1000, .stiffness = 1});
    const Instance other_post = s.join({0, 99}, {.radius = 1, .immovable = true});
    const Instance flyer = s.join({1, 100}, {.group = 1});
    s.tick();
    CHECK(near(light.position(), {-3, 0}));
    CHECK(near(heavy.position(), {7, 0}));
    CHECK(near(pushed.position(), {0, 120}));
    CHECK(post.position() == Vec2{0, 100});
    CHECK(other_post.position() == Vec2{0, 99});
    CHECK(flyer.position() == Vec2{1, 100});
}

TEST_CASE("a crowd is as stiff at any tick rate") {
    for (const int rate : {30, 60, 120}) {
        Throng s({.tick_rate = double(rate)});
        s.join({0, 0}, {.stiffness = 0.2});
        s.join({2, 0}, {.stiffness = 0.2});
        s.tick(rate / 10);
        CHECK(near(s.closest(), 10 - 8 * std::pow(0.8, 6)));
    }
}

TEST_CASE("members on one spot part, the same way for the same seed, and come to rest") {
    const auto scatter = [](std::uint64_t seed) {
        Throng s({.seed = seed});
        for (int count = 0; count < 40; ++count) s.join({7, 7});
        s.tick(400);
        CHECK(s.closest() > 9.98);
        const std::vector<Vec2> places = s.places();
        s.tick();
        CHECK(s.places() == places);
        return places;
    };
    CHECK(scatter(1) == scatter(1));
    CHECK(scatter(1) != scatter(2));
}

TEST_CASE("a crowd that presses on one point queues, and neither collapses nor boils") {
    for (const Phase phase : {Phase::movement, Phase::update}) {
        Throng s;
        Dice dice(4);
        for (int count = 0; count < 400; ++count) s.join(dice.vector(130));
        const auto chase = [&](double) {
            for (const Instance member : s.members) member.move_by(direction(member.position(), {}));
        };
        s.layout.on_tick(chase, phase);
        s.tick(250);
        const std::vector<Vec2> before = s.places();
        s.tick();
        double stir = 0;
        double spread = 0;
        for (std::size_t at = 0; at < before.size(); ++at) {
            stir += glm::distance(before[at], s.members[at].position()) / 400;
            spread += glm::length(before[at]) / 400;
        }
        CHECK(stir < 0.2);
        CHECK(spread > 50);  // 70 if they were hard and perfectly packed
    }
}

TEST_CASE("two members that walk straight at each other come to a standstill") {
    for (const double stiffness : {0.2, 0.5, 1.0}) {
        Throng s;
        const Instance left = s.join({-20.3, 0}, {.stiffness = stiffness});
        const Instance right = s.join({20.3, 0}, {.stiffness = stiffness});
        s.layout.on_tick(
            [&](double) {
                left.move_by({2, 0});
                right.move_by({-2, 0});
            },
            Phase::movement);
        s.tick(200);
        const Vec2 place = left.position();
        s.tick();
        CHECK(near(left.position(), place, 1e-3));
        CHECK(place.x < -3);
    }
}

TEST_CASE("a walker gets round a member that cannot be moved") {
    Throng s;
    s.join({50, 1}, {.radius = 10, .immovable = true});
    const Instance walker = s.join({0, 0});
    s.layout.on_tick([&](double) { walker.move_by({1, 0}); }, Phase::movement);
    s.tick(200);
    CHECK(walker.position().x > 150);
}

TEST_CASE("a crowd is neither pushed through a thin wall nor left in it") {
    Throng s;
    const Instance wall = s.wall({{20, -500}, {21, 500}});
    Dice dice(5);
    for (int count = 0; count < 60; ++count) s.join(dice.vector(10));
    s.join({17, 0});
    s.layout.on_tick([&](double) { s.members[0].move_by({1, 0}); }, Phase::movement);
    int trespasses = 0;
    for (int tick = 0; tick < 100; ++tick) {
        s.tick();
        for (const Instance member : s.members)
            trespasses += member.overlaps(wall) || member.position().x > 20;
    }
    CHECK(trespasses == 0);
}

TEST_CASE("a crowd's bad numbers are refused before anyone is pushed") {
    Throng s;
    const Instance first = s.join({0, 0});
    s.join({1, 0});
    const Instance last = s.join({50, 0});
    CHECK_ERROR(invalid_argument, "Crowd::radius", last.add(Crowd{.radius = -1}));
    CHECK_ERROR(invalid_argument, "Crowd::mass must be positive", last.add(Crowd{.mass = 0}));
    last.get<Crowd>().stiffness = not_a_number;
    CHECK_ERROR(invalid_argument, "Crowd::stiffness", s.tick());
    CHECK(first.position() == Vec2{0, 0});
}

}  // namespace
}  // namespace strata::test
