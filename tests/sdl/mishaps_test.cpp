// What happens to a game in the middle of play: the picture and the input must be right afterwards.
#include "sdl/desk.hpp"
#include "sdl/easel.hpp"
#include "support/log_capture.hpp"

#include <SDL_opengl.h>
// It brings in windows.h, which defines these as nothing.
#undef near
#undef far

namespace strata::test {
namespace {

// Red on the left and green on the right, through a translucent layer, which takes a render target.
void hang_flag(Studio& s) {
    s.layout.set_background(black);
    s.put(s.engine.make_image({2, 1}, std::array{red, green}), {{0, 0}, {64, 48}});
    s.layer.set_opacity(0.5);
}

// What the App presents in its next frame; an empty picture if it draws nothing.
class Presented {
public:
    explicit Presented(App& app) : app_(app) {
        app.on_draw([this](SDL_Renderer* sdl) { picture_ = read_picture(sdl); });
    }

    const Picture& next() {
        picture_ = {};
        REQUIRE(app_.frame());
        return picture_;
    }

private:
    App& app_;
    Picture picture_;
};

std::string unless_flag_at(const Picture& picture, Rect area) {
    if (picture.pixels.empty()) return "nothing was drawn";
    return picture.mismatch([&](int x, int y) {
        if (!area.contains({x + 0.5, y + 0.5})) return black;
        return x < area.center().x ? Color{128, 0, 0} : Color{0, 128, 0};
    });
}

constexpr Rect whole_screen{{0, 0}, {64, 48}};

// Desktop OpenGL never loses its device, so this does the damage that a loss would.
void wipe_gl_textures(SDL_Renderer* sdl) {
    SDL_RenderFlush(sdl);
    const auto is_texture = reinterpret_cast<decltype(&glIsTexture)>(SDL_GL_GetProcAddress("glIsTexture"));
    const auto bind = reinterpret_cast<decltype(&glBindTexture)>(SDL_GL_GetProcAddress("glBindTexture"));
    const auto write = reinterpret_cast<decltype(&glTexSubImage2D)>(SDL_GL_GetProcAddress("glTexSubImage2D"));
    const std::vector<Color> nothing(4096 * 8, Color{0, 0, 0, 0});
    for (GLuint name = 1; name < 64; ++name) {
        if (is_texture(name) == GL_FALSE) continue;
        bind(GL_TEXTURE_2D, name);
        write(GL_TEXTURE_2D, 0, 0, 0, 8, 8, GL_RGBA, GL_UNSIGNED_BYTE, nothing.data());
    }
}

}  // namespace

TEST_CASE("the picture comes back by itself after a target or device reset, and keys stay held") {
    on_each_driver([](Studio& s) {
        hang_flag(s);
        Presented frames{s.app};
        s.engine.input().press(Key::a);
        CHECK(unless_flag_at(frames.next(), whole_screen) == "");
        Desk::push({.type = SDL_RENDER_TARGETS_RESET});
        CHECK(unless_flag_at(frames.next(), whole_screen) == "");
        if (s.app.driver() == "opengl") {
            wipe_gl_textures(s.sdl);
            CHECK(unless_all(frames.next(), black) == "");
        }
        Desk::push({.type = SDL_RENDER_DEVICE_RESET});
        CHECK(unless_flag_at(frames.next(), whole_screen) == "");
        CHECK(s.engine.input().down(Key::a));
    });
}

TEST_CASE("a Renderer sees a device reset that the game's own loop has not passed on") {
    Studio s{"opengl"};
    hang_flag(s);
    s.shoot();
    wipe_gl_textures(s.sdl);
    CHECK(unless_all(s.shoot(), black) == "");
    Desk::push({.type = SDL_RENDER_DEVICE_RESET});
    CHECK(unless_flag_at(s.shoot(), whole_screen) == "");
}

TEST_CASE("the picture follows a window that shrinks and grows") {
    // The offscreen driver's OpenGL surface keeps its first size, so the window starts at its largest.
    on_each_driver(
        [](Studio& s) {
            hang_flag(s);
            Presented frames{s.app};
            const auto check = [&](glm::ivec2 size, Rect area) {
                CAPTURE(area);
                s.app.set_window_size(size);
                const Picture& picture = frames.next();
                CHECK((picture.size == size));
                CHECK(unless_flag_at(picture, area) == "");
            };
            check({32, 100}, {{0, 38}, {32, 62}});
            check({200, 96}, {{36, 0}, {164, 96}});
            s.app.set_window_size({1, 1});
            CHECK(frames.next().pixels.size() == 1);
            check({256, 192}, {{0, 0}, {256, 192}});
            check({64, 48}, whole_screen);
        },
        {64, 48}, {256, 192});
}

TEST_CASE("a target with no area is drawn to without harm") {
    Studio s{"software"};
    hang_flag(s);
    for (const glm::ivec2 size : {glm::ivec2{0, 0}, {64, 0}, {0, 48}}) {
        const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface{
            SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 32, SDL_PIXELFORMAT_ARGB8888), SDL_FreeSurface};
        const detail::Owned<SDL_Renderer> sdl{SDL_CreateSoftwareRenderer(surface.get())};
        if (!sdl && detail::runs_on_sdl3()) continue;
        Renderer renderer{s.engine, sdl.get()};
        renderer.draw(s.layout);
        renderer.draw_on_screen([](Canvas&) { FAIL("there is nothing to draw on"); });
        CHECK(s.layout.stats().draw_calls == 0);
        CHECK(renderer.screen_area().size() == Vec2{});
        CHECK(renderer.window_to_screen({5, 7}) == Vec2{5, 7});
    }
}

