#include "assets/bitmap.hpp"

#include "base/check.hpp"

#include <spdlog/fmt/fmt.h>

namespace strata::detail {

void check_image_limits(std::int64_t width, std::int64_t height, std::string_view what) {
    if (width <= max_image_side && height <= max_image_side && width * height <= max_image_pixels) return;
    fail(ErrorCode::limit_exceeded,
         fmt::format("{} is too large: {}x{} pixels, where the limit is {} a side and {} in all", what, width,
                     height, max_image_side, max_image_pixels));
}

}  // namespace strata::detail
