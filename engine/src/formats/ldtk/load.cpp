// Reads one level of an LDtk project.
#include "base/check.hpp"
#include "formats/ldtk/fields.hpp"
#include "formats/ldtk/pictures.hpp"
#include "formats/ldtk/tiles.hpp"
#include "formats/levels/level_reading.hpp"

#include <glm/common.hpp>
#include <spdlog/fmt/fmt.h>

#include <algorithm>

namespace strata::detail {
namespace ldtk {
namespace {

constexpr std::size_t max_layers = 1024;

Vec2 size_of(Json level) {
    return {whole_number(level.at("pxWid"), 1), whole_number(level.at("pxHei"), 1)};
}

Vec2 coordinates(Json owner, std::string_view x, std::string_view y) {
    const auto read = [](Json value) { return value ? coordinate(value) : 0; };
    return {read(owner.find(x)), read(owner.find(y))};
}

LayoutDef layout_def(Json level, Json root) {
    const Json color = level.find("__bgColor") ? level.find("__bgColor") : root.find("bgColor");
    return {.background = color ? color.color() : Color{0, 0, 0}};
}

// Where the level lies among the others. The names are of a kind that LDtk keeps for itself.
void describe_place(Properties& properties, const Project& project, const LevelEntry& entry, Json level) {
    Property::Array neighbours;
    for (const Json neighbour : level.find("__neighbours").items()) {
        const Json id = neighbour.find("levelIid") ? neighbour.find("levelIid") : neighbour.find("levelUid");
        neighbours.emplace_back(
            Properties({{"level", project.level_name(id)}, {"dir", neighbour.at("dir").string()}}));
    }
    properties.set("__neighbours", std::move(neighbours));
    properties.set("__world", entry.world);
    properties.set("__worldPosition", coordinates(level, "worldX", "worldY"));
    properties.set("__worldDepth", std::int64_t{level.find("worldDepth").integer_or(0)});
}

// Before 0.6, only the definition names it.
Json tileset_uid(Json layer, Json def) {
    if (const Json uid = layer.find("__tilesetDefUid")) return uid;
    const bool automatic = layer.at("__type").string() != "Tiles" && def.find("autoTilesetDefUid");
    return def.find(automatic ? "autoTilesetDefUid" : "tilesetDefUid");
}

// A type with an image of its own needs no tile, nor the file or the warning that comes with one.
PictureRef entity_picture(Project& project, Json entity) {
    const Json tile = entity.find("__tile");
    if (!tile || project.load().has_own_art(entity.at("__identifier").string())) return {};
    const TilesetRect rect = read_tileset_rect(project, tile);
    return project.tileset_part(rect.tileset, rect.corner, rect.size);
}

// It has a look if it has a tile.
Instance spawn_entity(LevelBuilder& builder, const ObjectData& data, const std::optional<EntityLook>& look) {
    const Image tile = builder.image(data.placement.picture);
    // The type's components and their hooks may give it a picture or a drawable of their own.
    const auto shows_tile = [&](Instance instance) {
        return instance.image() == tile && instance.drawable() == nullptr;
    };
    const Instance placed = builder.add_object(data.placement, data.about, [&](Instance instance) {
        if (look && shows_tile(instance)) instance.set_opacity(look->opacity);
    });
    if (look && placed.alive() && shows_tile(placed)) look->fit(builder, placed, data.placement.pivot);
    return placed;
}

class LayerReader {
public:
    LayerReader(Project& project, std::vector<LayerData>& layers, FieldReader& fields, Vec2 level_size)
        : project_(project), layers_(layers), fields_(fields), tiles_(project), level_size_(level_size) {}

    void read(Json layer) {
        const std::string& name = layer.at("__identifier").string();
        const std::string& type = layer.at("__type").string();
        if (type != "Entities" && type != "IntGrid" && type != "Tiles" && type != "AutoLayer") {
            return project_.load().warn(fmt::format("layer {} is left out: its type {} is not supported",
                                                    in_quotes(name), in_quotes(type)));
        }
        const Json def = project_.layer_def(layer.at("layerDefUid"));
        const Vec2 offset = coordinates(layer, "__pxTotalOffsetX", "__pxTotalOffsetY");
        add_layer(layer, def, type);
        if (type == "Entities") {
            const Vec2 moved = project_.load().options().offset * layers_.back().def.parallax;
            const PointGrid grid{offset + moved, static_cast<double>(cell_size_of(layer))};
            const std::vector<Json> entities = layer.find("entityInstances").items();
            project_.load().count_objects(entities.size());
            for (const Json entity : entities) add_entity(entity, offset, grid);
        } else {
            add_tilemaps(layer, def, offset, project_.load().is_solid_layer(name));
        }
    }

