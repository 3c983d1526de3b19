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

template <BlendFactor factor>
constexpr unsigned weight(unsigned s, unsigned d, unsigned s_alpha, unsigned d_alpha) {
    const std::array<unsigned, 9> by_factor{0,       255,          s, 255 - s, s_alpha, 255 - s_alpha, d,
                                            d_alpha, 255 - d_alpha};
    return by_factor[static_cast<std::size_t>(factor)];
}

template <BlendFactor of_source, BlendFactor of_destination>
std::uint8_t mixed(unsigned s, unsigned d, unsigned s_alpha, unsigned d_alpha) {
    const unsigned sum =
        s * weight<of_source>(s, d, s_alpha, d_alpha) + d * weight<of_destination>(s, d, s_alpha, d_alpha);
    return static_cast<std::uint8_t>(std::min((sum + 127) / 255, 255U));
}

template <BlendOp blend_op> void mix_each(std::span<const Color> source, Color* destination) {
    constexpr BlendFactors by = factors_of(blend_op);
    constexpr auto color = mixed<by.source, by.destination>;
    for (const Color s : source) {
        const Color d = *destination;
        *destination++ = {color(s.r, d.r, s.a, d.a), color(s.g, d.g, s.a, d.a), color(s.b, d.b, s.a, d.a),
                          mixed<by.source_for_alpha, by.destination_for_alpha>(s.a, d.a, s.a, d.a)};
    }
}

// Nearly all pixels are drawn so.
template <> void mix_each<BlendOp::over>(std::span<const Color> source, Color* destination) {
    for (const Color& color : source) {
        if (color.a == 255) {
            *destination = color;
        } else if (std::bit_cast<std::uint32_t>(color) != 0) {
            *destination = gather(saturated_sum(spread(color), scaled(spread(*destination), 255U - color.a)));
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

void tint_row(std::span<Color> row, glm::vec4 from, glm::vec4 to) {
    const glm::vec4 step = (to - from) / static_cast<float>(std::max<std::size_t>(row.size(), 2) - 1);
    for (float at = 0; Color & color : row) {
        const glm::vec<4, std::uint8_t> tint{from + step * at++ + 0.5F};
        color = times(color, {tint.r, tint.g, tint.b, tint.a});
    }
}

void mix_row(std::span<const Color> source, BlendOp blend_op, Color* destination) {
    static constexpr auto loops = []<std::size_t... op>(std::index_sequence<op...>) {
        return std::array{&mix_each<static_cast<BlendOp>(op)>...};
    }(std::make_index_sequence<blend_op_count>());
    loops[static_cast<std::size_t>(blend_op)](source, destination);
}

}  // namespace strata::detail
