#include "support/checks.hpp"

#include <spdlog/fmt/fmt.h>

#include <cmath>

namespace strata::test {

std::string error_mismatch(ErrorCode code, std::string_view cause, FunctionRef<void()> action) {
    try {
        action();
    } catch (const Error& error) {
        const std::string_view message = error.what();
        if (error.code() == code && message.find(cause) != std::string_view::npos) return "";
        return fmt::format("threw code {}: {}", static_cast<int>(error.code()), message);
    }
    return "threw nothing";
}

bool near(double a, double b, double tolerance) {
    return std::abs(a - b) <= tolerance;
}

bool near(Vec2 a, Vec2 b, double tolerance) {
    return near(a.x, b.x, tolerance) && near(a.y, b.y, tolerance);
}

}  // namespace strata::test

namespace doctest {

String StringMaker<std::string>::convert(const std::string& value) {
    return toString(std::string_view(value));
}

String StringMaker<std::string_view>::convert(std::string_view value) {
    return fmt::format("\"{}\"", value).c_str();
}

String StringMaker<strata::Vec2>::convert(const strata::Vec2& value) {
    return fmt::format("({}, {})", value.x, value.y).c_str();
}

String StringMaker<strata::Rect>::convert(const strata::Rect& value) {
    return toString(value.min) + " to " + toString(value.max);
}

String StringMaker<strata::Color>::convert(const strata::Color& value) {
    return fmt::format("rgba({}, {}, {}, {})", value.r, value.g, value.b, value.a).c_str();
}

}  // namespace doctest
