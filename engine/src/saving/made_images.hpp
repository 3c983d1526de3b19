// Made images in a save: which of several that were made alike is meant, and the pixels that have been set.
#pragma once

#include "saving/serializer.hpp"

#include <set>

namespace strata::detail {

// A state of one Archive. A made picture is known by its pixels as they were made, so two blank maps are
// twins. Each gets a number when a save or a load first meets it, and keeps that.
class SavedMadeImages {
public:
    // For an image that is being written. Returns its picture's number.
    std::uint32_t note(ImageStore& images, ImageId image);
    // Throws as ImageStore::find does.
    ImageId find(ImageStore& images, const ImageName& name);

    // After all else has been written.
    void save(Serializer& serializer);
    // Before anything is read, so that twins are matched in order of age. It changes no pixel.
    void read(Serializer& serializer);
    // After everything has been read. `undo` puts back what that changed.
    void apply(Serializer& serializer);
    void undo(ImageStore& images);

private:
    using Key = std::pair<std::string, std::uint64_t>;  // a name, which may be empty, and a digest
    struct Patch {
        ImageId picture = none;
        PixelBox box{};
        std::vector<Color> pixels{};
    };

    const std::map<Key, std::vector<ImageId>>& twins(ImageStore& images);
    // `none` if no twin is left for it, unless one `may_be_made`.
    ImageId claim(ImageStore& images, const Key& key, std::uint32_t twin, bool may_be_made);
    void write(ImageStore& images, const Patch& patch);

    // For a load that replaces the game: the made pictures before it took hold of any, and whether the game
    // had given each up.
    std::optional<std::map<ImageId, bool>> given_up_;
    std::optional<std::map<Key, std::vector<ImageId>>> twins_;  // oldest first
    std::map<std::pair<Key, std::uint32_t>, ImageId> claims_;
    std::set<ImageId> claimed_;
    std::set<ImageId> shown_;  // pictures that the save refers to
    std::vector<Patch> loaded_;
    std::vector<Patch> replaced_;
    std::size_t pixels_made_ = 0;
};

// archive_images.cpp
void saved_file_fields(Archive& archive, SavedFile& file);

}  // namespace strata::detail
