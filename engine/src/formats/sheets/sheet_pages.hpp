// The pictures that a sheet's frames are cut from.
#pragma once

#include "formats/picture.hpp"
#include "formats/sheets/sheet_file.hpp"

namespace strata::detail {

// One for each page. It adds the files that it reads to a list, and checks that the frames lie inside.
std::vector<PictureRef> read_pages(const SheetFile& sheet, const SheetOptions& options,
                                   const SheetReading& reading, std::vector<std::filesystem::path>& files);
// One for each frame. They have no files of their own.
std::vector<PictureRef> paint_pages(const aseprite::Sprite& sprite, const SheetOptions& options,
                                    const SheetReading& reading);

}  // namespace strata::detail
