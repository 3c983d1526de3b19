// Aseprite's tags and slices count the frames of the sprite, whichever of them it exports. Only the names
// that it gives to frames, "<title> (<layer>) #<tag> <number>.aseprite", tell which those are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace strata::detail {

struct TagSpan {
    std::string_view name;
    std::size_t first = 0, last = 0;  // frames of the sprite
};

struct SpriteFrames {
    std::vector<std::size_t> shown{};  // for each of the file's frames, the sprite's
    // If the sheet is split by tags, the file's frames for each tag, which may have none. Otherwise empty.
    std::vector<std::vector<std::size_t>> by_tag{};
    std::size_t first_layer_size = SIZE_MAX;  // in frames, if the sheet is split by layers
    // Whether the names leave a doubt, or show frames that belong to another layer or sprite.
    bool uncertain = false;
};

// If the file is known to be Aseprite's, names of any form count while they differ only in a number. All
// other names are taken to be the sprite's frames in order.
SpriteFrames trace_frames(std::span<const std::string_view> names, std::span<const TagSpan> tags,
                          bool is_aseprites);

}  // namespace strata::detail
