#include "assets/atlas.hpp"
#include "support/checks.hpp"
#include "support/dice.hpp"

namespace strata::test {

using namespace detail;

namespace {

// An atlas of small pages, and the pages themselves as a painter would keep them.
struct Pages {
    static constexpr int side = 64;
    static constexpr std::size_t page_bytes = side * side * sizeof(Color);

    Pages() { atlas.set_budget(3 * page_bytes); }

    std::vector<Color> noise(glm::ivec2 size) {
        std::vector<Color> pixels(pixel_count(size));
        for (Color& color : pixels)
            color = {std::uint8_t(random.below(256)), std::uint8_t(random.below(256)), 0};
        return pixels;
    }
    ImageId make(glm::ivec2 size) { return images.make(size, noise(size), {}); }

    struct Wanted {
        ImageId image;
        ImageVariant variant;
    };
    Wanted whole(ImageId image) const { return {image, {.size = images.size(image)}}; }

    // Fails unless every tile, with its border, has what a new atlas would give it.
    void frame(const std::vector<Wanted>& all) {
        atlas.begin_frame([&](PageIndex page) { pages.erase(page); });
        std::vector<std::vector<AtlasTile>> drawn;
        for (const Wanted& wanted : all) {
            const auto tiles = atlas.tiles(wanted.image, Variant::colors, wanted.variant);
            drawn.emplace_back(tiles.begin(), tiles.end());
        }
        const WhiteTexel white = atlas.white(none);
        uploaded = 0;
        atlas.flush([&](const Upload& upload) {
            Bitmap& page = pages[upload.page];
            page.resize({side, side});
            for (int y = 0; y < upload.pixels.size.y; ++y)
                std::copy_n(upload.pixels.row(y), upload.pixels.size.x,
                            page.row(upload.corner.y + y) + upload.corner.x);
            uploaded += upload.pixels.pixels.size();
        });
        REQUIRE(pages.at(white.page).row(int(white.uv.y * side))[int(white.uv.x * side)] == Color{});
        for (std::size_t at = 0; at < all.size(); ++at) {
            const Vec2 texels(all[at].variant.texels());
            for (const AtlasTile& tile : drawn[at]) {
                const PixelBox box{glm::ivec2(tile.part.min * texels + 0.5) - 1,
                                   glm::ivec2(tile.part.max * texels + 0.5) + 1};
                Bitmap expected;
                copy_texels(images, all[at].image, Variant::colors, all[at].variant, box, expected);
                const glm::ivec2 corner = glm::ivec2(tile.uv_min * float{side}) - 1;
                bool same = true;
                for (int y = 0; y < expected.size.y; ++y)
                    same &= std::equal(expected.row(y), expected.row(y + 1),
                                       pages.at(tile.page).row(corner.y + y) + corner.x);
                REQUIRE(same);
            }
        }
    }

    Dice random{1};
    ImageStore images;
    Atlas atlas{images, side};
    std::map<PageIndex, Bitmap> pages;
    std::size_t uploaded = 0;
};

}  // namespace

TEST_CASE_FIXTURE(Pages, "the atlas stays right through evictions, edits and frames that exceed its budget") {
    const auto below = [&](int end) { return int(random.below(std::size_t(end))); };
    std::vector<ImageId> pictures;
    std::vector<Wanted> choices;
    for (int count = 0; count < 12; ++count) {
        const glm::ivec2 size{4 + below(count == 0 ? 150 : 40), 4 + below(40)};
        const ImageId image = pictures.emplace_back(make(size));
        choices.push_back(whole(image));
        choices.push_back(whole(images.region(image, {1, 2}, size - 3)));
        choices.push_back({image, {.size = size, .halvings = {1, 2}}});
        choices.push_back(
            {image, {.corner = {1, 1}, .size = {3, 2}, .halvings = {below(2), 0}, .repeats = {5, below(2)}}});
    }
    std::size_t most = 0;
    for (int round = 0; round < 400; ++round) {
        for (int edits = random.among({0, 1, 3, 3, 3, 3, 90}); edits > 0; --edits) {
            const ImageId image = pictures[random.below(edits > 3 ? 1 : pictures.size())];
            const glm::ivec2 corner{below(images.size(image).x), below(images.size(image).y)};
            const glm::ivec2 size =
                glm::min(images.size(image) - corner, glm::ivec2{1 + below(5), 1 + below(5)});
            images.set_pixels(image, corner, size, noise(size));
        }
        std::vector<Wanted> wanted{choices[4], choices[6], choices[7]};
        for (int more = round % 100 == 50 ? 60 : 2; more > 0; --more)
            wanted.push_back(choices[random.below(choices.size())]);
        frame(wanted);
        most = std::max(most, atlas.bytes());
    }
    CHECK(most > atlas.budget());
    for (int round = 0; round < 70; ++round) frame({choices[4]});
    CHECK(atlas.bytes() <= atlas.budget());
    CHECK(pages.size() == atlas.page_count());
}

TEST_CASE_FIXTURE(Pages, "a region that changes in every frame takes no lasting room, whatever the budget") {
    atlas.set_budget(1000 * page_bytes);
    const ImageId sky = make({400, 14});
    std::vector<Wanted> wanted{whole(sky)};
    for (int x = 0; x < 380; ++x) {
        if (x % 20 == 0) wanted.push_back(whole(make({2, 2})));  // these stay, and must not pin a page each
        wanted[0] = whole(images.region(sky, {x, 0}, {14, 14}));
        frame(wanted);
        REQUIRE(atlas.page_count() <= 3);
    }
}

TEST_CASE_FIXTURE(Pages, "what is drawn all the time is uploaded once, and then only where it changes") {
    std::vector<Wanted> wanted;
    wanted.reserve(6);
    for (int count = 0; count < 6; ++count) wanted.push_back(whole(make({50, 50})));
    frame(wanted);
    CHECK(atlas.page_count() == 6);
    for (int round = 0; round < 70; ++round) {
        frame(wanted);
        REQUIRE(uploaded == 0);
    }
    images.set_pixels(wanted[2].image, {5, 5}, {3, 2}, std::vector(6, Color{1, 2, 3}));
    images.set_pixels(wanted[2].image, {40, 40}, {1, 1}, std::vector(1, Color{1, 2, 3}));
    frame(wanted);
    CHECK(uploaded == 7);
}

}  // namespace strata::test
