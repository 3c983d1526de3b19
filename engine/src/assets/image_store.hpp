// An engine's images. They never change once made, so any number of atlases can copy from them.
#pragma once

#include "assets/bitmap.hpp"
#include "base/ids.hpp"

#include <strata/image_def.hpp>

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>

namespace strata::detail {

// What another process knows an image by.
struct ImageName {
    std::string file;          // without its folder; empty for one that was made from pixels and not named
    std::string folder;        // the innermost alone, which tells files of one name apart
    std::uint64_t pixels = 0;  // a digest of the whole picture and its options
    glm::ivec2 corner{};
    glm::ivec2 size{};
};

// Checks every argument but the ids.
class ImageStore {
public:
    // A file that was loaded before, with these options and the pixels that it has now, has the same id.
    ImageId load(const std::filesystem::path& path, const ImageDef& def);
    ImageId make(glm::ivec2 size, std::span<const Color> pixels, const ImageDef& def);
    // Shares the pixels. The same part of the same bitmap always has the same id.
    ImageId region(ImageId image, glm::ivec2 corner, glm::ivec2 size);

    ImageName name(ImageId image);
    // As if its whole picture had been loaded from there.
    void set_path(ImageId image, const std::filesystem::path& path);
    // From a picture with those pixels, or else from the one file of that name, whose art has changed. Those
    // of the same name and folder come first. Throws `not_found`.
    ImageId find(const ImageName& name);

    glm::ivec2 corner(ImageId image) const { return images_[image].corner; }
    std::uint32_t count() const { return size32(images_); }
    glm::ivec2 size(ImageId image) const { return images_[image].size; }
    Filtering filtering(ImageId image) const { return images_[image].def.filtering; }
    bool mipmaps(ImageId image) const { return images_[image].def.mipmaps; }
    Color pixel(ImageId image, glm::ivec2 at) const;
    // Unchecked: `y` must lie in the image.
    std::span<const Color> row(ImageId image, int y) const;

private:
    struct Record {
        std::uint32_t bitmap;
        glm::ivec2 corner;
        glm::ivec2 size;
        ImageDef def;
    };

    struct Source {
        Bitmap bitmap;
        ImageId whole;
        std::string file{};
        std::string folder{};
        std::filesystem::path loaded_from{};    // absolute; empty for one that was made from pixels
        std::optional<std::uint64_t> digest{};  // worked out when a save first needs it
    };

    ImageId add(Bitmap bitmap, const ImageDef& def);
    std::uint64_t digest(Source& source) const;
    ImageId find_or_add(const Record& record);

    std::vector<Source> sources_;
    std::vector<Record> images_;
    std::map<std::array<std::int64_t, 5>, ImageId> by_part_;  // bitmap, corner and size
    std::multimap<std::filesystem::path, ImageId> by_path_;
};

}  // namespace strata::detail
