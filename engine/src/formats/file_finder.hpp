// Finds the files that a level or a sheet refers to. Windows and macOS ignore letter case, and macOS how
// accents are composed, so files that were made there often spell a name otherwise than the disk does.
#pragma once

#include "formats/shared_reads.hpp"

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace strata::detail {

// Lists each folder once, so it serves one load.
class FileFinder {
public:
    using Redirect = std::function<std::filesystem::path(const std::filesystem::path&)>;

    // The folders that lead to `file` are taken to be spelled right.
    FileFinder(const std::filesystem::path& file, Redirect redirect, SharedReads* shared = nullptr);

    // The files that a normal path may mean, as the disk spells them: only itself if it is among them.
    std::vector<std::filesystem::path> matches(const std::filesystem::path& path);
    // The one match, or else where the game says that the file has moved, or else the path as it is. Throws
    // `not_found` if several match.
    std::filesystem::path find(const std::filesystem::path& path);
    // The same, but throws `not_found` too if the game's answer does not exist either.
    std::filesystem::path follow(const std::filesystem::path& path);
    // For a message about a file that `find` did not find: the path, and the game's answer if it gave one.
    std::string absence(const std::filesystem::path& path);

    // The paths that the game has redirected, with the files that they led to.
    const std::map<std::filesystem::path, std::filesystem::path>& moved() const { return moved_; }
    // Takes over what another has found.
    void add_moved(const std::map<std::filesystem::path, std::filesystem::path>& more) {
        moved_.insert(more.begin(), more.end());
    }

private:
    using Listing = std::multimap<std::string, std::filesystem::path>;  // names, by their folded form

    const Listing& listing(const std::filesystem::path& folder);
    template <class T, class Make> std::shared_ptr<const T> once(const std::string& key, const Make& make);
    std::filesystem::path respelled(const std::filesystem::path& path);

    std::filesystem::path folder_;
    Redirect redirect_;
    SharedReads* shared_;  // for listings and the game's answers
    std::map<std::filesystem::path, std::shared_ptr<const Listing>> listings_;
    std::map<std::filesystem::path, std::filesystem::path> found_, moved_;
};

// False only if there is no such file. One that cannot be read is left for its reader to refuse.
bool is_present(const std::filesystem::path& path);

}  // namespace strata::detail
