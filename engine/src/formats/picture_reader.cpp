#include "formats/picture_reader.hpp"

#include "assets/image_file.hpp"
#include "base/check.hpp"
#include "base/file_kind.hpp"
#include "formats/aseprite/sprite.hpp"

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

std::string key_of_picture(const PictureUse& use) {
    return std::to_string(use.options()) +
           (use.key             ? " keyed "
            : use.premultiplied ? " straight "
                                : " plain ") +
           path_text(use.file);
}

}  // namespace

glm::ivec2 PictureReader::stated_size(const fs::path& file) {
    return *shared_.get<glm::ivec2>("size " + path_text(file), [&]() -> glm::ivec2 {
        try {
            if (file_kind(file).syntax != FileSyntax::aseprite) return read_image_size(file);
            Warnings unheard;
            unheard.keep_quiet();
            return aseprite::read_sprite(read_source_file(file), file, aseprite::Frames::first, unheard).size;
        } catch (const Error&) {
            return {};  // reading it tells why, if anything shows it
        }
    });
}

void PictureReader::check_sizes(std::span<const PictureUse> pictures) {
    std::map<fs::path, std::set<std::string>> copies;
    for (const PictureUse& use : pictures) copies[use.file].insert(key_of_picture(use));
    std::uint64_t images = 0, total = 0;
    for (const auto& [file, keys] : copies) images += keys.size();
    if (images * max_image_pixels <= max_loaded_pixels) return;
    for (const auto& [file, keys] : copies) {
        const glm::ivec2 size = stated_size(file);
        for (std::size_t copy = 0; copy < keys.size(); ++copy) count_pixels(total, size, file);
    }
}

PictureRef PictureReader::white() {
    PictureRef& known = by_key_[""];
    if (!known) known = all_.emplace_back(std::make_shared<Picture>(Picture{.size = {1, 1}}));
    return known;
}

PictureRef PictureReader::read(const PictureUse& use) {
    const std::string key = key_of_picture(use);
    PictureRef& known = by_key_[key];
    if (known) return known;
    known = PictureRef(shared_.get<Picture>("picture " + key, [&] { return read_picture(use, def_); }));
    for (const auto& [file, message] : known.picture()->warnings) warnings_.add(file, message);
    count_pixels(pixels_, known.size(), use.file);
    return all_.emplace_back(known);
}

}  // namespace strata::detail
