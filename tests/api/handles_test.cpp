// What all handles share, and what a rejected call leaves behind.
#include "base/log.hpp"
#include "support/scene.hpp"

#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include <sstream>
#include <unordered_set>

namespace strata::test {

TEST_CASE_TEMPLATE("a handle is small, copyable, ordered, hashable and null by default", Handle, Image,
                   Family, ObjectType, Layout, Layer, Camera, Instance, Subscription) {
    // An image's handle counts as a reference.
    static_assert(std::is_same_v<Handle, Image>
                      ? sizeof(Handle) <= 24 && std::is_nothrow_copy_constructible_v<Handle>
                      : sizeof(Handle) <= 16 && std::is_trivially_copyable_v<Handle>);
    static_assert(std::totally_ordered<Handle> && !std::is_convertible_v<Handle, bool>);
    CHECK_FALSE(Handle());
    CHECK(std::unordered_set<Handle>{Handle(), Handle()}.size() == 1);
}

TEST_CASE_FIXTURE(Scene, "ids and handles rise with creation and are never reused") {
    const Instance first = layer.spawn(red, {});
    const Instance second = layer.spawn(red, {});
    const std::unordered_set<Instance> known{first, second};
    first.destroy();
    tick();
    const Instance third = layer.spawn(red, {});
    const Instance elsewhere =
        engine.add_layout({.name = "other"}).add_layer({.name = "main"}).spawn(red, {});
    CHECK((Instance() < first && first < second && second < third && third < elsewhere));
    CHECK((first.id() < second.id() && second.id() < third.id() && third.id() < elsewhere.id()));
    CHECK(known.contains(first));
    CHECK_FALSE(known.contains(third));
    CHECK_ERROR(stale_handle, "instance " + std::to_string(first.id()), first.set_position({1, 1}));
    CHECK_ERROR(stale_handle, "destroyed", third.overlaps(first));
    first.destroy();
    CHECK(third.alive());
}

TEST_CASE_FIXTURE(Scene, "a call on a null handle is stale, and a null argument is invalid") {
    CHECK_ERROR(stale_handle, "was called on a null instance", Instance().position());
    CHECK_ERROR(stale_handle, "was called on a null layer", Layer().spawn(red, {}));
    CHECK_ERROR(stale_handle, "was called on a null layout", Layout().count(red));
    CHECK_ERROR(stale_handle, "was called on a null camera", Camera().zoom());
    CHECK_ERROR(stale_handle, "was called on a null type", ObjectType().name());
    CHECK_ERROR(stale_handle, "was called on a null family", Family().name());
    CHECK_ERROR(invalid_argument, "type is null", layer.spawn({}, {}));
    CHECK_ERROR(invalid_argument, "family is null", Filter(Family()));
    CHECK_ERROR(invalid_argument, "layer is null", layer.spawn(red, {}).move_to_layer({}));
    CHECK_ERROR(invalid_argument, "layout is null", engine.go_to({}));
    CHECK_ERROR(invalid_argument, "callback is null", layout.on_tick({}));
    CHECK_ERROR(invalid_argument, "callback is null", layout.on_collision(red, red, {}));
    CHECK(Instance().id() == 0);
    CHECK_NOTHROW(Instance().destroy());
    CHECK_NOTHROW(Subscription().cancel());
}

TEST_CASE_FIXTURE(Scene, "handles of another engine or layout are refused") {
    const Scene other;
    const Instance hero = layer.spawn(red, {});
    const Instance stranger = other.layer.spawn(other.red, {});
    CHECK(hero != stranger);
    CHECK(red != other.red);
    CHECK_ERROR(invalid_argument, "another engine", layer.spawn(other.red, {}));
    CHECK_ERROR(invalid_argument, "another engine", layout.count(other.red));
    CHECK_ERROR(invalid_argument, "another engine", Filter::any_of({red, other.red}));
    CHECK_ERROR(invalid_argument, "another engine", hero.overlaps(stranger));
    CHECK_ERROR(invalid_argument, "another engine", engine.remove_layout(other.layout));
    CHECK_ERROR(invalid_argument, "another engine", engine.define({.name = "x", .families = {other.things}}));

    const Layout menu = engine.add_layout({.name = "menu"});
    const Layer buttons = menu.add_layer({.name = "buttons"});
    CHECK_ERROR(invalid_argument, "another layout", hero.move_to_layer(buttons));
    CHECK_ERROR(invalid_argument, "another layout", hero.move_above(buttons.spawn(red, {})));
    CHECK_ERROR(invalid_argument, "another layout", layer.move_below(buttons));
    CHECK_ERROR(invalid_argument, "another layout", layout.set_views({{}, {.camera = menu.camera()}}));
    CHECK(layout.views().size() == 1);
    CHECK(layout.count(Filter(red).on(buttons)) == 0);
}

TEST_CASE_FIXTURE(Scene, "handles into a removed layout stay stale when a new layout takes its place") {
    const Instance hero = layer.spawn(red, {});
    engine.go_to(engine.add_layout({.name = "menu"}));
    engine.remove_layout(layout);
    const Layout again = engine.add_layout({.name = "level"});
    const Instance heir = again.add_layer({.name = "main"}).spawn(red, {});
    CHECK(again != layout);
    CHECK(engine.layout("level") == again);
    CHECK((!layout && !layer && !camera && !hero));
    CHECK_ERROR(stale_handle, "removed", layout.count(red));
    CHECK_ERROR(stale_handle, "removed", layer.spawn(red, {}));
    CHECK_ERROR(stale_handle, "removed", camera.set_zoom(2));
    CHECK_ERROR(stale_handle, "removed", hero.position());
    CHECK_ERROR(stale_handle, "removed", engine.remove_layout(layout));
    hero.destroy();
    CHECK(heir.alive());
}

TEST_CASE_FIXTURE(Scene, "names find the oldest layout, the backmost layer and the one type") {
    engine.add_layout({.name = "level"});
    const Layer twin = layout.add_layer({.name = "main"});
    CHECK(engine.layout("level") == layout);
    CHECK(layout.layer("main") == layer);
    twin.move_to_bottom();
    CHECK(layout.layer("main") == twin);
    CHECK(engine.family("things") == things);
    CHECK(engine.type("red") == red);
    CHECK(red.definition().families == std::vector{things});
    CHECK_FALSE(engine.find_type("green"));
    CHECK_FALSE(layout.find_layer("sky"));
    CHECK_ERROR(not_found, "\"{}\"", engine.type("{}"));
    CHECK_ERROR(not_found, "\"sky\"", layout.layer("sky"));
    CHECK_ERROR(not_found, "\"end\"", engine.layout("end"));
    CHECK_ERROR(invalid_argument, "\"red\"", engine.define({.name = "red"}));
    CHECK_ERROR(invalid_argument, "name", engine.define({.name = ""}));
}

TEST_CASE_FIXTURE(Scene, "NaN and infinity are refused everywhere and change nothing") {
    const Instance hero = layer.spawn(red, {1, 2});
    const auto ignore = [](Instance) {};
    for (const double bad : {not_a_number, infinity, -infinity}) {
        const Vec2 point{bad, 0};
        CHECK_ERROR(invalid_argument, "position", hero.set_position(point));
        CHECK_ERROR(invalid_argument, "position", hero.teleport(point));
        CHECK_ERROR(invalid_argument, "position", hero.move_by(point));
        CHECK_ERROR(invalid_argument, "angle", hero.set_angle(bad));
        CHECK_ERROR(invalid_argument, "size", hero.set_size(point));
        CHECK_ERROR(invalid_argument, "scale", hero.set_scale(point));
        CHECK_ERROR(invalid_argument, "origin", hero.set_origin(point));
        CHECK_ERROR(invalid_argument, "opacity", hero.set_opacity(bad));
        CHECK_ERROR(invalid_argument, "motion", hero.sweep(point, red));
        CHECK_ERROR(invalid_argument, "offset", hero.first_overlap(red, point));
        CHECK_ERROR(invalid_argument, "position", layer.spawn(red, point));
        CHECK_ERROR(invalid_argument, "angle", layer.spawn(red, {}, {.angle = bad}));
        CHECK_ERROR(invalid_argument, "parallax", layer.set_parallax(point));
        CHECK_ERROR(invalid_argument, "opacity", layout.add_layer({.name = "x", .opacity = bad}));
        CHECK_ERROR(invalid_argument, "centre", camera.teleport(point));
        CHECK_ERROR(invalid_argument, "zoom", camera.set_zoom(bad));
        CHECK_ERROR(invalid_argument, "point", layout.query_point(point, red, ignore));
        CHECK_ERROR(invalid_argument, "rectangle", layout.query_rect({point, point}, red, ignore));
        CHECK_ERROR(invalid_argument, "radius", layout.query_circle({}, bad, red, ignore));
        CHECK_ERROR(invalid_argument, "ray", layout.raycast({}, point, red));
        CHECK_ERROR(invalid_argument, "point", layout.nearest(point, red));
        CHECK_ERROR(invalid_argument, "time scale", layout.set_time_scale(bad));
        CHECK_ERROR(invalid_argument, "time", engine.advance(bad));
    }
    CHECK(hero.bounds() == Rect::around({1, 2}, {10, 10}));
    CHECK(at({1, 2}) == Instances{hero});
    CHECK(layer.spawn(red, {}).id() == hero.id() + 1);
    CHECK(layout.layers().size() == 1);
    CHECK(layer.to_screen({7, 8}) == Vec2{7, 8});
    CHECK(engine.tick_count() == 0);
}

TEST_CASE_FIXTURE(Scene, "values out of range are refused by name") {
    CHECK_ERROR(invalid_argument, "zoom", camera.set_zoom(0));
    CHECK_ERROR(invalid_argument, "scale", layer.set_scale(-1));
    CHECK_ERROR(invalid_argument, "zoom rate", layer.set_zoom_rate(1.5));
    CHECK_ERROR(invalid_argument, "size", layer.spawn(red, {}, {.size = {-1, 1}}));
    CHECK_ERROR(invalid_argument, "time scale", layout.set_time_scale(-1));
    CHECK_ERROR(invalid_argument, "time", engine.advance(-1));
    CHECK_ERROR(invalid_argument, "inside out", layout.set_bounds(Rect{{1, 1}, {0, 0}}));
    CHECK_ERROR(invalid_argument, "cell size", engine.add_layout({.name = "x", .render_cell_size = {0, 9}}));
    CHECK_ERROR(invalid_argument, "viewport", Engine({.viewport = {0, 480}}));
    CHECK_ERROR(invalid_argument, "tick rate", Engine({.tick_rate = 0}));
    CHECK_ERROR(invalid_argument, "max_ticks", Engine({.max_ticks_per_advance = 0}));
    CHECK(engine.layouts().size() == 1);
    CHECK_FALSE(layout.bounds());
}

TEST_CASE("a game can replace the logger, and messages reach it as plain text") {
    std::ostringstream text;
    const auto logger =
        std::make_shared<spdlog::logger>(logger_name, std::make_shared<spdlog::sinks::ostream_sink_st>(text));
    spdlog::drop(logger_name);
    spdlog::register_logger(logger);
    detail::log_warning("no file {} or %s");
    spdlog::drop(logger_name);
    CHECK(text.str().find("[warning] no file {} or %s") != std::string::npos);
}

}  // namespace strata::test
