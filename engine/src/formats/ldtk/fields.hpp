// The fields of LDtk's entities and levels, as Properties.
#pragma once

#include "formats/ldtk/project.hpp"

namespace strata::detail::ldtk {

// A text of several lines. LDtk escapes its line breaks and backslashes once or twice, depending on whether
// it was edited since the project was opened, and reads both.
std::string unescaped(std::string_view text);

struct TilesetRect {
    Json tileset;
    glm::ivec2 corner;
    glm::ivec2 size;
};

TilesetRect read_tileset_rect(const Project& project, Json rect);

// The grid that a point field counts cells of.
struct PointGrid {
    Vec2 offset{};
    double cell_size = 1;
};

class FieldReader {
public:
    explicit FieldReader(const Project& project) : project_(project) {}

    // The "fieldInstances" of an entity or a level.
    Properties read(Json owner, const PointGrid& grid);
    // For the IID of each entity that a field has named, the name of its level.
    Properties referenced_levels() const { return Properties(referenced_); }

private:
    Property value(std::string_view type, Json json, const PointGrid& grid);
    Property tile(Json json) const;

    const Project& project_;
    std::vector<Properties::Entry> referenced_;
};

}  // namespace strata::detail::ldtk
