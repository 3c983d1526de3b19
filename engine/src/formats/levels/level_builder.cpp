#include "formats/levels/level_builder.hpp"

#include "api/prepared_spawn.hpp"
#include "base/check.hpp"
#include "base/scope_guard.hpp"
#include "formats/levels/level_saving.hpp"
#include "tilemap/typed_shapes.hpp"

#include <strata/animation.hpp>
#include <strata/detail/api_call.hpp>
#include <strata/engine.hpp>
#include <strata/solid.hpp>

#include <algorithm>

namespace strata::detail {

namespace {

constexpr const char* tilemap_type_name = "level.tilemap";
constexpr const char* scenery_type_name = "level.scenery";
constexpr const char* object_type_name = "level.object";
constexpr std::array own_type_names{tilemap_type_name, scenery_type_name, object_type_name};

ObjectType own_type(Engine& engine, const char* name) {
    const ObjectType known = engine.find_type(name);
    return known ? known : engine.define({.name = name, .origin = {0, 0}});
}

// A line is no box to stand in, so whatever has a size of its own starts where the line does.
void leave_out_path(ObjectPlacement& placement, LevelObjectKind kind, bool has_own_size) {
    if (!has_own_size || kind != LevelObjectKind::polyline) return;
    placement.size = {};
    placement.shape.reset();
}

}  // namespace

void LevelBuilder::define_type(Engine& engine, std::string_view name) {
    for (const char* own : own_type_names) {
        if (name == own) own_type(engine, own);
    }
}

void LevelBuilder::define_types(Engine& engine) {
    for (const char* own : own_type_names) own_type(engine, own);
}

LevelBuilder::LevelBuilder(LevelData data, std::shared_ptr<const LevelOptions> options,
                           std::shared_ptr<LevelAssets> assets)
    : data_(std::move(data)), options_(std::move(options)), assets_(std::move(assets)) {
    engine().state<LevelSaving>();
}

LevelSource LevelBuilder::source() const {
    return {FilePlaces(data_.tally.path()), data_.name_in_file, data_.options.image_def, data_.moved,
            data_.options.is_part};
}

ObjectType LevelBuilder::tilemap_type() const {
    return options_->tilemap_type ? options_->tilemap_type : own_type(engine(), tilemap_type_name);
}

Level LevelBuilder::describe(Layout layout) const {
    const Vec2 offset = data_.options.offset;
    return {.layout = layout,
            .bounds = {data_.bounds.min + offset, data_.bounds.max + offset},
            .properties = data_.properties,
            .tilemap_type = tilemap_type(),
            .warnings = data_.warnings.messages(),
            .files = data_.files,
            .name = data_.name};
}

void LevelBuilder::add_all_pictures() const {
    for (const PictureRef& picture : data_.pictures) image(picture);
}

const LevelBuilder::TileTypes& LevelBuilder::types_of(const DescribedTile& tile) {
    static const TileTypes none;
    const TileInfo& info = tile.info;
    if (tile.def.shapes.empty() && info.class_name.empty() && info.properties.entries().empty()) return none;
    if (const auto known = tile_types_.find(&tile); known != tile_types_.end()) return known->second;
    const auto type_of = [&](const TileShapeInfo& shape) {
        const CallbackScope callbacks;
        return options_->shape_type ? options_->shape_type(info, shape)
                                    : engine().find_type(shape.class_name);
    };
    TileTypes types;
    for (std::size_t index = 0; index < tile.def.shapes.size(); ++index)
        types.shapes.push_back(type_of(info.shapes[index]));
    if (tile.def.shapes.empty())
        types.cell = type_of({{}, info.class_name, info.properties, {{}, tile.def.size}});
    return tile_types_[&tile] = std::move(types);
}

Tileset LevelBuilder::tileset_of(const std::shared_ptr<const TileTable>& table) {
    return assets_->tileset(table, [&] {
        TilesetDef def{.name = table->name, .ids = table->ids};
        def.tiles.reserve(table->tiles.size());
        for (const TileArt& art : table->tiles) {
            TileDef& tile = def.tiles.emplace_back(art.def);
            tile.image = image(art.picture);
            for (std::size_t at = 0; at < art.frames.size(); ++at)
                tile.frames[at].image = image(art.frames[at]);
            if (table->described.empty()) continue;
            const TileTypes& types = types_of(*table->described[def.tiles.size() - 1]);
            for (std::size_t at = 0; at < types.shapes.size(); ++at) tile.shapes[at].type = types.shapes[at];
            tile.cell_type = types.cell;
        }
        try {
            return Tileset(std::move(def));
        } catch (const Error& error) {
            data_.tally.blame(error);
        }
    });
}

void LevelBuilder::prepare() {
    if (data_.check) data_.check(*this);
    for (const LayerData& layer : data_.layers) {
        for (const TilemapData& map : layer.tilemaps) tileset_of(map.table);
    }
}

// The engine's layers line up while the camera is at half the viewport.
Vec2 LevelBuilder::shift_of(std::size_t layer) const {
    const LayerData& data = data_.layers[layer];
    return (Vec2(engine().config().viewport) * 0.5 - data.parallax_origin) * (1.0 - data.def.parallax) +
           data_.options.offset * data.def.parallax;
}

void LevelBuilder::on_layer(std::size_t index, Layer layer, FunctionRef<void()> fn) {
    const auto on_it = set_for_scope(layer_, layer);
    const auto shifted = set_for_scope(shift_, shift_of(index));
    try {
        fn();
    } catch (const Error& error) {
        if (!data_.blames_layers) throw;
        data_.tally.blame(error, "layer " + in_quotes(data_.layers[index].def.name) + ": ");
    }
}

Instance LevelBuilder::noted(Instance instance) {
    if (first_ == Instance()) first_ = instance;
    return instance;
}

Tilemap LevelBuilder::make_tilemap(const TilemapData& data) {
    return Tilemap({tileset_of(data.table), data.grid, data.order, data.is_solid});
}

Instance LevelBuilder::add_tilemap(const TilemapData& data, Tilemap tilemap) {
    const Instance instance = noted(layer_.spawn(tilemap_type(), data.position + shift_));
    instance.set_size({});
    instance.add(std::move(tilemap));
    if (data.is_solid) instance.add(Solid{});
    instance.add(LevelTiles(data.table->info));
    if (data.dress) data.dress(instance);
    return instance;
}

void LevelBuilder::add_scenery(const SceneryData& data) {
    const Instance instance =
        noted(layer_.spawn(own_type(engine(), scenery_type_name), data.position + shift_));
    instance.set_collides(false);
    instance.snap_size(data.size);
    instance.set_image(image(data.picture));
    if (data.dress) data.dress(instance);
}

bool LevelBuilder::keeps_size(Instance instance) const {
    return options_->own_size && instance.is(*options_->own_size);
}

Instance LevelBuilder::add_object(ObjectPlacement placement, LevelObject object,
                                  FunctionRef<void(Instance)> dress) {
    const ObjectType game_type = engine().find_type(object.class_name);
    placement.position += shift_;
    for (Vec2& point : object.points) point += shift_;
    std::optional<ObjectFit> fit;
    const auto prepare = [&](Instance instance) {
        if (!game_type) {
            instance.set_origin(placement.mirrored(placement.pivot));
            instance.set_collides(placement.shape.has_value());
        }
        const bool own_size = keeps_size(instance);
        leave_out_path(placement, object.kind, own_size && instance.size() != Vec2{});
        if (!instance.image()) instance.set_image(image(placement.picture));
        if (placement.shape && instance.shape().is_whole_box()) instance.set_shape(*placement.shape);
        fit.emplace(instance, placement, own_size);
        instance.add(std::move(object));
        dress(instance);
    };
    const auto keep_in_place = [&](Instance) {
        if (fit) fit->keep();
    };
    // An Animator comes first, since its frame decides the picture and the origin.
    const Instance instance =
        noted(spawn_prepared(layer_, game_type ? game_type : own_type(engine(), object_type_name),
                             placement.position, component_type<Animator>(), prepare, keep_in_place));
    keep_in_place(instance);
    fit_ = std::move(fit);
    return instance;
}

void LevelBuilder::add_part(Instance parent, ObjectType type, const Shape& shape, LevelObject object) {
    spawn_collider(parent, type, [&](Instance child) {
        cover_untrimmed_frame(child);
        if (fit_) fit_->add_part(child);
        child.set_shape(shape);
        child.add(std::move(object));
    });
}

ObjectFit LevelBuilder::fit_again(std::size_t layer, const ObjectData& object, Instance instance) const {
    const ObjectType type = instance.type();
    const bool own_size = keeps_size(instance);
    const bool has_size = type.definition().size != Vec2{} || data_.options.own_art->contains(type.name());
    ObjectPlacement placement = object.placement;
    placement.position += shift_of(layer);
    leave_out_path(placement, object.about.kind, own_size && has_size);
    ObjectFit fit = ObjectFit::resume(instance, placement, own_size, has_size);
    instance.each_child([&](Instance child) {
        const auto* about = child.find<const LevelObject>();
        if (about != nullptr && about->id.empty()) fit.add_part(child);
    });
    return fit;
}

void LevelBuilder::run_hook(Instance instance, ObjectFit& fit, const Level& level) const {
    if (!instance.alive() || !instance.has<LevelObject>()) return;
    const CallbackScope callbacks;
    // A copy, since the hook may remove the component.
    options_->on_object(instance, LevelObject(instance.get<LevelObject>()), level);
    fit.keep();
}

}  // namespace strata::detail
