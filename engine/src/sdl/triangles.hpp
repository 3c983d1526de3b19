// Quads in the form that SDL_RenderGeometryRaw takes.
#pragma once

#include "geometry/double2.hpp"
#include "render/quad_buffer.hpp"
#include "sdl/calls.hpp"

#include <algorithm>
#include <bit>

namespace strata::detail {

// Quads as pairs of triangles, few enough to stay in the cache until SDL has copied them. SDL
// joins the calls into one draw. It would check indices and then expand them, which costs more than they
// save.
class Triangles {
public:
    // Takes quads for as long as they are on `page` and there is room, and returns the rest.
    std::span<const Quad> fill(std::span<const Quad> quads, PageIndex page) {
        const std::size_t most = std::min(quads.size(), most_quads);
        std::size_t count = 0;
        for (; count < most && quads[count].page == page; ++count) expand(quads[count], count);
        count_ = count;
        return quads.subspan(count);
    }

    void draw(SDL_Renderer* sdl, SDL_Texture* texture) const {
        must(SDL_RenderGeometryRaw(sdl, texture, places_[0].data(), sizeof(glm::vec2),
                                   reinterpret_cast<const SDL_Color*>(colors_.data()), sizeof(SDL_Color),
                                   uvs_[0].data(), sizeof(glm::vec2), static_cast<int>(count_ * 6), nullptr,
                                   0, 0),
             "draw a batch");
    }

private:
    static constexpr std::size_t most_quads = 1024;

    // The corners 0, 1, 2 and 0, 2, 3.
    void expand(const Quad& quad, std::size_t at) {
#ifdef STRATA_SSE2
        const __m128 top = _mm_loadu_ps(&quad.corners[0].x);
        const __m128 bottom = _mm_loadu_ps(&quad.corners[2].x);
        const __m128 box = _mm_loadu_ps(&quad.uv_from.x);
        _mm_storeu_ps(&places_[at][0], top);
        _mm_storeu_ps(&places_[at][4], _mm_movelh_ps(bottom, top));
        _mm_storeu_ps(&places_[at][8], bottom);
        _mm_storeu_ps(&uvs_[at][0], _mm_shuffle_ps(box, box, _MM_SHUFFLE(1, 2, 1, 0)));
        _mm_storeu_ps(&uvs_[at][4], _mm_shuffle_ps(box, box, _MM_SHUFFLE(1, 0, 3, 2)));
        _mm_storeu_ps(&uvs_[at][8], _mm_shuffle_ps(box, box, _MM_SHUFFLE(3, 0, 3, 2)));
#else
        const auto& [a, b, c, d] = quad.corners;
        const glm::vec2 from = quad.uv_from;
        const glm::vec2 to = quad.uv_to;
        places_[at] = {a.x, a.y, b.x, b.y, c.x, c.y, a.x, a.y, c.x, c.y, d.x, d.y};
        uvs_[at] = {from.x, from.y, to.x, from.y, to.x, to.y, from.x, from.y, to.x, to.y, from.x, to.y};
#endif
        colors_[at].fill(std::bit_cast<std::uint32_t>(quad.color));
    }

    std::array<std::array<float, 12>, most_quads> places_, uvs_;
    std::array<std::array<std::uint32_t, 6>, most_quads> colors_;
    std::size_t count_ = 0;
};

}  // namespace strata::detail
