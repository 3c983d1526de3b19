#include "formats/levels/level_load.hpp"

#include "base/check.hpp"
#include "formats/made_images.hpp"

#include <strata/engine.hpp>

namespace strata::detail {

namespace {

constexpr std::uint64_t max_copied_bytes = std::uint64_t{1} << 30;

std::size_t bytes_in(const Properties& properties);

std::size_t bytes_in(const Property& property) {
    const Property::Value& value = property.value();
    std::size_t bytes = sizeof(Property);
    if (const auto* text = std::get_if<std::string>(&value)) bytes += text->size();
    if (const auto* file = std::get_if<std::filesystem::path>(&value)) bytes += file->native().size();
    if (const auto* members = std::get_if<Properties>(&value)) bytes += bytes_in(*members);
    if (const auto* items = std::get_if<Property::Array>(&value)) {
        for (const Property& item : *items) bytes += bytes_in(item);
    }
    return bytes;
}

std::size_t bytes_in(const Properties& properties) {
    std::size_t bytes = 0;
    for (const auto& [name, value] : properties.entries())
        bytes += sizeof(Properties::Entry) - sizeof(Property) + name.size() + bytes_in(value);
    return bytes;
}

Image without_color(Engine& engine, Image image, Color key, const std::filesystem::path& file,
                    const ImageDef& def) {
    const glm::ivec2 size = image.size();
    std::vector<Color> pixels;
    pixels.reserve(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const Color pixel = image.pixel({x, y});
            pixels.push_back(pixel == key ? Color{0, 0, 0, 0} : pixel);
        }
    }
    return make_image_once(engine, name_within(file, "keyed"), size, pixels, def,
                           static_cast<std::uint32_t>(key.r << 16 | key.g << 8 | key.b));
}

}  // namespace

void LevelLoad::count_copy(std::size_t bytes) {
    copied_bytes_ += bytes;
    if (copied_bytes_ <= max_copied_bytes) return;
    fail(ErrorCode::limit_exceeded,
         path_text(path_) + ": what its objects, layers and tiles inherit comes to more than 1 GiB");
}

void LevelLoad::count_copy(const Properties& properties) {
    count_copy(bytes_in(properties));
}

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
