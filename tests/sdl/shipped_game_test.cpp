// Icons, cursors and reports of errors, as SDL is given them.
#ifdef STRATA_WRAPS_SDL

#include "assets/image_file.hpp"
#include "base/files.hpp"
#include "sdl/desk.hpp"
#include "sdl/suspension.hpp"
#include "support/log_capture.hpp"
#include "support/scratch_dir.hpp"

#include <strata/detail/package.hpp>

#include <sys/wait.h>
#include <unistd.h>

namespace strata::test {
namespace {

struct GivenToSdl {
    Picture icon, cursor;
    glm::ivec2 hot_spot{};
    int cursors_made = 0;
    std::optional<SDL_SystemCursor> shape;
    std::string dialog;
    const char* pretended_driver = nullptr;
} given_to_sdl;

Picture picture_of_surface(const SDL_Surface* surface) {
    const auto* pixels = static_cast<const Color*>(surface->pixels);
    return {{{surface->w, surface->h}, {pixels, pixels + detail::pixel_count({surface->w, surface->h})}}};
}

struct ErrorDesk {
    ErrorDesk() {
        SDL_setenv("XDG_DATA_HOME", (home / "data").c_str(), 1);
        file = player_folder("Studio", "Game") / "error.log";
    }
    ErrorDesk(const ErrorDesk&) = delete;
    ErrorDesk& operator=(const ErrorDesk&) = delete;
    ~ErrorDesk() {
        std::set_terminate(handler);
        given_to_sdl = {};
    }

    bool has_logged(std::string_view text) const {
        return detail::read_bytes(file, "the log", detail::mebibyte).find(text) != std::string::npos;
    }

