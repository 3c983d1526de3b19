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

Bitmap checked_bitmap(glm::ivec2 size, std::span<const Color> pixels) {
    positive(Vec2{size}, "an image's size");
    check_image_limits(size.x, size.y, "the image");
    if (pixels.size() != pixel_count(size)) {
        fail(ErrorCode::invalid_argument, fmt::format("a {}x{} image needs {} pixels, but was given {}",
                                                      size.x, size.y, pixel_count(size), pixels.size()));
    }
    return {size, {pixels.begin(), pixels.end()}};
}

}  // namespace

void check_region(glm::ivec2 corner, glm::ivec2 size, glm::ivec2 whole) {
    positive(Vec2{size}, "a region's size");
    if (!lies_inside(corner, size, whole)) {
        fail(ErrorCode::invalid_argument,
             fmt::format("the {}x{} region at ({}, {}) reaches outside the {}x{} image", size.x, size.y,
                         corner.x, corner.y, whole.x, whole.y));
    }
}

ImageId ImageStore::load(const std::filesystem::path& path, const ImageDef& def) {
    check(def);
    Bitmap bitmap = within_memory(path, [&] { return read_image(path); });
    const std::filesystem::path file = full_path(path);
    return add_once({file}, {std::move(bitmap), def}, [this, file, def] { load(file, def); });
}

ImageId ImageStore::make(glm::ivec2 size, std::span<const Color> pixels, const ImageDef& def) {
    check(def);
    const ImageId image = add(checked_bitmap(size, pixels), def);
    sources_[images_[image].bitmap].is_made = true;
    return image;
}

ImageId ImageStore::make_once(const FileIndex::Origin& origin, glm::ivec2 size, std::span<const Color> pixels,
                              const ImageDef& def, Reload reload) {
    check(def);
    return add_once(origin, {checked_bitmap(size, pixels), def}, std::move(reload));
}

ImageId ImageStore::make_target(std::string_view name, glm::ivec2 size, const ImageDef& def) {
    check(def);
    if (name.empty()) fail(ErrorCode::invalid_argument, "a target needs a name, by which saves find it");
    if (def.mipmaps) fail(ErrorCode::invalid_argument, "a target cannot have mipmaps");
    positive(Vec2{size}, "a target's size");
    check_image_limits(size.x, size.y, "the target");
    // Saves could not tell two of one name apart.
    const std::pair key{std::string(name), def.filtering};
    if (const auto known = targets_.find(key); known != targets_.end() && images_[known->second].size == size)
        return known->second;
    const ImageId image = add({size, {}}, def);
    sources_[images_[image].bitmap].is_target = true;
    set_name(image, std::u8string(name.begin(), name.end()));
    return targets_[key] = image;
}

ImageId ImageStore::region(ImageId image, glm::ivec2 corner, glm::ivec2 size) {
    const Record whole = images_[image];
    check_region(corner, size, whole.size);
    if (size == whole.size) return image;
    const ImageId plain = find_or_add({whole.bitmap, whole.corner + corner, size, whole.def});
    if (whole.part == none) return plain;
    return find_or_add_in_part(whole.part, whole.offset + corner, size, false, [&] { return plain; });
}

Color ImageStore::pixel(ImageId image, glm::ivec2 at) const {
    if (is_target(image))
        fail(ErrorCode::invalid_argument,
             "only renderers have a target's pixels; render_image gives some to read");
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
    const glm::ivec2 size = bitmap.size;
    const std::size_t bytes = bitmap.pixels.size() * sizeof(Color);
    const std::uint32_t index = sources_.add({std::move(bitmap)});
    pixel_bytes_ += bytes;
    picture_files_.enter(index, {});
    sources_[index].asset = cache_.add({.bytes = bytes,
                                        .free = [this, index] { free_picture(index); },
                                        .is_outdated = [this, index] { return is_picture_outdated(index); }});
    return sources_[index].whole = find_or_add({index, {0, 0}, size, def}, Shelf::none);
}

ImageId ImageStore::add_once(const FileIndex::Origin& origin, DecodedImage decoded, Reload reload,
                             Husk husk) {
    auto& [bitmap, def, digest] = decoded;
    check(def);
    const Contents::key_type key{origin.path, origin.options, digest};
    if (const auto known = by_content_.find(key); known != by_content_.end()) {
        const std::uint32_t index = known->second;
        if (sources_[index].bitmap.pixels == bitmap.pixels) {
            // The file has been changed back.
            if (sources_[index].is_read && picture_files_.is_replaced(index)) set_origin(index, origin);
            if (husk == Husk::left) sources_[index].husk = husk;
            return sources_[index].whole;
        }
        sources_[index].content.reset();
        by_content_.erase(known);
    }
    const ImageId image = add(std::move(bitmap), def);
    const std::uint32_t index = images_[image].bitmap;
    sources_[index].digest = digest;
    sources_[index].reload = std::move(reload);
    sources_[index].husk = husk;
    sources_[index].content = by_content_.emplace(key, index).first;
    if (!origin.path.empty()) set_origin(index, origin);
    recall_normal_maps(index, origin.path);
    return image;
}

ImageId ImageStore::find_or_add(const Record& record, Shelf shelf) {
    const auto key = region_key(record);
    if (const auto known = by_region_.find(key); known != by_region_.end()) return known->second;
    const ImageId image = add_record(record, shelf);
    return by_region_[key] = images_[image].plain = image;
}

ImageId ImageStore::find_or_add_in_part(std::uint32_t part, glm::ivec2 offset, glm::ivec2 size, bool is_whole,
                                        FunctionRef<ImageId()> pixels, Shelf shelf) {
    const auto place = place_key(part, offset, size, is_whole);
    if (const auto known = by_place_in_part_.find(place); known != by_place_in_part_.end())
        return known->second;
    const ImageId plain = pixels();
    const Record& shown = images_[plain];
    return by_place_in_part_[place] = add_record(
               {shown.bitmap, shown.corner, size, shown.def, plain, none, part, offset, is_whole}, shelf);
}

}  // namespace strata::detail
