// What a save knows an image by: a region of a picture, or of a named frame or slice of a sheet.
#include "assets/image_store.hpp"
#include "base/check.hpp"
#include "base/digest.hpp"
#include "base/files.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace strata::detail {

namespace {

// Of all the frames that get a former border back, so that a small save cannot fill the memory.
constexpr std::size_t max_padded_pixels = std::size_t{1} << 28;

std::uint64_t joined(const ImageDef& def) {
    return join(static_cast<std::uint32_t>(def.filtering), def.mipmaps);
}

std::string file_in_quotes(const SavedFile& file) {
    return in_quotes(file.path.substr(file.path.rfind('/') + 1));
}

}  // namespace

void ImageStore::set_name(ImageId image, const std::filesystem::path& name) {
    const std::uint32_t bitmap = images_[image].bitmap;
    set_origin(bitmap, {.path = name, .is_read = false});
    Source& source = sources_[bitmap];
    source.reload = nullptr;
    source.recipe = nullptr;
    source.kept_by_name = name.empty() ? AssetRef() : AssetRef(*source.asset);
}

void ImageStore::set_origin(std::uint32_t bitmap, FileIndex::Origin origin) {
    Source& source = sources_[bitmap];
    const ImageDef& def = images_[source.whole].def;
    origin.options =
        origin.options << 8 | static_cast<std::uint64_t>(def.filtering) << 1 | std::uint64_t{def.mipmaps};
    source.is_read = origin.is_read;
    const std::optional<std::uint32_t> replaced = picture_files_.enter(bitmap, origin);
    std::erase_if(targets_, [&](const auto& target) {
        return images_[target.second].bitmap == bitmap || images_[target.second].bitmap == replaced;
    });
    if (!replaced) return;
    sources_[*replaced].kept_by_name = {};
    if (sources_[*replaced].husk == Husk::left) source.husk = Husk::left;
    if (sources_[*replaced].recipe) source.recipe = sources_[*replaced].recipe;
    if (sources_[*replaced].asset) return;
    // It was freed too soon.
    if (sources_[*replaced].digest == source.digest) source.asset->expect_again();
    forget_picture(*replaced);
}

std::uint32_t ImageStore::add_sheet(const FileIndex::Origin& origin, std::uint64_t layout,
                                    std::vector<ImageId> pictures, Reload reload) {
    Digest options;
    options.add(origin.options);
    options.add(joined(images_[pictures.front()].def));
    Digest whole = options, file = options;
    whole.add(layout);
    file.add(path_text(origin.path));
    const auto [entry, is_new] = sheet_ids_.try_emplace({origin.path, whole.value(), pictures}, none);
    if (is_new) {
        const std::uint32_t index = entry->second =
            sheets_.add({whole.value(), file.value(), entry, std::move(pictures)});
        Sheet& sheet = sheets_[index];
        sheet.asset = cache_.add({.free = [this, index] { free_sheet(index); },
                                  .is_outdated = [this, index] { return is_sheet_outdated(index); }});
        for (const ImageId picture : sheet.pictures) {
            sheet.kept.emplace_back(asset(picture));
            count_in_sheet(index, picture);
        }
    }
    const std::uint32_t index = entry->second;
    if (reload) sheets_[index].reload = std::move(reload);
    if (is_new || sheet_files_.is_replaced(index)) {
        const std::optional<std::uint32_t> replaced =
            sheet_files_.enter(index, {origin.path, options.value()});
        if (replaced && sheets_[*replaced].recipe) sheets_[index].recipe = sheets_[*replaced].recipe;
        if (replaced && !sheets_[*replaced].asset) forget_sheet(*replaced);
    }
    return index;
}

void ImageStore::count_in_sheet(std::uint32_t sheet, ImageId image) {
    constexpr std::size_t bookkeeping = 1024;  // of one frame, with its places in clips
    const std::uint32_t bitmap = images_[image].bitmap;
    const std::size_t pixels =
        sheets_[sheet].bitmaps.insert(bitmap).second ? sources_[bitmap].asset->bytes() : 0;
    sheet_asset(sheet).set_bytes(sheet_asset(sheet).bytes() + pixels + bookkeeping);
}