    void check_solid_values() const {
        for (const int value : project_.load().options().solid_values) {
            if (!tiles_.has_value(value))
                project_.load().warn(fmt::format("there is no IntGrid value {} to make solid", value));
        }
    }

private:
    // LDtk moves a layer by `factor` times the camera's position. A layer with scaling shrinks towards the
    // level's corner; any other lines up while the camera is at the level's middle.
    void add_layer(Json layer, Json def, const std::string& type) {
        const auto read = [&](const char* key) { return std::clamp(def.find(key).number_or(0), -1.0, 1.0); };
        const Vec2 factor = project_.load().options().parallax
                                ? Vec2(read("parallaxFactorX"), read("parallaxFactorY"))
                                : Vec2{};
        const bool scaling = def.find("parallaxScaling").boolean_or(true);
        const double scale = scaling ? std::max(0.01, 1 - factor.x) : 1;
        const Vec2 middle = (level_size_ - coordinates(layer, "pxOffsetX", "pxOffsetY")) / 2.0;
        layers_.push_back({{.name = layer.at("__identifier").string(),
                            .parallax = (1.0 - factor) / scale,
                            .scale = scale,
                            .opacity = layer.find("__opacity").number_or(1),
                            .visible = layer.find("visible").boolean_or(true)},
                           scaling ? Vec2{} : middle,
                           type});
    }

    void add_tilemaps(Json layer, Json def, Vec2 offset, bool solid) {
        const auto add = [&](TilemapData map, bool is_solid) {
            map.position = offset;
            map.is_solid = is_solid;
            layers_.back().tilemaps.push_back(std::move(map));
        };
        layers_.back().is_for_tiles = true;
        const Json tileset = tileset_uid(layer, def);
        const bool has_values = layer.at("__type").string() == "IntGrid";
        if (has_values) add(tiles_.read_values(layer, def, !tileset), solid);
        if (!tileset) {
            if (layer.find("gridTiles").items().empty() && layer.find("autoLayerTiles").items().empty())
                return;
            return project_.load().warn(fmt::format("layer {} has no tileset, so its tiles are left out",
                                                    in_quotes(layer.at("__identifier").string())));
        }
        for (TilemapData& map : tiles_.read_tiles(layer, def, project_.tileset_def(tileset)))
            add(std::move(map), solid && !has_values);
    }

    void add_entity(Json entity, Vec2 offset, const PointGrid& grid) {
        const Json def = project_.entity_def(entity.at("defUid"));
        const auto side = [&](const char* key) {
            return whole_number(entity.find(key) ? entity.at(key) : def.at(key), 0);
        };
        const Json pivot = entity.find("__pivot");
        ObjectPlacement placement;
        placement.position = offset + number_pair(entity.at("px"));
        placement.size = {side("width"), side("height")};
        placement.anchor = placement.pivot =
            pivot ? number_pair(pivot)
                  : glm::clamp(Vec2(def.at("pivotX").number(), def.at("pivotY").number()), 0.0, 1.0);

        const std::string& name = entity.at("__identifier").string();
        placement.picture = entity_picture(project_, entity);

        Properties properties = fields_.read(entity, grid);
        Property::Array tags;
        for (const Json tag : def.find("tags").items()) tags.emplace_back(tag.string());
        if (!tags.empty()) properties.set("__tags", std::move(tags));
        project_.load().count_copy(properties);

        LevelObject about{.name = name,
                          .class_name = name,
                          .id = entity.find("iid").string_or(""),
                          .kind = LevelObjectKind::entity,
                          .properties = std::move(properties)};
        const std::optional<EntityLook> look =
            placement.picture ? std::optional(EntityLook(def)) : std::nullopt;
        layers_.back().objects.push_back(
            {std::move(placement), std::move(about), [look](LevelBuilder& builder, const ObjectData& data) {
                 return spawn_entity(builder, data, look);
             }});
    }

