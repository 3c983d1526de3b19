#pragma once

#include "formats/file_finder.hpp"
#include "formats/picture_loader.hpp"
#include "formats/warnings.hpp"

#include <strata/formats/level.hpp>
#include <strata/image.hpp>

#include <optional>
#include <set>
#include <span>

namespace strata::detail {

// What the steps of one call of load_level share.
class LevelLoad {
public:
    LevelLoad(Engine& engine, const std::filesystem::path& path, const LevelOptions& options)
        : engine_(engine), path_(path), options_(options), files_{path}, finder_(path, options.redirect),
          pictures_(engine, options.image_def, warnings_) {}

    Engine& engine() const { return engine_; }
    const std::filesystem::path& path() const { return path_; }
    const LevelOptions& options() const { return options_; }

    // Finds and decodes each file once. Pixels of the key's colour become transparent. Throws as
    // Engine::load_image does.
    Image image(const std::filesystem::path& file, std::optional<Color> key = {});
    // For a picture that nothing may show: null, with a warning, if it is nowhere to be found or cannot be
    // read.
    Image optional_image(const std::filesystem::path& file, std::optional<Color> key = {});
    // Before any is decoded, for pictures that have been found. Throws `limit_exceeded`.
    void check_picture_sizes(std::span<const PictureUse> pictures);
    // Whether the game's type of that name shows art of its own, for which the editor's tile only stands in.
    bool has_own_art(std::string_view class_name) const;

    FileFinder& finder() { return finder_; }
    // For a property that names a file, which need not exist.
    std::filesystem::path linked_file(const std::filesystem::path& file);

    // Notes a file other than an image for Level::files.
    void add_file(const std::filesystem::path& file) { files_.insert(file); }
    const std::set<std::filesystem::path>& files() const { return files_; }

    // Counts a copy of what a file says once for many objects, layers or tiles, so that a small file cannot
    // fill the memory. Throws `limit_exceeded`.
    void count_copy(std::size_t bytes);
    void count_copy(const Properties& properties);
    void count_copy(std::span<const TileShapeInfo> shapes);
    // Count what is about to be made, and throw likewise. For chunks, see ChunkCount.
    void count_objects(std::size_t count);
    void count_chunks(double count);

    void warn(std::string_view message) { warnings_.add(path_, message); }
    Warnings& warnings() { return warnings_; }

private:
    Engine& engine_;
    std::filesystem::path path_;
    const LevelOptions& options_;
    Warnings warnings_;
    std::set<std::filesystem::path> files_, unreadable_;
    std::uint64_t copied_bytes_ = 0;
    std::size_t objects_ = 0;
    double chunks_ = 0;
    FileFinder finder_;
    PictureLoader pictures_;
};

}  // namespace strata::detail
