// How loaders tell the engine what saves should know their images by.
#pragma once

#include <strata/fwd.hpp>
#include <strata/image.hpp>

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace strata::detail {

// One version of a file that cuts pictures into frames.
using SheetId = std::uint32_t;

// As name_image, for a picture that was worked out from a file with certain options.
void name_made_image(Image image, const std::filesystem::path& file, std::uint32_t options);

// The same arguments give the same sheet. `layout` is a digest of how the pictures, at least one, are cut up.
SheetId add_sheet(const std::filesystem::path& file, std::uint64_t options, std::uint64_t layout,
                  std::span<const Image> pictures);

// What is left of a frame or a slice after trimming.
struct TrimmedImage {
    Image pixels;
    glm::ivec2 offset{};
    glm::ivec2 canvas{};  // its size before
};
// These give an image with the same pixels, which a save finds by its name, as it does any region of it.
// `repeat` counts the earlier frames of that name.
Image name_frame(SheetId sheet, std::string name, std::uint32_t repeat, const TrimmedImage& image);
Image name_slice(SheetId sheet, Image frame, std::string name, const TrimmedImage& image);

// The reverse. Any other image is all of its own canvas.
TrimmedImage trim_of(Image image);

// A field called "sheet", which is left out for none. Loading throws `not_found` if the sheet is not loaded.
void sheet_field(Archive& archive, Engine& engine, std::optional<SheetId>& sheet);

}  // namespace strata::detail
