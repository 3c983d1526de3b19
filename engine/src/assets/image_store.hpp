// An engine's images. It tells of what changes, so any number of atlases can copy from them.
#pragma once

#include "assets/bitmap.hpp"
#include "assets/change_log.hpp"
#include "assets/file_index.hpp"
#include "assets/image_edits.hpp"
#include "base/asset_cache.hpp"
#include "base/asset_leases.hpp"
#include "base/ids.hpp"
#include "base/scope_guard.hpp"

#include <strata/image_def.hpp>

#include <array>
#include <set>
#include <span>

namespace strata::detail {

// A frame of a sheet, or a slice of a frame.
struct PartName {
    std::string name{};
    std::uint32_t repeat = 0;  // how many earlier frames have the same name

    auto operator<=>(const PartName&) const = default;
};

// What another process knows an image by.
struct ImageName {
    SavedFile file{};               // of the sheet if there are parts, and otherwise of the picture
    std::vector<PartName> parts{};  // a frame, and perhaps one of its slices
    glm::ivec2 corner{}, size{};    // in the picture, or in the part before it was trimmed
    glm::ivec2 canvas{};            // the size of the part before it was trimmed
    bool is_whole = false;          // all that the sheet has of the part
    std::uint32_t twin = 0;         // tells apart pictures that were made alike
};

// What a state hash takes from an image: nothing that repainting or repacking changes.
struct ImageOutline {
    std::optional<std::uint64_t> part{};         // a digest of the name of its frame or slice
    std::pair<glm::ivec2, glm::ivec2> region{};  // its corner and size; zero for the whole of a part
};

// Checks every argument but the ids. An id lasts until a `collect` at which nothing refers to its `asset`.
class ImageStore {
public:
    // A file that was loaded before, with these options and the pixels that it has now, has the same id.
    ImageId load(const std::filesystem::path& path, const ImageDef& def);
    ImageId make(glm::ivec2 size, std::span<const Color> pixels, const ImageDef& def);
    // For pixels that are worked out from a file, or have no origin. The same arguments give the same id.
    ImageId make_once(const FileIndex::Origin& origin, glm::ivec2 size, std::span<const Color> pixels,
                      const ImageDef& def, Reload reload);
    ImageId add_once(const FileIndex::Origin& origin, DecodedImage decoded, Reload reload,
                     Husk husk = Husk::left);
    // A picture whose pixels only painters have.
    ImageId make_target(std::string_view name, glm::ivec2 size, const ImageDef& def);
    // Shares the pixels. The same part of the same image always has the same id.
    ImageId region(ImageId image, glm::ivec2 corner, glm::ivec2 size);

    // One more than the highest id.
    std::uint32_t count() const { return images_.extent(); }
    glm::ivec2 size(ImageId image) const { return images_[image].size; }
    Filtering filtering(ImageId image) const { return images_[image].def.filtering; }
    bool mipmaps(ImageId image) const { return images_[image].def.mipmaps; }
    bool is_target(ImageId image) const { return source_of(image).is_target; }
    // Whether an id is still the picture of a serial number, and more than its name keeps it.
    bool can_show(ImageId picture, std::uint32_t its_serial) const;
    Color pixel(ImageId image, glm::ivec2 at) const;
    // Unchecked: `y` must lie in the image.
    std::span<const Color> row(ImageId image, int y) const;
    // The region of a picture that it shows. Frames that a packer has merged have ids of their own, since a
    // later sheet may part them again, but one such region.
    ImageId plain(ImageId image) const { return images_[image].plain; }

    // Differs once the id has been freed or used again, or its pixels have been dropped or replaced.
    std::uint64_t revision(ImageId image) const { return images_[image].revision; }
    // Visits every id whose revision has changed since `cursor`, which starts at 0, and perhaps others. Ask
    // nothing but `revision` about them, since they may be free.
    void each_revised(std::uint64_t& cursor, FunctionRef<void(ImageId)> visit) const {
        revisions_.read(cursor, count(), visit);
    }

