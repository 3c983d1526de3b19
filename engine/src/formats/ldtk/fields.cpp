#include "formats/ldtk/fields.hpp"

#include "base/check.hpp"

namespace strata::detail::ldtk {

namespace {

// A text of one line has only its backslashes doubled. One that is alone shows that none of them is.
std::string unescaped_line(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        plain += text[at];
        if (text[at] == '\\' && text.substr(++at, 1) != "\\") return std::string(text);
    }
    return plain;
}

}  // namespace

std::string unescaped(std::string_view text) {
    if (text.find('\n') != std::string_view::npos) return std::string(text);
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view pair = text.substr(at, 2);
        plain += pair == "\\n" ? '\n' : text[at];
        if (pair == "\\n" || pair == "\\\\") ++at;
    }
    return plain;
}

TilesetRect read_tileset_rect(const Project& project, Json rect) {
    const Json before_1_0 = rect.find("srcRect");
    const std::vector<Json> numbers =
        before_1_0 ? tuple(before_1_0, 4)
                   : std::vector{rect.at("x"), rect.at("y"), rect.at("w"), rect.at("h")};
    return {project.tileset_def(rect.at("tilesetUid")),
            {coordinate(numbers[0]), coordinate(numbers[1])},
            {whole_number(numbers[2], 0), whole_number(numbers[3], 0)}};
}

Properties FieldReader::read(Json owner, const PointGrid& grid) {
    constexpr std::string_view array_start = "Array<";
    std::vector<Properties::Entry> entries;
    for (const Json field : owner.find("fieldInstances").items()) {
        const std::string& name = field.at("__identifier").string();
        std::string_view type = field.at("__type").string();
        const bool is_array = type.starts_with(array_start) && type.ends_with('>');
        if (is_array) type = type.substr(array_start.size(), type.size() - array_start.size() - 1);
        // Unless the project asks for it, only the definition tells a text of several lines from a string.
        const Json def_type = project_.find_field_def(field.find("defUid")).find("type");
        if (type == "String" && def_type.is_string() && def_type.string() == "F_Text") type = "Multilines";

        const Json json = field.find("__value");
        if (is_array) {
            Property::Array items;
            for (const Json item : json.items()) items.push_back(value(type, item, grid));
            entries.emplace_back(name, std::move(items));
        } else {
            entries.emplace_back(name, value(type, json, grid));
        }
    }
    return Properties(std::move(entries));
}

Property FieldReader::value(std::string_view type, Json json, const PointGrid& grid) {
    if (!json) return {};
    if (type == "Int") return json.integer64();
    if (type == "Float") return json.number();
    if (type == "Bool") return json.boolean();
    if (type == "Color") return json.color();
    if (type == "FilePath") return project_.load().linked_file(project_.path(json));
    if (type == "Tile") return tile(json);
    const bool is_enum =
        type.starts_with("LocalEnum.") || type.starts_with("ExternEnum.") || type.starts_with("Enum(");
    if (is_enum) return json.string();
    if (type == "String") return unescaped_line(json.string());
    if (type == "Multilines" || type == "MultiLines") return unescaped(json.string());
    if (type == "Point") {
        const Vec2 cell(coordinate(json.at("cx")), coordinate(json.at("cy")));
        return grid.offset + (cell + 0.5) * grid.cell_size;
    }
    if (type == "EntityRef") {
        const std::string& id = json.at("entityIid").string();
        referenced_.emplace_back(id, project_.level_name(json.find("levelIid")));
        return ObjectRef{id};
    }
    project_.load().warn("fields of type " + in_quotes(type) + " are not supported, and read as null");
    return {};
}

Property FieldReader::tile(Json json) const {
    const TilesetRect rect = read_tileset_rect(project_, json);
    const Json file = rect.tileset.find("relPath");
    Properties about(
        {{"tileset", rect.tileset.at("identifier").string()},
         {"image", file ? Property(project_.load().linked_file(project_.path(file))) : Property()},
         {"corner", Vec2(rect.corner)},
         {"size", Vec2(rect.size)}});
    project_.load().count_copy(about);
    return about;
}

}  // namespace strata::detail::ldtk
