#include "assets/image_file.hpp"
#include "sdl/frame_limiter.hpp"
#include "sdl/studio.hpp"
#include "support/scratch_dir.hpp"

#include <SDL.h>

using namespace strata;
using namespace strata::test;
using namespace std::chrono_literals;

TEST_CASE("a headless frame is one tick, until the game quits") {
    Studio s{"software"};
    int draws = 0;
    s.app.on_draw([&](SDL_Renderer*) { ++draws; });
    s.layout.on_tick([&](double) {
        CHECK_ERROR(invalid_argument, "inside another", s.app.frame());
        if (s.engine.tick_count() == 5) s.app.quit();
    });
    s.app.run();
    CHECK_FALSE(s.app.frame());
    CHECK(s.engine.tick_count() == 5);
    CHECK(draws == 5);
}

TEST_CASE("an App records, and its replay ends the loop at the last tick") {
    Recording recording;
    {
        Studio s{"software"};
        const Recorder& recorder = s.app.record();
        s.engine.input().press(Key::a);
        for (int frame = 0; frame < 4; ++frame) s.app.frame();
        recording = recorder.recording();
    }
    Studio s{"software"};
    int held = 0;
    s.layout.on_tick([&](double) {
        held += s.engine.input().down(Key::a);
        s.app.quit();
    });
    const Replayer& replayer = s.app.replay(recording);
    s.app.run();
    CHECK(held == 4);
    CHECK(s.engine.tick_count() == 4);
    CHECK_FALSE(replayer.divergence());

    s.engine.set_paused(false);
    s.app.run();  // one live tick, which quits
    CHECK(s.engine.tick_count() == 5);
    const Replayer& again = s.app.replay(recording);
    s.app.run();
    CHECK(again.divergence().value().tick == 0);  // since time has passed
}

TEST_CASE("closing the window in a replay gives the player's bindings back") {
    Studio s{"software"};
    const Input input = s.engine.input();
    input.define_action("jump", {Key::x});
    const Recorder& recorder = s.app.record();
    for (int frame = 0; frame < 4; ++frame) s.app.frame();
    const Recording recording = recorder.recording();

    Studio viewer{"software"};
    viewer.engine.input().define_action("jump", {Key::j});
    const Replayer& replayer = viewer.app.replay(recording);
    CHECK(viewer.app.frame());
    SDL_Event quit{.type = SDL_QUIT};
    SDL_PushEvent(&quit);
    viewer.app.run();
    CHECK(replayer.tick_count() == 1);
    CHECK(viewer.engine.input().bindings("jump") == std::vector<Control>{Key::j});
}

TEST_CASE("hooks see events, and a quit event ends the loop") {
    Engine engine{{.viewport = {32, 32}}};
    App app{engine, {.driver = "software", .headless = true}};
    bool seen = false;
    app.on_event([&](const SDL_Event& event) { seen |= event.type == SDL_QUIT; });
    CHECK(app.frame());  // with no layout
    SDL_Event quit{.type = SDL_QUIT};
    SDL_PushEvent(&quit);
    CHECK_FALSE(app.frame());
    CHECK(seen);
}

TEST_CASE("a hook ends as any other subscription does") {
    Engine engine{{.viewport = {32, 32}}};
    const Instance owner = engine.add_layout({}).add_layer({}).spawn(engine.define({.name = "owner"}), {});
    App app{engine, {.driver = "software", .headless = true}};
    int events = 0, draws = 0;
    const Subscription hearing =
        app.on_event([&](const SDL_Event& event) { events += event.type == SDL_USEREVENT; });
    const Subscription drawing = app.on_draw([&](SDL_Renderer*) { ++draws; }).until_destroyed(owner);
    for (int frame = 0; frame < 4; ++frame) {
        if (frame == 1) hearing.cancel();
        if (frame == 2) owner.destroy();
        SDL_Event event{.type = SDL_USEREVENT};
        SDL_PushEvent(&event);
        app.frame();
    }
    CHECK(events == 1);
    CHECK(draws == 2);
    CHECK_FALSE(drawing);
}

