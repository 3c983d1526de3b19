#include "sdl/window.hpp"

#include "assets/image_file.hpp"
#include "base/check.hpp"
#include "base/log.hpp"
#include "base/package.hpp"
#include "base/platform.hpp"
#include "sdl/error_report.hpp"
#include "sdl/gl/gl_painter.hpp"
#include "sdl/resample.hpp"
#include "sdl/text_entry.hpp"

#include <strata/folders.hpp>

#include <SDL.h>

namespace strata::detail {
namespace {

constexpr int max_window_side = 16384;

glm::ivec2 checked_size(glm::ivec2 size) {
    if (size.x < 1 || size.y < 1 || size.x > max_window_side || size.y > max_window_side) {
        reject("a window's size", "from 1 to " + std::to_string(max_window_side), Vec2{size});
    }
    return size;
}

// SDL's index for a render driver; -1 leaves the choice to SDL.
int driver_index(const std::string& name) {
    if (name.empty()) return -1;
    std::string names;
    for (int index = 0; index < SDL_GetNumRenderDrivers(); ++index) {
        SDL_RendererInfo info{};
        must(SDL_GetRenderDriverInfo(index, &info), "list the render drivers");
        if (name == info.name) return index;
        names += (index == 0 ? "" : ", ") + std::string{info.name};
    }
    fail(ErrorCode::invalid_argument, "unknown render driver " + in_quotes(name) + "; SDL has " + names);
}

// Null unless SDL has that driver, and Strata's shaders work on it.
Owned<SDL_Renderer> renderer_with_shaders(SDL_Window* window, std::string_view driver) {
    try {
        Owned<SDL_Renderer> sdl =
            must_own(SDL_CreateRenderer(window, driver_index(std::string{driver}), 0), "start it");
        make_gl_painter(sdl.get(), 1);
        return sdl;
    } catch (const Error& error) {
        log_debug("passing over the render driver " + in_quotes(driver) + ": " + cause_of(error));
        return nullptr;
    }
}

// SDL would hand Direct3D a window that Windows has never heard of, by an uninitialised handle.
bool direct3d_lacks_window() {
    SDL_RendererInfo first{};
    return SDL_GetRenderDriverInfo(0, &first) == 0 && is_direct3d(first.name) &&
           std::string_view{SDL_GetCurrentVideoDriver()} != "windows";
}

Uint32 window_flags(const WindowConfig& config) {
    if (config.headless) return SDL_WINDOW_HIDDEN;
    Uint32 flags = 0;
    if (config.resizable || in_browser) flags |= SDL_WINDOW_RESIZABLE;  // a canvas follows its page
    if (config.fullscreen) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    if (config.high_dpi) flags |= SDL_WINDOW_ALLOW_HIGHDPI;
    return flags;
}

// Sets one of SDL's hints for a while, unless the game or the environment has an opinion.
class DefaultHint {
public:
    DefaultHint(const char* name, const char* value) : name_(SDL_GetHint(name) == nullptr ? name : nullptr) {
        if (name_ != nullptr) SDL_SetHintWithPriority(name_, value, SDL_HINT_DEFAULT);
    }
    DefaultHint(const DefaultHint&) = delete;
    DefaultHint& operator=(const DefaultHint&) = delete;
    ~DefaultHint() {
        if (name_ != nullptr) SDL_SetHintWithPriority(name_, nullptr, SDL_HINT_DEFAULT);
    }

private:
    const char* name_;
};

// A game is still worth playing without it.
void set_package_icon(const Window& window) {
    const std::string_view icon = this_package.icon;
    if (icon.empty()) return;
    try {
        window.set_icon(read_image(program_folder() / std::u8string(icon.begin(), icon.end())));
    } catch (const Error& error) {
        log_warning("the window has no icon: " + cause_of(error));
    }
}

}  // namespace

Window::Video::Video(bool headless) {
    // Unlike "dummy", "offscreen" has OpenGL. Windows and browsers lack that, but always have a window.
    const DefaultHint driver{SDL_HINT_VIDEODRIVER, headless ? "windows,emscripten,offscreen,dummy" : nullptr};
    must(SDL_InitSubSystem(SDL_INIT_VIDEO), "start SDL's video");
    const std::string_view chosen = SDL_GetCurrentVideoDriver();
    if (!headless && chosen == "offscreen" && SDL_GetHint(SDL_HINT_VIDEODRIVER) == nullptr) {
        log_warning("there is no display, so the window cannot be seen");
    }
}

Window::Video::~Video() {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

Window::Window(const WindowConfig& config, glm::ivec2 viewport) {
    note_headless(config.headless);
    const glm::ivec2 size = checked_size(config.size == glm::ivec2{} ? viewport : config.size);
    int index = driver_index(config.driver);
    const DefaultHint dpi{SDL_HINT_WINDOWS_DPI_SCALING, config.high_dpi && !config.headless ? "1" : "0"};
    // Naming a driver would otherwise turn SDL's command queue off.
    const DefaultHint batching{SDL_HINT_RENDER_BATCHING, "1"};
    // sdl2-compat turns this on, which makes a window half its size on a Wayland display of scale 2. It does
    // so with the normal priority, so a default would not do.
    SDL_SetHint("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0");
    show_input_method_candidates();

    video_.emplace(config.headless);
    const bool software_only = direct3d_lacks_window();
    if (software_only && is_direct3d(config.driver)) {
        fail(ErrorCode::platform, "cannot start the render driver " + in_quotes(config.driver) +
                                      " on the video driver " + in_quotes(SDL_GetCurrentVideoDriver()));
    }
    if (software_only && index < 0) index = driver_index("software");
    // Even the software renderer would show its pictures through Direct3D.
    const DefaultHint framebuffer{SDL_HINT_FRAMEBUFFER_ACCELERATION, software_only ? "0" : nullptr};

    // Each driver gets a new window, since one that has been tried leaves its pixel format behind.
    const auto open = [&] {
        window_.reset();
        window_ = must_own(SDL_CreateWindow(config.title.c_str(), SDL_WINDOWPOS_CENTERED,
                                            SDL_WINDOWPOS_CENTERED, size.x, size.y, window_flags(config)),
                           "open a window");
        return sdl_window();
    };
    const char* hinted = SDL_GetHint(SDL_HINT_RENDER_DRIVER);
    const bool is_chosen = index >= 0 || (hinted != nullptr && *hinted != '\0');
    if (!is_chosen && config.shaders != Shaders::off && shaders_are_allowed()) {
        for (const std::string_view name : gl_drivers) {
            if (!renderer_) renderer_ = renderer_with_shaders(open(), name);
        }
    }
    if (!renderer_) {
        renderer_ = must_own(SDL_CreateRenderer(open(), index, 0),
                             index < 0 ? "start a render driver"
                                       : "start the render driver " + in_quotes(config.driver));
    }
    // A software renderer that is created with vsync can never turn it off.
    if (config.vsync && !config.headless) SDL_RenderSetVSync(sdl_renderer(), 1);
    set_package_icon(*this);
    log_debug("drawing with " + std::string{driver()} + " on " + SDL_GetCurrentVideoDriver());
}

glm::ivec2 Window::size() const {
    glm::ivec2 size{};
    SDL_GetWindowSize(sdl_window(), &size.x, &size.y);
    return size;
}

void Window::set_size(glm::ivec2 size) const {
    checked_size(size);
    if (!in_browser) SDL_SetWindowSize(sdl_window(), size.x, size.y);
}

void Window::set_icon(const Bitmap& icon) const {
    constexpr int longest = 256;  // X11 ends a program that sends it a huge one
    Bitmap fitted = resampled(icon, scaled_within(icon.size, 1, longest), Filtering::nearest);
    SDL_SetWindowIcon(sdl_window(), surface_of(fitted).get());
}

std::string_view Window::driver() const {
    return renderer_info(sdl_renderer()).name;
}

std::optional<double> Window::refresh_rate() const {
    SDL_DisplayMode mode{};
    const bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(sdl_window()), &mode) == 0;
    if (!known || mode.refresh_rate <= 0) return std::nullopt;
    return mode.refresh_rate;
}

}  // namespace strata::detail
