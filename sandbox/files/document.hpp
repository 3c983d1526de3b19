// A Tiled map, an LDtk level or a sprite sheet, as a layout.
#pragma once

#include <strata/strata.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace sandbox {

struct DocumentOptions {
    std::string level{};    // empty: the first
    bool art_only = false;  // no parallax, and no shape or text objects
};

struct Document {
    strata::Layout layout;
    strata::Rect area{};                         // in the editor's pixels
    std::string level{};                         // empty for a sheet
    std::vector<std::string> levels{};           // all of the file's, unless `art_only`
    std::vector<std::filesystem::path> files{};  // that it was made from
    std::vector<std::string> warnings{};
    std::vector<strata::Instance> markers{};  // the objects that have no picture
};

// A sheet becomes its frames from left to right. Throws if the file cannot be read.
Document open_document(strata::Engine& engine, const std::filesystem::path& path,
                       const DocumentOptions& options);

}  // namespace sandbox