ImageId ImageStore::add_part(std::uint32_t sheet, ImageId frame, PartName name, ImageId pixels,
                             glm::ivec2 offset, glm::ivec2 canvas) {
    const std::uint32_t outer = frame == none ? none : images_[frame].part;
    const auto [entry, is_new] = part_ids_.try_emplace({sheet, outer, std::move(name)}, none);
    if (is_new) entry->second = parts_.acquire();
    const PartKey& key = entry->first;
    const std::uint32_t part = entry->second;
    if (is_new) {
        Digest digest;
        digest.add(outer == none ? 0 : parts_[outer].name_digest);
        digest.add(key.name.name);
        digest.add(key.name.repeat);
        parts_[part] = {&key, digest.value(), canvas, none};
        sheets_[sheet].parts.push_back(part);
        count_in_sheet(sheet, pixels);
        const ImageId image = parts_[part].image =
            find_or_add_in_part(part, offset, size(pixels), true, [&] { return plain(pixels); }, Shelf::none);
        // A slice that fills its frame leaves the region to the frame.
        ImageId& first = images_[plain(pixels)].first_named;
        if (first == none) first = image;
    }
    return parts_[part].image;
}

std::pair<glm::ivec2, glm::ivec2> ImageStore::trim(ImageId image) const {
    const Record& record = images_[image];
    if (record.part == none || !record.is_whole) return {{0, 0}, record.size};
    return {record.offset, parts_[record.part].canvas};
}

ImageName ImageStore::name(ImageId image) {
    const Record& record = images_[image];
    if (record.part == none)
        return {picture_files_.name(record.bitmap, picture_digest(record.bitmap)),
                {},
                record.corner,
                record.size};
    const Part& part = parts_[record.part];
    std::vector<PartName> names;
    if (part.key->frame != none) names.push_back(parts_[part.key->frame].key->name);
    names.push_back(part.key->name);
    return {name_of_sheet(part.key->sheet),
            std::move(names),
            record.offset,
            record.size,
            part.canvas,
            record.is_whole};
}

SavedFile ImageStore::name_of_sheet(std::uint32_t sheet) {
    return sheet_files_.name(sheet, sheet_digest(sheet));
}

ImageId ImageStore::find(const ImageName& name) {
    if (name.parts.empty()) return find_in_picture(name);
    const std::uint32_t sheet = find_sheet(name.file);
    std::string what = "the sheet " + file_in_quotes(name.file);
    std::uint32_t part = none;
    for (const PartName& inner : name.parts) {
        const std::string label = inner.name.empty() ? std::to_string(inner.repeat) : in_quotes(inner.name);
        what.insert(0, (part == none ? "the frame " : "the slice ") + label + " of ");
        const auto found = part_ids_.find({sheet, part, inner});
        if (found == part_ids_.end())
            fail(ErrorCode::not_found, "the save shows " + what + ", which no longer has it");
        part = found->second;
    }
    return find_in_part(part, name, what);
}

ImageId ImageStore::find_in_picture(const ImageName& name) {
    // Release 1.0 saved a frame by its picture, which does not tell the sheet.
    if (name.file.digest_first) read_all_sheets_again();
    const std::uint32_t bitmap = find_picture(name.file);
    // The same save may well be loaded again.
    if (!sources_[bitmap].is_read) sources_[bitmap].asset->expect_again();
    const ImageId whole = sources_[bitmap].whole;
    if (!lies_inside(name.corner, name.size, size(whole))) {
        fail(ErrorCode::not_found, "the save shows the image " + file_in_quotes(name.file) +
                                       ", which no longer has the part that was shown");
    }
    const ImageId found = region(whole, name.corner, name.size);
    // Release 1.0 saved a frame as its region.
    return name.file.digest_first && images_[found].first_named != none ? images_[found].first_named : found;
}

