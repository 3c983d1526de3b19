#include "assets/image_store.hpp"

#include "assets/image_file.hpp"
#include "base/check.hpp"

#include <spdlog/fmt/fmt.h>

#include <utility>

namespace strata::detail {
namespace {

void check(const ImageDef& def) {
    known(def.filtering, Filtering::linear, "an image's filtering");
}

// Subtracts rather than adds, so that no argument can overflow.
bool lies_inside(glm::ivec2 corner, glm::ivec2 size, glm::ivec2 whole) {
    return corner.x >= 0 && corner.y >= 0 && size.x <= whole.x - corner.x && size.y <= whole.y - corner.y;
}

}  // namespace

ImageId ImageStore::load(const std::filesystem::path& path, const ImageDef& def) {
    check(def);
    return add(read_image(path), def);
}

ImageId ImageStore::make(glm::ivec2 size, std::span<const Color> pixels, const ImageDef& def) {
    check(def);
    positive(Vec2{size}, "an image's size");
    check_image_limits(size.x, size.y, "the image");
    if (pixels.size() != pixel_count(size)) {
        fail(ErrorCode::invalid_argument, fmt::format("a {}x{} image needs {} pixels, but was given {}",
                                                      size.x, size.y, pixel_count(size), pixels.size()));
    }
    return add({size, {pixels.begin(), pixels.end()}}, def);
}

ImageId ImageStore::region(ImageId image, glm::ivec2 corner, glm::ivec2 size) {
    const Record whole = images_[image];
    positive(Vec2{size}, "a region's size");
    if (!lies_inside(corner, size, whole.size)) {
        fail(ErrorCode::invalid_argument,
             fmt::format("the {}x{} region at ({}, {}) reaches outside the {}x{} image", size.x, size.y,
                         corner.x, corner.y, whole.size.x, whole.size.y));
    }
    return find_or_add({whole.bitmap, whole.corner + corner, size, whole.def});
}

Color ImageStore::pixel(ImageId image, glm::ivec2 at) const {
    const glm::ivec2 whole = size(image);
    if (!lies_inside(at, {1, 1}, whole)) {
        fail(ErrorCode::invalid_argument,
             fmt::format("pixel ({}, {}) is outside the {}x{} image", at.x, at.y, whole.x, whole.y));
    }
    return row(image, at.y)[static_cast<std::size_t>(at.x)];
}

std::span<const Color> ImageStore::row(ImageId image, int y) const {
    const Record& record = images_[image];
    return {bitmaps_[record.bitmap].row(record.corner.y + y) + record.corner.x,
            static_cast<std::size_t>(record.size.x)};
}

ImageId ImageStore::add(Bitmap bitmap, const ImageDef& def) {
    const Record record{size32(bitmaps_), {0, 0}, bitmap.size, def};
    bitmaps_.push_back(std::move(bitmap));
    return find_or_add(record);
}

ImageId ImageStore::find_or_add(const Record& record) {
    const auto [entry, added] = by_part_.try_emplace(
        {record.bitmap, record.corner.x, record.corner.y, record.size.x, record.size.y}, count());
    if (added) images_.push_back(record);
    return entry->second;
}

}  // namespace strata::detail
