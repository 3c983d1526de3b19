#pragma once

#include "formats/picture.hpp"
#include "formats/shared_reads.hpp"

#include <map>
#include <span>

namespace strata::detail {

// Of all the pictures of one level or sheet. A small file can name many that unpack to 256 MiB each.
inline constexpr std::uint64_t max_loaded_pixels = std::uint64_t{1} << 29;

// Decodes the pictures of one level or sheet, each once.
class PictureReader {
public:
    PictureReader(const ImageDef& def, Warnings& warnings, SharedReads& shared)
        : def_(def), warnings_(warnings), shared_(shared) {}

    // Throws as Engine::load_image does.
    PictureRef read(const PictureUse& use);
    // One white pixel, which has no file.
    PictureRef white();
    // Throws `limit_exceeded` if reading them all would, but decodes none. A file that cannot be read counts
    // for nothing.
    void check_sizes(std::span<const PictureUse> pictures);

    // In the order in which they were read.
    const std::vector<PictureRef>& all() const { return all_; }

private:
    glm::ivec2 stated_size(const std::filesystem::path& file);

    ImageDef def_;
    Warnings& warnings_;
    SharedReads& shared_;
    std::map<std::string, PictureRef> by_key_;
    std::vector<PictureRef> all_;
    std::uint64_t pixels_ = 0;
};

}  // namespace strata::detail
