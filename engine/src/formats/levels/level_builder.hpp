// Makes the instances of a level that has been read, with the same conventions for every editor.
#pragma once

#include "formats/levels/level_assets.hpp"
#include "formats/levels/level_source.hpp"

namespace strata::detail {

class LevelBuilder {
public:
    // What a tile's shapes and its cell collide as.
    struct TileTypes {
        std::vector<ObjectType> shapes;
        ObjectType cell;
    };

    LevelBuilder(LevelData data, std::shared_ptr<const LevelOptions> options,
                 std::shared_ptr<LevelAssets> assets);

    // Those of the instances that have none of the game's. It ignores any other name.
    static void define_type(Engine& engine, std::string_view name);
    static void define_types(Engine& engine);

    Engine& engine() const { return assets_->engine(); }
    LevelData& data() { return data_; }
    const LevelOptions& options() const { return *options_; }
    std::size_t step_count() const { return data_.step_count(static_cast<bool>(options_->on_object)); }
    LevelSource source() const;
    // All but its layers and its objects.
    Level describe(Layout layout) const;
    // For what a format works out once in a level.
    template <class T> T& state() { return states_.get<T>(*this); }

    Image image(const PictureRef& picture) const { return assets_->image(picture); }
    void add_all_pictures() const;
    const TileTypes& types_of(const DescribedTile& tile);
    // Checks the limits, and makes the tilesets.
    void prepare();

    // Runs `fn`, whose instances go on a layer that stands for one of the level's. Whatever its parallax,
    // that lines up with the others while the camera is at its parallax origin.
    void on_layer(std::size_t index, Layer layer, FunctionRef<void()> fn);

    // Without its cells.
    Tilemap make_tilemap(const TilemapData& data);
    Instance add_tilemap(const TilemapData& data, Tilemap tilemap);
    void add_scenery(const SceneryData& data);
    // An instance of the type that the class names. It is fitted to the editor's box, if that has a size, and
    // keeps the type's origin, and its image and shape if it has its own. `dress` gives it the rest of its
    // look, before the hooks of its components run. They may destroy it.
    Instance add_object(ObjectPlacement placement, LevelObject object, FunctionRef<void(Instance)> dress);
    // An unseen child of the latest object that collides by a shape, which is in fractions of its untrimmed
    // box.
    void add_part(Instance parent, ObjectType type, const Shape& shape, LevelObject object);

    // The fit of the latest object, and that of an earlier one as it stands now.
    std::optional<ObjectFit> take_fit() { return std::exchange(fit_, std::nullopt); }
    ObjectFit fit_again(std::size_t layer, const ObjectData& object, Instance instance) const;
    // Runs the game's hook, unless the object is gone.
    void run_hook(Instance instance, ObjectFit& fit, const Level& level) const;

    // The first that it has spawned, or null.
    Instance first_instance() const { return first_; }

private:
    Vec2 shift_of(std::size_t layer) const;
    ObjectType tilemap_type() const;
    Tileset tileset_of(const std::shared_ptr<const TileTable>& table);
    bool keeps_size(Instance instance) const;
    Instance noted(Instance instance);

    LevelData data_;
    std::shared_ptr<const LevelOptions> options_;
    std::shared_ptr<LevelAssets> assets_;
    std::map<const DescribedTile*, TileTypes> tile_types_;
    StateBag states_;

    Layer layer_;
    Vec2 shift_{};  // from the editor's coordinates to that layer's
    std::optional<ObjectFit> fit_;
    Instance first_;
};

}  // namespace strata::detail
