#include "formats/picture_loader.hpp"

#include "assets/image_file.hpp"
#include "base/check.hpp"
#include "base/file_kind.hpp"
#include "formats/aseprite/flatten.hpp"
#include "formats/name_within.hpp"
#include "saving/asset_names.hpp"

#include <strata/engine.hpp>

#include <algorithm>
#include <set>

namespace strata::detail {

namespace fs = std::filesystem;

namespace {

void count_pixels(std::uint64_t& total, glm::ivec2 size, const fs::path& file) {
    total += pixel_count(size);
    if (total <= max_loaded_pixels) return;
    fail(ErrorCode::limit_exceeded, "with " + in_quotes(path_text(file)) + ", the pictures have more than " +
                                        std::to_string(max_loaded_pixels) + " pixels in all");
}

std::uint32_t key_number(Color key) {
    return static_cast<std::uint32_t>(key.r << 16 | key.g << 8 | key.b);
}

bool is_aseprite_file(const fs::path& file) {
    return file_kind(file).syntax == FileSyntax::aseprite;
}

}  // namespace

glm::ivec2 PictureLoader::stated_size(const fs::path& file) {
    try {
        if (!is_aseprite_file(file)) return read_image_size(file);
        return aseprite::read_sprite(read_source_file(file), file, aseprite::Frames::first, warnings_).size;
    } catch (const Error&) {
        return {};  // loading it tells why, if anything shows it
    }
}

void PictureLoader::check_sizes(std::span<const PictureUse> pictures) {
    std::map<fs::path, std::set<std::uint32_t>> keys;  // each makes a copy
    for (const auto& [file, key] : pictures) {
        std::set<std::uint32_t>& of_file = keys[file];
        if (key) of_file.insert(key_number(*key));
    }
    std::uint64_t images = 0, total = 0;
    for (const auto& [file, copies] : keys) images += 1 + copies.size();
    if (images * max_image_pixels <= max_loaded_pixels) return;
    for (const auto& [file, copies] : keys) {
        const glm::ivec2 size = stated_size(file);
        for (std::size_t copy = 0; copy <= copies.size(); ++copy) count_pixels(total, size, file);
    }
}

template <class Load> Reload PictureLoader::reloading(const fs::path& file, Load load) const {
    return [&engine = engine_, def = def_, file = full_path(file), load] {
        Warnings warnings;
        PictureLoader loader(engine, def, warnings);
        std::invoke(load, loader, file);
    };
}

Image PictureLoader::load(const fs::path& file) {
    Image& image = loaded_[file];
    if (image) return image;
    if (is_aseprite_file(file)) {
        const std::string bytes = read_source_file(file);
        aseprite::flatten(aseprite::read_sprite(bytes, file, aseprite::Frames::first, warnings_),
                          [&](const Bitmap& frame) {
                              image = make_image_once(engine_, file, frame.size, frame.pixels, def_, 0,
                                                      reloading(file, &PictureLoader::load));
                          });
    } else {
        image = engine_.load_image(file, def_);
    }
    count_pixels(pixels_, image.size(), file);
    return image;
}

template <class Change>
Image PictureLoader::load_changed(const fs::path& file, const char* name, std::uint32_t options,
                                  Change change, Reload reload) {
    const fs::path own_name = name_within(file, name);
    Image& image = changed_[{own_name, options}];
    if (image) return image;
    const Image source = load(file);
    const glm::ivec2 size = source.size();
    count_pixels(pixels_, size, file);
    std::vector<Color> pixels;
    pixels.reserve(pixel_count(size));
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) pixels.push_back(change(source.pixel({x, y})));
    }
    return image = make_image_once(engine_, own_name, size, pixels, def_, options, std::move(reload));
}

Image PictureLoader::load_keyed(const fs::path& file, Color key) {
    return load_changed(
        file, "keyed", key_number(key),
        [key](Color pixel) { return pixel == key ? Color{0, 0, 0, 0} : pixel; },
        reloading(file,
                  [key](PictureLoader& loader, const fs::path& again) { loader.load_keyed(again, key); }));
}

Image PictureLoader::load_premultiplied(const fs::path& file) {
    const auto straighten = [](Color pixel) {
        if (pixel.a == 0) return pixel;
        const auto divided = [&](int level) {
            return static_cast<std::uint8_t>(std::min((level * 255 + pixel.a / 2) / pixel.a, 255));
        };
        return Color{divided(pixel.r), divided(pixel.g), divided(pixel.b), pixel.a};
    };
    return load_changed(file, "straight", 0, straighten, reloading(file, &PictureLoader::load_premultiplied));
}

}  // namespace strata::detail
