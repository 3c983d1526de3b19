#pragma once

#include "base/asset_cache.hpp"
#include "formats/warnings.hpp"

#include <strata/image.hpp>

#include <map>
#include <optional>
#include <span>

namespace strata::detail {

// Of all the pictures of one level or sheet. A small file can name many that unpack to 256 MiB each.
inline constexpr std::uint64_t max_loaded_pixels = std::uint64_t{1} << 29;

struct PictureUse {
    std::filesystem::path file;
    std::optional<Color> key{};  // see PictureLoader::load_keyed
};

// Reads the pictures of one level or sheet, each once: image files, and the first frames of Aseprite's files.
class PictureLoader {
public:
    PictureLoader(Engine& engine, const ImageDef& def, Warnings& warnings)
        : engine_(engine), def_(def), warnings_(warnings) {}

    // These throw as Engine::load_image does.
    Image load(const std::filesystem::path& file);
    // With the pixels of one colour made transparent.
    Image load_keyed(const std::filesystem::path& file, Color key);
    // For a file whose colours are multiplied by their alpha.
    Image load_premultiplied(const std::filesystem::path& file);

    // Throws `limit_exceeded` if loading them all would, but decodes none. A file that cannot be read counts
    // for nothing.
    void check_sizes(std::span<const PictureUse> pictures);

private:
    glm::ivec2 stated_size(const std::filesystem::path& file);
    template <class Change>
    Image load_changed(const std::filesystem::path& file, const char* name, std::uint32_t options,
                       Change change, Reload reload);
    // Calls `load(loader, file)` with a new loader.
    template <class Load> Reload reloading(const std::filesystem::path& file, Load load) const;

    Engine& engine_;
    ImageDef def_;
    Warnings& warnings_;
    std::map<std::pair<std::filesystem::path, std::uint32_t>, Image> changed_;
    std::map<std::filesystem::path, Image> loaded_;
    std::uint64_t pixels_ = 0;
};

}  // namespace strata::detail
