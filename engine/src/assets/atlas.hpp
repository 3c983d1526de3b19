// Where images lie on a renderer's texture pages.
//
// An image is packed when it is first drawn, so a sheet that is used only through regions takes no room. The
// atlas holds no pixels: it hands each new tile to the pages' owner once, and after `clear` it does so again.
#pragma once

#include "assets/image_variant.hpp"
#include "assets/skyline.hpp"

#include <strata/function_ref.hpp>

namespace strata::detail {

using PageIndex = std::uint32_t;

// An image, or one of the pieces of an image that is larger than a page.
struct AtlasTile {
    glm::vec2 uv_min{}, uv_max{};
    PageIndex page = 0;
    Filtering filtering = Filtering::nearest;
    Rect part{};  // in fractions of the image
};

// One opaque white texel, for plain colours.
struct WhiteTexel {
    PageIndex page = none;
    glm::vec2 uv{};
};

// Premultiplied pixels to copy onto a page. Pages first appear in the order of their indices.
struct Upload {
    PageIndex page;
    Filtering filtering;
    glm::ivec2 corner;
    const Bitmap& pixels;
};

class Atlas {
public:
    // A tile is framed by a copy of its outermost pixels, or by those that come next to it, so that sampling
    // at its edge never reaches a stranger.
    static constexpr int border = 1;

    // Pages are the largest power-of-two squares that fit `max_side`.
    Atlas(const ImageStore& images, int max_side);

    const ImageStore& images() const { return images_; }
    int page_side() const { return page_side_; }
    std::uint32_t page_count() const { return size32(pages_); }

    // The tiles of an image as it is. Like the two below, they last until another is packed.
    std::span<const AtlasTile> tiles(ImageId image, Variant variant) {
        const std::size_t index = entry_index(image, variant);
        if (index >= entries_.size() || entries_[index].whole.count == 0) pack_whole(image, variant);
        return tiles_of(entries_[index].whole);
    }
    // Null unless the image is packed, is one tile and has no mipmaps. Nearly all are, once they have been
    // drawn.
    const AtlasTile* only_tile(ImageId image) const {
        return image < only_tiles_.size() && only_tiles_[image] != none ? &tiles_[only_tiles_[image]]
                                                                        : nullptr;
    }
    // The tiles that suit an image which covers `pixels`.
    std::span<const AtlasTile> tiles(ImageId image, Variant variant, Vec2 pixels) {
        return images_.mipmaps(image) ? mipmap(image, variant, pixels) : tiles(image, variant);
    }
    std::span<const AtlasTile> tiles(ImageId image, Variant variant, const ImageVariant& variant_image);

    // On the `preferred` page, unless that is `none` or full.
    WhiteTexel white(PageIndex preferred) {
        const bool has_one = preferred != none && pages_[preferred].white.page != none;
        return has_one ? pages_[preferred].white : find_white(preferred);
    }

    // Hands over the tiles packed since the last call. If `receive` throws, the next call resumes there.
    void flush(FunctionRef<void(const Upload&)> receive);

    // Forgets everything, for when the pages are lost.
    void clear();

private:
    struct TileSpan {
        std::uint32_t first = 0, count = 0;
    };
    struct Entry {
        TileSpan whole;
        std::uint32_t first_copy = none;
    };
    // An image has few, so they form a list.
    struct Copy {
        ImageVariant variant_image;
        TileSpan tiles;
        std::uint32_t next;
    };
    struct Page {
        Filtering filtering;  // SDL sets it for a whole texture
        Skyline room;
        WhiteTexel white{};  // it names another page if this one had no room
    };
    struct Source {
        ImageId image;  // `none` for white
        Variant variant;
        ImageVariant variant_image;
        glm::ivec2 from, size;  // in the variant
        glm::ivec2 to;          // the border's corner on the page
    };

    static std::size_t entry_index(ImageId image, Variant variant) {
        return std::size_t{image} * 2 + static_cast<std::size_t>(variant);
    }
    std::span<const AtlasTile> tiles_of(TileSpan range) const {
        return {tiles_.data() + range.first, range.count};
    }

    std::span<const AtlasTile> mipmap(ImageId image, Variant variant, Vec2 pixels);
    WhiteTexel find_white(PageIndex preferred);
    Entry& entry(ImageId image, Variant variant);
    void pack_whole(ImageId image, Variant variant);
    TileSpan pack(ImageId image, Variant variant, const ImageVariant& variant_image);
    PageIndex find_room(Source& source, Filtering filtering);
    bool take_room(Source& source, PageIndex page);
    void add_tile(const Source& source, PageIndex page);
    void copy_with_border(const Source& source, const Bitmap& reduced, Bitmap& out) const;

    const ImageStore& images_;
    int page_side_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> only_tiles_;  // by image
    std::vector<Copy> copies_;
    std::vector<AtlasTile> tiles_;
    std::vector<Source> sources_;  // one for each tile
    std::vector<Page> pages_;
    std::size_t flushed_ = 0;
};

}  // namespace strata::detail
