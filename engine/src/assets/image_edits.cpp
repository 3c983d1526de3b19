// Changing the pixels of a made image.
#include "assets/image_store.hpp"
#include "base/check.hpp"

#include <spdlog/fmt/fmt.h>

namespace strata::detail {

void ImageStore::set_pixels(ImageId image, glm::ivec2 corner, glm::ivec2 size,
                            std::span<const Color> pixels) {
    const Record& record = images_[image];
    Source& source = sources_[record.bitmap];
    if (source.is_target) fail(ErrorCode::invalid_argument, "only a view can draw into a target");
    if (!source.is_made) {
        fail(ErrorCode::invalid_argument,
             "the image is shared by all that load its file; only one from make_image can be changed");
    }
    not_negative(Vec2{size}, "the size");
    if (!lies_inside(corner, size, record.size)) {
        fail(ErrorCode::invalid_argument,
             fmt::format("the {}x{} pixels at ({}, {}) reach outside the {}x{} image", size.x, size.y,
                         corner.x, corner.y, record.size.x, record.size.y));
    }
    if (pixels.size() != pixel_count(size)) {
        fail(ErrorCode::invalid_argument, fmt::format("{}x{} pixels are {}, but {} were given", size.x,
                                                      size.y, pixel_count(size), pixels.size()));
    }

    // A game often sets the whole of an image in which little has changed.
    const glm::ivec2 first = record.corner + corner;
    const auto given_row = [&](int y) { return pixels.data() + pixel_count({size.x, y}); };
    PixelBox changed;
    for (int y = 0; y < size.y; ++y) {
        const Color* const from = given_row(y);
        const Color* const to = source.bitmap.row(first.y + y) + first.x;
        const auto left = static_cast<int>(std::mismatch(from, from + size.x, to).first - from);
        if (left == size.x) continue;
        int right = size.x;
        while (from[right - 1] == to[right - 1]) --right;
        changed = changed.with({{left, y}, {right, y + 1}});
    }
    if (changed.empty()) return;

    if (!source.edits) {
        picture_digest(record.bitmap);  // saves know it as it was made
        auto edits = std::make_unique<ImageEdits>();
        edits->as_made = source.bitmap;
        pixel_bytes_ += edits->bytes();
        source.edits = std::move(edits);
    }
    source.edits->add(++edit_count_, {first + changed.first, first + changed.end});
    for (int y = changed.first.y; y < changed.end.y; ++y) {
        std::copy_n(given_row(y) + changed.first.x, changed.size().x,
                    source.bitmap.row(first.y + y) + first.x + changed.first.x);
    }
}

void ImageStore::mark_as_cache(ImageId image) {
    sources_[images_[image].bitmap].edits = std::make_unique<ImageEdits>();
}

std::vector<ImageId> ImageStore::made_pictures() const {
    std::vector<ImageId> pictures;
    for (std::uint32_t index = 0; index < sources_.extent(); ++index) {
        const Source& source = sources_[index];
        const bool is_cache = source.edits && source.edits->as_made.pixels.empty();
        if (source.is_made && source.asset->is_used() && !is_cache) pictures.push_back(source.whole);
    }
    std::ranges::sort(pictures, {}, [this](ImageId picture) { return serial(picture); });
    return pictures;
}

ImageId ImageStore::make_twin(ImageId picture) {
    const Source& source = sources_[images_[picture].bitmap];
    const Bitmap& bitmap = source.edits ? source.edits->as_made : source.bitmap;
    return make(bitmap.size, bitmap.pixels, ImageDef(images_[picture].def));
}

}  // namespace strata::detail
