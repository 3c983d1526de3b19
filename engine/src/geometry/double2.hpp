// For the few lines that run for every move: a Vec2 that is worked on in one register, with the same bits as
// a result. Where the compiler does not target SSE2, it is a Vec2.
#pragma once

#include "geometry/vector.hpp"

#include <array>
#include <bit>

#if defined(__SSE2__) || defined(_M_X64)
#define STRATA_SSE2
#include <emmintrin.h>
#endif

namespace strata::detail {

#ifdef STRATA_SSE2
class Double2 {
public:
    Double2() = default;
    explicit Double2(const Vec2& v) : both_(std::bit_cast<__m128d>(v)) {}
    // Unlike the above, this does not stall if the two have just been worked out apart.
    Double2(double x, double y) : both_(_mm_set_pd(y, x)) {}
    explicit Double2(double each) : both_(_mm_set1_pd(each)) {}
    explicit operator Vec2() const { return std::bit_cast<Vec2>(both_); }

    friend Double2 operator+(Double2 a, Double2 b) { return Double2(_mm_add_pd(a.both_, b.both_)); }
    friend Double2 operator-(Double2 a, Double2 b) { return Double2(_mm_sub_pd(a.both_, b.both_)); }
    friend Double2 operator*(Double2 a, Double2 b) { return Double2(_mm_mul_pd(a.both_, b.both_)); }
    friend Double2 operator/(Double2 a, Double2 b) { return Double2(_mm_div_pd(a.both_, b.both_)); }
    friend Double2 lower(Double2 a, Double2 b) { return Double2(_mm_min_pd(b.both_, a.both_)); }
    friend Double2 upper(Double2 a, Double2 b) { return Double2(_mm_max_pd(b.both_, a.both_)); }
    friend Double2 magnitudes(Double2 a) { return Double2(_mm_andnot_pd(_mm_set1_pd(-0.0), a.both_)); }

    friend Double2 both_x(Double2 a) { return Double2(_mm_unpacklo_pd(a.both_, a.both_)); }
    friend Double2 both_y(Double2 a) { return Double2(_mm_unpackhi_pd(a.both_, a.both_)); }
    friend Double2 quarter_turned(Double2 a) {
        return Double2(_mm_xor_pd(_mm_shuffle_pd(a.both_, a.both_, 1), _mm_set_pd(0.0, -0.0)));
    }
    friend bool both_below(Double2 a, Double2 b) {
        return _mm_movemask_pd(_mm_cmplt_pd(a.both_, b.both_)) == 3;
    }
    friend glm::vec2 as_floats(Double2 a) {
        return std::bit_cast<glm::vec2>(_mm_cvtsd_f64(_mm_castps_pd(_mm_cvtpd_ps(a.both_))));
    }
    // Clockwise from `first`, of the upright box that reaches to `last`.
    friend void store_box_corners(std::array<glm::vec2, 4>& corners, Double2 first, Double2 last) {
        const __m128 edges = _mm_movelh_ps(_mm_cvtpd_ps(first.both_), _mm_cvtpd_ps(last.both_));
        _mm_storeu_ps(&corners[0].x, _mm_shuffle_ps(edges, edges, _MM_SHUFFLE(1, 2, 1, 0)));
        _mm_storeu_ps(&corners[2].x, _mm_shuffle_ps(edges, edges, _MM_SHUFFLE(3, 0, 3, 2)));
    }

private:
    explicit Double2(__m128d both) : both_(both) {}

    __m128d both_;
};
#else
using Double2 = Vec2;

inline Double2 both_x(Double2 a) {
    return {a.x, a.x};
}
inline Double2 both_y(Double2 a) {
    return {a.y, a.y};
}
inline Double2 quarter_turned(Double2 a) {
    return {-a.y, a.x};
}
// False for NaN.
inline bool both_below(Double2 a, Double2 b) {
    return a.x < b.x && a.y < b.y;
}
inline glm::vec2 as_floats(Double2 a) {
    return glm::vec2(a);
}
inline void store_box_corners(std::array<glm::vec2, 4>& corners, Double2 first, Double2 last) {
    corners = {glm::vec2(first), glm::vec2(last.x, first.y), glm::vec2(last), glm::vec2(first.x, last.y)};
}
#endif

// As `turn`.
inline Double2 turn_lanes(Double2 v, Double2 axis) {
    return axis * both_x(v) + quarter_turned(axis) * both_y(v);
}

}  // namespace strata::detail