// Sizes and origins in a save suit the frame as it was trimmed then, so it gets that trim back.
ImageId ImageStore::find_in_part(std::uint32_t part, const ImageName& name, const std::string& what) {
    positive(Vec2{name.size}, "a region's size");
    const glm::ivec2 canvas = parts_[part].canvas;
    const ImageId image = parts_[part].image;
    // Clamped where no image reaches, so that nothing overflows.
    const glm::ivec2 corner = glm::clamp(name.corner, -(1 << 29), 1 << 29) - images_[image].offset;
    const bool is_stored = lies_inside(corner, name.size, size(image));
    if (!is_stored && !lies_inside(name.corner, name.size, canvas)) {
        if (name.is_whole) return image;
        fail(ErrorCode::not_found,
             "the save shows " + what + ", which no longer has the part that was shown");
    }
    if (name.is_whole && name.canvas != canvas) return image;
    if (corner == glm::ivec2() && name.size == size(image) && name.is_whole) return image;

    const auto place = place_key(part, name.corner, name.size, name.is_whole);
    if (const auto known = by_place_in_part_.find(place); known != by_place_in_part_.end())
        return known->second;
    // It has been painted beyond its former trim, and all of it matters more than its exact place.
    if (name.is_whole && !shows_only_within(image, corner, name.size)) return image;
    return find_or_add_in_part(part, name.corner, name.size, name.is_whole, [&] {
        return is_stored ? region(plain(image), corner, name.size) : copy_padded(image, corner, name.size);
    });
}

bool ImageStore::shows_only_within(ImageId image, glm::ivec2 corner, glm::ivec2 size) const {
    for (int y = 0; y < images_[image].size.y; ++y) {
        for (int x = 0; const Color color : row(image, y)) {
            if (color.a != 0 && !lies_inside(glm::ivec2(x, y) - corner, {1, 1}, size)) return false;
            ++x;
        }
    }
    return true;
}

ImageId ImageStore::copy_padded(ImageId image, glm::ivec2 corner, glm::ivec2 size) {
    check_image_limits(size.x, size.y, "a frame");
    if (pixel_count(size) > max_padded_pixels - padded_pixels_) {
        fail(ErrorCode::limit_exceeded,
             "the limit on the pixels of frames whose trim has changed since a save is " +
                 std::to_string(max_padded_pixels));
    }
    padded_pixels_ += pixel_count(size);
    const Record stored = images_[image];
    Bitmap copy{size, std::vector(pixel_count(size), Color{0, 0, 0, 0})};
    const glm::ivec2 first = glm::max(corner, 0), end = glm::min(corner + size, stored.size);
    for (int y = first.y; y < end.y && first.x < end.x; ++y)
        std::copy_n(row(image, y).begin() + first.x, end.x - first.x,
                    copy.row(y - corner.y) + (first.x - corner.x));
    const ImageId padded = add(std::move(copy), stored.def);
    sources_[images_[padded].bitmap].is_padded = true;
    return padded;
}

ImageOutline ImageStore::outline(ImageId image) const {
    const Record& record = images_[image];
    if (record.part == none) return {std::nullopt, {record.corner, record.size}};
    if (record.is_whole) return {parts_[record.part].name_digest};
    return {parts_[record.part].name_digest, {record.offset, record.size}};
}

std::uint64_t ImageStore::picture_identity(ImageId image) {
    const std::uint32_t bitmap = images_[image].bitmap;
    const std::string path = picture_files_.name(bitmap, 0).path;
    if (path.empty()) return picture_digest(bitmap);
    Digest digest;
    digest.add(std::string_view(path).substr(path.rfind('/') + 1));
    return digest.value();
}

std::uint64_t digest_of(const Bitmap& bitmap, const ImageDef& def) {
    Digest digest;
    digest.add(join_xy(bitmap.size));
    digest.add(joined(def));
    digest.add({reinterpret_cast<const char*>(bitmap.pixels.data()), bitmap.pixels.size() * sizeof(Color)});
    return digest.value();
}

std::uint64_t ImageStore::picture_digest(std::uint32_t bitmap) {
    Source& source = sources_[bitmap];
    if (!source.digest) source.digest = digest_of(source.bitmap, images_[source.whole].def);
    return *source.digest;
}

std::uint64_t ImageStore::sheet_digest(std::uint32_t sheet) {
    std::optional<std::uint64_t>& known = sheets_[sheet].digest;
    if (known) return *known;
    Digest digest;
    digest.add(sheets_[sheet].layout);
    for (const ImageId picture : sheets_[sheet].pictures) {
        digest.add(picture_digest(images_[picture].bitmap));
        digest.add(join_xy(images_[picture].corner));
    }
    return known.emplace(digest.value());
}

}  // namespace strata::detail
