#include "support/scene.hpp"

#include <array>

namespace strata::test {
namespace {

struct Swings : Scene {
    Swings() : Scene({.tick_rate = 8}) {}

    Instance bob = layer.spawn(red, {100, 200}, {.size = {20, 10}});
};

TEST_CASE("a wave that is given another property leaves the first as it found it") {
    Swings s;
    s.bob.set_angle(30);
    s.bob.add(Sine{.waveform = Waveform::square, .period = 1, .magnitude = 5});
    s.tick();
    CHECK(s.bob.position() == Vec2{105, 200});

    s.bob.get<Sine>().property = SineProperty::angle;
    s.tick();
    CHECK(s.bob.position() == Vec2{100, 200});
    CHECK(s.bob.angle() == 35);

    s.bob.get<Sine>().property = SineProperty::width;
    s.bob.remove<Sine>();
    CHECK(s.bob.angle() == 30);
    CHECK(s.bob.size() == Vec2{20, 10});
}

TEST_CASE("the five wave forms have their shapes") {
    const double root = std::sqrt(0.5);
    const std::pair<Waveform, std::array<double, 8>> forms[] = {
        {Waveform::sine, {root, 1, root, 0, -root, -1, -root, 0}},
        {Waveform::triangle, {0.5, 1, 0.5, 0, -0.5, -1, -0.5, 0}},
        {Waveform::square, {1, 1, 1, -1, -1, -1, -1, 1}},
        {Waveform::sawtooth, {0.25, 0.5, 0.75, -1, -0.75, -0.5, -0.25, 0}},
        {Waveform::reverse_sawtooth, {-0.25, -0.5, -0.75, 1, 0.75, 0.5, 0.25, 0}}};
    for (const auto& [wave, heights] : forms) {
        Swings s;
        s.bob.add(Sine{.property = SineProperty::value, .waveform = wave, .period = 1, .magnitude = 3});
        for (const double height : heights) {
            s.tick();
            CHECK(near(s.bob.get<Sine>().value, 3 * height));
        }
        CHECK(s.bob.position() == Vec2{100, 200});
    }
}

TEST_CASE("a wave swings each property, and replacing it takes it back off") {
    Swings s;
    s.bob.set_angle(90);
    s.bob.set_scale({-1, 2});
    const auto crest = [&](SineProperty property, double magnitude) {
        s.bob.add(Sine{.property = property, .period = 0.5, .magnitude = magnitude});
        s.tick();
        return s.bob;
    };
    CHECK(crest(SineProperty::x, 4).position() == Vec2{104, 200});
    CHECK(crest(SineProperty::y, -4).position() == Vec2{100, 196});
    CHECK(crest(SineProperty::forward, 4).position() == Vec2{100, 204});
    CHECK(crest(SineProperty::width, -30).size() == Vec2{0, 10});
    CHECK(crest(SineProperty::height, 4).size() == Vec2{20, 14});
    CHECK(crest(SineProperty::size, 4).size() == Vec2{24, 12});
    CHECK(crest(SineProperty::scale, 0.5).scale() == Vec2{-1.5, 2.5});
    CHECK(crest(SineProperty::angle, 4).angle() == 94);
    CHECK(crest(SineProperty::opacity, -0.25).opacity() == 0.75);
    s.bob.remove<Sine>();
    CHECK(s.bob.opacity() == 1);
}

TEST_CASE("a running wave that is added again keeps its middle and its place") {
    Swings s;
    s.bob.add(Sine{.period = 1, .magnitude = 8});
    s.bob.add(Sines{{{.property = SineProperty::y, .period = 1, .magnitude = 4},
                     {.property = SineProperty::y, .period = 1, .magnitude = 2}}});
    s.tick(2);
    s.bob.add(s.bob.get<Sine>());
    s.bob.add(s.bob.get<Sines>());
    CHECK(s.bob.position() == Vec2{108, 206});
    s.tick(4);
    CHECK(s.bob.position() == Vec2{92, 194});

    Sine changed = s.bob.get<Sine>();
    changed.property = SineProperty::angle;
    changed.paused = true;
    s.bob.add(changed);
    s.bob.remove<Sines>();
    s.tick();
    CHECK(s.bob.position() == Vec2{100, 200});
    CHECK(s.bob.angle() == -8);
}

TEST_CASE("a copy of a running wave swings another instance about where that is") {
    Swings s;
    s.bob.add(Sine{.period = 1, .magnitude = 8, .random_phase = true});
    s.tick(2);
    const Instance twin = s.layer.spawn(s.red, {300, 200});
    twin.add(s.bob.get<Sine>());
    s.tick(3);
    CHECK(near(twin.position() - s.bob.position(), {200, 0}));
    twin.remove<Sine>();
    CHECK(twin.position() == Vec2{300, 200});
}

TEST_CASE("a wave never drifts, even where its property is clamped") {
    Swings s;
    s.bob.set_position({0.1, 0.7});
    s.bob.set_opacity(0.9);
    s.bob.add(Sine{.period = 0.77, .magnitude = 1e6});
    s.bob.add(Sines{{{.property = SineProperty::opacity, .period = 1.3, .magnitude = 2}}});
    s.tick(3000);
    s.bob.remove<Sine>();
    s.bob.remove<Sines>();
    CHECK(s.bob.position() == Vec2{0.1, 0.7});
    CHECK(s.bob.opacity() == 0.9);
}

TEST_CASE("a wave rides on a bullet and on a parent") {
    Swings s;
    const Instance child = s.layer.spawn(s.red, {110, 200});
    child.set_parent(s.bob);
    child.add(Sine{.period = 1, .magnitude = 5});
    s.bob.add(Bullet{.speed = 80});
    s.bob.add(Sine{.property = SineProperty::y, .period = 1, .magnitude = 7});
    s.tick(82);
    CHECK(near(s.bob.position(), {920, 207}));
    CHECK(near(child.position(), {935, 207}));
}

TEST_CASE("two waves a quarter period apart make a circle") {
    Swings s;
    s.bob.add(Sines{{{.property = SineProperty::x, .phase = 0.25}, {.property = SineProperty::y}}});
    for (int tick = 1; tick <= 100; ++tick) {
        s.tick();
        CHECK(near(s.bob.position(), Vec2{100, 200} + heading(tick * 360.0 / 32) * 50.0));
    }
}

TEST_CASE("waves can start at random phases, and pause") {
    Swings s;
    const Instance twin = s.layer.spawn(s.red, s.bob.position());
    for (const Instance each : {s.bob, twin}) each.add(Sine{.random_phase = true});
    s.tick();
    const Vec2 place = s.bob.position();
    CHECK(place != twin.position());
    s.bob.get<Sine>().paused = true;
    s.tick(3);
    CHECK(s.bob.position() == place);
}

TEST_CASE("a wave's bad numbers are refused") {
    Swings s;
    CHECK_ERROR(invalid_argument, "Sine::period must be positive", s.bob.add(Sine{.period = 0}));
    CHECK_ERROR(invalid_argument, "Sine::period", s.bob.add(Sines{{{.period = -1}}}));
    s.bob.add(Sine{}).magnitude = not_a_number;
    CHECK_ERROR(invalid_argument, "Sine::magnitude", s.tick());
    CHECK(s.bob.position() == Vec2{100, 200});
}

TEST_CASE("assigning or erasing waves keeps their middle") {
    Swings s;
    s.bob.add(Sine{.period = 1, .magnitude = 8});
    s.bob.add(Sines{{{.period = 1, .magnitude = 4}, {.property = SineProperty::angle, .period = 1}}});
    s.tick(2);
    s.bob.get<Sine>() = Sine{.property = SineProperty::y, .period = 0.5, .magnitude = 3};
    std::vector<Sine>& waves = s.bob.get<Sines>().waves;
    waves.erase(waves.begin());
    waves.front() = Sine{.paused = true};
    s.tick();
    CHECK(s.bob.position() == Vec2{100, 203});
    CHECK(s.bob.angle() == 0);
    s.bob.get<Sine>() = Sine{};
    s.bob.remove<Sine>();
    CHECK(s.bob.position() == Vec2{100, 200});
}

}  // namespace
}  // namespace strata::test
