// Builds one level of an LDtk project.
#include "base/check.hpp"
#include "formats/ldtk/fields.hpp"
#include "formats/ldtk/pictures.hpp"
#include "formats/ldtk/tiles.hpp"
#include "formats/levels/level_formats.hpp"

#include <strata/engine.hpp>
#include <strata/solid.hpp>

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

LayoutDef layout_def(const LevelEntry& entry, Json level, Json root) {
    const Json color = level.find("__bgColor") ? level.find("__bgColor") : root.find("bgColor");
    return {.name = entry.name, .background = color ? color.color() : Color{0, 0, 0}};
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
Image entity_picture(Project& project, Json entity) {
    const Json tile = entity.find("__tile");
    if (!tile || project.load().has_own_art(entity.at("__identifier").string())) return {};
    const TilesetRect rect = read_tileset_rect(project, tile);
    return project.tileset_part(rect.tileset, rect.corner, rect.size);
}

class LayerReader {
public:
    LayerReader(Project& project, LevelBuilder& builder, FieldReader& fields, Vec2 level_size)
        : project_(project), builder_(builder), fields_(fields), tiles_(project), level_size_(level_size) {}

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
            const PointGrid grid{offset, static_cast<double>(cell_size_of(layer))};
            const std::vector<Json> entities = layer.find("entityInstances").items();
            project_.load().count_objects(entities.size());
            for (const Json entity : entities) add_entity(entity, grid);
        } else {
            add_tilemaps(layer, def, offset, builder_.is_solid_layer(name));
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
        builder_.add_layer({.name = layer.at("__identifier").string(),
                            .parallax = (1.0 - factor) / scale,
                            .scale = scale,
                            .opacity = layer.find("__opacity").number_or(1),
                            .visible = layer.find("visible").boolean_or(true)},
                           scaling ? Vec2{} : middle, type);
    }

    void add_tilemaps(Json layer, Json def, Vec2 offset, bool solid) {
        const Json tileset = tileset_uid(layer, def);
        const bool has_values = layer.at("__type").string() == "IntGrid";
        if (has_values) {
            LayerTiles values = tiles_.read_values(layer, def);
            const Instance grid =
                builder_.add_tilemap(offset, std::move(values.tilemaps.front()), values.info, solid);
            grid.set_visible(!tileset);
            if (values.has_solid_values) grid.add(Solid{});
        }
        if (!tileset) {
            if (layer.find("gridTiles").items().empty() && layer.find("autoLayerTiles").items().empty())
                return;
            return project_.load().warn(fmt::format("layer {} has no tileset, so its tiles are left out",
                                                    in_quotes(layer.at("__identifier").string())));
        }
        LayerTiles pictures = tiles_.read_tiles(layer, def, project_.tileset_def(tileset));
        for (Tilemap& tilemap : pictures.tilemaps)
            builder_.add_tilemap(offset, std::move(tilemap), pictures.info, solid && !has_values);
    }

    void add_entity(Json entity, const PointGrid& grid) {
        const Json def = project_.entity_def(entity.at("defUid"));
        const auto side = [&](const char* key) {
            return whole_number(entity.find(key) ? entity.at(key) : def.at(key), 0);
        };
        const Json pivot = entity.find("__pivot");
        ObjectPlacement placement;
        placement.position = grid.offset + number_pair(entity.at("px"));
        placement.size = {side("width"), side("height")};
        placement.anchor = placement.pivot =
            pivot ? number_pair(pivot)
                  : glm::clamp(Vec2(def.at("pivotX").number(), def.at("pivotY").number()), 0.0, 1.0);

        const std::string& name = entity.at("__identifier").string();
        placement.image = entity_picture(project_, entity);

        Properties properties = fields_.read(entity, grid);
        Property::Array tags;
        for (const Json tag : def.find("tags").items()) tags.emplace_back(tag.string());
        if (!tags.empty()) properties.set("__tags", std::move(tags));
        project_.load().count_copy(properties);

        // The type's components and their hooks may give it a picture or a drawable of their own.
        const auto shows_tile = [&](Instance instance) {
            return placement.image && instance.image() == placement.image && instance.drawable() == nullptr;
        };
        const auto dress = [&](Instance instance) {
            if (shows_tile(instance)) instance.set_opacity(def.find("tileOpacity").number_or(1));
        };
        const Instance placed = builder_.add_object(placement,
                                                    {.name = name,
                                                     .class_name = name,
                                                     .id = entity.find("iid").string_or(""),
                                                     .kind = LevelObjectKind::entity,
                                                     .properties = std::move(properties)},
                                                    dress);
        if (placed.alive() && shows_tile(placed)) fit_entity_picture(project_, placed, def, placement.pivot);
    }

    Project& project_;
    LevelBuilder& builder_;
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

// The pictures that build_level reads or makes.
void load_pictures(LevelLoad& load, const ProjectFile& file) {
    Project project(load, file);
    const std::size_t index = file.level_index(load.options().level);
    const std::unique_ptr<JsonFile> inner = file.read_level(index);
    if (!inner) file.root().fail("the file changed while it was read");
    const std::unique_ptr<JsonFile> external = external_file(project, inner->root());
    const Json level = (external ? external : inner)->root();
    check_level_pictures(project, level);
    if (const Json background = level.find("bgRelPath")) project.image(background);
    for (const Json layer : level.at("layerInstances").items()) {
        const std::string& type = layer.at("__type").string();
        if (type == "Entities") {
            for (const Json entity : layer.find("entityInstances").items()) entity_picture(project, entity);
        } else if (type == "IntGrid" || type == "Tiles" || type == "AutoLayer") {
            if (type == "IntGrid") white_pixel(load.engine());
            if (const Json tileset = tileset_uid(layer, project.layer_def(layer.at("layerDefUid"))))
                project.tileset_image(project.tileset_def(tileset));
        }
    }
}

Level build_level(LevelLoad& load, const ProjectFile& file) {
    Project project(load, file);
    const std::size_t index = file.level_index(load.options().level);
    const std::unique_ptr<JsonFile> inner = file.read_level(index);
    if (!inner) file.root().fail("the file changed while it was read");
    const std::unique_ptr<JsonFile> external = external_file(project, inner->root());
    const Json level = (external ? external : inner)->root();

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
    Properties properties =
        fields.read(level, {.cell_size = file.root().find("defaultGridSize").number_or(16)});
    describe_place(properties, project, entry, level);
    LevelBuilder builder(load, entry.name, layout_def(entry, level, file.root()), {{}, size},
                         std::move(properties));
    add_background(project, builder, level, size);

    LayerReader reader(project, builder, fields, size);
    std::for_each(layers.rbegin(), layers.rend(), [&](Json layer) { reader.read(layer); });
    reader.check_solid_values();

    builder.properties().set("__levelOf", fields.referenced_levels());
    return builder.finish();
}

}  // namespace
}  // namespace ldtk

Level load_ldtk(LevelLoad& load, const ldtk::ProjectFile& project) {
    return ldtk::build_level(load, project);
}

void load_ldtk_assets(LevelLoad& load, const ldtk::ProjectFile& project) {
    ldtk::load_pictures(load, project);
}

}  // namespace strata::detail
