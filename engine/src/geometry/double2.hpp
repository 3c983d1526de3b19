// For the few lines that run for every move: a Vec2 that is worked on in one register, with the same bits as
// a result. Where the compiler does not target SSE2, it is a Vec2.
#pragma once

#include "geometry/vector.hpp"

#include <bit>

#if defined(__SSE2__) || defined(_M_X64)
#define STRATA_SSE2
#include <emmintrin.h>
#endif

namespace strata::detail {

#ifdef STRATA_SSE2
class Double2 {
public:
    explicit Double2(const Vec2& v) : both_(std::bit_cast<__m128d>(v)) {}
    // Unlike the above, this does not stall if the two have just been worked out apart.
    Double2(double x, double y) : both_(_mm_set_pd(y, x)) {}
    explicit Double2(double each) : both_(_mm_set1_pd(each)) {}
    explicit operator Vec2() const { return std::bit_cast<Vec2>(both_); }

    friend Double2 operator+(Double2 a, Double2 b) { return Double2(_mm_add_pd(a.both_, b.both_)); }
    friend Double2 operator-(Double2 a, Double2 b) { return Double2(_mm_sub_pd(a.both_, b.both_)); }
    friend Double2 operator*(Double2 a, Double2 b) { return Double2(_mm_mul_pd(a.both_, b.both_)); }
    friend Double2 lower(Double2 a, Double2 b) { return Double2(_mm_min_pd(b.both_, a.both_)); }
    friend Double2 upper(Double2 a, Double2 b) { return Double2(_mm_max_pd(b.both_, a.both_)); }
    friend Double2 magnitudes(Double2 a) { return Double2(_mm_andnot_pd(_mm_set1_pd(-0.0), a.both_)); }

    // These two are only for code that needs SSE2 anyway. The first is false for NaN.
    friend bool both_below(Double2 a, Double2 b) {
        return _mm_movemask_pd(_mm_cmplt_pd(a.both_, b.both_)) == 3;
    }
    friend __m128 four_floats(Double2 a, Double2 b) {
        return _mm_movelh_ps(_mm_cvtpd_ps(a.both_), _mm_cvtpd_ps(b.both_));
    }

private:
    explicit Double2(__m128d both) : both_(both) {}

    __m128d both_;
};
#else
using Double2 = Vec2;
#endif

}  // namespace strata::detail
