// The innermost tests of the cells. `native` is SSE2 where the compiler targets it and `scalar`
// elsewhere; `scalar` is always compiled, and gives the same answers.
#pragma once

#include "cells/cell_entry.hpp"
#include "cells/cell_range.hpp"
#include "geometry/double2.hpp"

#include <algorithm>
#include <array>

namespace strata::detail {

// A NaN overlaps nothing, which its insets cannot tell.
inline bool is_searchable(const Rect& region) {
    return region.min.x <= region.max.x && region.min.y <= region.max.y;
}

// How a box stands to a group of entries, with a bit for each.
struct OverlapMask {
    unsigned may_meet = 0;
    unsigned met_elsewhere = 0;
};

// A box that goes along a line, as one cell sees it, in steps of its insets.
struct Passage {
    float min_x, min_y, max_x, max_y;  // at time 0
    float inverse_x, inverse_y;        // of the speed
    float end;
};
using EntryTimes = std::array<float, CellEntry::group>;

namespace scalar {

inline bool boxes_overlap(const Rect& a, const Rect& b) {
    return a.overlaps(b);
}

inline bool box_holds(const Rect& outer, const Rect& inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && inner.max.x <= outer.max.x &&
           inner.max.y <= outer.max.y;
}

inline OverlapMask test_group(Insets one, const CellEntry* group) {
    OverlapMask test;
    for (unsigned k = 0; k < CellEntry::group; ++k) {
        test.may_meet |= unsigned{group[k].insets().may_meet(one)} << k;
        test.met_elsewhere |= unsigned{group[k].insets().met_elsewhere(one)} << k;
    }
    return test;
}

// A bit for each entry that the box may reach from time 0 to its end. It also gives when.
inline unsigned test_passage(const Passage& way, const CellEntry* group, EntryTimes& times) {
    constexpr float side = Insets::last_step + 1;
    unsigned mask = 0;
    for (unsigned k = 0; k < CellEntry::group; ++k) {
        const auto inset = [&](int of) {
            return static_cast<float>(group[k].insets().bits() >> 8 * of & Insets::last_step);
        };
        const float left = (inset(0) - way.max_x) * way.inverse_x;
        const float top = (inset(1) - way.max_y) * way.inverse_y;
        const float right = (side - way.min_x - inset(2)) * way.inverse_x;
        const float bottom = (side - way.min_y - inset(3)) * way.inverse_y;
        times[k] = std::max({std::min(left, right), std::min(top, bottom), 0.0F});
        mask |= unsigned{times[k] <= std::min({std::max(left, right), std::max(top, bottom), way.end})} << k;
    }
    return mask;
}

// These two take a box's corners, whose low bits count steps: see GridLevel.
inline CellRange cells_of(Double2 min, Double2 max) {
    const auto cell = [](double steps) {
        return static_cast<int>(std::bit_cast<std::uint64_t>(steps) >> Insets::step_bits);
    };
    return {{cell(Vec2(min).x), cell(Vec2(min).y)}, {cell(Vec2(max).x), cell(Vec2(max).y)}};
}

inline Insets sides_of(Double2 min, Double2 max) {
    const auto step = [](double steps) {
        return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(steps)) & Insets::last_step;
    };
    return Insets::of_steps(step(Vec2(min).x) | step(Vec2(min).y) << 8 | step(Vec2(max).x) << 16 |
                            step(Vec2(max).y) << 24);
}

// The sides of one of its cells that a range goes past.
inline std::uint32_t sides_past(const CellRange& range, CellCoord at) {
    const auto past = [](bool goes_on, std::uint32_t side) { return std::uint32_t{goes_on} * side; };
    return past(range.first.x < at.x, Insets::past_left) | past(range.first.y < at.y, Insets::past_top) |
           past(range.last.x > at.x, Insets::past_right) | past(range.last.y > at.y, Insets::past_bottom);
}

}  // namespace scalar

