// What one level has used of its limits.
#pragma once

#include <strata/formats/level.hpp>

#include <span>

namespace strata::detail {

// Each count throws `limit_exceeded`.
class LevelTally {
public:
    LevelTally() = default;
    explicit LevelTally(std::filesystem::path path) : path_(std::move(path)) {}

    // The level's file.
    const std::filesystem::path& path() const { return path_; }

    // Throws an error of the engine's again, as one of that file.
    [[noreturn]] void blame(const Error& error, const std::string& place = {}) const;

    // Counts a copy of what a file says once for many objects, layers or tiles, so that a small file cannot
    // fill the memory.
    void count_copy(std::size_t bytes);
    void count_copy(const Properties& properties);
    void count_copy(std::span<const TileShapeInfo> shapes);
    // Count what is about to be made. For chunks, see ChunkCount.
    void count_objects(std::size_t count);
    void count_chunks(double count);
    void count_all(const LevelTally& other);

private:
    std::filesystem::path path_;
    std::uint64_t copied_bytes_ = 0;
    std::size_t objects_ = 0;
    double chunks_ = 0;
};

}  // namespace strata::detail
