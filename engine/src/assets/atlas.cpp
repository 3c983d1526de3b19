// Finding, packing and uploading tiles.
#include "assets/atlas.hpp"

#include "base/scratch.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace strata::detail {

Atlas::Atlas(const ImageStore& images, int max_side)
    : images_(images), page_side_(static_cast<int>(std::bit_floor(static_cast<unsigned>(max_side)))) {}

std::span<const AtlasTile> Atlas::tiles(ImageId image, Variant variant, const ImageVariant& variant_image) {
    if (variant_image == ImageVariant{.size = images_.size(image)}) return tiles(image, variant);
    return draw(find_or_pack(images_.plain(image), variant, variant_image));
}

void Atlas::flush(FunctionRef<void(const Upload&)> receive) {
    if (edits_seen_ != images_.edit_count()) upload_edits(receive);
    for (const CopyIndex index : to_upload_) {
        Copy& copy = copies_[index];
        if (copy.is_uploaded || copy.tiles.count == 0) continue;
        if (copy.image != none && images_.revision(copy.image) != copy.revision) continue;
        upload(copy, {glm::ivec2{-border}, copy.variant_image.texels() + border}, receive);
        copy.is_uploaded = true;
    }
    to_upload_.clear();
    // Enough stays for the edits of a frame, and not for the largest image that there has been.
    if (staging_.pixels.capacity() > page_area() / 4) staging_ = {};
}

void Atlas::clear(bool makes_twins) {
    makes_twins_ = makes_twins;
    forget_shortcuts();
    first_copies_.clear();
    copies_.clear();
    free_copies_.clear();
    tiles_.clear();
    pieces_.clear();
    free_tiles_.clear();
    pages_.clear();
    page_count_ = twin_count_ = 0;
    targets_.clear();
    to_upload_.clear();
}

std::span<const AtlasTile> Atlas::mipmap(ImageId image, Variant variant, Vec2 pixels) {
    const glm::ivec2 size = images_.size(image);
    const glm::ivec2 halvings{halvings_for(size.x, std::abs(pixels.x)),
                              halvings_for(size.y, std::abs(pixels.y))};
    return tiles(image, variant, ImageVariant{.size = size, .halvings = halvings});
}

std::uint32_t Atlas::find_white(PageIndex preferred) {
    Piece piece{{{0, 0}, {1, 1}}};
    const auto has_white = [&](PageIndex page) {
        if (pages_[page].white != none) return true;
        if (!take_room(piece, page)) return false;
        const CopyIndex copy = add_copy({.variant_image = {.size = {1, 1}}}, 1);
        add_tile(copy, piece, page);
        pages_[page].white = copies_[copy].tiles.first;
        return true;
    };
    PageIndex page = preferred == none ? 0 : preferred;
    while (page < pages_.size() && !has_white(page)) ++page;
    if (page == pages_.size()) {
        page = open_page(Filtering::nearest);
        has_white(page);
    }
    if (preferred != none) pages_[preferred].white = pages_[page].white;
    return pages_[page].white;
}

void Atlas::find_whole(ImageId image, Variant variant) {
    const TileSpan whole = find_or_pack(images_.plain(image), variant, {.size = images_.size(image)});
    if (image >= shortcuts_.size()) {
        resize_with_room(shortcuts_, std::size_t{image} + 1);
        resize_with_room(only_tiles_, std::size_t{image} + 1, none);
    }
    with_shortcuts_.push_back(image);
    shortcuts_[image].whole(variant) = whole;
    if (variant == Variant::colors && whole.count == 1 && !images_.mipmaps(image))
        only_tiles_[image] = whole.first;
}

Atlas::TileSpan Atlas::find_or_pack(ImageId image, Variant variant, const ImageVariant& variant_image) {
    if (image >= first_copies_.size()) resize_with_room(first_copies_, std::size_t{image} + 1, none);
    const std::uint64_t revision = images_.revision(image);
    for (CopyIndex at = first_copies_[image]; at != none; at = copies_[at].next) {
        const Copy& copy = copies_[at];
        if (copy.variant == variant && copy.variant_image == variant_image && copy.revision == revision)
            return copy.tiles;
    }

    if (images_.is_target(image)) {
        const CopyIndex copy = add_copy({image, variant, variant_image, {}, revision}, 1);
        add_target_tile(copy);
        return copies_[copy].tiles;
    }

    // A smaller copy is there to be steady, which picking its nearest texel would undo.
    const Filtering filtering = variant_image.reduced() ? Filtering::linear : images_.filtering(image);
    const glm::ivec2 size = variant_image.texels();
    const int most = page_side_ - 2 * border;
    const glm::ivec2 count = (size - 1) / most + 1;
    const bool has_normals = images_.normals(image).map != none;
    has_met_normals_ |= has_normals;
    const CopyIndex copy = add_copy({image, variant, variant_image, {}, revision},
                                    static_cast<std::uint32_t>(count.x * count.y));
    for (int y = 0; y < size.y; y += most) {
        for (int x = 0; x < size.x; x += most) {
            Piece piece{{{x, y}, glm::min(glm::ivec2{x, y} + most, size)}};
            const PageIndex page = find_room(piece, filtering);
            add_tile(copy, piece, page);
            if (has_normals && makes_twins_) add_twin(page);
        }
    }
    return copies_[copy].tiles;
}