#ifdef STRATA_SSE2
namespace sse2 {

inline __m128d load(const Vec2& corner) {
    return _mm_set_pd(corner.y, corner.x);
}

inline bool box_holds(const Rect& outer, const Rect& inner) {
    const __m128d inside = _mm_and_pd(_mm_cmple_pd(load(outer.min), load(inner.min)),
                                      _mm_cmple_pd(load(inner.max), load(outer.max)));
    return _mm_movemask_pd(inside) == 3;
}

inline bool boxes_overlap(const Rect& a, const Rect& b) {
    const __m128d inside =
        _mm_and_pd(_mm_cmplt_pd(load(a.min), load(b.max)), _mm_cmplt_pd(load(b.min), load(a.max)));
    return _mm_movemask_pd(inside) == 3;
}

// The low 32 bits of each half of both.
inline __m128i low_halves(__m128i a, __m128i b) {
    return _mm_castps_si128(
        _mm_shuffle_ps(_mm_castsi128_ps(a), _mm_castsi128_ps(b), _MM_SHUFFLE(2, 0, 2, 0)));
}

[[gnu::always_inline]] inline OverlapMask test_group(Insets one, const CellEntry* group) {
    const auto four_times = [](std::uint32_t bits) { return _mm_set1_epi32(static_cast<int>(bits)); };
    const auto zeros = [](__m128i four) {
        return static_cast<unsigned>(
            _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(four, _mm_setzero_si128()))));
    };
    const __m128i tops = four_times(Insets::past_any);
    const auto test_four = [&](const CellEntry* entries) {
        const auto* const pairs = reinterpret_cast<const __m128i*>(entries);
        const __m128i insets = low_halves(_mm_loadu_si128(pairs), _mm_loadu_si128(pairs + 1));
        const __m128i sums = _mm_add_epi32(_mm_andnot_si128(tops, insets), four_times(one.facing()));
        const __m128i shared = _mm_and_si128(insets, four_times(one.bits() & Insets::past_start));
        return OverlapMask{zeros(_mm_or_si128(_mm_and_si128(sums, tops), shared)), zeros(shared) ^ 15};
    };
    const OverlapMask low = test_four(group);
    const OverlapMask high = test_four(group + 4);
    return {low.may_meet | high.may_meet << 4, low.met_elsewhere | high.met_elsewhere << 4};
}

inline unsigned test_passage(const Passage& way, const CellEntry* group, EntryTimes& times) {
    constexpr float side = Insets::last_step + 1;
    const auto test_four = [&](unsigned first) {
        const auto* const pairs = reinterpret_cast<const __m128i*>(group + first);
        const __m128i insets = low_halves(_mm_loadu_si128(pairs), _mm_loadu_si128(pairs + 1));
        const auto inset = [&](int of) {
            return _mm_cvtepi32_ps(
                _mm_and_si128(_mm_srli_epi32(insets, 8 * of), _mm_set1_epi32(Insets::last_step)));
        };
        const auto time = [](__m128 to, __m128 from, float inverse) {
            return _mm_mul_ps(_mm_sub_ps(to, from), _mm_set1_ps(inverse));
        };
        const __m128 left = time(inset(0), _mm_set1_ps(way.max_x), way.inverse_x);
        const __m128 top = time(inset(1), _mm_set1_ps(way.max_y), way.inverse_y);
        const __m128 right = time(_mm_set1_ps(side - way.min_x), inset(2), way.inverse_x);
        const __m128 bottom = time(_mm_set1_ps(side - way.min_y), inset(3), way.inverse_y);
        const __m128 enter =
            _mm_max_ps(_mm_max_ps(_mm_min_ps(left, right), _mm_min_ps(top, bottom)), _mm_setzero_ps());
        const __m128 leave =
            _mm_min_ps(_mm_min_ps(_mm_max_ps(left, right), _mm_max_ps(top, bottom)), _mm_set1_ps(way.end));
        _mm_storeu_ps(&times[first], enter);
        return static_cast<unsigned>(_mm_movemask_ps(_mm_cmple_ps(enter, leave))) << first;
    };
    return test_four(0) | test_four(4);
}

// Four small numbers as the bytes of one.
inline std::uint32_t as_bytes(__m128i four) {
    const __m128i words = _mm_packs_epi32(four, four);
    return static_cast<std::uint32_t>(_mm_cvtsi128_si32(_mm_packs_epi16(words, words)));
}

inline CellRange cells_of(Double2 min, Double2 max) {
    const auto cells = [](Double2 steps) {
        return _mm_srli_epi64(std::bit_cast<__m128i>(steps), Insets::step_bits);
    };
    return std::bit_cast<CellRange>(low_halves(cells(min), cells(max)));
}

inline Insets sides_of(Double2 min, Double2 max) {
    const __m128i steps = low_halves(std::bit_cast<__m128i>(min), std::bit_cast<__m128i>(max));
    return Insets::of_steps(as_bytes(_mm_and_si128(steps, _mm_set1_epi32(Insets::last_step))));
}

inline std::uint32_t sides_past(const CellRange& range, CellCoord at) {
    const auto ends = std::bit_cast<__m128i>(range);
    const __m128i here = _mm_set_epi32(at.y, at.x, at.y, at.x);
    const __m128i flip_last = _mm_set_epi32(-1, -1, 0, 0);
    return as_bytes(_mm_cmplt_epi32(_mm_xor_si128(ends, flip_last), _mm_xor_si128(here, flip_last))) &
           Insets::past_any;
}

}  // namespace sse2
namespace native = sse2;
#else
namespace native = scalar;
#endif

}  // namespace strata::detail
