#include "formats/tiled/properties.hpp"

#include "base/check.hpp"
#include "formats/tiled/project_file.hpp"

namespace strata::detail::tiled {

namespace {

Property reference_to(std::int64_t id) {
    return id == 0 ? Property() : Property(ObjectRef{std::to_string(id)});
}

// A description is a property, an item of a list, or a member of a class in the project, where the name of
// its class has a capital T.
std::string class_of_description(Json description) {
    return description.find("propertytype").string_or(description.find("propertyType").string_or(""));
}

std::size_t values_in(const Property& property) {
    std::size_t count = 1;
    if (const auto* items = std::get_if<Property::Array>(&property.value())) {
        for (const Property& item : *items) count += values_in(item);
    } else if (const auto* members = std::get_if<Properties>(&property.value())) {
        for (const auto& [name, member] : members->entries()) count += values_in(member);
    }
    return count;
}

}  // namespace

PropertyReader::PropertyReader(LevelLoad& load) : PropertyReader(load, load.options().tiled_project) {}

PropertyReader::PropertyReader(LevelLoad& load, const std::filesystem::path& project) : load_(load) {
    if (!project.empty()) read_project(project);
}

void PropertyReader::read_project(const std::filesystem::path& path) {
    load_.add_file(path);
    // "Export Types" writes the array alone.
    const Json root = project_.emplace(path).root();
    const Json types = root.is_array() ? root : root.find("propertyTypes");
    if (!types && !root.find("folders")) root.fail("this is not a Tiled project");
    for (const Json type : types.items()) {
        if (type.find("type").string_or("enum") != "class") continue;
        const std::string& name = type.at("name").string();
        if (!type.find("useAs")) classes_.try_emplace({name, "property"}, Class{type});  // Tiled 1.8
        for (const Json use : type.find("useAs").items())
            classes_.try_emplace({name, use.string()}, Class{type});
    }
    const Json old_types = root.is_array() ? Json() : root.find("objectTypesFile");
    if (old_types.string_or("").empty()) return;
    try {
        read_object_types(load_.finder().find(old_types.path()));
    } catch (const Error& error) {
        if (error.code() != ErrorCode::not_found) throw;
        load_.warnings().add(path, cause_of(error));  // Tiled goes on without it too
    }
}

// Before Tiled 1.9, the classes of objects and tiles are in a file of their own.
void PropertyReader::read_object_types(const std::filesystem::path& path) {
    const auto add = [&](const Node& type, const Properties& defaults) {
        for (const char* use : {"object", "tile"})
            classes_.try_emplace({type.text("name"), use}, Class{.json = {}, .defaults = defaults});
    };
    if (lower_extension(path) == ".json") {
        const JsonFile file(path);
        for (const Json type : file.root().items()) add({path, type}, own({path, type}));
    } else {
        const Document document(path, "objecttypes");
        for (const Node& type : document.root().list("", "objecttype")) {
            std::vector<Properties::Entry> entries;
            for (const Node& member : type.list("", "property"))
                entries.emplace_back(member.text("name"), xml_value(member, "default"));
            add(type, Properties(std::move(entries)));
        }
    }
    load_.add_file(path);
}

const PropertyReader::Class* PropertyReader::find_class(const std::string& name, std::string_view use) {
    if (!name.empty() && !project_ && !std::exchange(has_searched_, true)) {
        for (const std::filesystem::path& path : find_project_files(load_.path(), load_.shared())) {
            if (project_) {
                rivals_.push_back(std::make_unique<PropertyReader>(load_, path));
            } else {
                read_project(path);
            }
        }
    }
    const Class* const known = own_class(name, use);
    if (rivals_.empty() || !agreed_.emplace(name, use).second) return known;
    // A class without members gives what a missing one does.
    const auto defaults_of = [](const Class* it) {
        return it != nullptr ? it->defaults.value() : Properties();
    };
    const auto types_of = [](const Class* it) {
        std::map<std::string, std::string> types;
        if (it == nullptr) return types;
        for (const auto& [member, json] : it->members)
            types[member] = json.find("type").string_or("") + " " + class_of_description(json);
        return types;
    };
    for (const std::unique_ptr<PropertyReader>& rival : rivals_) {
        const Class* const other = rival->own_class(name, use);
        if (defaults_of(known) == defaults_of(other) &&
            (use != "property" || types_of(known) == types_of(other)))
            continue;
        fail(ErrorCode::bad_file, in_quotes(path_text(load_.path())) + " belongs to both " +
                                      in_quotes(path_text(project_.value().path())) + " and " +
                                      in_quotes(path_text(rival->project_.value().path())) +
                                      ", which differ in the class " + in_quotes(name) +
                                      "; choose one with LevelOptions::tiled_project");
    }
    return known;
}

const PropertyReader::Class* PropertyReader::own_class(const std::string& name, std::string_view use) {
    const auto found = classes_.find({name, std::string(use)});
    if (found == classes_.end()) return nullptr;
    Class& known = found->second;
    if (known.defaults) return &known;

    if (++open_classes_ > max_class_nesting) {
        known.json.fail("classes hold themselves, or are nested more than " +
                            std::to_string(max_class_nesting) + " deep",
                        ErrorCode::limit_exceeded);
    }
    std::vector<Properties::Entry> entries;
    std::size_t values = 0;
    for (const Json member : known.json.find("members").items()) {
        const std::string& member_name = member.at("name").string();
        known.members[member_name] = member;
        values += values_in(
            entries.emplace_back(member_name, typed_json_value(member.find("value"), member)).second);
        if (values > max_class_values) {
            known.json.fail("a class has at most " + std::to_string(max_class_values) + " values",
                            ErrorCode::limit_exceeded);
        }
    }
    --open_classes_;
    known.defaults = Properties(std::move(entries));
    return &known;
}

// A value is saved with only the members that were changed, so without its class it is incomplete.
const PropertyReader::Class* PropertyReader::class_of_value(const std::string& name) {
    const Class* known = find_class(name, "property");
    if (known == nullptr && !name.empty()) {
        load_.warn(project_ ? "the Tiled project has no class " + in_quotes(name) + " for properties"
                            : "properties of a class lack its defaults, since no Tiled project was found and "
                              "LevelOptions::tiled_project is not set");
    }
    return known;
}

Properties PropertyReader::with_defaults(const std::string& class_name, std::string_view use,
                                         Properties properties) {
    const Class* known = find_class(class_name, use);
    if (known == nullptr || !known->defaults) return properties;
    return overlaid(*known->defaults, properties);
}

Properties PropertyReader::own(const Node& owner) {
    if (const Json old = owner.json().find("properties"); old.is_object()) {
        return old_form(old, owner.json().find("propertytypes"));
    }
    std::vector<Properties::Entry> entries;
    for (const Node& node :
         (owner.is_xml() ? owner.child("properties") : owner).list("properties", "property")) {
        entries.emplace_back(node.text("name"),
                             node.is_xml() ? xml_value(node)
                                           : typed_json_value(node.json().find("value"), node.json()));
    }
    return Properties(std::move(entries));
}

Properties PropertyReader::old_form(Json values, Json types) {
    std::vector<Properties::Entry> entries;
    for (const auto& [name, value] : values.members()) {
        entries.emplace_back(name, json_value(value, types.find(name).string_or("")));
    }
    return Properties(std::move(entries));
}

Property PropertyReader::xml_value(const Node& node, const char* key) {
    const std::string type = node.text("type");
    if (type == "bool") return node.flag(key);
    if (type == "float") return node.number(key);
    if (type == "object") return reference_to(node.integer(key));
    if (type == "class") {
        const std::string name = node.text("propertytype");
        return class_of_value(name) != nullptr ? with_defaults(name, "property", own(node)) : own(node);
    }
    if (type == "int") {
        const double value = node.number(key);
        if (value != std::floor(value) || std::abs(value) > 0x1p53)
            node.fail("an int must be a whole number");
        return static_cast<std::int64_t>(value);
    }
    if (type == "color") {
        const std::optional<Color> color = node.color(key);
        return color ? Property(*color) : Property();
    }
    if (type == "file")
        return node.text(key).empty() ? Property() : Property(load_.linked_file(node.path(key)));
    if (type == "list") {
        Property::Array items;
        for (const Node& item : node.list("", "item")) items.push_back(xml_value(item));
        return items;
    }
    if (!type.empty() && type != "string")
        load_.warn("properties of the type " + in_quotes(type) + " are not supported, and read as strings");
    return node.text(key, node.content());  // several lines are written as content
}

Property PropertyReader::typed_json_value(Json value, Json description) {
    return json_value(value, description.find("type").string_or(""), class_of_description(description));
}

// Without a type, which the oldest files and the members of unknown classes lack, JSON's own counts.
Property PropertyReader::json_value(Json value, std::string_view type, const std::string& class_name) {
    if (type == "class") {
        return with_defaults(class_name, "property", json_members(value, class_of_value(class_name)));
    }
    if (!value) return {};
    if (type == "color") return value.string().empty() ? Property() : Property(value.color());
    if (type == "file")
        return value.string().empty() ? Property() : Property(load_.linked_file(value.path()));
    if (type == "object") return reference_to(value.integer64());
    if (type == "int") return value.integer64();
    if (type == "float") return value.number();
    if (type == "bool" || value.is_bool()) return value.boolean();
    if (value.is_object()) return json_members(value, nullptr);
    if (value.is_array()) {
        Property::Array items;
        for (const Json item : value.items()) {
            const bool typed = item.is_object() && item.find("type") && item.find("value");
            items.push_back(typed ? typed_json_value(item.at("value"), item) : json_value(item, {}));
        }
        return items;
    }
    if (value.is_integer()) return value.integer64();
    return value.is_number() ? Property(value.number()) : Property(value.string());
}

Properties PropertyReader::json_members(Json values, const Class* known) {
    std::vector<Properties::Entry> entries;
    for (const auto& [name, value] : values.members()) {
        const bool declared = known != nullptr && known->members.contains(name);
        entries.emplace_back(name,
                             typed_json_value(value, declared ? known->members.find(name)->second : Json()));
    }
    return Properties(std::move(entries));
}

Properties PropertyReader::overlaid(const Properties& under, const Properties& over) {
    if (under.entries().empty()) return over;
    load_.count_copy(under);
    std::vector<Properties::Entry> entries = under.entries();
    entries.insert(entries.end(), over.entries().begin(), over.entries().end());
    return Properties(std::move(entries));
}

std::string class_or_type(const Node& node) {
    const std::string name = node.text("class");
    return name.empty() ? node.text("type") : name;
}

}  // namespace strata::detail::tiled
