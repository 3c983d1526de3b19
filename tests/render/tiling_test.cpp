#include "render/tiling.hpp"
#include "support/checks.hpp"

using namespace strata;
using namespace strata::detail;

TEST_CASE("tiling a full-HD view takes a bounded number of quads at any zoom") {
    ImageStore images;
    Atlas atlas{images, 2048};
    Batcher batcher{atlas};
    for (const int side : {1, 2, 3, 16, 63, 64, 500}) {
        const glm::ivec2 size{side};
        const ImageId image = images.make(size, std::vector<Color>(pixel_count(size)), {});
        for (int step = -60; step < 20; ++step) {
            batcher.begin_view({1920, 1080});
            batcher.begin_layer({.center = {1e6, -1e6}, .scale = std::pow(1.4, step)});
            CanvasBatcher sketch{batcher, {.extent = {1, 1}}, {}, 1, {}, false};
            draw_tiled(sketch, image, {.size = size}, {Vec2{-1e100}, Vec2{1e100}}, {{0, 0}, size}, {});
            const std::size_t quads = batcher.list().quads.size();
            CHECK(quads >= 1);
            CHECK(quads <= (step < 0 ? 121 * 69 : 31 * 18));
        }
    }
    CHECK(atlas.page_count() == 2);
}
