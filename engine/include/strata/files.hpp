/// @file
/// The player's files, in a way that replays can follow.
#pragma once

#include <strata/fwd.hpp>

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace strata {

/// The largest file that Files reads or writes.
inline constexpr std::size_t max_file_bytes = std::size_t{1} << 30;

/// An engine's way to the player's files. See Engine::files.
///
/// A Recorder stores what these calls find, errors included. While a Replayer plays, they give the same
/// answers from memory, and never change the disk. Each error's cause starts with the path.
class Files {
public:
    /// The bytes of a file. Throws `not_found`, `limit_exceeded`, or `bad_file` if it cannot be read.
    std::string read(const std::filesystem::path& path) const;
    /// Makes a file, and its folders if need be, or replaces it in one step: a crash or a full disk leaves
    /// the old one whole. Throws `platform` or `limit_exceeded`.
    void write(const std::filesystem::path& path, std::string_view bytes) const;
    /// The files in a folder, without its folders, each as `folder / name` and in the order of the names'
    /// bytes. A folder that does not exist has none. Throws `platform` if it cannot be listed.
    std::vector<std::filesystem::path> list(const std::filesystem::path& folder) const;
    /// Whether there is such a file. A folder is none.
    bool exists(const std::filesystem::path& path) const;
    /// Deletes a file, if it is there. Throws `platform` if it cannot, or if it is a folder.
    void remove(const std::filesystem::path& path) const;

private:
    friend class Engine;

    explicit Files(Engine& engine) : engine_(&engine) {}

    Engine* engine_;
};

}  // namespace strata