    // Edits, in image_edits.cpp. They change no revision.

    void set_pixels(ImageId image, glm::ivec2 corner, glm::ivec2 size, std::span<const Color> pixels);
    // The number of the latest edit of any picture.
    std::uint64_t edit_count() const { return edit_count_; }
    // The whole picture that an image is a part of, and where it lies in that.
    ImageId picture(ImageId image) const { return source_of(image).whole; }
    glm::ivec2 corner(ImageId image) const { return images_[image].corner; }
    // Those of its picture; null if there are none.
    const ImageEdits* edits(ImageId image) const { return source_of(image).edits.get(); }
    // Whether its picture came from `make`.
    bool is_made(ImageId image) const { return source_of(image).is_made; }
    // For a made one that has no edits yet. Saves pass it over.
    void mark_as_cache(ImageId image);
    // Those that are in use and are no caches, oldest first.
    std::vector<ImageId> made_pictures() const;
    // A picture's ImageName::twin, which is `none` until a save gives it one.
    std::uint32_t& twin_number(ImageId image) { return sources_[images_[image].bitmap].twin; }
    // Another picture like a made one was at first.
    ImageId make_twin(ImageId picture);

    // Normal maps, in normal_maps.cpp.

    struct Normals {
        ImageId map = none;
        glm::ivec2 corner{};  // where the image lies in it
    };
    // `normals` may be `none`. It changes the revisions of the picture's images.
    void set_normal_map(ImageId image, ImageId normals);
    Normals normals(ImageId image) const;

    // Freeing, in image_freeing.cpp.

    CachedAsset& asset(ImageId image) const { return *lives_[image].asset; }
    // Rises with each new image.
    std::uint32_t serial(ImageId image) const { return lives_[image].serial; }
    // Other assets that keep images belong in here too.
    AssetCache& cache() { return cache_; }
    // Call it only when no id is held without a reference, as the ids of a frame's quads are.
    void collect();
    [[nodiscard]] auto pause_freeing() { return set_for_scope(paused_, true); }
    // Keeps those of the images that no file could bring back.
    AssetLease lease_made(std::span<const ImageId> images);
    // Whether nothing but snapshots and save files keeps a picture that is in use.
    bool is_only_leased(ImageId picture) const;
    // The picture or the sheet that an image keeps.
    const CachedAsset& whole_asset(ImageId image) const;
    // Whether `find` would read it again once it had been freed.
    bool can_come_back(ImageId image) const;
    std::size_t pixel_bytes() const { return pixel_bytes_; }

    // The rest is in image_names.cpp, and serves saves.

    // As if its whole picture came from there. The name keeps the picture until another is given it.
    void set_name(ImageId image, const std::filesystem::path& name);
    // The same arguments give the same sheet. `layout` is a digest of how the pictures are cut up.
    std::uint32_t add_sheet(const FileIndex::Origin& origin, std::uint64_t layout,
                            std::vector<ImageId> pictures, Reload reload = {});
    CachedAsset& sheet_asset(std::uint32_t sheet) const { return *sheets_[sheet].asset; }
    // The same for all versions of a sheet.
    std::uint64_t sheet_file(std::uint32_t sheet) const { return sheets_[sheet].file; }
    // The image of a frame, or of a slice if there is a `frame`. It shows `pixels` at `offset` in `canvas`.
    ImageId add_part(std::uint32_t sheet, ImageId frame, PartName name, ImageId pixels, glm::ivec2 offset,
                     glm::ivec2 canvas);

    // The offset and the canvas that `add_part` was given; zero and its size for any other image.
    std::pair<glm::ivec2, glm::ivec2> trim(ImageId image) const;

