// The ways in which a premultiplied source `s` changes a destination `d`. Every painter works from this
// table.
#pragma once

#include <array>
#include <cstdint>

namespace strata::detail {

enum class BlendOp : std::uint8_t {
    over,  // With no alpha this adds, so additive sprites share its batches.
    multiply,
    screen,
    erase,
    atop,
    // For putting pictures together.
    under,
    mask,
    shade,
    shade_by_color,
    glow,
    // For light maps, which hold half of the light.
    add,
    add_where_seen,
    illuminate,
};
inline constexpr std::size_t blend_op_count = 13;

enum class BlendFactor : std::uint8_t {
    zero,
    one,
    source,
    not_source,
    source_alpha,
    not_source_alpha,
    destination,
    destination_alpha,
    not_destination_alpha,
};

// The result is s * source + d * destination.
struct BlendFactors {
    BlendFactor source, destination;
    BlendFactor source_for_alpha = BlendFactor::zero, destination_for_alpha = BlendFactor::one;
};

constexpr BlendFactors factors_of(BlendOp blend_op) {
    using enum BlendFactor;
    switch (blend_op) {
    case BlendOp::over: break;
    case BlendOp::multiply: return {destination, not_source_alpha};
    case BlendOp::screen: return {one, not_source};
    case BlendOp::erase: return {zero, not_source_alpha, zero, not_source_alpha};
    case BlendOp::atop: return {destination_alpha, not_source_alpha};
    case BlendOp::under: return {not_destination_alpha, one, not_destination_alpha, one};
    case BlendOp::mask: return {zero, source_alpha, zero, source_alpha};
    case BlendOp::shade: return {zero, not_source_alpha};
    case BlendOp::shade_by_color: return {zero, not_source};
    case BlendOp::glow: return {one, one, one, not_source_alpha};
    case BlendOp::add: return {one, one, one, one};
    case BlendOp::add_where_seen: return {destination_alpha, one, zero, zero};
    case BlendOp::illuminate: return {destination, source};
    }
    return {one, not_source_alpha, one, not_source_alpha};
}

}  // namespace strata::detail
