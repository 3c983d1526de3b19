// Bunnymark: 100,000 sprites that fly about one screen and bounce off its edges.
#pragma once

#include "screen.hpp"

namespace bench {

// A bunny turns back once its middle is outside this.
inline constexpr glm::vec2 pen_min{image_side / 2, image_side / 2};
inline constexpr glm::vec2 pen_max{Screen::size.x - image_side / 2, Screen::size.y - image_side / 2};

// The bunnies as plain arrays, with speeds in pixels and degrees a frame.
struct Flock {
    static constexpr std::size_t count = 100'000;

    explicit Flock(bool rotating);
    void move();

    bool rotates;
    std::vector<float> x, y, angle, speed_x, speed_y, spin;
};

// Every place and angle of a flock is a multiple of this, so floats lose nothing against doubles.
inline constexpr double flock_grain = 1.0 / 128;

std::uint64_t bunny_digest(double x, double y, double angle);
// Whose digest answers for a frame.
inline std::size_t sampled_bunny(std::size_t frame) {
    return frame * 7919 % Flock::count;
}

// The picture that a race's first contender ended its turn with, where `fills_pixels`.
struct ExpectedPicture {
    // Throws if more than one pixel in 200 is off by more than a texel's step in colour. Corners are rounded
    // differently, which decides the pixels on a sprite's edge.
    void compare(const std::vector<strata::Color>& other) const;

    std::vector<strata::Color> pixels;
};

class RaylibWindow;
enum class RaylibCalls { draw_texture_pro, rlgl_quads };

// raylib quits SDL when it closes, so this must outlive every Screen.
std::shared_ptr<RaylibWindow> open_raylib();
// It never interpolates. With `half_a_tick_late`, only the picture that is compared does.
Contender raylib_bunnies(std::string name, std::shared_ptr<RaylibWindow> window, RaylibCalls calls,
                         bool rotating, bool half_a_tick_late,
                         std::shared_ptr<const ExpectedPicture> expected);

}  // namespace bench