    std::terminate_handler handler = std::get_terminate();
    ScratchDir home;
    std::filesystem::path file;
    LogCapture log;
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, *-reserved-identifier)
extern "C" {

decltype(SDL_GetCurrentVideoDriver) __real_SDL_GetCurrentVideoDriver;

const char* __wrap_SDL_GetCurrentVideoDriver() {
    const char* pretended = given_to_sdl.pretended_driver;
    return pretended != nullptr ? pretended : __real_SDL_GetCurrentVideoDriver();
}

void __wrap_SDL_SetWindowIcon(SDL_Window* /*window*/, SDL_Surface* icon) {
    given_to_sdl.icon = picture_of_surface(icon);
}

SDL_Cursor* __wrap_SDL_CreateColorCursor(SDL_Surface* surface, int x, int y) {
    given_to_sdl.cursor = picture_of_surface(surface);
    given_to_sdl.hot_spot = {x, y};
    ++given_to_sdl.cursors_made;
    return nullptr;
}

SDL_Cursor* __wrap_SDL_CreateSystemCursor(SDL_SystemCursor shape) {
    given_to_sdl.shape = shape;
    return nullptr;
}

int __wrap_SDL_ShowSimpleMessageBox(Uint32 /*flags*/, const char* /*title*/, const char* text, SDL_Window*) {
    given_to_sdl.dialog = text;
    return 0;
}
}
// NOLINTEND(readability-identifier-naming, *-reserved-identifier)

TEST_CASE_FIXTURE(Desk, "a cursor and its hot spot scale with the screen, and are made only on a change") {
    given_to_sdl = {};
    const std::array pixels{red, green, Color{0, 0, 255, 0}, white};
    const Image image = engine.make_image({2, 2}, pixels, {.filtering = Filtering::nearest});
    layout.on_tick([&](double) {
        app.set_cursor(SystemCursor::arrow);
        app.set_cursor({.image = image, .hot_spot = {1, 0}});
    });
    for (int frame = 0; frame < 3; ++frame) app.frame();
    CHECK((given_to_sdl.cursors_made == 1 && given_to_sdl.hot_spot == glm::ivec2{3, 1}));
    CHECK(given_to_sdl.cursor.box_of(green) == Rect{{2, 0}, {4, 2}});
    app.set_window_size({320, 240});
    app.frame();
    CHECK((given_to_sdl.hot_spot == glm::ivec2{7, 2}));
    CHECK(given_to_sdl.cursor.box_of(green) == Rect{{5, 0}, {10, 5}});
}

TEST_CASE_FIXTURE(Desk, "a cursor can be smooth, the system's or hidden, and a bad one changes nothing") {
    const Image image = engine.make_image({2, 1}, std::array{red, Color{0, 0, 255, 0}}, {Filtering::linear});
    app.set_cursor({.image = image, .scale = 1e300});
    app.frame();
    REQUIRE((given_to_sdl.cursor.size == glm::ivec2{256, 128}));
    CHECK(given_to_sdl.cursor.at(128, 5) == Color{255, 0, 0, 127});

    app.set_cursor(SystemCursor::hidden);
    CHECK_ERROR(invalid_argument, "hot spot", app.set_cursor({image, {2, 0}}));
    CHECK_ERROR(invalid_argument, "scale", app.set_cursor({.image = image, .scale = 0}));
    CHECK_ERROR(invalid_argument, "null", app.set_cursor({Image{}}));
    CHECK_ERROR(invalid_argument, "target", app.set_cursor({engine.make_target("t", {4, 4})}));
    app.frame();
    CHECK(SDL_ShowCursor(SDL_QUERY) == SDL_DISABLE);
    app.set_cursor(SystemCursor::resize_ew);
    app.frame();
    CHECK((SDL_ShowCursor(SDL_QUERY) == SDL_ENABLE && given_to_sdl.shape == SDL_SYSTEM_CURSOR_SIZEWE));
}

TEST_CASE_FIXTURE(ErrorDesk,
                  "a packaged game has its icon, pauses without the focus, and has no debug keys") {
    CHECK_FALSE(is_packaged());
    const std::string icon = (home / "icon.png").lexically_relative(program_folder()).string();
    const detail::PackageMark mark({"game", icon.c_str()});
    CHECK((is_packaged() && Studio("software").app.pause_without_focus()));
    CHECK(log.count("icon.png") == 1);

    detail::write_png(home / "icon.png", {{1024, 4}, std::vector(4096, green)});
    Desk desk;
    CHECK((given_to_sdl.icon.size == glm::ivec2{256, 1} && given_to_sdl.icon.at(9, 0) == green));
    desk.app.set_icon(desk.engine.make_image({2, 1}, std::array{red, blue}).region({1, 0}, {1, 1}));
    CHECK(given_to_sdl.icon.pixels == std::vector{blue});

    for (const bool asked : {false, true}) {
        if (asked) desk.app.debug_overlay().set_keys_enabled(true);
        desk.key(SDL_KEYDOWN, SDL_SCANCODE_F3);
        desk.app.frame();
        CHECK((desk.app.debug_overlay().visible() == asked && desk.input.pressed(Key::f3) == !asked));
    }
    CHECK_FALSE(DebugOverlay(desk.engine).keys_enabled());
}

TEST_CASE_FIXTURE(ErrorDesk, "an error is logged, and shown only where a player could close the dialog") {
    Engine engine;
    {
        App app(engine, {.driver = "software"});
        report_error("no display");
        CHECK(given_to_sdl.dialog.empty());
        given_to_sdl.pretended_driver = "x11";
        report_error("100% {} \xFF " + std::string(5000, 'x') + " the end");
        CHECK(given_to_sdl.dialog.starts_with("100% {} \uFFFD\n" + std::string(80, 'x') + '\n'));
        CHECK((given_to_sdl.dialog.size() < 2000 && given_to_sdl.dialog.ends_with(file.string())));
        CHECK(detail::suspension_of(engine));
        app.frame();
        CHECK_FALSE(detail::suspension_of(engine));
    }
    App(engine, {.driver = "software", .headless = true}).frame();
    given_to_sdl.dialog.clear();
    report_error("headless");
    CHECK(given_to_sdl.dialog.empty());
    CHECK((has_logged("no display") && has_logged("the end") && has_logged("headless")));
    CHECK(log.count("the end") == 1);
}

TEST_CASE_FIXTURE(ErrorDesk, "what a packaged game does not catch is logged, and ends it with status 1") {
    const auto status_after = [](const auto& thrown) {
        std::fflush(nullptr);
        if (fork() == 0) {
            const detail::PackageMark mark({"game"});
            try {
                throw thrown;  // NOLINT(misc-throw-by-value-catch-by-reference): whatever a game may throw
            } catch (...) {
                std::terminate();
            }
        }
        int status = 0;
        wait(&status);
        return WEXITSTATUS(status);
    };
    CHECK(
        (status_after(Error(ErrorCode::not_found, "no hero")) == 1 && has_logged("game on Linux: no hero")));
    CHECK((status_after(7) == 1 && has_logged("unknown type")));
}

}  // namespace strata::test

#endif
