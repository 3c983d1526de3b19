// Colours whose channels are already multiplied by their alpha. Everything is drawn in this form: a
// transparent texel has no colour to fringe with, and drawing through an offscreen picture applies alpha
// once.
#pragma once

#include <strata/color.hpp>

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

}  // namespace strata::detail
