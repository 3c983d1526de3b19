#include "formats/levels/level_builder.hpp"

#include "api/prepared_spawn.hpp"
#include "base/check.hpp"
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

ObjectType own_type(Engine& engine, const char* name) {
    const ObjectType known = engine.find_type(name);
    return known ? known : engine.define({.name = name, .origin = {0, 0}});
}

}  // namespace

void LevelBuilder::define_types(Engine& engine) {
    for (const char* name : {tilemap_type_name, scenery_type_name, object_type_name}) own_type(engine, name);
}

LevelBuilder::LevelBuilder(LevelLoad& load, std::string level, const LayoutDef& def, Rect bounds,
                           Properties properties)
    : load_(load), source_(source_of_level(load.path(), std::move(level), load.options().image_def)),
      previous_(load.engine().upcoming()) {
    const ObjectType chosen = load.options().tilemap_type;
    level_.tilemap_type = chosen ? chosen : own_type(load.engine(), tilemap_type_name);
    level_.bounds = bounds;
    level_.properties = std::move(properties);
    level_.layout = load.engine().add_layout(def);
    level_.layout.state<LevelSource>() = source_;
}

LevelBuilder::~LevelBuilder() {
    if (finished_ || !level_.layout) return;
    Engine& engine = load_.engine();
    try {
        if (previous_ && engine.upcoming() == level_.layout) engine.go_to(previous_);  // the hook went to it
        engine.discard_layout(level_.layout);
    } catch (const Error& error) {
        log_warning(cause_of(error));
    }
}

Layer LevelBuilder::add_layer(LayerDef def, Vec2 parallax_origin, std::string class_name,
                              Properties properties) {
    if (!load_.options().parallax) def.parallax = {1, 1};
    // The engine's layers line up while the camera is at half the viewport.
    shift_ = (Vec2(load_.engine().config().viewport) * 0.5 - parallax_origin) * (1.0 - def.parallax);
    level_.layers.push_back({level_.layout.add_layer(def), std::move(class_name), std::move(properties)});
    return level_.layers.back().layer;
}

bool LevelBuilder::is_solid_layer(const std::string& name) {
    solid_candidates_.insert(name);
    return std::ranges::count(load_.options().solid_layers, name) > 0;
}

Instance LevelBuilder::add_tilemap(Vec2 position, Tilemap tilemap, LevelTiles tiles, bool solid) {
    const Instance instance = spawn(level_.tilemap_type, position);
    instance.set_size({});
    tilemap.set_cells_collide(solid);
    instance.add(std::move(tilemap));
    if (solid) instance.add(Solid{});
    instance.add(std::move(tiles));
    level_.layers.back().tilemaps.push_back(instance);
    return instance;
}

Instance LevelBuilder::add_scenery(Vec2 position, Vec2 size, Image image) {
    const Instance instance = spawn(own_type(load_.engine(), scenery_type_name), position);
    instance.set_collides(false);
    instance.snap_size(size);
    instance.set_image(image);
    return instance;
}

Instance LevelBuilder::add_object(ObjectPlacement placement, LevelObject object,
                                  FunctionRef<void(Instance)> dress) {
    const ObjectType game_type = load_.engine().find_type(object.class_name);
    placement.position += shift_;
    for (Vec2& point : object.points) point += shift_;
    std::optional<ObjectFit> fit;
    const auto prepare = [&](Instance instance) {
        if (!game_type) {
            instance.set_origin(placement.mirrored(placement.pivot));
            instance.set_collides(placement.shape.has_value());
        }
        fit = place(instance, placement, object.kind == LevelObjectKind::polyline);
        instance.add(std::move(object));
        dress(instance);
    };
    const auto keep_in_place = [&](Instance) {
        if (fit) fit->keep();
    };
    // An Animator comes first, since its frame decides the picture and the origin.
    const Instance instance = spawn_prepared(
        level_.layers.back().layer, game_type ? game_type : own_type(load_.engine(), object_type_name),
        placement.position, component_type<Animator>(), prepare, keep_in_place);
    keep_in_place(instance);
    if (fit && load_.options().on_object) fits_.push_back(*fit);
    return level_.objects.emplace_back(instance);
}

ObjectFit LevelBuilder::place(Instance instance, ObjectPlacement placement, bool is_path) const {
    const std::optional<Filter>& wanted = load_.options().own_size;
    const bool own_size = wanted && instance.is(*wanted);
    // A line is no box to stand in, so whatever has a size of its own starts where the line does.
    if (own_size && is_path && instance.size() != Vec2{}) {
        placement.size = {};
        placement.shape.reset();
    }
    if (!instance.image()) instance.set_image(placement.image);
    if (placement.shape && instance.shape().is_whole_box()) instance.set_shape(*placement.shape);
    return {instance, placement, own_size};
}

void LevelBuilder::add_part(Instance parent, ObjectType type, const Shape& shape, LevelObject object) {
    spawn_collider(parent, type, [&](Instance child) {
        cover_untrimmed_frame(child);
        if (load_.options().on_object) fits_.back().add_part(child);
        child.set_shape(shape);
        child.add(std::move(object));
    });
}

Level LevelBuilder::finish() {
    source_.moved = moved_files(load_.path(), load_.finder());
    level_.layout.state<LevelSource>() = source_;
    const LevelOptions& options = load_.options();
    for (const std::string& name : options.solid_layers) {
        if (!solid_candidates_.contains(name)) {
            load_.warn("there is no tile layer " + in_quotes(name) + " to make solid");
        }
    }
    level_.warnings = load_.warnings().messages();
    level_.files.assign(load_.files().begin(), load_.files().end());
    for (std::size_t index = 0; index < fits_.size(); ++index) {
        const Instance instance = level_.objects[index];
        if (!instance.alive() || !instance.has<LevelObject>()) continue;
        const detail::CallbackScope callbacks;
        // A copy, since the hook may remove the component.
        options.on_object(instance, LevelObject(instance.get<LevelObject>()), level_);
        fits_[index].keep();
    }
    std::erase_if(level_.objects, [](Instance instance) { return !instance.alive(); });
    mark_level_loaded(load_.engine(), source_);
    finished_ = true;
    return std::move(level_);
}

Instance LevelBuilder::spawn(ObjectType type, Vec2 position) const {
    return level_.layers.back().layer.spawn(type, position + shift_);
}

}  // namespace strata::detail