    ImageName name(ImageId image);
    SavedFile name_of_sheet(std::uint32_t sheet);
    // These two read again what has been freed. They throw `not_found`, or as its loader does.
    ImageId find(const ImageName& name);
    std::uint32_t find_sheet(const SavedFile& file);
    ImageOutline outline(ImageId image) const;
    // Tells its picture from others by the name of its file, or by its pixels if it has none.
    std::uint64_t picture_identity(ImageId image);

    // Whether that file has been loaded with those options, and is in memory or has left a husk.
    bool knows_picture(const SavedFile& file) { return picture_files_.has(file); }
    bool knows_sheet(const SavedFile& file) { return sheet_files_.has(file); }
    // Each passes on to the later versions of its file. It may be null.
    std::shared_ptr<const AssetRecipe>& picture_recipe(ImageId image) {
        return sources_[images_[image].bitmap].recipe;
    }
    std::shared_ptr<const AssetRecipe>& sheet_recipe(std::uint32_t sheet) { return sheets_[sheet].recipe; }
    // What reads an image's picture again. It may be empty.
    const Reload& picture_reload(ImageId image) const { return source_of(image).reload; }

private:
    struct Record {
        std::uint32_t bitmap;
        glm::ivec2 corner;
        glm::ivec2 size;
        ImageDef def;
        ImageId plain = none;
        ImageId first_named = none;  // of a plain one: the first image of a part that shows it
        std::uint32_t part = none;
        glm::ivec2 offset{};  // in the part's canvas
        bool is_whole = false;
        std::uint64_t revision = 0;
    };

    // Apart from the Record, which drawing reads.
    struct Life {
        OwnedAsset<> asset{};
        AssetRef plain{};  // of an image in a part
        std::uint32_t serial = 0;
    };

    // Of a part of a picture.
    struct NormalMap {
        PixelBox part;
        ImageId map = none;
        AssetRef kept{};
    };
    // The same for any picture from one file. It keeps no map that its own file can bring back.
    struct FileNormalMap {
        PixelBox part;
        std::optional<ImageName> name{};
        NormalMap held{};
    };

    // By path, options and digest.
    using Contents = std::map<std::tuple<std::filesystem::path, std::uint64_t, std::uint64_t>, std::uint32_t>;
    // A picture. Without an `asset` it is a husk, which has only its digest and its `reload`.
    struct Source {
        Bitmap bitmap{};
        ImageId whole = none;
        std::optional<std::uint64_t> digest{};  // worked out when it is first needed
        OwnedAsset<> asset{};
        Reload reload{};
        AssetRef kept_by_name{};
        std::optional<Contents::iterator> content{};
        bool is_read = false;
        bool is_padded = false;
        bool is_made = false;
        bool is_target = false;
        std::vector<NormalMap> normal_maps{};  // the latest last
        std::uint32_t twin = none;
        std::unique_ptr<ImageEdits> edits{};
        Husk husk = Husk::left;
        std::shared_ptr<const AssetRecipe> recipe{};
    };

    using SheetIds =
        std::map<std::tuple<std::filesystem::path, std::uint64_t, std::vector<ImageId>>, std::uint32_t>;
    // It has a husk likewise.
    struct Sheet {
        std::uint64_t layout = 0;  // with its options
        std::uint64_t file = 0;
        SheetIds::iterator entry{};
        std::vector<ImageId> pictures{};
        std::vector<std::uint32_t> parts{};
        std::set<std::uint32_t> bitmaps{};  // that it keeps
        std::vector<AssetRef> kept{};       // its pictures
        std::optional<std::uint64_t> digest{};
        OwnedAsset<> asset{};
        Reload reload{};
        std::shared_ptr<const AssetRecipe> recipe{};
    };

    struct PartKey {
        std::uint32_t sheet;
        std::uint32_t frame;  // the part that a slice lies in
        PartName name;

        auto operator<=>(const PartKey&) const = default;
    };
    struct Part {
        const PartKey* key;
        std::uint64_t name_digest;
        glm::ivec2 canvas;
        ImageId image;
    };

