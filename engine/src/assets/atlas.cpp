#include "assets/atlas.hpp"

#include "assets/premultiplied.hpp"

#include <algorithm>
#include <bit>

namespace strata::detail {

Atlas::Atlas(const ImageStore& images, int max_side)
    : images_(images), page_side_(static_cast<int>(std::bit_floor(static_cast<unsigned>(max_side)))) {}

void Atlas::flush(FunctionRef<void(const Upload&)> receive) {
    Bitmap pixels;
    for (; flushed_ < tiles_.size(); ++flushed_) {
        copy_with_border(sources_[flushed_], pixels);
        receive({tiles_[flushed_].page, tiles_[flushed_].filtering, sources_[flushed_].to, pixels});
    }
}

void Atlas::clear() {
    entries_.clear();
    tiles_.clear();
    sources_.clear();
    pages_.clear();
    flushed_ = 0;
}

void Atlas::pack(ImageId image, Variant variant) {
    const glm::ivec2 size = images_.size(image);
    const int most = page_side_ - 2 * border;
    const std::uint32_t first = size32(tiles_);
    for (int y = 0; y < size.y; y += most) {
        for (int x = 0; x < size.x; x += most) {
            pack_tile({image, variant, {x, y}, {std::min(most, size.x - x), std::min(most, size.y - y)}, {}});
        }
    }
    entries_.resize(entry_index(images_.count(), Variant::colors));
    entries_[entry_index(image, variant)] = {first, size32(tiles_) - first};
}

void Atlas::pack_tile(Source source) {
    const PageIndex page = find_room(source);
    const Vec2 whole{images_.size(source.image)};
    const auto uv = [&](glm::ivec2 texel) { return glm::vec2{texel} / static_cast<float>(page_side_); };
    tiles_.push_back({.uv_min = uv(source.to + border),
                      .uv_max = uv(source.to + border + source.size),
                      .page = page,
                      .filtering = pages_[page].filtering,
                      .part = {Vec2{source.from} / whole, Vec2{source.from + source.size} / whole}});
    sources_.push_back(source);
}

PageIndex Atlas::find_room(Source& source) {
    const Filtering filtering = images_.filtering(source.image);
    for (PageIndex page = 0;; ++page) {
        if (page == pages_.size()) pages_.push_back({filtering, Skyline{page_side_}});
        if (pages_[page].filtering != filtering) continue;
        if (const auto corner = pages_[page].room.take(source.size + 2 * border)) {
            source.to = *corner;
            return page;
        }
    }
}

void Atlas::copy_with_border(const Source& source, Bitmap& out) const {
    const glm::ivec2 first = source.from - border;
    const glm::ivec2 last = images_.size(source.image) - 1;
    out.resize(source.size + 2 * border);
    for (int y = 0; y < out.size.y; ++y) {
        const Color* from = images_.row(source.image, std::clamp(first.y + y, 0, last.y)).data();
        Color* to = out.row(y);
        for (int x = 0; x < out.size.x; ++x) {
            const Color color = from[std::clamp(first.x + x, 0, last.x)];
            to[x] = with_alpha(source.variant == Variant::colors ? color : Color{}, color.a);
        }
    }
}

}  // namespace strata::detail
