#include "sdl/studio.hpp"

namespace strata::test {

TEST_CASE("a scratch texture starts at the size that is asked for, and is seldom made again as it grows") {
    on_each_driver([](Studio& s) {
        detail::ScratchTexture scratch{SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET};
        const auto size_for = [&](glm::ivec2 wanted) {
            glm::ivec2 size{};
            SDL_QueryTexture(scratch.at_least(s.sdl, wanted), nullptr, nullptr, &size.x, &size.y);
            return size;
        };
        CHECK(size_for({100, 10}) == glm::ivec2{100, 10});

        std::vector<int> widths;
        for (int width = 101; width <= 400; ++width) {
            const int made = size_for({width, 10}).x;
            if (widths.empty() || widths.back() != made) widths.push_back(made);
        }
        CHECK(widths == std::vector{150, 225, 337, 505});
        CHECK(size_for({1, 40}) == glm::ivec2{505, 40});

        SDL_RendererInfo info{};
        SDL_GetRendererInfo(s.sdl, &info);
        if (const int limit = info.max_texture_width; limit > 0) {
            size_for({limit - 1, 1});
            CHECK(size_for({limit, 1}).x == limit);
        }
    });
}

}  // namespace strata::test
