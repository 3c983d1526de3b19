// Aseprite's tags and slices count the frames of the sprite, whichever of them it exports. Only the names
// that it gives to frames, "<title> (<layer>) #<tag> <number>.aseprite", tell which those are.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace strata::detail {

struct TagSpan {
    std::string_view name;
    std::size_t first = 0, last = 0;  // frames of the sprite
};

struct SpriteFrames {
    std::vector<std::size_t> shown;  // for each of the file's frames, the sprite's
    // If the sheet is split by tags, the file's frames for each tag, which may have none. Otherwise empty.
    std::vector<std::vector<std::size_t>> by_tag;
    // Whether the names show frames that are missing, or that belong to another layer or sprite.
    bool uncertain = false;
};

// Names of any other form are taken to be the sprite's frames in order.
SpriteFrames trace_frames(std::span<const std::string_view> names, std::span<const TagSpan> tags);

}  // namespace strata::detail
