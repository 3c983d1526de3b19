// Bunnymark in raylib, which must have been built with its SDL2 back end. It keeps its default batch, since
// other sizes and more buffers gain nothing.
#include "bunnymark.hpp"

#include <SDL.h>
#include <raylib.h>
#include <rlgl.h>

#include <cmath>
#include <stdexcept>

namespace bench {

class RaylibWindow {
public:
    RaylibWindow() {
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
        SetTraceLogLevel(LOG_ERROR);
        InitWindow(Screen::size.x, Screen::size.y, "race");
        window_ = SDL_GL_GetCurrentWindow();
        context_ = SDL_GL_GetCurrentContext();
        if (!IsWindowReady() || context_ == nullptr)
            throw std::runtime_error("raylib has opened no window through SDL2");
        SDL_GL_ResetAttributes();  // or the next context would be like raylib's

        std::vector<strata::Color> pixels = strip(image_count - 1, 1);
        texture = LoadTextureFromImage(
            {pixels.data(), image_side, image_side, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8});
    }
    RaylibWindow(const RaylibWindow&) = delete;
    RaylibWindow& operator=(const RaylibWindow&) = delete;
    ~RaylibWindow() {
        make_current();
        UnloadTexture(texture);
        CloseWindow();
    }

    void make_current() const { SDL_GL_MakeCurrent(window_, context_); }

    Texture2D texture{};

private:
    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
};

namespace {

constexpr float side = image_side;
constexpr float half = side / 2;

void draw_textures(const Flock& flock, Texture2D texture) {
    for (std::size_t at = 0; at < Flock::count; ++at) {
        DrawTexturePro(texture, {0, 0, side, side}, {flock.x[at], flock.y[at], side, side}, {half, half},
                       flock.angle[at], WHITE);
    }
}

// The texture and the colour are set once, and each bunny is only its four corners.
template <bool Rotating> void draw_quads(const Flock& flock, Texture2D texture) {
    rlSetTexture(texture.id);
    rlBegin(RL_QUADS);
    rlColor4ub(255, 255, 255, 255);
    for (std::size_t at = 0; at < Flock::count; ++at) {
        const float x = flock.x[at], y = flock.y[at];
        const float cosine = Rotating ? std::cos(flock.angle[at] * DEG2RAD) : 1;
        const float sine = Rotating ? std::sin(flock.angle[at] * DEG2RAD) : 0;
        const float a = half * (cosine - sine), b = half * (cosine + sine);  // to the bottom right corner
        rlTexCoord2f(0, 0);
        rlVertex2f(x - a, y - b);
        rlTexCoord2f(0, 1);
        rlVertex2f(x - b, y + a);
        rlTexCoord2f(1, 1);
        rlVertex2f(x + a, y + b);
        rlTexCoord2f(1, 0);
        rlVertex2f(x + b, y - a);
    }
    rlEnd();
    rlSetTexture(0);
}

Flock halfway(Flock from, const Flock& to) {
    for (const auto part : {&Flock::x, &Flock::y, &Flock::angle}) {
        for (std::size_t at = 0; at < Flock::count; ++at)
            (from.*part)[at] = ((from.*part)[at] + (to.*part)[at]) / 2;
    }
    return from;
}

class RaylibBunnies {
public:
    RaylibBunnies(std::shared_ptr<RaylibWindow> window, RaylibCalls calls, bool rotating,
                  bool half_a_tick_late, std::shared_ptr<const ExpectedPicture> expected)
        : window_(std::move(window)), expected_(std::move(expected)), flock_(rotating),
          draw_bunnies_(calls == RaylibCalls::draw_texture_pro ? draw_textures
                        : rotating                             ? draw_quads<true>
                                                               : draw_quads<false>),
          late_(half_a_tick_late && fills_pixels()) {}

    std::uint64_t step() {
        window_->make_current();
        if (late_) {
            Flock before = flock_;
            flock_.move();
            draw(halfway(std::move(before), flock_));
        } else {
            flock_.move();
            draw(flock_);
        }
        const std::size_t at = sampled_bunny(++frames_);
        return bunny_digest(flock_.x[at], flock_.y[at], flock_.angle[at]);
    }

    void verify() const {
        if (!fills_pixels()) return;
        const ::Image picture = LoadImageFromScreen();
        const auto* const first = static_cast<const strata::Color*>(picture.data);
        const std::vector<strata::Color> pixels(first,
                                                first + std::ptrdiff_t{picture.width} * picture.height);
        UnloadImage(picture);
        expected_->compare(pixels);
    }

private:
    // It ends with the part of EndDrawing that hands the picture over, since no contender presents.
    void draw(const Flock& flock) const {
        BeginDrawing();
        ClearBackground(BLACK);
        draw_bunnies_(flock, window_->texture);
        rlDrawRenderBatchActive();
    }

    std::shared_ptr<RaylibWindow> window_;
    std::shared_ptr<const ExpectedPicture> expected_;
    Flock flock_;
    void (*draw_bunnies_)(const Flock&, Texture2D);
    bool late_;
    std::size_t frames_ = 0;
};

}  // namespace

std::shared_ptr<RaylibWindow> open_raylib() {
    return std::make_shared<RaylibWindow>();
}

Contender raylib_bunnies(std::string name, std::shared_ptr<RaylibWindow> window, RaylibCalls calls,
                         bool rotating, bool half_a_tick_late,
                         std::shared_ptr<const ExpectedPicture> expected) {
    Contender made = contender<RaylibBunnies>(std::move(name), std::move(window), calls, rotating,
                                              half_a_tick_late, std::move(expected));
    made.note = [] { return "version " RAYLIB_VERSION; };
    return made;
}

}  // namespace bench
