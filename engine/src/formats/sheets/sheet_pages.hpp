// The pictures that a sheet's frames are cut from.
#pragma once

#include "formats/sheets/sheet_file.hpp"

namespace strata::detail {

// One image for each of the sheet's pages. Adds the files that it reads to `files`.
std::vector<Image> load_pages(Engine& engine, const SheetFile& sheet, const SheetOptions& options,
                              const SheetReading& reading, std::vector<std::filesystem::path>& files);
// The same, for a sheet whose pages are the frames of a sprite.
std::vector<Image> paint_pages(Engine& engine, const aseprite::Sprite& sprite, const SheetOptions& options,
                               const SheetReading& reading);

}  // namespace strata::detail
