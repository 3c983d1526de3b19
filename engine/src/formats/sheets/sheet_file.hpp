// What a sheet's JSON says, checked against itself and the limits, before any image is read.
#pragma once

#include "formats/json.hpp"
#include "formats/warnings.hpp"

#include <strata/formats/sheet.hpp>

namespace strata::detail {

inline constexpr std::uintmax_t max_sheet_file_bytes = std::uintmax_t{64} << 20;
inline constexpr std::size_t max_sheet_frames = 65'536;
inline constexpr int max_frame_side = 16'384;
inline constexpr std::int64_t max_frame_pixels = std::int64_t{8192} * 8192;
// Of all the frames that are copied to be turned or untrimmed.
inline constexpr std::int64_t max_restored_pixels = std::int64_t{1} << 28;
// Slices in frames, frames in clips and points in those, together.
inline constexpr std::size_t max_sheet_entries = 2'000'000;

struct PackedFrame {
    Json source;
    std::size_t page = 0;
    glm::ivec2 corner{};   // in the page
    glm::ivec2 size{};     // upright
    bool rotated = false;  // stored a quarter turn clockwise
    SheetFrame frame;      // with no image yet, and its origin in fractions of the untrimmed size

    glm::ivec2 stored_size() const { return rotated ? glm::ivec2(size.y, size.x) : size; }
};

struct PackedClip {
    std::string name;
    std::vector<std::size_t> frames{};
    ClipDirection direction = ClipDirection::forward;
    int passes = forever;
    std::string data{};
};

struct SheetFile {
    std::vector<Json> pages;  // the objects that name a picture; one may be missing
    std::vector<PackedFrame> frames;
    std::vector<std::vector<Slice>> slices;  // for each frame, with no images yet
    std::vector<PackedClip> clips;           // at least one
    double scale = 1;
};

bool holds_frames(Json root);
SheetFile read_sheet_file(const JsonFile& file, double default_duration, Warnings& warnings);

}  // namespace strata::detail
