// Colours whose channels are already multiplied by their alpha. Everything is drawn in this form: a
// transparent texel has no colour to fringe with, and drawing through an offscreen picture applies alpha
// once.
#pragma once

#include <strata/color.hpp>

#include <algorithm>

namespace strata::detail {

// a * b / 255, rounded to the nearest.
constexpr std::uint8_t times(unsigned a, unsigned b) {
    const unsigned product = a * b + 128;
    return static_cast<std::uint8_t>((product + (product >> 8)) >> 8);
}

constexpr Color times(Color a, Color b) {
    return {times(a.r, b.r), times(a.g, b.g), times(a.b, b.b), times(a.a, b.a)};
}

// A number from 0 to 1 as a channel.
constexpr std::uint8_t to_channel(double share) {
    return static_cast<std::uint8_t>((static_cast<int>(share * 510) + 1) / 2);
}

constexpr Color with_alpha(Color color, std::uint8_t alpha) {
    return {times(color.r, alpha), times(color.g, alpha), times(color.b, alpha), alpha};
}

constexpr Color premultiplied(Color color) {
    return with_alpha(color, color.a);
}

// The reverse. What only adds light has no alpha to divide by, and gets the least that holds it.
constexpr Color straight(Color color) {
    const std::uint8_t alpha = std::max({color.r, color.g, color.b, color.a});
    const auto divided = [alpha](int channel) {
        return static_cast<std::uint8_t>(alpha == 0 ? 0 : (channel * 255 + alpha / 2) / alpha);
    };
    return {divided(color.r), divided(color.g), divided(color.b), alpha};
}

}  // namespace strata::detail
