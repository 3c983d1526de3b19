#include "formats/picture.hpp"

#include "assets/image_file.hpp"
#include "base/file_kind.hpp"
#include "base/within_memory.hpp"
#include "formats/aseprite/flatten.hpp"
#include "formats/name_within.hpp"
#include "saving/asset_names.hpp"

#include <algorithm>

namespace strata::detail {

namespace {

Color straightened(Color pixel) {
    if (pixel.a == 0) return pixel;
    const auto divided = [&](int level) {
        return static_cast<std::uint8_t>(std::min((level * 255 + pixel.a / 2) / pixel.a, 255));
    };
    return Color{divided(pixel.r), divided(pixel.g), divided(pixel.b), pixel.a};
}

Bitmap read_pixels(const std::filesystem::path& file, Warnings& warnings) {
    if (file_kind(file).syntax != FileSyntax::aseprite) return read_image(file);
    const std::string bytes = read_source_file(file);
    Bitmap first;
    aseprite::flatten(aseprite::read_sprite(bytes, file, aseprite::Frames::first, warnings),
                      [&](const Bitmap& frame) { first = frame; });
    return first;
}

}  // namespace

std::filesystem::path PictureUse::name() const {
    return key ? name_within(file, "keyed") : premultiplied ? name_within(file, "straight") : file;
}

std::uint32_t PictureUse::options() const {
    return key ? static_cast<std::uint32_t>(key->r << 16 | key->g << 8 | key->b) : 0;
}

PictureRef PictureRef::region(glm::ivec2 corner, glm::ivec2 size) const {
    check_region(corner, size, size_);
    PictureRef part = *this;
    part.corner_ += corner;
    part.size_ = size;
    return part;
}

Picture read_picture(const PictureUse& use, const ImageDef& def) {
    Warnings warnings;
    warnings.keep_quiet();
    Bitmap bitmap = within_memory(use.file, [&] { return read_pixels(use.file, warnings); });
    if (use.key) std::ranges::replace(bitmap.pixels, *use.key, Color{0, 0, 0, 0});
    if (use.premultiplied) std::ranges::transform(bitmap.pixels, bitmap.pixels.begin(), straightened);
    const glm::ivec2 size = bitmap.size;
    return {use, size, warnings.entries(), {std::move(bitmap), def}};
}

Image add_picture(Engine& engine, const Picture& picture, Husk husk) {
    PictureUse use = picture.use;
    use.file = full_path(use.file);
    const Reload reload = [&engine, use, def = picture.decoded.def, husk] {
        add_picture(engine, read_picture(use, def), husk);
    };
    return add_image_once(engine, use.name(), std::exchange(picture.decoded, {}), use.options(), reload,
                          husk);
}

}  // namespace strata::detail
