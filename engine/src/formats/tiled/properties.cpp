#include "base/check.hpp"
#include "formats/source_file.hpp"
#include "formats/tiled/node.hpp"

namespace strata::detail::tiled {

namespace {

Property reference_to(std::int64_t id) {
    return id == 0 ? Property() : Property(ObjectRef{std::to_string(id)});
}

// The members of a class have no type in JSON, and neither has anything in the oldest files.
Property json_property(Json value, std::string_view type) {
    if (!value) return {};
    if (type == "color") return value.string().empty() ? Property() : Property(value.color());
    if (type == "file") return value.string().empty() ? Property() : Property(value.path());
    if (type == "object") return reference_to(value.integer64());
    if (type == "int") return value.integer64();
    if (type == "float") return value.number();
    if (type == "bool" || value.is_bool()) return value.boolean();
    if (value.is_object()) return read_old_properties(value, {});
    if (value.is_array()) {
        Property::Array items;
        for (const Json item : value.items()) {
            const bool typed = item.is_object() && item.find("type") && item.find("value");
            items.push_back(typed ? json_property(item.at("value"), item.at("type").string())
                                  : json_property(item, {}));
        }
        return items;
    }
    if (value.is_integer()) return value.integer64();
    return value.is_number() ? Property(value.number()) : Property(value.string());
}

Property xml_property(const Node& node) {
    const std::string type = node.text("type");
    if (type == "bool") return node.flag("value");
    if (type == "float") return node.number("value");
    if (type == "object") return reference_to(node.integer("value"));
    if (type == "class") return read_properties(node);
    if (type == "int") {
        const double value = node.number("value");
        if (value != std::floor(value) || std::abs(value) > 0x1p53)
            node.fail("an int must be a whole number");
        return static_cast<std::int64_t>(value);
    }
    if (type == "color") {
        const std::optional<Color> color = node.color("value");
        return color ? Property(*color) : Property();
    }
    if (type == "file") return node.text("value").empty() ? Property() : Property(node.path("value"));
    if (type == "list") {
        Property::Array items;
        for (const Node& item : node.list("", "item")) items.push_back(xml_property(item));
        return items;
    }
    return node.text("value", node.content());  // several lines are written as content
}

}  // namespace

Properties read_properties(const Node& owner, const Properties& inherited) {
    if (const Json old = owner.json().find("properties"); old.is_object()) {
        return overlaid(inherited, read_old_properties(old, owner.json().find("propertytypes")));
    }
    std::vector<Properties::Entry> entries = inherited.entries();
    for (const Node& node :
         (owner.is_xml() ? owner.child("properties") : owner).list("properties", "property")) {
        entries.emplace_back(node.text("name"),
                             node.is_xml() ? xml_property(node)
                                           : json_property(node.json().find("value"), node.text("type")));
    }
    return Properties(std::move(entries));
}

Properties read_old_properties(Json values, Json types) {
    std::vector<Properties::Entry> entries;
    for (const auto& [name, value] : values.members()) {
        entries.emplace_back(name, json_property(value, types.find(name).string_or("")));
    }
    return Properties(std::move(entries));
}

Properties overlaid(const Properties& under, const Properties& over) {
    std::vector<Properties::Entry> entries = under.entries();
    entries.insert(entries.end(), over.entries().begin(), over.entries().end());
    return Properties(std::move(entries));
}

}  // namespace strata::detail::tiled
