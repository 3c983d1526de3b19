#include "base/check.hpp"
#include "formats/tiled/external_files.hpp"

#include <algorithm>

namespace strata::detail::tiled {

namespace {

std::vector<Vec2> read_points(const Node& object, const char* name) {
    std::vector<Vec2> points;
    if (!object.is_xml()) {
        for (const Node& point : object.list(name, {})) points.push_back(point.pair("x", "y"));
        return points;
    }
    const std::string text = object.child(name).text("points");
    for (std::size_t at = 0; (at = text.find_first_not_of(' ', at)) != std::string::npos;) {
        const std::string_view pair = std::string_view(text).substr(at, text.find(' ', at) - at);
        const std::size_t comma = pair.find(',');
        const auto x = parse_number(pair.substr(0, comma));
        const auto y = parse_number(pair.substr(comma + 1));
        if (comma == std::string_view::npos || !x || !y) object.fail(in_quotes(pair) + " is not a point");
        points.emplace_back(*x, *y);
        at += pair.size();
    }
    return points;
}

void read_shape(const Node& node, LevelObject& about) {
    const auto marked = [&](const char* name) {
        return node.is_xml() ? !!node.child(name) : node.flag(name);
    };
    if (marked("ellipse")) about.kind = LevelObjectKind::ellipse;
    if (marked("capsule")) about.kind = LevelObjectKind::capsule;
    if (marked("point")) about.kind = LevelObjectKind::point;
    if (node.child("polygon") || node.child("polyline")) {
        const bool closed = !!node.child("polygon");
        about.kind = closed ? LevelObjectKind::polygon : LevelObjectKind::polyline;
        about.points = read_points(node, closed ? "polygon" : "polyline");
    }
}

// Sets an object's tile and flips, and returns false if no tileset has the tile.
bool set_tile(Object& object, std::uint32_t gid, const MapTilesets& tilesets) {
    object.about.kind = LevelObjectKind::tile;
    object.flip = {(gid & flipped_x) != 0, (gid & flipped_y) != 0};
    object.transpose = (gid & transposed) != 0;
    object.turned = (gid & turned_120) != 0;
    object.tile = nullptr;
    object.missing_file = missing_file(tilesets, gid);
    const auto after = tilesets.upper_bound(gid & gid_number);
    if (after == tilesets.begin()) return false;
    const auto& [first_gid, set] = *std::prev(after);
    const auto tile = set->tiles.find((gid & gid_number) - first_gid);
    if (tile == set->tiles.end()) return false;
    object.tileset = set;
    object.tile = &tile->second;
    object.tile_id = tile->first;
    return true;
}

}  // namespace

Object ExternalFiles::object(const Node& node, const MapTilesets& tilesets) {
    Object object = read_object(node, tilesets);
    LevelObject& about = object.about;
    if (object.tile != nullptr) {
        load_.count_copy(object.tile->info.class_name.size());
        load_.count_copy(object.tile->info.shapes);
        if (about.class_name.empty()) about.class_name = object.tile->info.class_name;
        about.properties = properties_.overlaid(object.tile->own_properties, about.properties);
        if (!object.tile->picture && object.tile->def.frames.empty() && object.missing_file.empty())
            load_.warn("the tile of object " + about.id + " has no image");
    }
    // Art of its own stands in for a picture, but not for all that a tileset says.
    if (!object.missing_file.empty() &&
        (missing_tilesets_.contains(object.missing_file) || !load_.has_own_art(about.class_name)))
        require(object.missing_file, node, "object " + about.id);
    about.properties = properties_.with_defaults(about.class_name, "object", std::move(about.properties));
    return object;
}

Object ExternalFiles::read_object(const Node& node, const MapTilesets& tilesets) {
    const std::filesystem::path base = node.path("template");
    Object object =
        base.empty() ? Object() : node.blamed([&] { return object_template(load_.finder().follow(base)); });
    LevelObject& about = object.about;
    load_.count_copy(about.name.size() + about.class_name.size() + object.text.size() +
                     std::span(about.points).size_bytes());
    about.id = node.has("id") ? std::to_string(node.integer("id")) : "";
    // An empty name, class or size does not override a template's.
    if (const std::string name = node.text("name"); !name.empty()) about.name = name;
    if (const std::string name = class_or_type(node); !name.empty()) about.class_name = name;
    if (const Vec2 size = node.pair("width", "height"); base.empty() || (size.x > 0 && size.y > 0))
        object.size = size;
    about.properties = properties_.overlaid(about.properties, properties_.own(node));
    object.position = node.pair("x", "y");
    object.angle = node.number("rotation", object.angle);
    object.opacity = node.number("opacity", object.opacity);
    object.visible = node.flag("visible", object.visible);
    read_shape(node, about);
    if (const Node text = node.child("text")) read_text(text, object);
    if (node.gid() != 0 && !set_tile(object, node.gid(), tilesets)) {
        load_.warnings().add(node.file(), "no tileset has the tile of object " + about.id);
    }
    return object;
}

const Object& ExternalFiles::object_template(const std::filesystem::path& path) {
    if (const auto known = templates_.find(path); known != templates_.end()) return known->second;
    if (!open_templates_.insert(path).second) {
        fail(ErrorCode::bad_file, "the templates form a cycle through " + path_text(path));
    }
    if (open_templates_.size() > max_template_nesting) {
        fail(ErrorCode::limit_exceeded,
             "templates are nested more than " + std::to_string(max_template_nesting) + " deep");
    }
    load_.add_file(path);
    const Document document(path, "template");
    const Node root = document.root();
    if (!root.child("object")) root.fail("the template has no object");
    MapTilesets tilesets;
    if (const Node reference = root.child("tileset")) add_tileset(reference, tilesets);
    Object made = read_object(root.child("object"), tilesets);
    open_templates_.erase(path);
    return templates_[path] = std::move(made);
}

void ExternalFiles::read_text(const Node& node, Object& object) {
    constexpr double builtin_line_height = 12;
    const int align = node.choice("halign", {"left", "center", "right", "justify"});
    object.about.kind = LevelObjectKind::text;
    object.text = node.text("text", node.content());
    object.style = {.scale = std::max(node.number("pixelsize", 16), 1.0) / builtin_line_height,
                    .color = node.color("color").value_or(Color{0, 0, 0}),
                    .align = static_cast<Align>(align % 3),
                    .vertical_align =
                        static_cast<VerticalAlign>(node.choice("valign", {"top", "center", "bottom"})),
                    .wrap = node.flag("wrap")};
    const auto unsupported = [&](const std::string& feature) {
        load_.warnings().add(node.file(), feature + " is not supported in text objects");
    };
    if (align == 3) unsupported("justify");
    if (node.has("fontfamily")) unsupported("the font " + in_quotes(node.text("fontfamily")));
    for (const char* style : {"bold", "italic", "underline", "strikeout"}) {
        if (node.flag(style)) unsupported(style);
    }
}

}  // namespace strata::detail::tiled
