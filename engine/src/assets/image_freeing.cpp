// What keeps an image, and what is left of it afterwards.
//
// An image in use keeps its picture, or its sheet if it is a frame or a slice, and a sheet keeps its
// pictures. The newest version of a file leaves a husk behind, which saves can still find.
#include "assets/image_store.hpp"
#include "base/check.hpp"

namespace strata::detail {

void ImageStore::collect() {
    if (paused_) return;
    leases_.settle();
    cache_.collect();
}

AssetLease ImageStore::lease_made(std::span<const ImageId> images) {
    std::vector<AssetRef> pictures;
    for (const ImageId image : images) {
        const Source& source = sources_[images_[image].bitmap];
        if (images_[image].part != none || source.is_read) continue;
        // The game may keep the bytes of a snapshot, where no lease can follow.
        source.asset->expect_again();
        pictures.emplace_back(*source.asset);
    }
    return leases_.lend(std::move(pictures));
}

bool ImageStore::is_only_leased(ImageId picture) const {
    const Asset& asset = *source_of(picture).asset;
    return asset.references() == leases_.count(asset);
}

bool ImageStore::can_show(ImageId picture, std::uint32_t its_serial) const {
    if (serial(picture) != its_serial) return false;
    const Source& source = source_of(picture);
    return source.asset->references() > (source.kept_by_name == AssetRef() ? 0U : 1U);
}

const CachedAsset& ImageStore::whole_asset(ImageId image) const {
    const std::uint32_t part = images_[image].part;
    return part == none ? *source_of(image).asset : sheet_asset(parts_[part].key->sheet);
}

bool ImageStore::can_come_back(ImageId image) const {
    const std::uint32_t part = images_[image].part;
    if (part != none) return sheets_[parts_[part].key->sheet].reload != nullptr;
    return source_of(image).is_read && source_of(image).reload;
}

// A made picture that has lost its name is still all that can show the saves of it.
bool ImageStore::is_picture_outdated(std::uint32_t bitmap) const {
    return sources_[bitmap].is_read && picture_files_.is_replaced(bitmap);
}

bool ImageStore::is_sheet_outdated(std::uint32_t sheet) const {
    return sheet_files_.is_replaced(sheet) ||
           std::ranges::any_of(sheets_[sheet].bitmaps,
                               [this](std::uint32_t each) { return is_picture_outdated(each); });
}

ImageId ImageStore::add_record(const Record& record, Shelf shelf) {
    const ImageId image = images_.add(record);
    revise(image);
    lives_.resize(count());
    const bool is_plain = record.part == none;
    Asset* const whole =
        is_plain ? sources_[record.bitmap].asset.get() : sheets_[parts_[record.part].key->sheet].asset.get();
    lives_[image] = {
        cache_.add({.shelf = shelf, .whole = whole, .free = [this, image] { free_image(image); }}),
        is_plain ? AssetRef() : AssetRef(asset(record.plain)), ++last_serial_};
    return image;
}

void ImageStore::free_image(ImageId image) {
    const Record& record = images_[image];
    if (record.part == none) {
        by_region_.erase(region_key(record));
    } else {
        by_place_in_part_.erase(place_key(record.part, record.offset, record.size, record.is_whole));
        ImageId& first = images_[record.plain].first_named;
        if (first == image) first = none;
    }
    lives_[image] = {};
    revise(image);
    images_.release(image);
}

template <class Map> void ImageStore::free_images_of(Map& map, std::uint32_t owner) {
    typename Map::key_type first;
    first.fill(std::numeric_limits<std::int64_t>::min());
    first[0] = owner;
    for (auto at = map.lower_bound(first); at != map.end() && at->first[0] == owner;)
        free_image((at++)->second);
}

void ImageStore::free_picture(std::uint32_t bitmap) {
    Source& source = sources_[bitmap];
    const bool leaves_husk =
        source.reload && source.husk == Husk::left && !picture_files_.is_replaced(bitmap);
    if (leaves_husk) picture_digest(bitmap);
    free_images_of(by_region_, bitmap);
    if (source.content) by_content_.erase(*std::exchange(source.content, std::nullopt));
    pixel_bytes_ -= source.bitmap.pixels.size() * sizeof(Color);
    if (source.edits) pixel_bytes_ -= source.edits->bytes();
    if (source.is_padded) padded_pixels_ -= pixel_count(source.bitmap.size);
    source.bitmap = {};
    source.normal_maps.clear();
    source.asset.reset();
    if (!leaves_husk) forget_picture(bitmap);
}

void ImageStore::forget_picture(std::uint32_t bitmap) {
    picture_files_.leave(bitmap);
    sources_[bitmap] = {};
    sources_.release(bitmap);
}

void ImageStore::free_sheet(std::uint32_t index) {
    Sheet& sheet = sheets_[index];
    const bool leaves_husk = sheet.reload && !sheet_files_.is_replaced(index);
    if (leaves_husk) sheet_digest(index);
    for (const std::uint32_t part : sheet.parts) {
        free_images_of(by_place_in_part_, part);
        part_ids_.erase(part_ids_.find(*parts_[part].key));
        parts_.release(part);
    }
    sheet_ids_.erase(sheet.entry);
    sheet = {.digest = sheet.digest, .reload = std::move(sheet.reload), .recipe = std::move(sheet.recipe)};
    if (leaves_husk) {
        sheet_husks_.insert(index);
    } else {
        forget_sheet(index);
    }
}

void ImageStore::forget_sheet(std::uint32_t sheet) {
    sheet_husks_.erase(sheet);
    sheet_files_.leave(sheet);
    sheets_[sheet] = {};
    sheets_.release(sheet);
}

// Reading a file again replaces its husk with what the file holds now, so the search starts over.
std::uint32_t ImageStore::find_picture(const SavedFile& file) {
    for (;;) {
        const std::uint32_t bitmap =
            picture_files_.find(file, [this](std::uint32_t each) { return picture_digest(each); });
        if (sources_[bitmap].asset) return bitmap;
        read_again(sources_[bitmap].reload);
        if (picture_files_.contains(bitmap) && !sources_[bitmap].asset) forget_picture(bitmap);
    }
}

std::uint32_t ImageStore::find_sheet(const SavedFile& file) {
    for (;;) {
        const std::uint32_t sheet =
            sheet_files_.find(file, [this](std::uint32_t each) { return sheet_digest(each); });
        if (sheets_[sheet].asset) return sheet;
        read_again(sheets_[sheet].reload);
        if (sheet_husks_.contains(sheet)) forget_sheet(sheet);
    }
}

void ImageStore::read_all_sheets_again() {
    for (const std::uint32_t sheet : std::set(sheet_husks_)) {
        try {
            if (sheet_husks_.contains(sheet)) read_again(sheets_[sheet].reload);
        } catch (const Error&) {
            continue;  // if the save needs this one, it says so next
        }
    }
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the original goes with its husk
void ImageStore::read_again(Reload reload) {
    const auto paused = pause_freeing();
    reload();
}

}  // namespace strata::detail
