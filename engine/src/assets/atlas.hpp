// Where images lie on a renderer's texture pages.
//
// An image is packed when it is first drawn, so a sheet that is used only through regions takes no room. The
// atlas holds no pixels: it hands each new tile to the pages' owner once, and after `clear` it does so again.
//
// It is a cache. A skyline cannot free a rectangle, so room comes back a page at a time, and whatever on that
// page is still wanted is packed again when it is next drawn.
#pragma once

#include "assets/image_variant.hpp"
#include "assets/skyline.hpp"

#include <strata/function_ref.hpp>

#include <map>

namespace strata::detail {

using PageIndex = std::uint32_t;

// An image, or one of the pieces of an image that is larger than a page.
struct AtlasTile {
    glm::vec2 uv_min{}, uv_max{};
    PageIndex page = 0;
    Filtering filtering = Filtering::nearest;
    std::uint64_t drawn = 0;  // the latest frame in which it was asked for
    Rect part{};              // in fractions of the image
};

// One opaque white texel, for plain colours.
struct WhiteTexel {
    PageIndex page = none;
    glm::vec2 uv{};

    AtlasTile tile() const { return {.uv_min = uv, .uv_max = uv, .page = page, .part = {{0, 0}, {1, 1}}}; }
};

// Premultiplied pixels to copy onto a page, which is made if need be. A page that has been emptied may come
// with another filtering.
struct Upload {
    PageIndex page;
    Filtering filtering;
    glm::ivec2 corner;
    const Bitmap& pixels;
    bool is_normals = false;  // for the page's twin, which has the normals of each texel in the same place
};

// The page that a target has to itself, or that of its silhouette.
struct TargetPage {
    PageIndex page = none;
    ImageId picture = none;
    std::uint32_t serial = 0;  // of the picture
    Variant variant = Variant::colors;
};

class Atlas {
public:
    // A tile is framed by a copy of its outermost pixels, or by those that come next to it, so that sampling
    // at its edge never reaches a stranger.
    static constexpr int border = 1;
    static constexpr std::size_t default_budget = std::size_t{64} << 20;

    // Pages are the largest power-of-two squares that fit `max_side`.
    Atlas(const ImageStore& images, int max_side);

    const ImageStore& images() const { return images_; }
    int page_side() const { return page_side_; }
    std::uint32_t page_count() const { return page_count_; }
    std::size_t bytes() const { return (page_count_ + twin_count_) * page_area() * sizeof(Color); }
    // In bytes. Only what this frame and the last have drawn takes it past that.
    std::size_t budget() const { return budget_; }
    void set_budget(std::size_t bytes) { budget_ = bytes; }

    // Calls `release` for each page that it gives up. No list that was made before may be drawn afterwards.
    void begin_frame(FunctionRef<void(PageIndex)> release);
    // Forgets the images that have been freed or replaced. It is due before each list.
    void follow_store();

    // The tiles of an image as it is. Like the two below, they last until another is packed.
    std::span<const AtlasTile> tiles(ImageId image, Variant variant) {
        if (image >= shortcuts_.size() || shortcuts_[image].whole(variant).count == 0)
            find_whole(image, variant);
        return draw(shortcuts_[image].whole(variant));
    }
    // Null unless the image is packed, is one tile and has no mipmaps. Nearly all are, once they have been
    // drawn.
    const AtlasTile* only_tile(ImageId image) {
        if (image >= only_tiles_.size() || only_tiles_[image] == none) return nullptr;
        AtlasTile& tile = tiles_[only_tiles_[image]];
        tile.drawn = frame_;
        return &tile;
    }
    // The tiles that suit an image which covers `pixels`.
    std::span<const AtlasTile> tiles(ImageId image, Variant variant, Vec2 pixels) {
        return images_.mipmaps(image) ? mipmap(image, variant, pixels) : tiles(image, variant);
    }
    std::span<const AtlasTile> tiles(ImageId image, Variant variant, const ImageVariant& variant_image);

    // On the `preferred` page, unless that is `none` or full.
    WhiteTexel white(PageIndex preferred) {
        const bool has_one = preferred != none && pages_[preferred].white != none;
        const AtlasTile& tile = draw({has_one ? pages_[preferred].white : find_white(preferred), 1}).front();
        return {tile.page, (tile.uv_min + tile.uv_max) * 0.5F};
    }

    // Targets (atlas_targets.cpp). Their pages are never emptied, and count in no budget.
    PageIndex target_page(ImageId image, Variant variant = Variant::colors);
    // For such a page that is no image's.
    PageIndex reserve_page();
    void free_page(PageIndex page);
    std::span<const TargetPage> targets() const { return targets_; }
    // Gives up the pages of those that nothing can show any more.
    void release_unused_targets(FunctionRef<void(PageIndex)> release);

    // Whether an image with a normal map has been packed, and whether pages have twins for that.
    bool has_met_normals() const { return has_met_normals_; }
    bool has_twins() const { return twin_count_ > 0; }

