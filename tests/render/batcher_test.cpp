#include "render/batcher.hpp"
#include "support/checks.hpp"
#include "support/dice.hpp"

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
        batcher.begin_layer({});
    }
};

}  // namespace

TEST_CASE_FIXTURE(Batching, "a batch runs on across additive sprites, and Z order is never traded") {
    batcher.add(dot, square, {});
    batcher.add(dot, square, {.blend = Blend::additive});
    batcher.add(dot, square, {.blend = Blend::multiply});
    batcher.add(dot, square, {});
    REQUIRE(batcher.list().batches.size() == 3);
    CHECK(batcher.list().batches[0].count == 2);
    CHECK((batcher.list().batches[1].blend_op == BlendOp::multiply));
}

TEST_CASE_FIXTURE(Batching, "neither a change of page nor room that is left unused ends a batch") {
    const ImageId smooth = images.make({1, 1}, std::array{Color{}}, {.filtering = Filtering::linear});
    batcher.add(dot, square, {});
    batcher.add(smooth, square, {});
    const Quad first = *batcher.list().quads.begin();
    CHECK(first.page != batcher.list().quads.back().page);
    batcher.commit(batcher.reserve(10, BlendOp::multiply));
    batcher.commit(std::fill_n(batcher.reserve(1000, BlendOp::over), 900, first));
    batcher.begin_layer({});
    batcher.commit(batcher.reserve(10, BlendOp::over));

    const DrawList& list = batcher.list();
    REQUIRE(list.batches.size() == 1);
    CHECK(std::ranges::count(list.quads_of(list.batches[0]), first) == 901);
    CHECK(list.passes.back().batch_count == 0);
}

TEST_CASE_FIXTURE(Batching, "a second frame reuses the first one's memory") {
    const auto frame = [&] {
        begin();
        for (int sprite = 0; sprite < 100; ++sprite) batcher.add(dot, square, {});
        return batcher.list().quads.begin();
    };
    const Quad* first = frame();
    begin();
    CHECK(batcher.list().quads.has_room(100));
    CHECK(frame() == first);
}

TEST_CASE_FIXTURE(Batching, "no size or distance puts a vertex far outside the view") {
    for (const double size : {1e4, 1e9, 1e24, 1e300}) {
        CHECK(batcher.add(dot, {{50, 50}, heading(30), {size, -size}, {0.5, 0.5}}, {}));
        CHECK_FALSE(batcher.add(dot, {{size, 0}, heading(30), {8, 8}, {}}, {}));
    }
    REQUIRE(batcher.list().quads.size() == 4);
    for (const Quad& quad : batcher.list().quads) {
        for (const glm::vec2 corner : quad.corners) CHECK(longer_side(corner) < 200);
    }
}

TEST_CASE_FIXTURE(Batching, "an upright sprite gets the same vertices as one turned too little to show") {
    const ImageId smooth =
        images.make({2, 1}, std::array{Color{}, Color{}}, {.filtering = Filtering::linear});
    test::Dice random(1);
    const auto byte = [&] { return static_cast<std::uint8_t>(random.below(256)); };
    std::size_t quads = 0;
    for (int round = 0; round < 3000; ++round) {
        const Vec2 center = random.vector(random.among({0.0, 1e9}));
        const LayerToPixels mapping{
            .center = center, .scale = random.real(0.3, 3), .offset = random.vector(50)};
        const ImageId image = random.among({dot, smooth});
        const Paint paint{.tint = {byte(), byte(), byte(), random.one_in(8) ? byte() : std::uint8_t{255}}};
        Pose pose{.position = center + random.vector(80),
                  .extent = random.vector(random.among({0.0, 2.0, 60.0, 60.0, 5000.0})),
                  .origin = random.vector(1)};
        const auto batch = [&] {
            batcher.begin_view({100, 80});
            batcher.begin_layer(mapping);
            const bool in_view = batcher.add(image, pose, paint);
            return std::pair(in_view, std::vector(batcher.list().quads.begin(), batcher.list().quads.end()));
        };
        const auto upright = batch();
        pose.axis.y = 1e-200;
        REQUIRE((upright == batch()));
        quads += batcher.list().quads.size();
    }
    CHECK(quads > 300);
}
