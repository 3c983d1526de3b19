// What a sheet's file says, in any format, checked against itself and the limits, before any image is read.
#pragma once

#include "formats/aseprite/sprite.hpp"
#include "formats/json.hpp"
#include "formats/warnings.hpp"

#include <strata/formats/sheet.hpp>

#include <functional>

namespace strata::detail {

inline constexpr std::uintmax_t max_sheet_text_bytes = std::uintmax_t{64} << 20;
// Aseprite leaves the line breaks of user data unescaped.
inline constexpr JsonRules sheet_json_rules{max_sheet_text_bytes, std::size_t{1} << 22, true};
inline constexpr std::size_t max_sheet_frames = 65'536;
inline constexpr int max_frame_side = 16'384;
inline constexpr std::int64_t max_frame_pixels = std::int64_t{8192} * 8192;
// Of all the frames that are copied to be turned or untrimmed.
inline constexpr std::int64_t max_restored_pixels = std::int64_t{1} << 28;
// Slices in frames, frames in clips and slices in those, together.
inline constexpr std::size_t max_sheet_entries = 2'000'000;

// Gives the file and the place in it. That may take a search, so it is called only for an error.
using SheetPlace = std::function<std::string()>;

// Throws "<place>: <cause>".
[[noreturn]] void fail_in(const SheetPlace& place, const std::string& cause,
                          ErrorCode code = ErrorCode::bad_file);

struct SheetPage {
    SheetPlace place;
    std::optional<std::string> image{};  // as it is written
    std::optional<glm::ivec2> size{};
    bool premultiplied = false;
};

struct PackedFrame {
    SheetPlace place;
    std::size_t page = 0;
    glm::ivec2 corner{};  // in the page
    glm::ivec2 size{};    // upright
    int turns = 0;        // it is stored so many quarter turns clockwise, up to 3
    SheetFrame frame{};   // with no image yet, and its origin in fractions of the untrimmed size

    glm::ivec2 stored_size() const { return turns % 2 == 1 ? glm::ivec2(size.y, size.x) : size; }
};

struct PackedClip {
    std::string name;
    std::vector<std::size_t> frames{};
    ClipDirection direction = ClipDirection::forward;
    int passes = forever;
    std::string data{};
};

struct SheetFile {
    std::vector<SheetPage> pages;  // each has a frame
    std::vector<PackedFrame> frames;
    std::vector<std::vector<Slice>> slices;  // for each frame, with no images yet
    std::vector<PackedClip> clips;           // at least one
    double scale = 1;
};

// What the readers share.
struct SheetReading {
    const std::filesystem::path& path;
    double default_duration;
    Warnings& warnings;
};

bool holds_frames(Json root);
// The result refers to the file.
SheetFile read_json_sheet(const JsonFile& file, const SheetReading& reading);
SheetFile read_atlas_sheet(std::string_view text, const SheetReading& reading);
// Each frame is a page of its own, which names no image.
SheetFile read_aseprite_sheet(const aseprite::Sprite& sprite, const SheetReading& reading);

}  // namespace strata::detail
