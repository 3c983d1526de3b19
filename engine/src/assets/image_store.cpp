#include "assets/image_store.hpp"

#include "assets/image_file.hpp"
#include "base/check.hpp"
#include "base/digest.hpp"
#include "base/files.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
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
    Bitmap bitmap = read_image(path);
    const std::filesystem::path file = full_path(path);
    for (auto [entry, end] = by_path_.equal_range(file); entry != end; ++entry) {
        const Record& loaded = images_[entry->second];
        const bool alike = loaded.def == def && loaded.size == bitmap.size;
        if (alike && sources_[loaded.bitmap].bitmap.pixels == bitmap.pixels) return entry->second;
    }
    const ImageId image = add(std::move(bitmap), def);
    set_path(image, path);
    sources_.back().loaded_from = file;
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
    return {sources_[record.bitmap].bitmap.row(record.corner.y + y) + record.corner.x,
            static_cast<std::size_t>(record.size.x)};
}

ImageName ImageStore::name(ImageId image) {
    const Record& record = images_[image];
    Source& source = sources_[record.bitmap];
    return {source.file, source.folder, digest(source), record.corner, record.size};
}

void ImageStore::set_path(ImageId image, const std::filesystem::path& path) {
    Source& source = sources_[images_[image].bitmap];
    source.file = path_text(path.filename());
    source.folder = path_text(path.parent_path().filename());
}

ImageId ImageStore::find(const ImageName& name) {
    std::vector<Source*> namesakes;
    for (Source& source : sources_) {
        if (source.file == name.file) namesakes.push_back(&source);
    }
    const auto in_same_folder = [&](const Source* source) { return source->folder == name.folder; };
    const auto elsewhere = std::stable_partition(namesakes.begin(), namesakes.end(), in_same_folder);
    for (Source* source : namesakes) {
        if (digest(*source) == name.pixels) return region(source->whole, name.corner, name.size);
    }
    for (Source& source : sources_) {
        if (digest(source) == name.pixels) return region(source.whole, name.corner, name.size);
    }
    if (elsewhere != namesakes.begin()) namesakes.erase(elsewhere, namesakes.end());

    if (name.file.empty())
        fail(ErrorCode::not_found, "the save shows an image that was made from pixels, and the engine has "
                                   "none like it; see name_image");
    const std::string what = "the save shows the image " + in_quotes(name.file);
    if (namesakes.empty()) fail(ErrorCode::not_found, what + ", which is not loaded");
    Source* const namesake = namesakes.back();  // of one file's versions, the newest
    const auto is_another = [&](Source* other) {
        const bool same_file = !other->loaded_from.empty() && other->loaded_from == namesake->loaded_from;
        return !same_file && digest(*other) != digest(*namesake);
    };
    if (std::ranges::any_of(namesakes, is_another))
        fail(ErrorCode::not_found, what + ", which has changed, and several files have that name");
    if (!lies_inside(name.corner, name.size, namesake->bitmap.size))
        fail(ErrorCode::not_found, what + ", which no longer has the part that was shown");
    return region(namesake->whole, name.corner, name.size);
}

std::uint64_t ImageStore::digest(Source& source) const {
    if (source.digest) return *source.digest;
    const Record& whole = images_[source.whole];
    Digest digest;
    digest.add(join(static_cast<std::uint32_t>(whole.size.x), static_cast<std::uint32_t>(whole.size.y)));
    digest.add(join(static_cast<std::uint32_t>(whole.def.filtering), whole.def.mipmaps));
    digest.add({reinterpret_cast<const char*>(source.bitmap.pixels.data()),
                source.bitmap.pixels.size() * sizeof(Color)});
    return source.digest.emplace(digest.value());
}

ImageId ImageStore::add(Bitmap bitmap, const ImageDef& def) {
    const Record record{size32(sources_), {0, 0}, bitmap.size, def};
    sources_.push_back({std::move(bitmap), count()});
    return find_or_add(record);
}

ImageId ImageStore::find_or_add(const Record& record) {
    const auto [entry, added] = by_part_.try_emplace(
        {record.bitmap, record.corner.x, record.corner.y, record.size.x, record.size.y}, count());
    if (added) images_.push_back(record);
    return entry->second;
}

}  // namespace strata::detail
