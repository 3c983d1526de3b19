// A sheet that has been read and decoded, which takes no engine.
#pragma once

#include "formats/picture.hpp"
#include "formats/sheets/sheet_file.hpp"

#include <array>

namespace strata::detail {

// Where a frame's image comes from. Frames that the packer merged are equal, and share one.
struct FrameCut {
    std::size_t page = 0;
    glm::ivec2 corner{}, size{};  // of the stored pixels; the size is upright
    int turns = 0;
    glm::ivec2 canvas{}, offset{};  // the image's size, and where those pixels go in it

    FrameCut(const PackedFrame& packed, bool untrim)
        : page(packed.page), corner(packed.corner), size(packed.size), turns(packed.turns),
          canvas(untrim ? packed.frame.source_size : glm::ivec2(std::max(size.x, 1), std::max(size.y, 1))),
          offset(untrim ? packed.frame.offset : glm::ivec2()) {}

    bool is_region() const { return turns == 0 && canvas == size && offset == glm::ivec2(); }
    // Where a pixel of the upright frame lies among the stored ones.
    glm::ivec2 stored(glm::ivec2 upright) const {
        const glm::ivec2 opposite = size - 1 - upright;
        if (turns == 1) return {opposite.y, upright.x};
        if (turns == 3) return {upright.y, opposite.x};
        return turns == 2 ? opposite : upright;
    }
    auto key() const {
        return std::tuple(
            page, turns,
            std::array{corner.x, corner.y, size.x, size.y, canvas.x, canvas.y, offset.x, offset.y});
    }
    bool operator<(const FrameCut& other) const { return key() < other.key(); }
};

struct SheetData {
    SheetFile file{};  // whose places can no longer be asked for
    std::vector<PictureRef> pages{};
    bool is_painted = false;  // its pages come from its own file
    std::vector<std::filesystem::path> files{};
    std::map<std::filesystem::path, std::filesystem::path> redirected{};  // the game's answers, by full path
    Warnings warnings{};
};

// The result takes over the warnings.
SheetData read_sheet(const std::filesystem::path& path, SheetOptions options, Warnings& warnings);
// Gives an engine its images and its clips.
Sheet cut_sheet(Engine& engine, const std::filesystem::path& path, const SheetOptions& options,
                SheetData data, bool with_clips = true);

}  // namespace strata::detail
