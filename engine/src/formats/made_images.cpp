#include "formats/made_images.hpp"

#include "base/digest.hpp"
#include "base/files.hpp"
#include "base/utf8.hpp"
#include "saving/asset_names.hpp"

#include <strata/engine.hpp>

#include <algorithm>
#include <map>

namespace strata::detail {
namespace {

// One of the engine's states.
struct MadeImages : TransientState {
    std::map<std::pair<std::filesystem::path, std::uint64_t>, Image> by_name_and_digest;
};

}  // namespace

std::filesystem::path name_within(std::filesystem::path file, std::string part) {
    std::ranges::replace_if(part, [](char letter) { return letter == '/' || letter == '\\'; }, '|');
    std::string text;
    append_valid_utf8(text, part);
    return file.concat("#").concat(std::u8string(text.begin(), text.end()));
}

Image make_image_once(Engine& engine, const std::filesystem::path& name, glm::ivec2 size,
                      std::span<const Color> pixels, const ImageDef& def, std::uint32_t options) {
    Digest digest;
    digest.add(options);
    for (const int fact : {size.x, static_cast<int>(def.filtering), int{def.mipmaps}})
        digest.add(static_cast<std::uint64_t>(fact));
    digest.add({reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()});

    Image& image = engine.state<MadeImages>()
                       .by_name_and_digest[{name.empty() ? name : full_path(name), digest.value()}];
    if (!image) {
        image = engine.make_image(size, pixels, def);
        if (!name.empty()) name_made_image(image, name, options);
    }
    return image;
}

}  // namespace strata::detail
