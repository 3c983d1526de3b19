#include "assets/atlas.hpp"

#include "assets/premultiplied.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace strata::detail {
namespace {

// Which texel of a cell lies at a place in a variant or in its border.
int in_cell(int at, int cell, int repeats) {
    return repeats == 0 ? std::clamp(at, 0, cell - 1) : (at + cell) % cell;
}

}  // namespace

Atlas::Atlas(const ImageStore& images, int max_side)
    : images_(images), page_side_(static_cast<int>(std::bit_floor(static_cast<unsigned>(max_side)))) {}

std::span<const AtlasTile> Atlas::tiles(ImageId image, Variant variant, const ImageVariant& variant_image) {
    if (variant_image == ImageVariant{.size = images_.size(image)}) return tiles(image, variant);
    std::uint32_t& first = entry(image, variant).first_copy;
    for (std::uint32_t copy = first; copy != none; copy = copies_[copy].next) {
        if (copies_[copy].variant_image == variant_image) return tiles_of(copies_[copy].tiles);
    }
    copies_.push_back({variant_image, pack(image, variant, variant_image), first});
    first = size32(copies_) - 1;
    return tiles_of(copies_.back().tiles);
}

void Atlas::flush(FunctionRef<void(const Upload&)> receive) {
    Bitmap reduced;
    Bitmap pixels;
    for (; flushed_ < tiles_.size(); ++flushed_) {
        const Source& source = sources_[flushed_];
        // The pieces of one variant follow each other, and share the work.
        if (source.variant_image.reduced() && (source.from == glm::ivec2{0} || reduced.pixels.empty())) {
            reduce(images_, source.image, source.variant_image, reduced);
        }
        copy_with_border(source, reduced, pixels);
        receive({tiles_[flushed_].page, tiles_[flushed_].filtering, source.to, pixels});
    }
}

void Atlas::clear() {
    entries_.clear();
    only_tiles_.clear();
    copies_.clear();
    tiles_.clear();
    sources_.clear();
    pages_.clear();
    flushed_ = 0;
}

std::span<const AtlasTile> Atlas::mipmap(ImageId image, Variant variant, Vec2 pixels) {
    const glm::ivec2 size = images_.size(image);
    const glm::ivec2 halvings{halvings_for(size.x, std::abs(pixels.x)),
                              halvings_for(size.y, std::abs(pixels.y))};
    return tiles(image, variant, ImageVariant{.size = size, .halvings = halvings});
}

WhiteTexel Atlas::find_white(PageIndex preferred) {
    for (PageIndex page = preferred == none ? 0 : preferred;; ++page) {
        if (page == pages_.size()) pages_.push_back({Filtering::nearest, Skyline{page_side_}});
        Source source{none, Variant::colors, {.size = {1, 1}}, {0, 0}, {1, 1}, {}};
        if (pages_[page].white.page == none && take_room(source, page)) {
            add_tile(source, page);
            pages_[page].white = {page, (tiles_.back().uv_min + tiles_.back().uv_max) * 0.5F};
        }
        if (pages_[page].white.page == none) continue;
        if (preferred != none) pages_[preferred].white = pages_[page].white;
        return pages_[page].white;
    }
}

Atlas::Entry& Atlas::entry(ImageId image, Variant variant) {
    entries_.resize(entry_index(images_.count(), Variant::colors));
    return entries_[entry_index(image, variant)];
}

void Atlas::pack_whole(ImageId image, Variant variant) {
    const ImageId plain = images_.plain(image);
    TileSpan whole = entry(plain, variant).whole;
    if (whole.count == 0) whole = pack(plain, variant, {.size = images_.size(image)});
    entry(plain, variant).whole = whole;
    entry(image, variant).whole = whole;
    only_tiles_.resize(images_.count(), none);
    if (variant == Variant::colors && whole.count == 1 && !images_.mipmaps(image))
        only_tiles_[image] = only_tiles_[plain] = whole.first;
}

Atlas::TileSpan Atlas::pack(ImageId image, Variant variant, const ImageVariant& variant_image) {
    // A smaller copy is there to be steady, which picking its nearest texel would undo.
    const Filtering filtering = variant_image.reduced() ? Filtering::linear : images_.filtering(image);
    const glm::ivec2 size = variant_image.texels();
    const int most = page_side_ - 2 * border;
    const std::uint32_t first = size32(tiles_);
    for (int y = 0; y < size.y; y += most) {
        for (int x = 0; x < size.x; x += most) {
            const glm::ivec2 piece{std::min(most, size.x - x), std::min(most, size.y - y)};
            Source source{image, variant, variant_image, {x, y}, piece, {}};
            const PageIndex page = find_room(source, filtering);
            add_tile(source, page);
        }
    }
    return {first, size32(tiles_) - first};
}

PageIndex Atlas::find_room(Source& source, Filtering filtering) {
    for (PageIndex page = 0;; ++page) {
        if (page == pages_.size()) pages_.push_back({filtering, Skyline{page_side_}});
        if (pages_[page].filtering == filtering && take_room(source, page)) return page;
    }
}

bool Atlas::take_room(Source& source, PageIndex page) {
    const auto corner = pages_[page].room.take(source.size + 2 * border);
    if (corner) source.to = *corner;
    return corner.has_value();
}

void Atlas::add_tile(const Source& source, PageIndex page) {
    const Vec2 whole{source.variant_image.texels()};
    const auto uv = [&](glm::ivec2 texel) { return glm::vec2{texel} / static_cast<float>(page_side_); };
    tiles_.push_back({.uv_min = uv(source.to + border),
                      .uv_max = uv(source.to + border + source.size),
                      .page = page,
                      .filtering = pages_[page].filtering,
                      .part = {Vec2{source.from} / whole, Vec2{source.from + source.size} / whole}});
    sources_.push_back(source);
}

void Atlas::copy_with_border(const Source& source, const Bitmap& reduced, Bitmap& out) const {
    out.resize(source.size + 2 * border);
    if (source.image == none) {
        std::ranges::fill(out.pixels, Color{});
        return;
    }
    const ImageVariant& variant_image = source.variant_image;
    const bool is_reduced = variant_image.reduced();
    const glm::ivec2 cell = variant_image.cell();
    const glm::ivec2 first = source.from - border;
    for (int y = 0; y < out.size.y; ++y) {
        const int row = in_cell(first.y + y, cell.y, variant_image.repeats.y);
        const Color* from = is_reduced ? reduced.row(row)
                                       : images_.row(source.image, variant_image.corner.y + row).data() +
                                             variant_image.corner.x;
        Color* to = out.row(y);
        for (int x = 0; x < out.size.x; ++x) {
            const Color color = from[in_cell(first.x + x, cell.x, variant_image.repeats.x)];
            if (source.variant == Variant::silhouette) {
                to[x] = with_alpha({}, color.a);
            } else {
                to[x] = is_reduced ? color : premultiplied(color);
            }
        }
    }
}

}  // namespace strata::detail
