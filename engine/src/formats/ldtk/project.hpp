// An LDtk project's definitions and images, as one load sees them.
#pragma once

#include "formats/ldtk/project_file.hpp"
#include "formats/levels/level_load.hpp"

#include <map>

namespace strata::detail::ldtk {

// No place or size, in pixels, is further from zero.
inline constexpr int max_coordinate = 1 << 28;

// Throws `bad_file` below `least`, and `limit_exceeded` above `most`.
int whole_number(Json value, int least, int most = max_coordinate);
// A place in pixels.
int coordinate(Json value);
// The items of an array that must have so many.
std::vector<Json> tuple(Json array, std::size_t count);
// [x, y], as places in pixels or as any numbers.
glm::ivec2 pixel_pair(Json array);
Vec2 number_pair(Json array);

class Project {
public:
    Project(LevelLoad& load, const ProjectFile& file);

    LevelLoad& load() const { return load_; }
    const ProjectFile& file() const { return file_; }
    // By its IID, or in old files by its UID. Empty if there is none.
    std::string level_name(Json id) const;

    // The definitions that a UID names.
    Json layer_def(Json uid) const { return definition(layers_, uid, "layer"); }
    Json entity_def(Json uid) const { return definition(entities_, uid, "entity"); }
    Json tileset_def(Json uid) const { return definition(tilesets_, uid, "tileset"); }
    // Missing if there is none.
    Json find_field_def(Json uid) const;

    // Paths start at the project, even those in a level's own file.
    std::filesystem::path path(Json written) const;
    // Null, with a warning, for a file that cannot be read and need not be shown.
    PictureRef image(Json written, bool is_shown = true);
    // The same, and for a tileset that has no file.
    PictureRef tileset_image(Json def, bool is_shown = false);
    // What there is of a rectangle of that; null, with a warning, if nothing.
    PictureRef tileset_part(Json def, glm::ivec2 corner, glm::ivec2 size);

private:
    using Definitions = std::map<int, Json>;

    static Json definition(const Definitions& known, Json uid, std::string_view kind);

    LevelLoad& load_;
    const ProjectFile& file_;
    Definitions layers_, entities_, tilesets_, fields_;
    std::map<std::string, PictureRef> images_;
};

}  // namespace strata::detail::ldtk
