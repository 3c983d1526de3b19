// A Tiled map, an LDtk level, a world of either or a sprite sheet, as a layout.
#pragma once

#include <strata/formats/world.hpp>
#include <strata/strata.hpp>

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace sandbox {

// An empty layer of a world, in its coordinates.
inline constexpr const char* outline_layer = "viewer.outlines";

// One depth of one of a file's worlds.
struct Storey {
    std::string world{};
    int depth = 0;

    bool operator==(const Storey&) const = default;
};

struct DocumentOptions {
    std::string level{};    // empty: the first
    bool art_only = false;  // no parallax, and no shape or text objects
    bool whole = false;     // all the levels of `storey`, if the file has several
    Storey storey{};
};

// What a document was made from. A world's grows as its levels come into view.
struct Sources {
    std::set<std::filesystem::path> files{};
    std::vector<std::string> warnings{};
    std::set<std::string> levels{};               // of a world, whose files and warnings these are
    std::map<std::string, std::string> broken{};  // the errors of a world's levels, by name
};

struct Document {
    bool is_world() const { return !parts.empty(); }

    strata::Layout layout;
    strata::Rect area{};                     // in the editor's pixels
    std::string level{};                     // empty for a sheet or a world
    std::vector<std::string> levels{};       // all of the file's, if it is one of them and not `art_only`
    Storey storey{};                         // of a world
    std::vector<Storey> storeys{};           // all of the file's
    std::vector<strata::LevelInfo> parts{};  // the levels of that one
    std::shared_ptr<Sources> sources = std::make_shared<Sources>();
};

// A sheet becomes its frames from left to right. Throws if the file cannot be read.
Document open_document(strata::Engine& engine, const std::filesystem::path& path,
                       const DocumentOptions& options);

}  // namespace sandbox
