#include "assets/image_store.hpp"

#include "assets/image_file.hpp"
#include "base/check.hpp"
#include "base/files.hpp"
#include "base/within_memory.hpp"

#include <spdlog/fmt/fmt.h>

#include <utility>

namespace strata::detail {
namespace {

void check(const ImageDef& def) {
    known(def.filtering, Filtering::linear, "an image's filtering");
}

}  // namespace

bool ImageStore::lies_inside(glm::ivec2 corner, glm::ivec2 size, glm::ivec2 whole) {
    return corner.x >= 0 && corner.y >= 0 && size.x <= whole.x - corner.x && size.y <= whole.y - corner.y;
}

ImageId ImageStore::load(const std::filesystem::path& path, const ImageDef& def) {
    check(def);
    Bitmap bitmap = within_memory(path, [&] { return read_image(path); });
    const std::filesystem::path file = full_path(path);
    for (auto [entry, end] = by_path_.equal_range(file); entry != end; ++entry) {
        const Record& loaded = images_[entry->second];
        const bool alike = loaded.def == def && loaded.size == bitmap.size;
        if (alike && sources_[loaded.bitmap].bitmap.pixels == bitmap.pixels) return entry->second;
    }
    const ImageId image = add(std::move(bitmap), def);
    set_origin(image, {file});
    by_path_.emplace(file, image);
    return image;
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
    if (size == whole.size) return image;
    const ImageId plain = find_or_add({whole.bitmap, whole.corner + corner, size, whole.def});
    if (whole.part == none) return plain;
    return find_or_add_in_part(whole.part, whole.offset + corner, size, false, [&] { return plain; });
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
    return {sources_[record.bitmap].bitmap.row(record.corner.y + y) + record.corner.x,
            static_cast<std::size_t>(record.size.x)};
}

ImageId ImageStore::add(Bitmap bitmap, const ImageDef& def) {
    const Record record{size32(sources_), {0, 0}, bitmap.size, def};
    sources_.push_back({std::move(bitmap), count()});
    picture_files_.enter(record.bitmap, {});
    return find_or_add(record);
}

ImageId ImageStore::find_or_add(const Record& record) {
    const auto [entry, added] = by_region_.try_emplace(
        {record.bitmap, record.corner.x, record.corner.y, record.size.x, record.size.y}, count());
    if (added) images_.emplace_back(record).plain = entry->second;
    return entry->second;
}

ImageId ImageStore::find_or_add_in_part(std::uint32_t part, glm::ivec2 offset, glm::ivec2 size, bool is_whole,
                                        FunctionRef<ImageId()> pixels) {
    const std::array<std::int64_t, 6> place{part, offset.x, offset.y, size.x, size.y, is_whole};
    if (const auto known = by_place_in_part_.find(place); known != by_place_in_part_.end())
        return known->second;
    const ImageId plain = pixels();
    const Record& shown = images_[plain];
    images_.push_back({shown.bitmap, shown.corner, size, shown.def, plain, none, part, offset, is_whole});
    return by_place_in_part_[place] = count() - 1;
}

}  // namespace strata::detail
