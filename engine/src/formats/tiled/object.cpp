#include "base/check.hpp"
#include "formats/tiled/map.hpp"

#include <glm/common.hpp>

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

// A box whose corners are quarters of an ellipse.
std::vector<Vec2> rounded_box(Vec2 size, Vec2 radius) {
    constexpr int steps = 6;
    std::vector<Vec2> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec2 center = size * 0.5 + (size * 0.5 - radius) * glm::sign(heading((quarter * 90.0) + 45));
        for (int step = 0; step <= steps; ++step) {
            points.push_back(center + radius * heading((quarter * 90.0) + (step * 90.0 / steps)));
        }
    }
    return points;
}

}  // namespace

bool set_tile(Object& object, std::uint32_t gid, const TileSets& tilesets) {
    object.about.kind = LevelObjectKind::tile;
    object.flip = {(gid & flipped_x) != 0, (gid & flipped_y) != 0};
    object.transpose = (gid & transposed) != 0;
    object.tile = nullptr;
    const auto after = tilesets.upper_bound(gid & gid_number);
    if (after == tilesets.begin()) return false;
    const auto& [first_gid, set] = *std::prev(after);
    const auto tile = set->tiles.find((gid & gid_number) - first_gid);
    if (tile == set->tiles.end()) return false;
    object.tileset = set;
    object.tile = &tile->second;
    return true;
}

Object Library::object(const Node& node, const TileSets& tilesets) {
    Object object;
    if (const std::filesystem::path path = node.path("template"); !path.empty()) {
        object = node.blamed([&] { return object_template(path); });
    }
    LevelObject& about = object.about;
    about.id = node.has("id") ? std::to_string(node.integer("id")) : "";
    about.name = node.text("name", about.name);
    if (const std::string name = node.text("class", node.text("type")); !name.empty())
        about.class_name = name;
    about.properties = read_properties(node, about.properties);
    object.position = node.pair("x", "y");
    object.size = node.pair("width", "height", object.size);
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

const Object& Library::object_template(const std::filesystem::path& path) {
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
    TileSets tilesets;
    if (const Node reference = root.child("tileset")) add_tileset(reference, tilesets);
    Object made = object(root.child("object"), tilesets);
    open_templates_.erase(path);
    return templates_[path] = std::move(made);
}

void Library::read_text(const Node& node, Object& object) {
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

std::vector<Vec2> outline(const Object& object) {
    const Vec2 size = object.size;
    switch (object.about.kind) {
    case LevelObjectKind::point: return {{0, 0}};
    case LevelObjectKind::polygon:
    case LevelObjectKind::polyline: return object.about.points;
    case LevelObjectKind::ellipse: return rounded_box(size, size * 0.5);
    case LevelObjectKind::capsule: return rounded_box(size, Vec2(std::min(size.x, size.y) * 0.5));
    default: return {{0, 0}, {size.x, 0}, size, {0, size.y}};
    }
}

Rect box_around(std::span<const Vec2> points) {
    if (points.empty()) return {};
    Rect box{points.front(), points.front()};
    for (const Vec2 point : points) box = {glm::min(box.min, point), glm::max(box.max, point)};
    return box;
}

std::optional<TileCollider> polygon_shape(std::vector<Vec2> points, LevelLoad& load) {
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() > 1 && points.front() == points.back()) points.pop_back();
    const Rect box = box_around(points);
    if (points.size() < 3 || box.size().x <= 0 || box.size().y <= 0) return std::nullopt;
    for (Vec2& point : points) point = (point - box.min) / box.size();
    const auto is_corner = [](Vec2 point) { return point == glm::round(point); };
    if (points.size() == 4 && std::ranges::all_of(points, is_corner)) return TileCollider{Shape(), box};
    try {
        return TileCollider{Shape::polygon(std::move(points)), box};
    } catch (const Error& error) {
        load.warn(std::string("a polygon collides as its box: ") + error.what());
        return TileCollider{Shape(), box};
    }
}

}  // namespace strata::detail::tiled
