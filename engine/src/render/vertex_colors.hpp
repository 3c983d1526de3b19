// From how an instance is coloured to the colours of its vertices.
#pragma once

#include "assets/premultiplied.hpp"
#include "render/draw_list.hpp"

namespace strata::detail {

// How an image is coloured, as Instance describes it.
struct Paint {
    Color tint{};
    Color flash{255, 255, 255, 0};
    double opacity = 1;
    Blend blend = Blend::normal;
};

constexpr BlendOp blend_op_of(Blend blend) {
    constexpr std::array ops{BlendOp::over,   BlendOp::over,  BlendOp::multiply,
                             BlendOp::screen, BlendOp::erase, BlendOp::atop};
    return ops[static_cast<std::size_t>(blend)];
}

// Vertex colours can only multiply, so a flash is a second quad: the image's silhouette.
struct VertexColors {
    Color own{0, 0, 0, 0};
    Color flash{0, 0, 0, 0};
    BlendOp blend_op = BlendOp::over;
    bool shows = false;
    bool flashes = false;

    explicit VertexColors(const Paint& paint) : blend_op(blend_op_of(paint.blend)) {
        const std::uint8_t alpha = to_channel(paint.opacity * paint.tint.a * (1.0 / 255));
        const std::uint8_t flash_share = times(alpha, paint.flash.a);
        shows = alpha != 0;
        flashes = flash_share != 0;
        own = with_alpha(paint.tint, static_cast<std::uint8_t>(alpha - flash_share));
        if (flashes) flash = with_alpha(paint.flash, flash_share);
        if (paint.blend == Blend::multiply) return;
        // The first quad hides what is behind for both, and the second only adds.
        own.a = paint.blend == Blend::additive ? 0 : alpha;
        flash.a = 0;
    }

    // Both at once, for a white image.
    Color plain() const {
        const auto sum = [](int a, int b) { return static_cast<std::uint8_t>(a + b); };
        return {sum(own.r, flash.r), sum(own.g, flash.g), sum(own.b, flash.b), sum(own.a, flash.a)};
    }
};

}  // namespace strata::detail
