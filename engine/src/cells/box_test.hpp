// The innermost tests of the cells. `native` is SSE2 where the compiler targets it and `portable`
// elsewhere; both are always compiled, and give the same answers.
#pragma once

#include <strata/math.hpp>

#include <cstddef>

#if defined(__SSE2__) || defined(_M_X64)
#define STRATA_SSE2
#include <emmintrin.h>
#endif

namespace strata::detail {

// A cell's boxes as four columns of cell-relative floats.
struct BoxColumns {
    float* min_x;
    float* min_y;
    float* max_x;
    float* max_y;
};

namespace portable {

inline bool boxes_overlap(const Rect& a, const Rect& b) {
    return a.overlaps(b);
}

// Bit k is set if box `first + k` overlaps or touches box `one`. Rounding to floats keeps order but can
// turn an overlap into a touch, so this misses nothing, and the caller confirms in doubles.
inline unsigned meet_four(const BoxColumns& boxes, std::size_t one, std::size_t first) {
    unsigned mask = 0;
    for (unsigned k = 0; k < 4; ++k) {
        const std::size_t other = first + k;
        const bool meets = boxes.min_x[other] <= boxes.max_x[one] && boxes.min_x[one] <= boxes.max_x[other] &&
                           boxes.min_y[other] <= boxes.max_y[one] && boxes.min_y[one] <= boxes.max_y[other];
        mask |= unsigned{meets} << k;
    }
    return mask;
}

}  // namespace portable

#ifdef STRATA_SSE2
namespace sse2 {

inline bool boxes_overlap(const Rect& a, const Rect& b) {
    const auto load = [](const Vec2& corner) { return _mm_set_pd(corner.y, corner.x); };
    const __m128d inside =
        _mm_and_pd(_mm_cmplt_pd(load(a.min), load(b.max)), _mm_cmplt_pd(load(b.min), load(a.max)));
    return _mm_movemask_pd(inside) == 3;
}

inline unsigned meet_four(const BoxColumns& boxes, std::size_t one, std::size_t first) {
    const auto meet_along = [=](const float* min, const float* max) {
        return _mm_and_ps(_mm_cmple_ps(_mm_loadu_ps(min + first), _mm_set1_ps(max[one])),
                          _mm_cmple_ps(_mm_set1_ps(min[one]), _mm_loadu_ps(max + first)));
    };
    return static_cast<unsigned>(_mm_movemask_ps(
        _mm_and_ps(meet_along(boxes.min_x, boxes.max_x), meet_along(boxes.min_y, boxes.max_y))));
}

}  // namespace sse2
namespace native = sse2;
#else
namespace native = portable;
#endif

}  // namespace strata::detail
