#include "saving/asset_names.hpp"

#include <strata/detail/api_call.hpp>
#include <strata/thumbnail.hpp>

namespace strata {

Image Thumbnail::image(Engine& engine) const {
    const detail::ApiCall call;
    if (pixels.empty()) return {};
    return detail::make_image_once(engine, {}, size, pixels, {.filtering = Filtering::linear});
}

}  // namespace strata
