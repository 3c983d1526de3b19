// Where images lie on a renderer's texture pages.
//
// An image is packed when it is first drawn, so a sheet that is used only through regions takes no room. The
// atlas holds no pixels: it hands each new tile to the pages' owner once, and after `clear` it does so again.
#pragma once

#include "assets/image_store.hpp"
#include "assets/skyline.hpp"

#include <strata/detail/function_ref.hpp>

namespace strata::detail {

using PageIndex = std::uint32_t;

enum class Variant : std::uint8_t {
    colors,
    silhouette,  // white, with the image's alpha
};

// An image, or one of the pieces of an image that is larger than a page.
struct Tile {
    glm::vec2 uv_min{}, uv_max{};
    PageIndex page = 0;
    Filtering filtering = Filtering::nearest;
    Rect part{};  // in fractions of the image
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
    // A tile is framed by a copy of its outermost pixels, or by those of the next piece, so that sampling at
    // its edge never reaches a stranger.
    static constexpr int border = 1;

    // Pages are the largest power-of-two squares that fit `max_side`.
    Atlas(const ImageStore& images, int max_side);

    int page_side() const { return page_side_; }
    std::uint32_t page_count() const { return size32(pages_); }

    // The tiles of an image, until another is packed.
    std::span<const Tile> tiles(ImageId image, Variant variant) {
        const std::size_t index = entry_index(image, variant);
        if (index >= entries_.size() || entries_[index].count == 0) pack(image, variant);
        return {tiles_.data() + entries_[index].first, entries_[index].count};
    }

    // Hands over the tiles packed since the last call. If `receive` throws, the next call resumes there.
    void flush(FunctionRef<void(const Upload&)> receive);

    // Forgets everything, for when the pages are lost.
    void clear();

private:
    struct Entry {
        std::uint32_t first = 0, count = 0;
    };
    struct Page {
        Filtering filtering;  // SDL sets it for a whole texture
        Skyline room;
    };
    struct Source {
        ImageId image;
        Variant variant;
        glm::ivec2 from, size;  // in the image
        glm::ivec2 to;          // the border's corner on the page
    };

    static std::size_t entry_index(ImageId image, Variant variant) {
        return std::size_t{image} * 2 + static_cast<std::size_t>(variant);
    }

    void pack(ImageId image, Variant variant);
    void pack_tile(Source source);
    PageIndex find_room(Source& source);
    void copy_with_border(const Source& source, Bitmap& out) const;

    const ImageStore& images_;
    int page_side_;
    std::vector<Entry> entries_;
    std::vector<Tile> tiles_;
    std::vector<Source> sources_;  // one for each tile
    std::vector<Page> pages_;
    std::size_t flushed_ = 0;
};

}  // namespace strata::detail
