// Where a level's pictures and clips came from, so that loading a save can load them again.
#pragma once

#include "formats/levels/moved_files.hpp"
#include "formats/picture.hpp"
#include "saving/asset_names.hpp"

#include <strata/fwd.hpp>
#include <strata/image_def.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace strata::detail {

// Where to look for a file. There are several places if it lies outside the program's folder, since it may
// move with the working directory, with the program, or not at all.
struct FilePlaces {
    FilePlaces() = default;
    explicit FilePlaces(const std::filesystem::path& file);

    // The first that exists, or else the last. There must be one.
    std::filesystem::path find() const;
    void fields(Archive& archive);

    std::vector<std::filesystem::path> paths;
    std::filesystem::path from_program;  // a way that leaves the program's folder; tried before the last path
};

// Without a file, it stands for the white pixel.
struct PictureSource {
    FilePlaces file{};
    ImageDef image_def{};
    std::optional<Color> key{};

    void fields(Archive& archive);
};

// The source of tile clips. It is also a state of a level's own layout, in case a picture has been renamed
// since a save. It is no part of a state hash, and its fields need no layout.
struct LevelSource {
    FilePlaces file{};
    std::string level{};  // in an LDtk project
    ImageDef image_def{};
    std::vector<MovedFile> moved{};
    bool is_part = false;

    void fields(Archive& archive);
};

std::shared_ptr<const AssetRecipe> recipe_of(PictureSource source);
std::shared_ptr<const AssetRecipe> recipe_of(LevelSource source);
// As `add_picture`, and with its recipe.
Image add_level_picture(Engine& engine, const Picture& picture, Husk husk);

// Lets saves load both. That makes no layout, and runs none of the game's code.
void register_level_sources(Engine& engine);

}  // namespace strata::detail
