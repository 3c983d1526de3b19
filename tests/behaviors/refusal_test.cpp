#include "support/scene.hpp"

namespace strata::test {
namespace {

template <class Behavior>
void check_refusal(const Behavior& running, const Behavior& bad, const char* field) {
    CAPTURE(field);
    Scene s;
    const Instance body = s.layer.spawn(s.red, {100, 100});
    body.add(running);
    s.tick(3);
    int hooks = 0;
    s.layout.on_added<Behavior>([&](Instance, Behavior&) { ++hooks; });
    s.layout.on_removed<Behavior>([&](Instance, Behavior&) { ++hooks; });
    const Snapshot before = take_snapshot(s.layout);
    CHECK_ERROR(invalid_argument, field, body.add(bad));
    CHECK((take_snapshot(s.layout) == before));
    CHECK(hooks == 0);
}

TEST_CASE("a behaviour that is refused leaves the one that runs as it was") {
    const Vec2 nowhere{not_a_number};
    check_refusal<KeepInside>({}, {.margin = infinity}, "KeepInside::margin");
    check_refusal<Bullet>({}, {.direction = nowhere}, "Bullet::direction");
    check_refusal<CameraFollow>({}, {.offset = nowhere}, "CameraFollow::offset");
    check_refusal<CameraShake>({}, {.memory = {.offset = nowhere}}, "CameraShake::memory.offset");
    check_refusal<Crowd>({}, {.mass = 0}, "Crowd::mass");
    check_refusal<DestroyOutside>({}, {.margin = infinity}, "DestroyOutside::margin");
    check_refusal<Fade>({}, {.in = 1, .peak = 2}, "Fade::peak");
    check_refusal<PathFollower>({}, {.max_speed = -1}, "PathFollower::max_speed");
    check_refusal<Platformer>({}, {.max_slope = 90}, "Platformer::max_slope");
    check_refusal<Sine>({}, {.phase = infinity, .memory = {.swung = SineProperty::x}}, "Sine::phase");
    check_refusal(Sines{{Sine{}}}, Sines{{Sine{}, Sine{.period = 0}}}, "Sine::period");
    check_refusal<TopDown>({}, {.steer = nowhere}, "TopDown::steer");
    check_refusal<Turret>({}, {.reload_time = 0}, "Turret::reload_time");
    check_refusal<Velocity>({}, {.linear = nowhere}, "Velocity::linear");
    check_refusal<Velocity>({}, {.angular = infinity}, "Velocity::angular");
    check_refusal<Wrap>({}, {.margin = infinity}, "Wrap::margin");
}

}  // namespace
}  // namespace strata::test
