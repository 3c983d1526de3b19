// An error starts with the name of the call that the game made.
#include "base/fail.hpp"
#include "support/scene.hpp"

namespace strata::test {

namespace {

std::string message_of(FunctionRef<void()> action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing was thrown";
}

}  // namespace

#define CHECK_NAMES(start, ...)                                                                              \
    CHECK(message_of([&] { (void)(__VA_ARGS__); }).substr(0, std::string_view(start).size()) == start)

TEST_CASE_FIXTURE(Scene, "a method of a handle that is gone names itself") {
    CHECK(message_of([] { Instance().position(); }) == "Instance::position was called on a null instance");
    CHECK_NAMES("Instance::set_tint was called on a null", Instance().set_tint({}));
    CHECK_NAMES("Instance::get was called on a null", Instance().get<Fade>());
    CHECK_NAMES("Layer::parallax was called on a null", Layer().parallax());
    CHECK_NAMES("Camera::set_zoom was called on a null", Camera().set_zoom(2));
    CHECK_NAMES("Layout::each was called on a null", Layout().each(red, [](Instance) {}));
    CHECK_NAMES("Layout::each was called on a null", Layout().each<Fade>([](Instance, Fade&) {}));

    const Instance gone = layer.spawn(red, {});
    gone.destroy();
    tick();
    CHECK_NAMES("Instance::angle was called on instance", gone.angle());
}

TEST_CASE_FIXTURE(Scene, "a refused argument names the game's call, however deep the check lies") {
    const Instance hero = layer.spawn(red, {});
    CHECK_NAMES("Instance::set_position: the position", hero.set_position({infinity, 0}));
    CHECK_NAMES("Instance::move_above: the instance is null", hero.move_above({}));
    CHECK_NAMES("Instance::add: ", hero.add(TopDown{.max_speed = -1}));
    CHECK_NAMES("Instance::get: instance", hero.get<Fade>());
    CHECK_NAMES("Layout::query_point: ", layout.query_point({infinity, 0}, red, [](Instance) {}));
    CHECK_NAMES("Engine::Engine: ", Engine({.tick_rate = 0}));
    CHECK_NAMES("Engine::define: ", engine.define({.name = "red"}));
    CHECK_NAMES("Engine::load_image: ", engine.load_image("missing.png"));
    CHECK_NAMES("Input::pressed: ", engine.input().pressed("undefined"));
    CHECK_NAMES("Text::Text: ", Text("", {.scale = -1}));
    CHECK_NAMES("start_tween: ", start_tween(hero, {.duration = -1}));
    CHECK_NAMES("animation_of: cannot use a null instance", animation_of({}));
}

TEST_CASE_FIXTURE(Scene, "a call that a callback makes goes by its own name") {
    layout.on_added<Fade>([](Instance, Fade&) { Instance().size(); });
    CHECK_NAMES("Instance::size was called", layer.spawn(red, {}).add(Fade{}));
    layout.on_tick([this](double) { start_timer(layout, -1); });
    CHECK_NAMES("start_timer: ", tick());
    CHECK_NAMES("Layer::spawn: ", layer.spawn({}, {}));
}

TEST_CASE_FIXTURE(Scene, "a game's own error passes unchanged") {
    layout.on_tick([](double) { throw Error(ErrorCode::not_found, "no such quest"); });
    CHECK(message_of([this] { tick(); }) == "no such quest");
}

TEST_CASE("a call's name is found in each compiler's spelling of its function") {
    using detail::public_name;
    CHECK(public_name("strata::Engine& strata::Layout::engine() const") == "Layout::engine");
    CHECK(public_name("Engine &strata::Layout::engine() const") == "Layout::engine");
    CHECK(public_name("void __cdecl strata::Layer::set_angle(double) const") == "Layer::set_angle");
    CHECK(public_name("T& strata::Instance::add(T) const [with T = Game::Health]") == "Instance::add");
    CHECK(public_name("void strata::detail::World::spawn(int)") == "");
    CHECK(public_name("void strata::{anonymous}::check(int)") == "");
    CHECK(public_name("void strata::(anonymous namespace)::check(int)") == "");
    CHECK(public_name("void strata::App::State::draw()") == "");
}

}  // namespace strata::test
