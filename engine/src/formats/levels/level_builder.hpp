// The last step of every level loader, which gives their layouts the same conventions.
#pragma once

#include "formats/levels/level_load.hpp"
#include "formats/levels/level_source.hpp"
#include "formats/levels/object_fit.hpp"

#include <strata/tilemap.hpp>

namespace strata::detail {

// Where an object lies in its editor, and how it looks there.
struct ObjectPlacement : ObjectBox {
    Image image{};
    std::optional<Shape> shape = Shape();  // nothing if it does not collide
};

// Owns a new layout, and removes it again unless `finish` returns. Positions are the editor's, and instances
// go on the latest layer.
class LevelBuilder {
public:
    // `level` picks this one out of its file, as LevelOptions::level would.
    LevelBuilder(LevelLoad& load, std::string level, const LayoutDef& def, Rect bounds,
                 Properties properties);
    LevelBuilder(const LevelBuilder&) = delete;
    LevelBuilder& operator=(const LevelBuilder&) = delete;
    ~LevelBuilder();

    // Those of the instances that have none of the game's.
    static void define_types(Engine& engine);

    // Adds a layer in front, with automatic render cells. Whatever its parallax, it lines up with the others
    // while the camera is at the origin.
    Layer add_layer(LayerDef def, Vec2 parallax_origin = {}, std::string class_name = {},
                    Properties properties = {});
    // Whether LevelOptions::solid_layers has a name. `finish` warns of those that nobody asked about.
    bool is_solid_layer(const std::string& name);

    // The grid's (0,0) lies at the position. Every tile of a solid one collides.
    Instance add_tilemap(Vec2 position, Tilemap tilemap, LevelTiles tiles, bool solid);
    // A picture that does not collide, by its top-left corner.
    Instance add_scenery(Vec2 position, Vec2 size, Image image);
    // An instance of the type that the class names. It is fitted to the editor's box, if that has a size, and
    // keeps the type's origin, and its image and shape if it has its own. `dress` gives it the rest of its
    // look, before the hooks of its components run. They may destroy it.
    Instance add_object(ObjectPlacement placement, LevelObject object, FunctionRef<void(Instance)> dress);
    // An unseen child of the latest object that collides by a shape, which is in fractions of its untrimmed
    // box.
    void add_part(Instance parent, ObjectType type, const Shape& shape, LevelObject object);

    Properties& properties() { return level_.properties; }
    // Runs the game's hook.
    Level finish();

private:
    ObjectFit place(Instance instance, ObjectPlacement placement, bool is_path) const;
    Instance spawn(ObjectType type, Vec2 position) const;

    LevelLoad& load_;
    LevelSource source_;
    Layout previous_;
    Level level_;
    std::vector<ObjectFit> fits_;  // of `level_.objects`, if the game has a hook
    Vec2 shift_{};                 // from the editor's coordinates to the latest layer's
    std::set<std::string> solid_candidates_;
    bool finished_ = false;
};

}  // namespace strata::detail
