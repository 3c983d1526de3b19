#include "soak/mishaps.hpp"

#include "soak/empty_window.hpp"

#include <SDL.h>
#include <SDL_opengl.h>

#include <algorithm>
#include <bit>

namespace strata::soak {
namespace {

void push(SDL_Event event) {
    require(SDL_PushEvent(&event) == 1, "SDL dropped an event");
}

bool is_blank(const Picture& picture) {
    return std::ranges::adjacent_find(picture, std::not_equal_to{}) == picture.end();
}

bool alike(Color a, Color b) {
    return std::abs(a.r - b.r) <= 2 && std::abs(a.g - b.g) <= 2 && std::abs(a.b - b.b) <= 2;
}

// Time stands still, so the picture afterwards must be the one before. But an image may get another place in
// a new atlas. Smoothing then rounds differently, and so does a pixel on the very edge of a texel.
void require_alike(const Picture& before, const Picture& after) {
    if (after == before) return;
    require(after.size() == before.size(), "the picture came back at another size");
    std::size_t changed = 0;
    for (std::size_t at = 0; at < before.size(); ++at) {
        if (!alike(std::bit_cast<Color>(before[at]), std::bit_cast<Color>(after[at]))) ++changed;
    }
    require(changed <= before.size() / 500,
            "the picture did not come back: " + std::to_string(changed) + " pixels differ");
}

void picture_survives(Rig& rig, const std::function<void(const Picture& before)>& mishap) {
    const Picture before = rig.still_frame();
    require(!is_blank(before), "the picture was blank beforehand");
    mishap(before);
    require_alike(before, rig.still_frame());
}

template <class Function> Function gl_function(const char* name) {
    return reinterpret_cast<Function>(SDL_GL_GetProcAddress(name));
}

// Desktop OpenGL never loses its device, so this does the damage that a loss would. False if it cannot.
bool wipe_textures(const App& app) {
    if (app.driver() != "opengl" || SDL_GL_ExtensionSupported("GL_ARB_clear_texture") == SDL_FALSE)
        return false;
    const auto is_texture = gl_function<decltype(&glIsTexture)>("glIsTexture");
    const auto clear = gl_function<PFNGLCLEARTEXIMAGEPROC>("glClearTexImage");
    GLuint newest = 0;
    gl_function<decltype(&glGenTextures)>("glGenTextures")(1, &newest);
    gl_function<decltype(&glDeleteTextures)>("glDeleteTextures")(1, &newest);
    // A driver that reuses names has few, and one that does not has none past the newest.
    for (GLuint name = 1; name < newest + 64; ++name) {
        if (is_texture(name) == GL_TRUE) clear(name, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    }
    return true;
}

void lose_device(Rig& rig, std::size_t /*turn*/) {
    picture_survives(rig, [&](const Picture& before) {
        if (wipe_textures(rig.app)) require(rig.still_frame() != before, "wiping the textures did no harm");
        push({.type = SDL_RENDER_DEVICE_RESET});
    });
}

void lose_targets(Rig& rig, std::size_t /*turn*/) {
    picture_survives(rig, [](const Picture&) { push({.type = SDL_RENDER_TARGETS_RESET}); });
}

// One size is new each time, as when a player drags the window's corner. A translucent layer is drawn through
// a texture that must grow with the window.
void resize(Rig& rig, std::size_t turn) {
    constexpr std::array<glm::ivec2, 4> odd_sizes{{{333, 471}, {1, 1}, {850, 37}, {640, 360}}};
    const glm::ivec2 usual = rig.app.window_size();
    const glm::ivec2 dragged = usual + 4 + 2 * static_cast<int>(turn % 100);
    const std::vector<Layer> layers = rig.engine.current().layers();
    const Layer layer = *std::ranges::find_if(layers, &Layer::visible);
    const double opacity = layer.opacity();
    layer.set_opacity(0.5);
    picture_survives(rig, [&](const Picture&) {
        for (const glm::ivec2 size : {dragged, odd_sizes.at(turn % odd_sizes.size())}) {
            rig.app.set_window_size(size);
            const Picture resized = rig.still_frame();
            const Vec2 bars = Vec2(size) - rig.app.renderer().screen_area().size();
            require(std::abs(std::min(bars.x, bars.y)) <= 1, "the screen does not fit the window");
            require(resized.size() <= 1 || !is_blank(resized), "the resized picture is blank");
        }
        rig.app.set_window_size(usual);
    });
    layer.set_opacity(opacity);
}

void shrink_to_nothing(Rig& rig, std::size_t /*turn*/) {
    const auto move_mouse = [](int x, int y) {
        SDL_Event event{.type = SDL_MOUSEMOTION};
        event.motion.x = x;
        event.motion.y = y;
        push(event);
    };
    picture_survives(rig, [&](const Picture&) {
        const EmptyWindow empty(rig.app);
        move_mouse(40, 30);
        require(rig.still_frame().empty(), "the screen still has an area");
    });
    // The game goes on, too, while it cannot be seen.
    const EmptyWindow empty(rig.app);
    move_mouse(41, 30);
    rig.frame();
}

class VirtualPad {
public:
    VirtualPad()
        : joystick_(SDL_JoystickOpen(SDL_JoystickAttachVirtual(
              SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0))) {
        require(joystick_ != nullptr, SDL_GetError());
    }
    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;
    ~VirtualPad() {
        for (int device = 0; device < SDL_NumJoysticks(); ++device) {
            if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(joystick_))
                SDL_JoystickDetachVirtual(device);
        }
        SDL_JoystickClose(joystick_);
    }

    // Runs to the right and jumps.
    void hold() const {
        SDL_JoystickSetVirtualButton(joystick_, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
        SDL_JoystickSetVirtualAxis(joystick_, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    }
    int number() const { return SDL_JoystickGetPlayerIndex(joystick_); }

private:
    SDL_Joystick* joystick_;
};

// Input that is fed can wait for a few ticks behind the pilot's.
bool comes_true(Engine& engine, const std::function<bool()>& condition) {
    for (int waited = 0; waited < 5 && !condition(); ++waited) engine.tick();
    return condition();
}

void unplug_gamepad(Rig& rig, std::size_t /*turn*/) {
    const Input input = rig.engine.input();
    if (!input.has_action("soak.held")) input.define_action("soak.held", {PadButton::south});
    int number = 0;
    {
        const VirtualPad pad;
        rig.frame();
        number = pad.number();
        // From the top, since a dialogue or a menu of the game may consume the button.
        const Layout listener = rig.engine.add_layout({.name = "listener", .saved = false});
        bool heard = false;
        listener.on_tick([&](double) {
            heard = heard || (input.down("soak.held") && input.axis(PadAxis::left_x, number) == 1);
        });
        rig.engine.add_overlay(listener);
        pad.hold();
        rig.frame();
        comes_true(rig.engine, [&] { return heard; });
        rig.engine.remove_layout(listener);
        require(heard, "the gamepad was not heard");
    }
    rig.frame();
    const auto forgotten = [&] {
        return input.snapshot().pads.at(static_cast<std::size_t>(number)) == PadState{} &&
               !input.down("soak.held");
    };
    require(comes_true(rig.engine, forgotten), "something stayed pressed");
}

}  // namespace

std::span<const Mishap> mishaps() {
    static constexpr std::array<Mishap, 5> all{{{"device resets", lose_device},
                                                {"target resets", lose_targets},
                                                {"resizes", resize},
                                                {"empty windows", shrink_to_nothing},
                                                {"gamepads unplugged", unplug_gamepad}}};
    return all;
}

void draw_a_crowd(Rig& rig) {
    const Subscription crowd = rig.app.on_draw([&](SDL_Renderer*) {
        rig.app.renderer().draw_on_screen([](Canvas& canvas) {
            for (int count = 0; count < 30'000; ++count) canvas.fill_rect({{0, 0}, {1, 1}}, Color{});
        });
    });
    rig.still_frame();
    crowd.cancel();
}

void crowd_out_unused_art(Rig& rig) {
    constexpr glm::ivec2 over_the_budget{2048, 1025};
    for (int count = 0; count < 2500; ++count) rig.engine.make_image({1, 1}, std::array<Color, 1>{});
    rig.engine.make_image(over_the_budget,
                          std::vector<Color>(std::size_t{over_the_budget.x} * over_the_budget.y));
    for (int frame = 0; frame < 2; ++frame) rig.still_frame();
}

void renew_textures(Rig& rig) {
    push({.type = SDL_RENDER_DEVICE_RESET});
    // The driver holds on to the old ones until later frames have taken the place of those that used them.
    for (int frame = 0; frame < 3; ++frame) rig.still_frame();
}

}  // namespace strata::soak