    Project& project_;
    std::vector<LayerData>& layers_;
    FieldReader& fields_;
    TileReader tiles_;
    Vec2 level_size_;
};

// The level's own file, if the project keeps its levels apart.
std::unique_ptr<JsonFile> external_file(const Project& project, Json level) {
    const Json written = level.find("externalRelPath");
    if (!written || level.find("layerInstances")) return nullptr;
    try {
        const std::filesystem::path path = project.load().finder().follow(project.path(written));
        project.load().add_file(path);
        return std::make_unique<JsonFile>(path, std::initializer_list<std::string_view>{"intGridCsv"});
    } catch (const Error& error) {
        if (error.code() != ErrorCode::not_found) throw;
        written.fail(cause_of(error), error.code());
    }
}

// Throws `limit_exceeded` before any picture is decoded, and leaves every other fault to the reader.
void check_level_pictures(Project& project, Json level) {
    std::vector<PictureUse> pictures;
    std::set<std::string> listed;
    const auto add = [&](Json written) {
        if (written && listed.insert(written.string()).second)
            pictures.push_back({project.load().finder().find(project.path(written))});
    };
    try {
        add(level.find("bgRelPath"));
        for (const Json layer : level.at("layerInstances").items()) {
            for (const Json entity : layer.find("entityInstances").items()) {
                const Json tile = entity.find("__tile");
                if (tile && !project.load().has_own_art(entity.at("__identifier").string()))
                    add(read_tileset_rect(project, tile).tileset.find("relPath"));
            }
            if (const Json tileset = tileset_uid(layer, project.layer_def(layer.at("layerDefUid"))))
                add(project.tileset_def(tileset).find("relPath"));
        }
    } catch (const Error&) {  // NOLINT(*-empty-catch): the reader meets it too, and knows its place
    }
    project.load().check_picture_sizes(pictures);
}

LevelData build_level(LevelLoad& load, const ProjectFile& file, std::size_t index, Json listed) {
    Project project(load, file);
    const std::unique_ptr<JsonFile> external = external_file(project, listed);
    const Json level = external ? external->root() : listed;
    const LevelEntry& entry = file.levels()[index];
    const Json layer_list = level.at("layerInstances");
    if (!layer_list) layer_list.fail("the level has neither layers nor a file of its own");
    const std::vector<Json> layers = layer_list.items();
    if (layers.size() > max_layers) {
        layer_list.fail(fmt::format("{} layers are past the limit of {}", layers.size(), max_layers),
                        ErrorCode::limit_exceeded);
    }

    check_level_pictures(project, level);

    const Vec2 size = size_of(level);
    FieldReader fields(project);
    LevelData data{.def = layout_def(level, file.root()), .has_background = true, .bounds = {{}, size}};
    data.properties =
        fields.read(level, {load.options().offset, file.root().find("defaultGridSize").number_or(16)});
    describe_place(data.properties, project, entry, level);
    add_background(project, level, size, data.layers);

    LayerReader reader(project, data.layers, fields, size);
    std::for_each(layers.rbegin(), layers.rend(), [&](Json layer) { reader.read(layer); });
    if (!load.options().is_part) reader.check_solid_values();

    data.properties.set("__levelOf", fields.referenced_levels());
    return data;
}

}  // namespace
}  // namespace ldtk

LevelData read_ldtk(LevelLoad& load, const ldtk::ProjectFile& project, std::size_t index) {
    if (const auto level = project.read_level(index))
        return ldtk::build_level(load, project, index, level->root());

    // The project has been saved again since its levels were listed.
    const std::filesystem::path& path = project.path();
    std::error_code ignored;
    const auto written = std::filesystem::last_write_time(path, ignored).time_since_epoch();
    const std::string key =
        fmt::format("project {} {}", std::chrono::duration_cast<std::chrono::microseconds>(written).count(),
                    std::filesystem::file_size(path, ignored));
    const auto newer = load.shared().get<ldtk::ProjectFile>(
        key, [&] { return ldtk::ProjectFile(path, read_source_file(path)); });
    const std::size_t place = newer->level_index(project.levels()[index].name);
    const auto level = newer->read_level(place);
    if (!level) newer->root().fail("the file changed while it was read");
    return ldtk::build_level(load, *newer, place, level->root());
}

}  // namespace strata::detail
