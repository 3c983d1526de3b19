// Square worlds of levels in a temporary folder, as Tiled and LDtk would save them.
#pragma once

#include <filesystem>

namespace bench {

enum class Editor { tiled, ldtk };

// A level has 64 by 64 cells of 16 pixels, in a layer of ground and one of walls, from a sheet of 1,024
// tiles. It has 200 objects of the class "tree" and 20 of "slime". The middle of the world is at (0,0).
class WorldFiles {
public:
    static constexpr int level_side = 1024;

    WorldFiles(Editor editor, int levels_across);
    WorldFiles(const WorldFiles&) = delete;
    WorldFiles& operator=(const WorldFiles&) = delete;
    ~WorldFiles() { std::filesystem::remove_all(path_.parent_path()); }

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace bench