    // Hands over the tiles packed since the last call, and the parts of the others whose pixels have been
    // set. If `receive` throws, the next call resumes there.
    void flush(FunctionRef<void(const Upload&)> receive);

    // Forgets everything, for when the pages are lost. The next owner may or may not want twins.
    void clear(bool makes_twins = false);

private:
    using CopyIndex = std::uint32_t;

    struct TileSpan {
        std::uint32_t first = 0, count = 0;
    };
    // One variant of a plain image. Those of an image form a list.
    struct Copy {
        ImageId image = none;  // `none` for white
        Variant variant = Variant::colors;
        ImageVariant variant_image{};
        TileSpan tiles{};  // none while the entry is free
        std::uint64_t revision = 0;
        std::uint64_t packed = 0;  // the frame
        bool is_uploaded = false;
        CopyIndex previous = none, next = none;
    };
    // Where a tile's texels come from and go.
    struct Piece {
        PixelBox texels;  // in the variant
        glm::ivec2 to{};  // the border's corner on the page
    };
    struct Page {
        Filtering filtering = Filtering::nearest;  // SDL sets it for a whole texture
        std::optional<Skyline> room{};             // none once the page has been given up
        std::size_t taken = 0;                     // texels, also of tiles that have been dropped
        std::uint32_t white = none;                // a tile, which is on another page if this one had no room
        std::uint64_t emptied = 0;                 // the frame
        bool has_twin = false;
        bool is_target = false;
    };
    // What a page's tiles have been good for, in texels.
    struct PageUse {
        std::size_t kept = 0;     // all but the waste
        std::size_t current = 0;  // drawn in this frame or the last
        std::uint64_t drawn = 0;  // the latest frame
    };
    // From any image's id to the tiles of its plain one.
    struct Shortcut {
        std::array<TileSpan, 2> spans{};

        TileSpan& whole(Variant variant) { return spans[static_cast<std::size_t>(variant)]; }
    };

    std::size_t page_area() const { return pixel_count({page_side_, page_side_}); }
    std::span<const AtlasTile> draw(TileSpan range) {
        const std::span<AtlasTile> all{tiles_.data() + range.first, range.count};
        for (AtlasTile& tile : all) tile.drawn = frame_;
        return all;
    }

    // Packing (atlas.cpp)
    std::span<const AtlasTile> mipmap(ImageId image, Variant variant, Vec2 pixels);
    std::uint32_t find_white(PageIndex preferred);
    void find_whole(ImageId image, Variant variant);
    TileSpan find_or_pack(ImageId image, Variant variant, const ImageVariant& variant_image);
    CopyIndex add_copy(Copy copy, std::uint32_t tile_count);
    PageIndex find_room(Piece& piece, Filtering filtering);
    bool take_room(Piece& piece, PageIndex page);
    void add_tile(CopyIndex copy, const Piece& piece, PageIndex page);
    void upload(const Copy& copy, const PixelBox& texels, FunctionRef<void(const Upload&)> receive);
    void add_twin(PageIndex page);
    void upload_edits(FunctionRef<void(const Upload&)> receive);

    void add_target_tile(CopyIndex copy);

    // Making room (atlas_eviction.cpp)
    PageIndex unused_page();
    bool lies_on(const Copy& copy, PageIndex page) const;
    PageIndex open_page(Filtering filtering);
    bool is_current(const AtlasTile& tile) const { return tile.drawn + 1 >= frame_; }
    void measure_use(std::vector<PageUse>& uses) const;
    void empty_page(PageIndex page);
    void drop(CopyIndex index);
    void forget_shortcuts();

    const ImageStore& images_;
    int page_side_;
    std::size_t budget_ = default_budget;

    std::vector<Shortcut> shortcuts_;        // by image
    std::vector<std::uint32_t> only_tiles_;  // by image
    std::vector<ImageId> with_shortcuts_;
    std::vector<CopyIndex> first_copies_;  // by image
    std::vector<Copy> copies_;
    std::vector<CopyIndex> free_copies_;
    std::vector<AtlasTile> tiles_;
    std::vector<Piece> pieces_;                                       // one for each tile
    std::map<std::uint32_t, std::vector<std::uint32_t>> free_tiles_;  // where runs start, by their length
    std::vector<Page> pages_;
    std::uint32_t page_count_ = 0;
    std::uint32_t twin_count_ = 0;
    bool makes_twins_ = false;
    bool has_met_normals_ = false;
    std::vector<TargetPage> targets_;

    std::vector<CopyIndex> to_upload_;
    Bitmap staging_;
    std::uint64_t revisions_seen_ = 0;
    std::uint64_t edits_seen_ = 0;
    std::uint64_t frame_ = 2;
    std::size_t taken_lately_ = 0;  // texels, since the pages were last tidied
};

}  // namespace strata::detail
