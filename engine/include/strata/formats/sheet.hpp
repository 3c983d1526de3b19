/// @file
/// Sprite sheets as Aseprite, TexturePacker and libGDX write them.
#pragma once

#include <strata/clip.hpp>
#include <strata/error.hpp>
#include <strata/loading.hpp>
#include <strata/nine_patch.hpp>

#include <filesystem>
#include <functional>
#include <map>

namespace strata {

/// Options for load_sheet.
struct SheetOptions {
    /// The picture to use. Empty: the one that the file names, or else the PNG with the file's base name.
    std::filesystem::path image{};
    ImageDef image_def{};  ///< For the picture and its frames.
    /// The name of the clip set. Empty: the file's base name, with a number after it if other clips have
    /// that.
    std::string name{};
    double frame_duration = 0.1;  ///< Positive seconds, for frames that have no duration.
    /// Whether trimmed frames get their transparent border back, and so keep their size and place. Without
    /// it they take less memory, and each frame has an origin: its pivot, or else its untrimmed centre.
    bool untrim = true;
    /// Is given the path of each picture that does not exist, and returns where it is now, or an empty path.
    std::function<std::filesystem::path(const std::filesystem::path&)> redirect{};
};

/// A frame of a sheet. Its image is upright, and its origin is its pivot. Its boxes are its slices, and its
/// points are their pivots.
struct SheetFrame : Frame {
    std::string name{};                ///< As the file has it.
    glm::ivec2 source_size{};          ///< In pixels, before it was trimmed.
    glm::ivec2 offset{};               ///< Where the image lies in that. Zero with `SheetOptions::untrim`.
    std::optional<Borders> borders{};  ///< Its nine-patch borders before it was trimmed, if it has any.
    int index = -1;  ///< Its number among the regions of its name in a libGDX atlas; -1 if it has none.
};

/// A named rectangle from Aseprite, as it is in one frame.
struct Slice {
    std::string name{};                ///< As the file has it.
    std::string data{};                ///< Its user data.
    Rect bounds{};                     ///< In pixels of the untrimmed frame.
    std::optional<Borders> borders{};  ///< What lies around its nine-patch centre.
    std::optional<Vec2> pivot{};       ///< In pixels from the corner of its bounds.
    Image image{};                     ///< The part of the frame's image within its bounds; null if none is.
};

/// What load_sheet gives. Any of its images, or its clip set, keeps the whole sheet in memory.
struct Sheet {
    std::vector<SheetFrame> frames;  ///< In the file's order. At least one.
    /// One for each tag, each list in `animations`, and each name in an atlas. If there are none, one named
    /// "all" has every frame.
    ClipSet clips;
    std::map<std::string, std::string, std::less<>> clip_data;  ///< The tags' user data, by clip.
    std::vector<std::vector<Slice>> slices;                     ///< For each frame.
    double scale = 1;                          ///< What the packer scaled the art by. It is not undone.
    std::vector<std::string> warnings;         ///< What was guessed or left out. Each is logged too.
    std::vector<std::filesystem::path> files;  ///< The sheet's file, and then its pictures.

    /// The first frame of a name. In an atlas, the one with that index, or else with the lowest. Throws
    /// `not_found`.
    const SheetFrame& frame(std::string_view name, std::optional<int> index = {}) const;
    /// The same, but null if there is none.
    const SheetFrame* find_frame(std::string_view name, std::optional<int> index = {}) const;
    /// The slice of a name in a frame. Throws `not_found`, or `invalid_argument` if there is no such frame.
    const Slice& slice(std::string_view name, int frame = 0) const;
    /// The same, but null if that frame has no such slice.
    const Slice* find_slice(std::string_view name, int frame = 0) const;
};

/// Reads a sheet's JSON file or a libGDX atlas with its pictures, or an .aseprite file. Throws `not_found`,
/// `bad_file` or `limit_exceeded` with the file, the place and the cause, or `invalid_argument` for a bad
/// option, and then defines no clips.
/// Loading an unchanged sheet again gives the same images and the same clip set. The set of a changed
/// one takes over the name.
Sheet load_sheet(Engine& engine, const std::filesystem::path& path, const SheetOptions& options = {});
/// The same in the background.
Loaded<Sheet> load_sheet(const Loading& loading, const std::filesystem::path& path,
                         const SheetOptions& options = {});

/// Whether a file is of a kind that load_sheet reads. JSON is if it holds frames, as a map's does not. False
/// if the file cannot be read, or is broken JSON.
bool is_sheet_file(const std::filesystem::path& path);

}  // namespace strata
