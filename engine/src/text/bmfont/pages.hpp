// The pictures of a BMFont file, and the pixels of each glyph on them.
#pragma once

#include "assets/bitmap.hpp"
#include "text/bmfont/description.hpp"

#include <filesystem>

namespace strata::detail {

class BmPages {
public:
    // Reads the pages that a glyph is on. Throws `not_found`, `bad_file` or `limit_exceeded`.
    BmPages(const BmDescription& font, const std::filesystem::path& file);

    std::size_t bytes() const { return pixel_count_ * sizeof(Color); }
    // As a text's colour should multiply them. A blank has none.
    Bitmap pixels_of(const BmDescription& font, const BmChar& entry) const;

private:
    struct Page {
        Bitmap bitmap{};
        bool is_opaque_grey = false;
    };

    std::map<int, Page> pages_;
    std::size_t pixel_count_ = 0;
};

}  // namespace strata::detail
