#include "formats/made_images.hpp"

#include "base/digest.hpp"

#include <strata/engine.hpp>
#include <strata/saving.hpp>

#include <map>

namespace strata::detail {
namespace {

// One of the engine's states.
struct MadeImages {
    std::map<std::pair<std::filesystem::path, std::uint64_t>, Image> by_name_and_digest;
};

}  // namespace

Image make_image_once(Engine& engine, const std::filesystem::path& name, glm::ivec2 size,
                      std::span<const Color> pixels, const ImageDef& def) {
    Digest digest;
    for (const int fact : {size.x, static_cast<int>(def.filtering), int{def.mipmaps}})
        digest.add(static_cast<std::uint64_t>(fact));
    digest.add({reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()});

    Image& image = engine.state<MadeImages>().by_name_and_digest[{name, digest.value()}];
    if (!image) {
        image = engine.make_image(size, pixels, def);
        name_image(image, name);
    }
    return image;
}

}  // namespace strata::detail
