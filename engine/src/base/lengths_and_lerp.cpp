// These are not inline, so that a game's own floating-point flags cannot change them.
#include <strata/portable_math.hpp>

#include <cmath>
#include <limits>

#if defined(__MINGW32__) && defined(__SSE2__)
#include <emmintrin.h>

// MinGW's own sqrt, which unoptimised code calls, rounds twice. This one is linked in its place, so that a
// game's std::sqrt and glm::length are exact too.
extern "C" double sqrt(double x) {
    return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(x)));
}
#endif

namespace strata::portable {

double length(Vec2 vector) {
    const double square = vector.x * vector.x + vector.y * vector.y;
    if (square > 0x1p-900 && square < 0x1p900) [[likely]]
        return std::sqrt(square);
    if (std::isinf(vector.x) || std::isinf(vector.y)) return std::numeric_limits<double>::infinity();
    // Scaling by a power of two is exact.
    const double scale = square < 1 ? 0x1p600 : 0x1p-600;
    const double x = vector.x * scale, y = vector.y * scale;
    return std::sqrt(x * x + y * y) / scale;
}

double distance(Vec2 from, Vec2 to) {
    return portable::length(to - from);
}

double lerp(double from, double to, double share) {
    if (share == 1) return to;
    const double way = to - from;
    return std::isinf(way) ? from * (1 - share) + to * share : from + way * share;
}

Vec2 lerp(Vec2 from, Vec2 to, double share) {
    return {lerp(from.x, to.x, share), lerp(from.y, to.y, share)};
}

}  // namespace strata::portable
