#include "assets/atlas.hpp"
#include "support/checks.hpp"

#include <algorithm>
#include <climits>
#include <random>

using namespace strata;
using namespace strata::detail;

namespace {

// Each pixel holds its own coordinates.
ImageId numbered(ImageStore& images, glm::ivec2 size, const ImageDef& def = {}) {
    std::vector<Color> pixels;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) pixels.push_back({std::uint8_t(x), std::uint8_t(y), 0});
    }
    return images.make(size, pixels, def);
}

std::vector<Bitmap> uploads(Atlas& atlas) {
    std::vector<Bitmap> result;
    atlas.flush([&](const Upload& upload) { result.push_back(upload.pixels); });
    return result;
}

}  // namespace

TEST_CASE("regions share pixels, nest, and have one id for one part") {
    ImageStore images;
    const ImageId sheet = numbered(images, {8, 8});
    const ImageId inner = images.region(images.region(sheet, {2, 2}, {4, 4}), {1, 2}, {2, 2});
    CHECK(images.pixel(inner, {1, 0}) == Color{4, 4, 0});
    CHECK(inner == images.region(sheet, {3, 4}, {2, 2}));
    CHECK(sheet == images.region(sheet, {0, 0}, {8, 8}));
}

TEST_CASE("a rejected image or region adds nothing") {
    ImageStore images;
    const ImageId sheet = numbered(images, {8, 8});
    CHECK_ERROR(invalid_argument, "outside", images.region(sheet, {7, 0}, {2, 1}));
    CHECK_ERROR(invalid_argument, "outside", images.region(sheet, {-1, 0}, {2, 1}));
    CHECK_ERROR(invalid_argument, "outside", images.region(sheet, {INT_MAX, 0}, {INT_MAX, 1}));
    CHECK_ERROR(invalid_argument, "positive", images.region(sheet, {0, 0}, {0, 1}));
    CHECK_ERROR(invalid_argument, "outside", images.pixel(sheet, {0, 8}));
    CHECK_ERROR(invalid_argument, "needs 4 pixels", images.make({2, 2}, {}, {}));
    CHECK_ERROR(limit_exceeded, "too large", images.make({INT_MAX, INT_MAX}, {}, {}));
    CHECK(images.count() == 1);
}

TEST_CASE("a region is packed alone, once, and framed by its own pixels") {
    ImageStore images;
    const ImageId part = images.region(numbered(images, {200, 200}), {5, 7}, {2, 1});
    Atlas atlas{images, 100};
    CHECK(atlas.page_side() == 64);
    atlas.tiles(part, Variant::colors);
    const std::vector<Bitmap> sent = uploads(atlas);
    REQUIRE(sent.size() == 1);
    REQUIRE((sent[0].size == glm::ivec2{4, 3}));
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 4; ++x) CHECK(sent[0].row(y)[x] == Color{std::uint8_t(x < 2 ? 5 : 6), 7, 0});
    }
    atlas.tiles(part, Variant::colors);
    CHECK(uploads(atlas).empty());
}

TEST_CASE("frames that show the same pixels are packed once") {
    ImageStore images;
    const ImageId page = numbered(images, {4, 4});
    const std::uint32_t sheet = images.add_sheet({"hero.json"}, 0, {page});
    Atlas atlas{images, 64};
    for (const char* name : {"idle", "walk"})
        atlas.tiles(images.add_part(sheet, none, {name}, page, {}, {4, 4}), Variant::colors);
    atlas.tiles(page, Variant::colors);
    CHECK(uploads(atlas).size() == 1);
}

TEST_CASE("the pieces of an image larger than a page are framed by their neighbours") {
    ImageStore images;
    Atlas atlas{images, 64};
    CHECK(atlas.tiles(numbered(images, {100, 1}), Variant::colors).size() == 2);
    const std::vector<Bitmap> sent = uploads(atlas);
    CHECK(sent.at(0).pixels.back().r == 62);
    CHECK(sent.at(1).pixels.front().r == 61);
}

TEST_CASE("packed rectangles stay on the page, never overlap, and fill most of it") {
    for (unsigned seed = 0; seed < 10; ++seed) {
        std::mt19937 random{seed};
        Skyline page{256};
        std::vector<Rect> taken;
        double area = 0;
        for (int attempt = 0; attempt < 400; ++attempt) {
            const glm::ivec2 size{3 + random() % 30, 3 + random() % 30};
            const auto corner = page.take(size);
            if (!corner) continue;
            const Rect rect{*corner, *corner + size};
            REQUIRE((rect.min.x >= 0 && rect.min.y >= 0 && rect.max.x <= 256 && rect.max.y <= 256));
            REQUIRE(std::ranges::none_of(taken, [&](const Rect& other) { return other.overlaps(rect); }));
            taken.push_back(rect);
            area += size.x * size.y;
        }
        CHECK(area > 0.7 * 256 * 256);
    }
    Skyline page{64};
    for (int quarter = 0; quarter < 4; ++quarter) CHECK(page.take({32, 32}).has_value());
    CHECK_FALSE(page.take({1, 1}).has_value());
}
