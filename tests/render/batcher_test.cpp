#include "render/batcher.hpp"
#include "support/checks.hpp"

using namespace strata;
using namespace strata::detail;

namespace {

struct Batching {
    ImageStore images;
    ImageId dot = images.make({1, 1}, std::array{Color{}}, {});
    Atlas atlas{images, 64};
    Batcher batcher{atlas};
    Pose square{.position = {10, 10}, .extent = {8, 8}};

    Batching() { begin(); }
    void begin() {
        batcher.begin_view({100, 100});
        batcher.begin_layer({}, 1);
    }
};

}  // namespace

TEST_CASE_FIXTURE(Batching,
                  "a batch runs on across layers and additive sprites, and Z order is never traded") {
    batcher.add(dot, square, {});
    batcher.begin_layer({}, 1);
    batcher.add(dot, square, {.blend = Blend::additive});
    batcher.add(dot, square, {.blend = Blend::multiply});
    batcher.add(dot, square, {});
    REQUIRE(batcher.list().batches.size() == 3);
    CHECK(batcher.list().batches[0].quad_count == 2);
    CHECK((batcher.list().batches[1].mix == Mix::multiply));
}

TEST_CASE_FIXTURE(Batching, "a second frame reuses the first one's memory") {
    const auto frame = [&] {
        begin();
        for (int sprite = 0; sprite < 100; ++sprite) batcher.add(dot, square, {});
        return batcher.list().quads.data();
    };
    const Quad* first = frame();
    begin();
    CHECK(batcher.list().quads.capacity() >= 100);
    CHECK(frame() == first);
}

TEST_CASE_FIXTURE(Batching, "no size or distance puts a vertex far outside the view") {
    for (const double size : {1e4, 1e9, 1e24, 1e300}) {
        CHECK(batcher.add(dot, {{50, 50}, heading(30), {size, -size}, {0.5, 0.5}}, {}));
        CHECK_FALSE(batcher.add(dot, {{size, 0}, heading(30), {8, 8}, {}}, {}));
    }
    REQUIRE(batcher.list().quads.size() == 4);
    for (const Quad& quad : batcher.list().quads) {
        for (const Vertex& vertex : quad) CHECK(longer_side(vertex.position) < 200);
    }
}
