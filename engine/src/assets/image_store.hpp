// An engine's images. They never change once made, so any number of atlases can copy from them.
#pragma once

#include "assets/bitmap.hpp"
#include "assets/change_log.hpp"
#include "assets/file_index.hpp"
#include "base/ids.hpp"

#include <strata/image_def.hpp>

#include <array>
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
};

// What a state hash takes from an image: nothing that repainting or repacking changes.
struct ImageOutline {
    std::optional<std::uint64_t> part{};         // a digest of the name of its frame or slice
    std::pair<glm::ivec2, glm::ivec2> region{};  // its corner and size; zero for the whole of a part
};

// Checks every argument but the ids.
class ImageStore {
public:
    // A file that was loaded before, with these options and the pixels that it has now, has the same id.
    ImageId load(const std::filesystem::path& path, const ImageDef& def);
    ImageId make(glm::ivec2 size, std::span<const Color> pixels, const ImageDef& def);
    // Shares the pixels. The same part of the same image always has the same id.
    ImageId region(ImageId image, glm::ivec2 corner, glm::ivec2 size);

    std::uint32_t count() const { return size32(images_); }
    glm::ivec2 size(ImageId image) const { return images_[image].size; }
    Filtering filtering(ImageId image) const { return images_[image].def.filtering; }
    bool mipmaps(ImageId image) const { return images_[image].def.mipmaps; }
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

    // The rest is in image_names.cpp, and serves saves.

    // As if its whole picture came from there. The options are those beyond its ImageDef.
    void set_origin(ImageId image, FileIndex::Origin origin);
    // The same arguments give the same sheet. `layout` is a digest of how the pictures are cut up.
    std::uint32_t add_sheet(const FileIndex::Origin& origin, std::uint64_t layout,
                            std::vector<ImageId> pictures);
    // The image of a frame, or of a slice if there is a `frame`. It shows `pixels` at `offset` in `canvas`.
    ImageId add_part(std::uint32_t sheet, ImageId frame, PartName name, ImageId pixels, glm::ivec2 offset,
                     glm::ivec2 canvas);

    // The offset and the canvas that `add_part` was given; zero and its size for any other image.
    std::pair<glm::ivec2, glm::ivec2> trim(ImageId image) const;

    ImageName name(ImageId image);
    SavedFile name_of_sheet(std::uint32_t sheet);
    // These two throw `not_found`.
    ImageId find(const ImageName& name);
    std::uint32_t find_sheet(const SavedFile& file);
    ImageOutline outline(ImageId image) const;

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

    struct Source {
        Bitmap bitmap;
        ImageId whole;
        std::optional<std::uint64_t> digest{};  // worked out when a save first needs it
    };

    struct Sheet {
        std::uint64_t layout;  // with its options
        std::vector<ImageId> pictures;
        std::optional<std::uint64_t> digest{};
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

    // Subtracts rather than adds, so that no argument can overflow.
    static bool lies_inside(glm::ivec2 corner, glm::ivec2 size, glm::ivec2 whole);
    void revise(ImageId image) { images_[image].revision = revisions_.add(image); }
    ImageId add(Bitmap bitmap, const ImageDef& def);
    ImageId find_or_add(const Record& record);
    // `pixels()` gives a plain image, and is called only if this one is new.
    ImageId find_or_add_in_part(std::uint32_t part, glm::ivec2 offset, glm::ivec2 size, bool is_whole,
                                FunctionRef<ImageId()> pixels);
    std::uint64_t picture_digest(std::uint32_t bitmap);
    std::uint64_t sheet_digest(std::uint32_t sheet);
    ImageId find_in_picture(const ImageName& name);
    ImageId find_in_part(std::uint32_t part, const ImageName& name, const std::string& what);
    bool shows_only_within(ImageId image, glm::ivec2 corner, glm::ivec2 size) const;
    ImageId copy_padded(ImageId image, glm::ivec2 corner, glm::ivec2 size);

    std::vector<Source> sources_;
    std::vector<Record> images_;
    ChangeLog revisions_;
    std::map<std::array<std::int64_t, 5>, ImageId> by_region_;  // bitmap, corner and size
    std::multimap<std::filesystem::path, ImageId> by_path_;
    FileIndex picture_files_{"image"};

    std::vector<Sheet> sheets_;
    std::map<std::tuple<std::filesystem::path, std::uint64_t, std::vector<ImageId>>, std::uint32_t>
        sheet_ids_;
    FileIndex sheet_files_{"sheet"};
    std::vector<Part> parts_;
    std::map<PartKey, std::uint32_t> part_ids_;
    std::map<std::array<std::int64_t, 6>, ImageId> by_place_in_part_;  // part, offset, size and wholeness
    std::size_t padded_pixels_ = 0;
};

}  // namespace strata::detail
