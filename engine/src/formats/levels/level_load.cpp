#include "formats/levels/level_load.hpp"

#include "formats/made_images.hpp"

#include <strata/engine.hpp>

namespace strata::detail {

namespace {

Image without_color(Engine& engine, Image image, Color key, std::filesystem::path file, const ImageDef& def) {
    const glm::ivec2 size = image.size();
    std::vector<Color> pixels;
    pixels.reserve(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const Color pixel = image.pixel({x, y});
            pixels.push_back(pixel == key ? Color{0, 0, 0, 0} : pixel);
        }
    }
    return make_image_once(engine, file.concat("#keyed"), size, pixels, def);
}

}  // namespace

Image LevelLoad::image(const std::filesystem::path& file, std::optional<Color> key) {
    Image& known = images_[{file, key ? (key->r << 16) | (key->g << 8) | key->b : -1}];
    if (!known) {
        known = key ? without_color(engine_, image(file), *key, file, options_.image_def)
                    : engine_.load_image(file, options_.image_def);
        add_file(file);
    }
    return known;
}

}  // namespace strata::detail
