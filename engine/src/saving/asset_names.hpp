// How loaders tell the engine what saves should know their images by, and how to read them again.
#pragma once

#include "assets/bitmap.hpp"
#include "base/asset_cache.hpp"

#include <strata/fwd.hpp>
#include <strata/image.hpp>

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace strata::detail {

// One version of a file that cuts pictures into frames. It keeps them all.
struct SheetRef {
    std::uint32_t id = 0;
    std::uint64_t file = 0;  // the same for all its versions
    AssetRef asset{};

    const CachedAsset& whole() const { return static_cast<const CachedAsset&>(*asset.get()); }
};

// For a picture that is worked out from a file. It is the same image while its pixels and options are the
// same. Saves know it by `name`, and by `options` if several are made from one file. Without a `reload`, they
// find it only while it is in memory or through its sheet.
Image make_image_once(Engine& engine, const std::filesystem::path& name, glm::ivec2 size,
                      std::span<const Color> pixels, const ImageDef& def, std::uint32_t options = 0,
                      Reload reload = {});

// The same for pixels that are ready.
Image add_image_once(Engine& engine, const std::filesystem::path& name, DecodedImage decoded,
                     std::uint32_t options, Reload reload, Husk husk = Husk::left);

// For an asset that a game did not load by itself, and so cannot load before a save that shows it.
struct AssetRecipe {
    std::string_view kind;               // the name of an AssetSource
    std::function<void(Archive&)> save;  // what that will load
};
// Of the image's whole picture.
void set_recipe(const Image& image, std::shared_ptr<const AssetRecipe> recipe);
void set_recipe(Engine& engine, const SheetRef& sheet, std::shared_ptr<const AssetRecipe> recipe);

// Finds an image from a file as a save would, and does not keep it meanwhile.
std::function<Image()> finder_of(const Image& image);

// The same arguments give the same sheet. `layout` is a digest of how the pictures, at least one, are cut up.
SheetRef add_sheet(const std::filesystem::path& file, std::uint64_t options, std::uint64_t layout,
                   std::span<const Image> pictures, Reload reload);

// What is left of a frame or a slice after trimming.
struct TrimmedImage {
    Image pixels;
    glm::ivec2 offset{};
    glm::ivec2 canvas{};  // its size before
};
// These give an image with the same pixels, which a save finds by its name, as it does any region of it.
// `repeat` counts the earlier frames of that name.
Image name_frame(const SheetRef& sheet, std::string name, std::uint32_t repeat, const TrimmedImage& image);
Image name_slice(const SheetRef& sheet, Image frame, std::string name, const TrimmedImage& image);

// The reverse. Any other image is all of its own canvas.
TrimmedImage trim_of(Image image);

// A field called "sheet", which is left out for none. Loading throws `not_found` if the sheet is not loaded.
void sheet_field(Archive& archive, Engine& engine, std::optional<SheetRef>& sheet);

// Gives an image back whenever it is called. It keeps it meanwhile only if no file could bring it back.
std::function<Image()> recall_of(const Image& image);
// For what holds these images, and may let go of them because a game can only ask for it by name. Nothing
// if that would free none. It leaves `free` to the caller.
std::optional<AssetCache::Terms> terms_for_holding(std::span<const Image> images);

// For assets that keep images.
AssetCache& asset_cache(Engine& engine);
// What Stats::sound_bytes reports.
std::shared_ptr<std::uint64_t> sound_byte_count(Engine& engine);

}  // namespace strata::detail
