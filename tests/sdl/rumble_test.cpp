#include "sdl/desk.hpp"
#include "sdl/rumbles.hpp"

namespace strata::test {
namespace {

constexpr glm::ivec2 motors_off{}, motors_full{65535, 65535};

TEST_CASE_FIXTURE(Desk, "rumbles overlap, each for its time, on the pad that they are for") {
    const VirtualPad first(1), second(2);
    app.frame();
    auto& rumbles = engine.state<detail::Rumbles>();
    rumble(engine, {.pad = second.number(), .low = 1, .high = 0, .duration = 0.001});
    rumble(engine, {.low = 0.25, .high = 0.5, .duration = 2});
    rumbles.play(100);
    CHECK((first.motors == glm::ivec2{16383, 32767} && second.motors == glm::ivec2{65535, 32767}));
    set_rumble_strength(engine, 0.5);
    rumbles.play(101.9);
    CHECK((first.motors == glm::ivec2{8191, 16383} && second.motors == first.motors));
    stop_rumble(engine, first.number());
    CHECK((first.motors == motors_off && second.motors != motors_off));
    rumbles.play(102);
    CHECK((second.motors == motors_off));

    rumble(engine);
    app.frame();
    CHECK((first.motors == motors_off));  // it is headless
    CHECK_ERROR(invalid_argument, "pad", rumble(engine, {.pad = 8}));
    CHECK_ERROR(invalid_argument, "low", rumble(engine, {.low = 2}));
    CHECK_ERROR(invalid_argument, "duration", rumble(engine, {.duration = 200}));
}

TEST_CASE("a rumble ends with the focus, with the loop and with the App, and a replay has none") {
    Engine engine;
    std::optional<App> app(std::in_place, engine, WindowConfig{.vsync = false, .driver = "software"});
    const Uint32 id = SDL_GetWindowID(SDL_RenderGetWindow(app->sdl_renderer()));
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);  // so that the pad outlasts the App
    std::optional<VirtualPad> pad(1);
    const auto shakes = [&] {
        rumble(engine, {.low = 1, .high = 1, .duration = 60});
        app->frame();
        return pad->motors == motors_full;
    };
    app->frame();
    SDL_GameControllerRumble(SDL_GameControllerFromPlayerIndex(pad->number()), 7, 7, 60000);
    app->frame();
    CHECK((pad->motors == glm::ivec2{7, 7}));  // a game's own call is left alone
    REQUIRE(shakes());

    SUBCASE("the focus") {
        Desk::push({.window = {SDL_WINDOWEVENT, 0, id, SDL_WINDOWEVENT_FOCUS_LOST}});
        CHECK_FALSE(shakes());
        Desk::push({.window = {SDL_WINDOWEVENT, 0, id, SDL_WINDOWEVENT_FOCUS_GAINED}});
        app->frame();
    }
    SUBCASE("the loop") {
        app->quit();
        app->run();
    }
    SUBCASE("the App") {
        app.reset();
    }
    SUBCASE("a replay") {
        stop_rumble(engine);
        app->replay({.tick_count = 100000});
        CHECK_FALSE(shakes());
    }
    CHECK((pad->motors == motors_off));
    pad.reset();
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

}  // namespace
}  // namespace strata::test
