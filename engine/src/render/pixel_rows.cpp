#include "render/pixel_rows.hpp"

#include "assets/premultiplied.hpp"

#include <algorithm>
#include <bit>

namespace strata::detail {
namespace {

// A colour as four 16-bit lanes, so that one multiplication scales all of its channels.
using Lanes = std::uint64_t;
constexpr Lanes ones = 0x0001'0001'0001'0001;
constexpr Lanes low_bytes = ones * 0xFF;

Lanes spread(Color color) {
    const Lanes packed = std::bit_cast<std::uint32_t>(color);
    return (packed | packed << 24) & low_bytes;
}

Color gather(Lanes lanes) {
    return std::bit_cast<Color>(static_cast<std::uint32_t>(lanes | lanes >> 24));
}

// `times` in each lane.
Lanes scaled(Lanes lanes, unsigned factor) {
    const Lanes product = lanes * factor + ones * 128;
    return (product + (product >> 8 & low_bytes)) >> 8 & low_bytes;
}

Lanes saturated_sum(Lanes a, Lanes b) {
    const Lanes sum = a + b;
    return (sum | (sum >> 8 & ones) * 0xFF) & low_bytes;
}

// `share` is in 256ths.
Lanes between(Lanes a, Lanes b, Lanes share) {
    return (a * (256 - share) + b * share + ones * 128) >> 8 & low_bytes;
}

Color over(Color s, Color d) {
    return gather(saturated_sum(spread(s), scaled(spread(d), 255U - s.a)));
}

Color multiply(Color s, Color d) {
    const unsigned clear = 255U - s.a;
    return {times(d.r, s.r + clear), times(d.g, s.g + clear), times(d.b, s.b + clear), d.a};
}

Color shade(Color s, Color d) {
    return multiply({0, 0, 0, s.a}, d);
}

Color light(Color s, Color d) {
    Color sum = gather(saturated_sum(spread(s), spread(d)));
    sum.a = over(s, d).a;
    return sum;
}

template <Color (*blend_op)(Color, Color), bool opaque_covers = false>
void mix_each(std::span<const Color> source, Color* destination) {
    for (const Color& color : source) {
        if (opaque_covers && color.a == 255) {
            *destination = color;
        } else if (std::bit_cast<std::uint32_t>(color) != 0) {
            *destination = blend_op(color, *destination);
        }
        ++destination;
    }
}

// A texture coordinate along a row, with 32 bits of fraction.
struct TexelStepper {
    std::int64_t at, step;

    TexelStepper(double from, double to, std::size_t count)
        : at(static_cast<std::int64_t>(from * 0x1p32)),
          step(count < 2 ? 0
                         : static_cast<std::int64_t>((to - from) * 0x1p32 / static_cast<double>(count - 1))) {
    }

    std::int64_t texel() const { return at >> 32; }
    std::int64_t texel_after(std::int64_t steps) const { return (at + step * steps) >> 32; }
    Lanes share() const { return static_cast<Lanes>(at) >> 24 & 0xFF; }
};

}  // namespace

void sample_row(Texels texels, Filtering filtering, Vec2 from, Vec2 to, std::span<Color> row) {
    // Linear filtering measures from texel centres, and rounds to the nearest 256th.
    const double shift = filtering == Filtering::linear ? 0.5 - 1.0 / 512 : 0;
    TexelStepper u{from.x - shift, to.x - shift, row.size()};
    TexelStepper v{from.y - shift, to.y - shift, row.size()};
    const auto last = std::ssize(row) - 1;
    if (filtering == Filtering::nearest && u.texel_after(last) == u.texel() + last &&
        v.texel_after(last) == v.texel()) {
        std::copy_n(texels.first + v.texel() * texels.stride + u.texel(), row.size(), row.data());
        return;
    }
    for (Color& out : row) {
        const Color* top = texels.first + v.texel() * texels.stride + u.texel();
        if (filtering == Filtering::nearest) {
            out = *top;
        } else {
            const Color* bottom = top + texels.stride;
            out = gather(between(between(spread(top[0]), spread(top[1]), u.share()),
                                 between(spread(bottom[0]), spread(bottom[1]), u.share()), v.share()));
        }
        u.at += u.step;
        v.at += v.step;
    }
}

void tint_row(std::span<Color> row, Color tint) {
    if (tint == Color{}) return;
    for (Color& c : row) c = times(c, tint);
}

void mix_row(std::span<const Color> source, BlendOp blend_op, Color* destination) {
    switch (blend_op) {
    case BlendOp::over: mix_each<over, true>(source, destination); break;
    case BlendOp::multiply: mix_each<multiply>(source, destination); break;
    case BlendOp::shade: mix_each<shade>(source, destination); break;
    case BlendOp::light: mix_each<light>(source, destination); break;
    }
}

}  // namespace strata::detail