TEST_CASE("a screenshot holds the views and the hooks' drawing, without bars, and is not counted") {
    on_each_driver(
        [](Studio& s) {
            const ScratchDir dir;
            s.put(s.solid(red), {{0, 0}, {8, 4}});
            s.layout.set_views(
                {{}, {.target = Rect{{32, 24}, {64, 48}}, .layers = {s.layout.add_layer({"none"})}}});
            s.layout.set_background(blue);
            s.app.on_draw([](SDL_Renderer* sdl) {
                const SDL_Rect mark{100, 50, 5, 5};
                SDL_SetRenderDrawColor(sdl, 0, 255, 0, 255);
                SDL_RenderFillRect(sdl, &mark);
                SDL_RenderSetViewport(sdl, &mark);
            });
            for (std::uint64_t frames = 0; frames < 2; ++frames) {
                s.app.save_screenshot(dir / "shot.png");
                const Picture shot{detail::read_image(dir / "shot.png")};
                CHECK((shot.size == glm::ivec2{128, 96}));
                CHECK(shot.box_of(red) == Rect{{0, 0}, {16, 8}});
                CHECK(shot.box_of(green) == Rect{{64, 50}, {69, 55}});
                CHECK(shot.box_of(black) == Rect{});
                CHECK(s.layout.stats().draw_calls == frames);
                s.app.frame();
            }
            CHECK_ERROR(platform, "shot.png", s.app.save_screenshot(dir / "shot.png" / "below.png"));
        },
        {64, 48}, {200, 96});
}

TEST_CASE("a thumbnail is the frame made small, inside a tick too") {
    on_each_driver(
        [](Studio& s) {
            s.put(s.solid(red), {{0, 0}, {32, 24}});
            s.layout.set_background(blue);
            Engine& engine = s.layout.engine();
            Thumbnail small;
            s.layout.on_tick([&](double) { small = s.app.thumbnail({100, 6}); });
            s.app.frame();
            REQUIRE((small.size == glm::ivec2{8, 6}));
            const Image image = small.image(engine);
            CHECK(image.pixel({3, 2}) == red);
            CHECK(image.pixel({4, 2}) == blue);
            CHECK(image.pixel({3, 3}) == blue);
            CHECK(small.image(engine) == image);
            CHECK_FALSE(Thumbnail{}.image(engine));
            CHECK((s.app.thumbnail({256, 256}).size == glm::ivec2{256, 192}));
            CHECK_ERROR(invalid_argument, "size", s.app.thumbnail({0, 5}));
        },
        {64, 48}, {200, 96});
}

TEST_CASE("a replayed game takes no screenshots, but its viewer may") {
    const ScratchDir dir;
    Engine engine;
    App app(engine, {.driver = "software", .headless = true});
    engine.add_layout({}).on_tick([&](double) { app.save_screenshot(dir / "game.png"); });
    app.replay({.tick_count = 5});
    app.frame();
    app.save_screenshot(dir / "viewer.png");
    CHECK_FALSE(std::filesystem::exists(dir / "game.png"));
    CHECK(std::filesystem::exists(dir / "viewer.png"));
}

TEST_CASE("the screen follows the window's size and scaling") {
    Studio s{"software"};
    s.app.set_window_size({160, 140});
    s.app.frame();
    CHECK(s.app.renderer().screen_area() == Rect{{0, 10}, {160, 130}});
    CHECK(s.app.renderer().window_to_screen({80, 10}) == Vec2{32, 0});
    s.app.set_scaling(Scaling::integer);
    CHECK(s.app.renderer().screen_to_window({0, 0}) == Vec2{16, 22});
    s.app.set_title("100% {héros}");
    CHECK(s.app.title() == "100% {héros}");
}

TEST_CASE("vsync reaches SDL from the start, and can be switched") {
    Engine engine{{.viewport = {32, 32}}};
    // SDL3 does not report it for the software renderer.
    App app{engine, {.driver = detail::runs_on_sdl3() ? "opengl" : "software"}};
    const auto waits = [&] {
        SDL_RendererInfo info{};
        SDL_GetRendererInfo(app.sdl_renderer(), &info);
        return (info.flags & SDL_RENDERER_PRESENTVSYNC) != 0;
    };
    CHECK(waits());
    app.set_vsync(false);
    CHECK_FALSE(waits());
}

TEST_CASE("bad window options are refused by name") {
    Engine engine;
    CHECK_ERROR(invalid_argument, "vulkan9", App(engine, {.driver = "vulkan9"}));
    CHECK_ERROR(invalid_argument, "software", App(engine, {.driver = "vulkan9"}));
    CHECK_ERROR(invalid_argument, "size", App(engine, {.size = {-1, 5}}));
    CHECK_ERROR(invalid_argument, "max_fps", App(engine, {.max_fps = NAN}));
}

TEST_CASE("the frame limiter makes up for oversleeping, but not for a stall") {
    detail::FrameLimiter limiter;
    const detail::FrameLimiter::Clock::time_point start{1h};
    CHECK((limiter.next_start(start, 50) == start));
    CHECK((limiter.next_start(start + 3ms, 50) == start + 20ms));
    CHECK((limiter.next_start(start + 29ms, 50) == start + 40ms));
    CHECK((limiter.next_start(start + 1s, 50) == start + 1s));
    CHECK((limiter.next_start(start + 1001ms, 50) == start + 1020ms));
}