    const Source& source_of(ImageId image) const { return sources_[images_[image].bitmap]; }
    void revise(ImageId image) { images_[image].revision = revisions_.add(image); }
    static std::array<std::int64_t, 5> region_key(const Record& record) {
        return {record.bitmap, record.corner.x, record.corner.y, record.size.x, record.size.y};
    }
    static std::array<std::int64_t, 6> place_key(std::uint32_t part, glm::ivec2 offset, glm::ivec2 size,
                                                 bool is_whole) {
        return {part, offset.x, offset.y, size.x, size.y, is_whole};
    }
    ImageId add(Bitmap bitmap, const ImageDef& def);
    ImageId add_record(const Record& record, Shelf shelf);
    // The options are those beyond its ImageDef.
    void set_origin(std::uint32_t bitmap, FileIndex::Origin origin);
    void count_in_sheet(std::uint32_t sheet, ImageId image);
    ImageId find_or_add(const Record& record, Shelf shelf = Shelf::regions);
    // `pixels()` gives a plain image, and is called only if this one is new.
    ImageId find_or_add_in_part(std::uint32_t part, glm::ivec2 offset, glm::ivec2 size, bool is_whole,
                                FunctionRef<ImageId()> pixels, Shelf shelf = Shelf::regions);
    std::uint64_t picture_digest(std::uint32_t bitmap);
    std::uint64_t sheet_digest(std::uint32_t sheet);
    ImageId find_in_picture(const ImageName& name);
    ImageId find_in_part(std::uint32_t part, const ImageName& name, const std::string& what);
    bool shows_only_within(ImageId image, glm::ivec2 corner, glm::ivec2 size) const;
    ImageId copy_padded(ImageId image, glm::ivec2 corner, glm::ivec2 size);

    void attach_normal_map(std::uint32_t bitmap, const NormalMap& map);
    void recall_normal_maps(std::uint32_t bitmap, const std::filesystem::path& file);

    bool is_picture_outdated(std::uint32_t bitmap) const;
    bool is_sheet_outdated(std::uint32_t sheet) const;
    void free_image(ImageId image);
    // Those in `by_region_` of a picture, or those in `by_place_in_part_` of a part.
    template <class Map> void free_images_of(Map& map, std::uint32_t owner);
    void free_picture(std::uint32_t bitmap);
    void free_sheet(std::uint32_t index);
    void forget_picture(std::uint32_t bitmap);
    void forget_sheet(std::uint32_t sheet);
    std::uint32_t find_picture(const SavedFile& file);
    void read_all_sheets_again();
    void read_again(Reload reload);

    AssetCache cache_;
    AssetLeases leases_;
    bool paused_ = false;
    std::size_t pixel_bytes_ = 0;
    std::uint32_t last_serial_ = 0;
    std::uint64_t edit_count_ = 0;

    Pool<Source> sources_;
    Pool<Record> images_;
    std::vector<Life> lives_;  // by image
    ChangeLog revisions_;
    std::map<std::array<std::int64_t, 5>, ImageId> by_region_;  // bitmap, corner and size
    Contents by_content_;
    FileIndex picture_files_{"image"};
    std::map<std::filesystem::path, std::vector<FileNormalMap>> file_normal_maps_;
    std::map<std::pair<std::string, Filtering>, ImageId> targets_;  // those that have their names

    Pool<Sheet> sheets_;
    SheetIds sheet_ids_;
    std::set<std::uint32_t> sheet_husks_;
    FileIndex sheet_files_{"sheet"};
    Pool<Part> parts_;
    std::map<PartKey, std::uint32_t> part_ids_;
    std::map<std::array<std::int64_t, 6>, ImageId> by_place_in_part_;  // part, offset, size and wholeness
    std::size_t padded_pixels_ = 0;
};

}  // namespace strata::detail