TEST_CASE_FIXTURE(Desk, "a window with no area goes on ticking, and picture and mouse come back with it") {
    hang_flag(*this);
    push(mouse(SDL_MOUSEBUTTONDOWN, 56, 40));
    app.frame();
    REQUIRE(layout.stats().draw_calls > 0);

    // SDL does this when the system shrinks a window to nothing, which a program cannot ask for.
    const SDL_Rect nothing{};
    SDL_RenderSetViewport(sdl, &nothing);
    finger(SDL_FINGERDOWN, 1, 0.5F, 0.5F);
    app.frame();
    CHECK(engine.tick_count() == 2);
    CHECK(layout.stats().draw_calls == 0);
    CHECK(input.touches().size() == 1);
    CHECK_ERROR(platform, "no area", app.save_screenshot("nothing.png"));

    SDL_RenderSetViewport(sdl, nullptr);
    Presented frames{app};
    CHECK(unless_flag_at(frames.next(), {{36, 0}, {164, 96}}) == "");
    CHECK(input.down(MouseButton::right));
    CHECK(input.pointer() == Vec2{10, 20});
}

TEST_CASE_FIXTURE(Desk, "a gamepad that is unplugged lets go of all that it held, and of nothing else") {
    input.define_action("jump", {PadButton::south});
    input.define_action("fire", {PadButton::right_trigger});
    input.define_vector("move", VectorDef::standard());
    std::optional<VirtualPad> pad{1};
    const VirtualPad other{2};
    app.frame();
    const int number = pad->number();
    pad->button(SDL_CONTROLLER_BUTTON_A, 1);
    pad->axis(SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    pad->axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    other.button(SDL_CONTROLLER_BUTTON_Y, 1);
    key(SDL_KEYDOWN, SDL_SCANCODE_Z);
    app.frame();
    REQUIRE((input.down("jump") && input.down("fire") && input.vector("move") == Vec2{1, 0}));

    pad.reset();
    app.frame();
    CHECK((input.released("jump") && input.released("fire") && input.released("move.right")));
    CHECK(input.vector("move") == Vec2{});
    CHECK_FALSE(input.pressed_control());
    app.frame();
    CHECK((input.snapshot().pads.at(static_cast<std::size_t>(number)) == PadState{}));
    CHECK((input.down(Key::z) && input.down(PadButton::north)));

    pad.emplace(1);
    app.frame();
    CHECK_FALSE(input.pressed_control());
    pad->button(SDL_CONTROLLER_BUTTON_A, 1);
    app.frame();
    CHECK(input.pressed({PadButton::south, number}));
}

TEST_CASE_FIXTURE(Desk, "a gamepad is found although another kind of joystick leaves as it comes") {
    std::optional<VirtualPad> wheel{std::in_place, 1, SDL_JOYSTICK_TYPE_WHEEL};
    app.frame();
    const VirtualPad pad{2};
    wheel.reset();
    app.frame();
    pad.button(SDL_CONTROLLER_BUTTON_A, 1);
    app.frame();
    CHECK(input.pressed(PadButton::south));
}

// No display is at hand to minimise a window, nor a Direct3D device to lose, so the linker puts these
// functions between the engine and SDL.
#ifdef STRATA_WRAPS_SDL
namespace {

struct Pretence {
    bool minimized = false;
    bool device_lost = false;
    const char* driver = nullptr;
} pretence;

struct Pretending {
    explicit Pretending(const Pretence& what) { pretence = what; }
    Pretending(const Pretending&) = delete;
    Pretending& operator=(const Pretending&) = delete;
    ~Pretending() { pretence = {}; }
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, *-reserved-identifier)
extern "C" {

decltype(SDL_GetWindowFlags) __real_SDL_GetWindowFlags;
decltype(SDL_GetRendererInfo) __real_SDL_GetRendererInfo;
decltype(SDL_SetRenderTarget) __real_SDL_SetRenderTarget;
decltype(SDL_UpdateTexture) __real_SDL_UpdateTexture;

Uint32 __wrap_SDL_GetWindowFlags(SDL_Window* window) {
    return __real_SDL_GetWindowFlags(window) | (pretence.minimized ? Uint32{SDL_WINDOW_MINIMIZED} : 0);
}

int __wrap_SDL_GetRendererInfo(SDL_Renderer* sdl, SDL_RendererInfo* info) {
    const int result = __real_SDL_GetRendererInfo(sdl, info);
    if (pretence.driver != nullptr) info->name = pretence.driver;
    return result;
}

// SDL takes note of the new target before its driver refuses it.
int __wrap_SDL_SetRenderTarget(SDL_Renderer* sdl, SDL_Texture* texture) {
    const int result = __real_SDL_SetRenderTarget(sdl, texture);
    return pretence.device_lost && texture != nullptr ? SDL_SetError("the device is lost") : result;
}

int __wrap_SDL_UpdateTexture(SDL_Texture* texture, const SDL_Rect* rect, const void* pixels, int pitch) {
    return pretence.device_lost ? SDL_SetError("the device is lost")
                                : __real_SDL_UpdateTexture(texture, rect, pixels, pitch);
}
}
// NOLINTEND(readability-identifier-naming, *-reserved-identifier)

TEST_CASE_FIXTURE(Desk, "a minimised window ticks without drawing, and comes back as it was") {
    hang_flag(*this);
    Presented frames{app};
    key(SDL_KEYDOWN, SDL_SCANCODE_Z);
    push(mouse(SDL_MOUSEMOTION, 56, 40));
    frames.next();
    {
        const Pretending minimized{{.minimized = true}};
        tell(SDL_WINDOWEVENT_FOCUS_LOST);
        tell(SDL_WINDOWEVENT_MINIMIZED);
        CHECK(frames.next().pixels.empty());
        CHECK(input.released(Key::z));
        CHECK(engine.tick_count() == 2);
    }
    tell(SDL_WINDOWEVENT_RESTORED);
    tell(SDL_WINDOWEVENT_FOCUS_GAINED);
    key(SDL_KEYDOWN, SDL_SCANCODE_Z);
    CHECK(unless_flag_at(frames.next(), {{36, 0}, {164, 96}}) == "");
    CHECK(input.pressed(Key::z));
    CHECK(input.pointer() == Vec2{10, 20});
}

TEST_CASE_FIXTURE(Desk, "SDL's queue of commands does not grow while the window is minimised") {
    SDL_RenderSetLogicalSize(sdl, 64, 48);  // so that mapping the mouse changes the viewport and back
    push(mouse(SDL_MOUSEMOTION, 56, 40));
    const Pretending minimized{{.minimized = true}};
    for (int frame = 0; frame < 3; ++frame) app.frame();
    const int before = SDL_GetNumAllocations();
    for (int frame = 0; frame < 100; ++frame) app.frame();
    CHECK(SDL_GetNumAllocations() - before < 10);
}

TEST_CASE("while Direct3D has no device the game goes on unseen; another driver's refusal is an error") {
    const LogCapture log;
    Studio s{geometry_painter};
    hang_flag(s);
    Presented frames{s.app};
    frames.next();
    {
        const Pretending refusing{{.device_lost = true}};
        CHECK_ERROR(platform, "the device is lost", s.app.frame());
    }
    {
        const Pretending lost{{.device_lost = true, .driver = "direct3d"}};
        CHECK(unless_all(frames.next(), black) == "");
        s.put(s.solid(blue), {{0, 0}, {8, 8}});  // its pixels cannot be handed over yet
        CHECK(unless_all(frames.next(), black) == "");
        CHECK(log.count("the device is lost") == 1);
    }
    Desk::push({.type = SDL_RENDER_TARGETS_RESET});
    const Picture& picture = frames.next();
    CHECK(picture.box_of({0, 0, 128}) == Rect{{0, 0}, {8, 8}});
    CHECK(picture.box_of({0, 128, 0}) == Rect{{32, 0}, {64, 48}});
}
#endif

}  // namespace strata::test
