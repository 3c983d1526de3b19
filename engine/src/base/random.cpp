#include "base/check.hpp"
#include "base/digest.hpp"

#include <strata/random.hpp>

namespace strata {

using namespace detail;

std::uint64_t Random::next() {
    return mixed_bits(state_ += 0x9E37'79B9'7F4A'7C15);
}

double Random::uniform(double low, double high) {
    const double width = not_negative(high - finite(low, "the low end of a range"), "the width of a range");
    const double value = low + width * (static_cast<double>(next() >> 11) * 0x1p-53);
    return value < high ? value : low;  // rounding can reach the open end
}

int Random::integer(int low, int high) {
    const std::int64_t width = std::int64_t{high} - low;
    not_negative(static_cast<double>(width), "the width of a range");
    return static_cast<int>(low + static_cast<std::int64_t>(below(static_cast<std::uint64_t>(width) + 1)));
}

std::size_t Random::index(std::size_t count) {
    if (count == 0) fail(ErrorCode::invalid_argument, "there is nothing to pick from");
    return static_cast<std::size_t>(below(count));
}

bool Random::chance(double probability) {
    const ApiCall call;
    finite(probability, "the probability");
    return uniform() < probability;
}

// By rejection, since square roots round alike everywhere and sines do not.
Vec2 Random::direction() {
    for (;;) {
        const Vec2 point = point_in({{-1, -1}, {1, 1}});
        const double squared = point.x * point.x + point.y * point.y;
        if (squared > 1e-6 && squared <= 1) return point / std::sqrt(squared);
    }
}

Vec2 Random::point_in(Rect rect) {
    finite(well_formed(rect, "the rectangle").size(), "the rectangle's size");
    return {uniform(rect.min.x, rect.max.x), uniform(rect.min.y, rect.max.y)};
}

// The lowest values are thrown away, so that every remainder is as likely as another.
std::uint64_t Random::below(std::uint64_t bound) {
    const std::uint64_t uneven = (0 - bound) % bound;
    for (;;) {
        if (const std::uint64_t bits = next(); bits >= uneven) return bits % bound;
    }
}

}  // namespace strata
