#include <strata/detail/api_call.hpp>
#include <strata/engine.hpp>
#include <strata/thumbnail.hpp>

#include <map>
#include <string>
#include <tuple>

namespace strata {

namespace {

// An image lasts as long as its engine, so each picture is made only once.
struct ThumbnailImages : detail::TransientState {
    std::map<std::tuple<int, int, std::string>, Image> by_size_and_pixels;
};

}  // namespace

Image Thumbnail::image(Engine& engine) const {
    const detail::ApiCall call;
    if (pixels.empty()) return {};
    std::string bytes(reinterpret_cast<const char*>(pixels.data()), pixels.size() * sizeof(Color));
    Image& made = engine.state<ThumbnailImages>().by_size_and_pixels[{size.x, size.y, std::move(bytes)}];
    if (!made) made = engine.make_image(size, pixels, {.filtering = Filtering::linear});
    return made;
}

}  // namespace strata
