// The pictures of levels and sheets, between being decoded and becoming an engine's images.
#pragma once

#include "assets/bitmap.hpp"
#include "base/asset_cache.hpp"
#include "formats/warnings.hpp"

#include <strata/image.hpp>

#include <memory>
#include <optional>

namespace strata::detail {

// An image file, or the first frame of an Aseprite file.
struct PictureUse {
    std::filesystem::path file{};
    std::optional<Color> key{};  // pixels of this colour become transparent
    bool premultiplied = false;  // its colours are multiplied by their alpha

    // What saves know it by.
    std::filesystem::path name() const;
    std::uint32_t options() const;
};

struct Picture {
    PictureUse use{};
    glm::ivec2 size{};
    std::vector<Warnings::Entry> warnings{};
    mutable DecodedImage decoded{};  // only the game's thread touches it, and takes it once
};

// A region of a picture, or nothing.
class PictureRef {
public:
    PictureRef() = default;
    explicit PictureRef(std::shared_ptr<const Picture> picture)
        : picture_(std::move(picture)), size_(picture_->size) {}

    explicit operator bool() const { return picture_ != nullptr; }
    const std::shared_ptr<const Picture>& picture() const { return picture_; }
    glm::ivec2 corner() const { return corner_; }
    glm::ivec2 size() const { return size_; }
    // Throws as Image::region does.
    PictureRef region(glm::ivec2 corner, glm::ivec2 size) const;

private:
    std::shared_ptr<const Picture> picture_;
    glm::ivec2 corner_{}, size_{};
};

// Needs no engine. Throws as Engine::load_image does.
Picture read_picture(const PictureUse& use, const ImageDef& def);
// Takes its pixels.
Image add_picture(Engine& engine, const Picture& picture, Husk husk = Husk::left);

}  // namespace strata::detail
