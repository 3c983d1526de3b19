// On which pixels of the output things begin, frame after frame.
#include "api/access.hpp"
#include "render/pixel_snap.hpp"
#include "support/scene.hpp"

namespace strata::test {
namespace {

using detail::Access;

struct Snapping : Scene {
    explicit Snapping(double zoom) : Scene({.viewport = {320, 180}}) {
        layer.set_pixel_snap(true);
        camera.set_zoom(zoom);
    }

    Vec2 corner(Instance instance) const {
        detail::LayoutState& state = Access::layout_state(layout);
        const double share = Access::engine_state(engine).blend_share(state);
        const detail::ViewSpec& view = state.views.front();
        const detail::LayerIndex index = Access::index(instance.layer());
        const detail::Projection seen =
            state.world.camera_rig.drawn_projection(index, view.camera, view.target, share);
        detail::PixelSnap snap(state.world, index, view, share,
                               {seen.center, {1, 0}, seen.scale, seen.screen_center});
        const detail::Slot slot = detail::slot_of(Access::key(instance));
        return snap.mapping()(snap.snapped(slot, state.world.drawn_pose(slot, share)).position);
    }
    Vec2 pixel(Instance instance) const {
        const Vec2 at = corner(instance) - 0.50001;
        return {std::ceil(at.x), std::ceil(at.y)};
    }
    // In pixels of the layer.
    Vec2 offset(Instance from, Instance to) const {
        return detail::whole_pixels((corner(to) - corner(from)) / camera.zoom());
    }
};

void at_each_zoom_and_rate(const std::function<void(double zoom, double seconds)>& test) {
    for (const double zoom : {1.0, 3.0, 1.5, 1.3, 0.7}) {
        for (const double rate : {60, 144}) {
            CAPTURE(zoom);
            CAPTURE(rate);
            test(zoom, 1 / rate);
        }
    }
}

TEST_CASE("neither a followed hero nor the scenery steps against its true motion") {
    const CameraFollow follows[] = {{.offset = {0.4, 0}},
                                    {.smoothing = 0.2},
                                    {.dead_zone = {21.3, 0}},
                                    {.dead_zone = {9, 9}, .smoothing = 0.1, .look_ahead = {0.5, 0}},
                                    {.smoothing = 0.1, .bounds = Rect{{-900, -900}, {260, 900}}}};
    for (const CameraFollow& follow : follows) {
        CAPTURE(&follow - follows);
        at_each_zoom_and_rate([&](double zoom, double seconds) {
            Snapping s(zoom);
            const Instance rock = s.layout.add_layer({.pixel_snap = true}).spawn(s.blue, {});
            const Instance hero = s.layer.spawn(s.red, {0.3, 0});
            hero.add(follow);
            s.layout.on_tick([&](double dt) {
                const double time = s.layout.time();
                hero.move_by({dt * (time < 0.1 ? 0 : time < 1.5 ? 37 : time < 2 ? 0 : -95), 0});
            });
            // On the screen.
            const auto truly = [&](Instance instance) {
                const detail::LayoutState& state = Access::layout_state(s.layout);
                return state.world.camera_rig
                           .projection(0, 0, {}, Access::engine_state(s.engine).blend_share(state))
                           .to_screen(instance.drawn_point_at({}))
                           .x +
                       160;
            };
            int faults = 0;
            while (s.layout.time() < 2.6) {
                const Vec2 before{truly(hero), truly(rock)}, shown_before{s.pixel(hero).x, s.pixel(rock).x};
                s.engine.advance(seconds);
                const Vec2 now{truly(hero), truly(rock)}, shown{s.pixel(hero).x, s.pixel(rock).x};
                for (int which = 0; which < 2; ++which) {
                    const double step = shown[which] - shown_before[which];
                    faults += step * (now[which] - before[which]) < -1e-6 ||
                              std::abs(shown[which] - now[which]) > 2 * zoom + 1;
                }
                if (&follow == follows) faults += shown.x != shown_before.x;
            }
            CHECK(faults == 0);
        });
    }
}

TEST_CASE("rounding shows nothing beyond the bounds") {
    for (const double speed : {37, 53, 71}) {
        Snapping s(1.25);
        s.layout.set_bounds(Rect{{0, 0}, {300, 900}});
        const Instance edge = s.layer.spawn(s.blue, {305, 0}), hero = s.layer.spawn(s.red, {150.3, 0});
        hero.add(CameraFollow{.dead_zone = {5.5, 0}});
        hero.add(Bullet{.speed = speed});
        double least = infinity;
        for (int tick = 0; tick < 90; ++tick, s.tick()) least = std::min(least, s.pixel(edge).x);
        CHECK(least == 320);
    }
}

TEST_CASE("children and riders keep their pixel offsets from what carries them") {
    for (const int followed : {0, 1, 2}) {
        CAPTURE(followed);
        at_each_zoom_and_rate([&](double zoom, double seconds) {
            Snapping s(zoom);
            const Instance raft = s.layer.spawn(s.blue, {0.3, 10.2}, {.size = {61, 9}});
            const Instance rider = s.layer.spawn(s.red, {3.7, 0}), hat = s.layer.spawn(s.red, {5.2, -7.4});
            const Instance feather = s.layer.spawn(s.red, {9.6, -9.9});
            raft.add(Solid{});
            rider.add(Platformer{});
            hat.set_parent(rider);
            feather.set_parent(hat);
            if (followed > 0) (followed == 1 ? rider : raft).add(CameraFollow{.smoothing = 0.2});
            s.tick(20);
            const auto offsets = [&] {
                return std::array{s.offset(raft, rider), s.offset(rider, hat), s.offset(hat, feather)};
            };
            const auto first = offsets();
            CHECK(first[0].y == -10);
            start_tween(raft, {.position = Vec2{43, -17}, .duration = 0.5, .ease = Ease::sine_in_out},
                        {.ping_pong = true});
            int faults = 0;
            for (; s.layout.time() < 1.5; s.engine.advance(seconds)) faults += offsets() != first;
            CHECK(faults == 0);
        });
    }
}

TEST_CASE("a long chain of children stays near its true place") {
    Snapping s(1);
    Instance last = s.layer.spawn(s.red, {});
    for (int link = 1; link <= 1000; ++link) {
        const Instance next = s.layer.spawn(s.red, {link * 0.4, 0});
        next.set_parent(std::exchange(last, next));
    }
    CHECK(near(s.pixel(last).x, 395, 2));
}

}  // namespace
}  // namespace strata::test
