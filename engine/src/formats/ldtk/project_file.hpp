// What the levels of an LDtk project share: their list and the definitions. A level is parsed only when it is
// asked for, from its own bytes.
#pragma once

#include "formats/json.hpp"

#include <strata/formats/world.hpp>

#include <map>

namespace strata::detail::ldtk {

struct LevelEntry {
    std::string name{};  // "World/Level" where another world has a level of that name
    std::string world{};
    std::string iid{};
    std::string keys{};  // that lead to it in the file
    std::size_t start = 0, size = 0;
    std::uint64_t digest = 0;  // of those bytes
};

// It never changes, so any thread may use it.
class ProjectFile {
public:
    // Throws `bad_file` if there are no levels. It adds to `infos`, if given, all but their neighbours.
    ProjectFile(const std::filesystem::path& path, std::string_view text,
                std::vector<LevelInfo>* infos = nullptr);

    const std::filesystem::path& path() const { return header_->path(); }
    // Without its levels and worlds.
    Json root() const { return header_->root(); }

    // Of that.
    std::uint64_t digest() const { return digest_; }

    // Those of every world.
    const std::vector<LevelEntry>& levels() const { return levels_; }
    // By its name, by "World/Level" or by its IID; the first for an empty name. Throws `not_found`.
    std::size_t level_index(const std::string& name) const;
    // By its IID, or in old files by its UID. Empty if there is none.
    std::string level_name(Json id) const;
    // Null if the file no longer has it there.
    std::unique_ptr<JsonFile> read_level(std::size_t index) const;

private:
    void list_levels(Json owner, std::string_view list, const std::string& world, const std::string& keys,
                     std::string_view text);

    std::unique_ptr<JsonFile> header_;
    std::uint64_t digest_ = 0;
    std::vector<LevelEntry> levels_;
    std::map<std::string, std::size_t> by_id_;
};

}  // namespace strata::detail::ldtk
