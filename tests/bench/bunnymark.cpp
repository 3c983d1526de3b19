#include "bunnymark.hpp"

#include <strata/random.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace bench {
namespace {

void move_along(std::vector<float>& places, std::vector<float>& speeds, float least, float most) {
    for (std::size_t at = 0; at < Flock::count; ++at) {
        const float place = places[at] += speeds[at];
        speeds[at] *= (place < least) != (place > most) ? -1.0F : 1.0F;
    }
}

}  // namespace

Flock::Flock(bool rotating) : rotates(rotating) {
    strata::Random random(1);
    // Speeds are even multiples of the grain and places odd ones, so no bunny is ever exactly on an edge.
    const auto even = [&](double least, double most) {
        return static_cast<float>(std::floor(random.uniform(least, most) / (2 * flock_grain)) * 2 *
                                  flock_grain);
    };
    for (std::size_t made = 0; made < count; ++made) {
        x.push_back(even(pen_min.x, pen_max.x) + float{flock_grain});
        y.push_back(even(pen_min.y, pen_max.y) + float{flock_grain});
        speed_x.push_back(even(-4, 4));
        speed_y.push_back(even(-4, 4));
        angle.push_back(rotating ? even(0, 360) : 0);
        spin.push_back(rotating ? even(-3, 3) : 0);
    }
}

void Flock::move() {
    move_along(x, speed_x, pen_min.x, pen_max.x);
    move_along(y, speed_y, pen_min.y, pen_max.y);
    if (!rotates) return;
    for (std::size_t at = 0; at < count; ++at) angle[at] += spin[at];
}

std::uint64_t bunny_digest(double x, double y, double angle) {
    std::uint64_t digest = 0;
    for (const double value : {x, y, angle})
        digest = mix(digest, static_cast<std::uint64_t>(std::llround(value / flock_grain)));
    return digest;
}

void ExpectedPicture::compare(const std::vector<strata::Color>& other) const {
    constexpr int texel_step = 8;  // see `strip`
    std::size_t wrong = 0;
    for (std::size_t at = 0; at < pixels.size(); ++at) {
        const strata::Color a = pixels[at], b = other.at(at);
        if (std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > texel_step) ++wrong;
    }
    if (wrong > pixels.size() / 200)
        throw std::runtime_error("the pictures differ in " + std::to_string(wrong) + " pixels");
}

}  // namespace bench
