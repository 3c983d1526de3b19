// Assertions and printing that every test shares.
#pragma once

#include <strata/color.hpp>
#include <strata/error.hpp>
#include <strata/function_ref.hpp>
#include <strata/math.hpp>

#include <doctest/doctest.h>

#include <string>
#include <string_view>

namespace strata::test {

// "" if `action` throws an Error of that code whose message contains `cause`; otherwise what it did instead.
std::string error_mismatch(ErrorCode code, std::string_view cause, FunctionRef<void()> action);

bool near(double a, double b, double tolerance = 1e-9);
bool near(Vec2 a, Vec2 b, double tolerance = 1e-9);

}  // namespace strata::test

// CHECK_ERROR(invalid_argument, "position must be finite", hero.set_position({nan, 0}));
#define CHECK_ERROR(code, cause, ...)                                                                        \
    CHECK(strata::test::error_mismatch(strata::ErrorCode::code, cause, [&] { (void)(__VA_ARGS__); }) == "")

namespace doctest {
template <> struct StringMaker<std::string> {
    static String convert(const std::string& value);
};
template <> struct StringMaker<std::string_view> {
    static String convert(std::string_view value);
};
template <> struct StringMaker<strata::Vec2> {
    static String convert(const strata::Vec2& value);
};
template <> struct StringMaker<strata::Rect> {
    static String convert(const strata::Rect& value);
};
template <> struct StringMaker<strata::Color> {
    static String convert(const strata::Color& value);
};
}  // namespace doctest
