#include "support/scene.hpp"

namespace strata::test {
namespace {

struct Fading : Scene {
    Fading() {
        on_fade_stage(layout, red,
                      [this](Instance, FadeStage stage) { ended.emplace_back(stage, engine.tick_count()); });
    }

    using Log = std::vector<std::pair<FadeStage, std::uint64_t>>;

    Instance ghost = layer.spawn(red, {});
    Log ended;
};

TEST_CASE("a fade goes in, waits, goes out and destroys, each on time") {
    Fading s;
    s.ghost.set_opacity(0.8);
    s.ghost.add(Fade{.in = 0.5, .wait = 1, .out = 0.5});
    CHECK(s.ghost.opacity() == 0);
    s.tick(15);
    CHECK(near(s.ghost.opacity(), 0.4));
    s.tick(30);
    CHECK(s.ghost.opacity() == 0.8);
    s.tick(69);
    CHECK(near(s.ghost.opacity(), 0.16));
    s.tick(6);
    CHECK(!s.ghost.alive());
    CHECK(s.ended == Fading::Log{{FadeStage::in, 30}, {FadeStage::wait, 90}, {FadeStage::out, 120}});
}

TEST_CASE("a fade that destroys nothing removes itself") {
    Fading s;
    s.ghost.add(Fade{.out = 0, .destroy = false});
    s.tick();
    CHECK(s.ghost.opacity() == 0);
    CHECK(!s.ghost.has<Fade>());
    CHECK(s.ended.size() == 3);

    s.ghost.add(Fade{.in = 0.1, .out = {}});
    s.tick(6);
    CHECK(s.ghost.opacity() == 1);
    CHECK(!s.ghost.has<Fade>());
}

TEST_CASE("a waiting fade leaves the opacity to others") {
    Fading s;
    s.ghost.add(Fade{.wait = 5});
    s.tick();
    s.ghost.set_opacity(0.3);
    s.tick(5);
    CHECK(s.ghost.opacity() == 0.3);
}

TEST_CASE("a callback can start a fade over") {
    Fading s;
    const Fade blink{.in = 0.1, .out = 0.1};
    s.ghost.add(blink);
    on_fade_stage(s.ghost, [&](FadeStage stage) {
        if (stage == FadeStage::out) s.ghost.add(blink);
    });
    s.tick(42);
    CHECK(s.ghost.opacity() == 1);
}

TEST_CASE("a copy of a fade under way goes on as the original does") {
    Fading s;
    s.ghost.add(Fade{.in = 1, .peak = 0.5});
    s.tick(20);
    const Instance copy = s.layer.spawn(s.blue, {});
    copy.set_opacity(s.ghost.opacity());
    copy.add(s.ghost.get<Fade>());
    CHECK(copy.opacity() == s.ghost.opacity());
    s.tick(50);
    CHECK(copy.opacity() == s.ghost.opacity());
}

TEST_CASE("a fade's bad numbers are refused") {
    Fading s;
    CHECK_ERROR(invalid_argument, "Fade::out", s.ghost.add(Fade{.out = -1}));
    s.ghost.add(Fade{}).wait = not_a_number;
    CHECK_ERROR(invalid_argument, "Fade::wait", s.tick());
    CHECK(s.ghost.opacity() == 1);
}

TEST_CASE("a fade scales the waves and tweens of the opacity") {
    Fading s;
    s.ghost.set_opacity(0.5);
    s.ghost.add(Sine{
        .property = SineProperty::opacity, .waveform = Waveform::square, .period = 99, .magnitude = 0.2});
    s.tick();
    s.ghost.add(Fade{.in = 1, .wait = 1, .destroy = false});
    CHECK(s.ghost.opacity() == 0);
    s.tick(15);
    start_tween(s.ghost, {.opacity = 0.3, .duration = 0.5});
    s.tick(15);
    CHECK(near(s.ghost.opacity(), (0.4 + 0.2) / 2));
    s.tick(30);
    CHECK(near(s.ghost.opacity(), 0.3 + 0.2));
    start_tween(s.ghost, {.opacity = 0.7, .duration = 0.5});
    s.tick(90);
    CHECK(near(s.ghost.opacity(), (0.7 + 0.2) / 2));
    s.ghost.get<Sine>().waveform = Waveform::sine;
    s.tick(40);
    CHECK(s.ghost.opacity() == 0);
    s.ghost.set_opacity(0.6);
    s.tick();
    s.ghost.remove<Sine>();
    CHECK(near(s.ghost.opacity(), 0.6));
}

}  // namespace
}  // namespace strata::test
