/// @file
/// Maths functions that give the same bits with every compiler, processor and C library.
#pragma once

#include <strata/math.hpp>

/// Use these in a game's logic in place of `std::sin` and its kin, which round differently from one machine
/// to the next. Their relative error is below 1e-12. They never throw, and treat zeros, infinities, NaN,
/// overflow and underflow as the standard functions do. For angles in degrees, see `heading` and `angle_of`.
namespace strata::portable {

/// The sine of an angle of any size, in radians.
double sin(double radians);
/// The cosine of an angle of any size, in radians.
double cos(double radians);
/// The angle of the point (x, y) in radians, from -pi to pi.
double atan2(double y, double x);

/// e to the power of `x`.
double exp(double x);
/// 2 to the power of `x`. Exact for a whole number.
double exp2(double x);
/// `exp(x) - 1`, which stays accurate when `x` is near zero.
double expm1(double x);
/// The natural logarithm.
double log(double x);
/// `base` to the power of `exponent`. Exact for a whole exponent from 0 to 64, if a double can hold the
/// result.
double pow(double base, double exponent);

/// The length of a vector, even one whose square would overflow or underflow.
double length(Vec2 vector);
/// The length of the way from one point to another.
double distance(Vec2 from, Vec2 to);

/// The value at a share of the way, which may lie outside 0 to 1. Exact at both ends, and for equal values.
double lerp(double from, double to, double share);
/// The same for each coordinate.
Vec2 lerp(Vec2 from, Vec2 to, double share);

}  // namespace strata::portable
