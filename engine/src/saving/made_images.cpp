#include "saving/made_images.hpp"

#include <cstring>
#include <ranges>

namespace strata::detail {
namespace {

template <class RowOf> std::vector<Color> pixels_in_box(const PixelBox& box, const RowOf& row_of) {
    std::vector<Color> pixels;
    pixels.reserve(pixel_count(box.size()));
    for (int y = box.first.y; y < box.end.y; ++y)
        pixels.insert(pixels.end(), row_of(y) + box.first.x, row_of(y) + box.end.x);
    return pixels;
}

// The box around the pixels that are not as they were made.
PixelBox changed_part(const ImageStore& images, ImageId picture) {
    PixelBox changed;
    const ImageEdits* edits = images.edits(picture);
    if (edits == nullptr) return changed;
    for (int y = edits->extent.first.y; y < edits->extent.end.y; ++y) {
        const std::span<const Color> now = images.row(picture, y);
        const Color* const then = edits->as_made.row(y);
        const auto differs = [&](int x) { return now[static_cast<std::size_t>(x)] != then[x]; };
        int left = edits->extent.first.x, right = edits->extent.end.x;
        while (left < right && !differs(left)) ++left;
        while (left < right && !differs(right - 1)) --right;
        changed = changed.with({{left, y}, {right, y + 1}});
    }
    return changed;
}

// An instance that shows its type's image is saved without one.
void list_edited_on_instances(const ImageStore& images, const World& world, std::set<ImageId>& out) {
    for (Slot slot = 0; slot < world.instances().slot_count(); ++slot) {
        const ImageId image = world.data(slot).key == 0 ? none : world.appearance(slot).image;
        if (image != none && images.edits(image) != nullptr) out.insert(images.picture(image));
    }
}

}  // namespace

const std::map<SavedMadeImages::Key, std::vector<ImageId>>& SavedMadeImages::twins(ImageStore& images) {
    if (twins_) return *twins_;
    std::map<Key, std::vector<ImageId>>& all = twins_.emplace();
    for (const ImageId picture : images.made_pictures()) {
        if (given_up_ && !given_up_->contains(picture)) continue;
        SavedFile file = images.name(picture).file;
        all[{std::move(file.path), file.digest}].push_back(picture);
    }
    for (auto& [key, pictures] : all) {
        // A game that has made its map anew goes on with that one, as it would in another process.
        const auto is_given_up = [&](ImageId picture) { return given_up_->at(picture); };
        if (given_up_ && !std::ranges::all_of(pictures, is_given_up)) std::erase_if(pictures, is_given_up);
        std::set<std::uint32_t> taken;
        for (const ImageId picture : pictures) {
            if (!taken.insert(images.twin_number(picture)).second) images.twin_number(picture) = none;
        }
        std::uint32_t next = 0;
        for (const ImageId picture : pictures) {
            if (images.twin_number(picture) != none) continue;
            while (taken.contains(next)) ++next;
            images.twin_number(picture) = next++;
        }
    }
    return all;
}

std::uint32_t SavedMadeImages::note(ImageStore& images, ImageId image) {
    if (!images.is_made(image)) return 0;
    twins(images);
    shown_.insert(images.picture(image));
    return images.twin_number(image) == none ? 0 : images.twin_number(image);
}

// Another process may have numbered them otherwise, or made fewer.
ImageId SavedMadeImages::claim(ImageStore& images, const Key& key, std::uint32_t twin, bool may_be_made) {
    if (const auto known = claims_.find({key, twin}); known != claims_.end()) return known->second;
    const auto group = twins(images).find(key);
    if (group == twins(images).end()) return none;
    ImageId found = none;
    for (const ImageId picture : group->second) {
        if (!claimed_.contains(picture) && (found == none || images.twin_number(picture) == twin))
            found = picture;
    }
    if (found == none) {
        if (!may_be_made) return none;
        // So that a small save cannot fill the memory.
        constexpr std::size_t most_pixels = std::size_t{1} << 28;
        pixels_made_ += pixel_count(images.size(group->second.front()));
        if (pixels_made_ > most_pixels) {
            fail(ErrorCode::limit_exceeded,
                 "the limit on the pixels of made images that a save has more copies of than the game is " +
                     std::to_string(most_pixels));
        }
        found = images.make_twin(group->second.front());
        images.twin_number(found) = twin;
    }
    claimed_.insert(found);
    return claims_[{key, twin}] = found;
}

ImageId SavedMadeImages::find(ImageStore& images, const ImageName& name) {
    ImageId image = images.find(name);
    if (!images.is_made(image)) return image;
    if (const ImageId picture = claim(images, {name.file.path, name.file.digest}, name.twin, true);
        picture != none)
        image = images.region(picture, name.corner, name.size);
    shown_.insert(images.picture(image));
    return image;
}

void SavedMadeImages::save(Serializer& serializer) {
    ImageStore& images = serializer.engine().images();
    if (images.edit_count() == 0) return;
    std::vector<Patch> patches;
    for (const ImageId picture : images.made_pictures()) {
        if (const PixelBox box = changed_part(images, picture); !box.empty())
            patches.push_back({picture, box});
    }
    if (patches.empty()) return;
    twins(images);
    for (const SavedLayout& layout : serializer.layouts)
        list_edited_on_instances(images, layout.state->world, shown_);
    const auto is_shown = [&](const Patch& patch) { return shown_.contains(patch.picture); };
    // Going back in one layout must not take another's map back with it.
    if (!serializer.whole_game && !std::ranges::all_of(patches, is_shown)) {
        std::set<ImageId> anywhere;
        for (const LayoutState* layout : serializer.engine().layout_states())
            list_edited_on_instances(images, layout->world, anywhere);
        std::erase_if(patches, [&](const Patch& patch) {
            return !is_shown(patch) && anywhere.contains(patch.picture);
        });
    }
    std::ranges::stable_partition(patches, is_shown);

    Archive& archive = serializer.archive;
    archive.records("set_pixels", patches.size(), [&](std::size_t index) {
        Patch& patch = patches[index];
        SavedFile file = images.name(patch.picture).file;
        saved_file_fields(archive, file);
        archive("twin", images.twin_number(patch.picture), 0);
        bool shown = is_shown(patch);
        archive("shown", shown);
        archive("first", patch.box.first);
        archive("end", patch.box.end);
        const std::vector<Color> pixels =
            pixels_in_box(patch.box, [&](int y) { return images.row(patch.picture, y).data(); });
        std::string bytes(reinterpret_cast<const char*>(pixels.data()), pixels.size() * sizeof(Color));
        archive("rgba", bytes);
    });
}

void SavedMadeImages::read(Serializer& serializer) {
    ImageStore& images = serializer.engine().images();
    Archive& archive = serializer.archive;
    if (serializer.whole_game) {
        std::map<ImageId, bool>& given_up = given_up_.emplace();
        for (const ImageId picture : images.made_pictures())
            given_up[picture] = images.is_only_leased(picture);
    }
    archive.records("set_pixels", 0, [&](std::size_t) {
        ImageName name{.size = {1, 1}};
        std::uint32_t twin = 0;
        bool shown = false;
        Patch patch;
        std::string bytes;
        saved_file_fields(archive, name.file);
        archive("twin", twin, 0);
        archive("shown", shown);
        archive("first", patch.box.first);
        archive("end", patch.box.end);
        archive("rgba", bytes);
        if (patch.box.empty() || std::min(patch.box.first.x, patch.box.first.y) < 0 ||
            bytes.size() != pixel_count(patch.box.size()) * sizeof(Color))
            archive.refuse("an image's pixels do not fill their box");

        const Key key{name.file.path, name.file.digest};
        if (twins(images).contains(key)) {
            patch.picture = claim(images, key, twin, shown);
        } else {
            try {
                patch.picture = images.picture(images.find(name));
            } catch (const Error& error) {
                // If the save needs the image, it says so where it shows it.
                if (error.code() != ErrorCode::not_found) throw;
            }
        }
        if (patch.picture == none || !images.is_made(patch.picture)) return;
        const glm::ivec2 size = images.size(patch.picture);
        if (patch.box.end.x > size.x || patch.box.end.y > size.y) {
            fail(ErrorCode::not_found, "the save has pixels for the image " + in_quotes(name.file.path) +
                                           ", which no longer has the part that they were set in");
        }
        patch.pixels.resize(bytes.size() / sizeof(Color));
        std::memcpy(static_cast<void*>(patch.pixels.data()), bytes.data(), bytes.size());
        shown_.insert(patch.picture);
        loaded_.push_back(std::move(patch));
    });
}

void SavedMadeImages::apply(Serializer& serializer) {
    ImageStore& images = serializer.engine().images();
    if (images.edit_count() > 0) {
        for (const SavedLayout& layout : serializer.layouts)
            list_edited_on_instances(images, layout.state->world, shown_);
    }
    for (const ImageId picture : shown_) {
        const PixelBox box = changed_part(images, picture);
        if (box.empty()) continue;
        write(images, {picture, box,
                       pixels_in_box(box, [&](int y) { return images.edits(picture)->as_made.row(y); })});
    }
    for (const Patch& patch : loaded_) write(images, patch);
}

void SavedMadeImages::undo(ImageStore& images) {
    for (const Patch& patch : replaced_ | std::views::reverse)
        images.set_pixels(patch.picture, patch.box.first, patch.box.size(), patch.pixels);
}

void SavedMadeImages::write(ImageStore& images, const Patch& patch) {
    replaced_.push_back({patch.picture, patch.box, pixels_in_box(patch.box, [&](int y) {
                             return images.row(patch.picture, y).data();
                         })});
    images.set_pixels(patch.picture, patch.box.first, patch.box.size(), patch.pixels);
}

}  // namespace strata::detail