// It has room for that many tiles, and none yet.
Atlas::CopyIndex Atlas::add_copy(Copy copy, std::uint32_t tile_count) {
    if (std::vector<std::uint32_t>& runs = free_tiles_[tile_count]; runs.empty()) {
        copy.tiles.first = size32(tiles_);
        resize_with_room(tiles_, tiles_.size() + tile_count);
        resize_with_room(pieces_, tiles_.size());
    } else {
        copy.tiles.first = runs.back();
        runs.pop_back();
    }
    if (free_copies_.empty()) {
        free_copies_.push_back(size32(copies_));
        copies_.emplace_back();
    }
    const CopyIndex index = free_copies_.back();
    free_copies_.pop_back();
    copy.packed = frame_;
    if (copy.image != none) copy.next = std::exchange(first_copies_[copy.image], index);
    if (copy.next != none) copies_[copy.next].previous = index;
    copies_[index] = copy;
    to_upload_.push_back(index);
    return index;
}

PageIndex Atlas::find_room(Piece& piece, Filtering filtering) {
    for (PageIndex page = 0; page < pages_.size(); ++page) {
        if (pages_[page].filtering == filtering && take_room(piece, page)) return page;
    }
    const PageIndex page = open_page(filtering);
    take_room(piece, page);
    return page;
}

bool Atlas::take_room(Piece& piece, PageIndex page) {
    std::optional<Skyline>& room = pages_[page].room;
    const glm::ivec2 size = piece.texels.size() + 2 * border;
    const std::optional<glm::ivec2> corner = room ? room->take(size) : std::nullopt;
    if (!corner) return false;
    piece.to = *corner;
    pages_[page].taken += pixel_count(size);
    taken_lately_ += pixel_count(size);
    return true;
}

void Atlas::add_tile(CopyIndex copy, const Piece& piece, PageIndex page) {
    const Vec2 whole{copies_[copy].variant_image.texels()};
    const auto uv = [&](glm::ivec2 texel) { return glm::vec2{texel} / static_cast<float>(page_side_); };
    const std::uint32_t index = copies_[copy].tiles.first + copies_[copy].tiles.count++;
    tiles_[index] = {.uv_min = uv(piece.to + border),
                     .uv_max = uv(piece.to + border + piece.texels.size()),
                     .page = page,
                     .filtering = pages_[page].filtering,
                     .drawn = frame_,
                     .part = {Vec2{piece.texels.first} / whole, Vec2{piece.texels.end} / whole}};
    pieces_[index] = piece;
}

// What is on the page already is uploaded again, to fill in its part of the twin.
void Atlas::add_twin(PageIndex page) {
    if (std::exchange(pages_[page].has_twin, true)) return;
    ++twin_count_;
    for (CopyIndex index = 0; index < copies_.size(); ++index) {
        if (lies_on(copies_[index], page) && std::exchange(copies_[index].is_uploaded, false))
            to_upload_.push_back(index);
    }
}

// `texels` are the variant's, and reach into its border.
void Atlas::upload(const Copy& copy, const PixelBox& texels, FunctionRef<void(const Upload&)> receive) {
    for (std::uint32_t index = copy.tiles.first; index < copy.tiles.first + copy.tiles.count; ++index) {
        const Piece& piece = pieces_[index];
        const PixelBox framed{piece.texels.first - border, piece.texels.end + border};
        const PixelBox part = framed.within(texels);
        if (part.empty()) continue;
        if (copy.image == none) {
            staging_.resize(part.size());
            std::ranges::fill(staging_.pixels, Color{});
        } else {
            copy_texels(images_, copy.image, copy.variant, copy.variant_image, part, staging_);
        }
        Upload upload{tiles_[index].page, tiles_[index].filtering, piece.to + part.first - framed.first,
                      staging_};
        receive(upload);
        if (!pages_[upload.page].has_twin) continue;
        turn_into_normals(images_, copy.image, copy.variant_image, part, staging_);
        upload.is_normals = true;
        receive(upload);
    }
}

void Atlas::upload_edits(FunctionRef<void(const Upload&)> receive) {
    for (CopyIndex index = 0; index < copies_.size(); ++index) {
        const Copy& copy = copies_[index];
        if (!copy.is_uploaded || copy.image == none || images_.revision(copy.image) != copy.revision)
            continue;
        // One that is out of sight is copied when it comes back, rather than at each edit until then.
        const bool is_shown = is_current(tiles_[copy.tiles.first]);
        bool is_outdated = false;
        const auto follow = [&](ImageId source, glm::ivec2 offset) {
            const ImageEdits* edits = source == none ? nullptr : images_.edits(source);
            if (edits == nullptr) return;
            const glm::ivec2 corner = images_.corner(source) + offset;
            edits->each_since(edits_seen_, [&](const PixelBox& box) {
                const PixelBox texels =
                    copy.variant_image.texels_over({box.first - corner, box.end - corner});
                if (texels.empty()) return;
                if (is_shown) upload(copy, texels, receive);
                is_outdated = !is_shown;
            });
        };
        follow(copy.image, {});
        const ImageStore::Normals normals = images_.normals(copy.image);
        follow(normals.map, normals.corner);
        if (is_outdated) drop(index);
    }
    edits_seen_ = images_.edit_count();
}

}  // namespace strata::detail
