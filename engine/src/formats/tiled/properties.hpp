// Custom properties, and the defaults that a Tiled project gives to its classes.
#pragma once

#include "formats/levels/level_load.hpp"
#include "formats/tiled/node.hpp"

namespace strata::detail::tiled {

inline constexpr std::size_t max_class_values = 4096;  // in one class, with those of the classes in it
inline constexpr std::size_t max_class_nesting = 16;

class PropertyReader {
public:
    // Opens LevelOptions::tiled_project, or else looks for a project once a class is met.
    explicit PropertyReader(LevelLoad& load);
    PropertyReader(LevelLoad& load, const std::filesystem::path& project);

    // Those that are written on a node.
    Properties own(const Node& owner);
    // JSON before Tiled 1.2 has values and types in two objects.
    Properties old_form(Json values, Json types);
    // Puts properties on top of the defaults of a class, if the project has one of that name for the use:
    // "map", "layer", "object", "tile" or "tileset".
    Properties with_defaults(const std::string& class_name, std::string_view use, Properties properties);
    // Of two values with one name, that of `over` counts.
    Properties overlaid(const Properties& under, const Properties& over);

private:
    struct Class {
        Json json;
        std::map<std::string, Json, std::less<>> members{};
        std::optional<Properties> defaults{};  // once they are asked for
    };

    void read_project(const std::filesystem::path& path);
    void read_object_types(const std::filesystem::path& path);
    const Class* find_class(const std::string& name, std::string_view use);
    const Class* own_class(const std::string& name, std::string_view use);
    const Class* class_of_value(const std::string& name);
    Property xml_value(const Node& node, const char* key = "value");
    Property json_value(Json value, std::string_view type, const std::string& class_name = {});
    Property typed_json_value(Json value, Json description);
    Properties json_members(Json values, const Class* known);

    LevelLoad& load_;
    std::optional<JsonFile> project_;
    std::map<std::pair<std::string, std::string>, Class> classes_;  // by name and use
    // For other projects that have as good a claim on the map. They must agree on each class that it uses.
    std::vector<std::unique_ptr<PropertyReader>> rivals_;
    std::set<std::pair<std::string, std::string>> agreed_;
    bool has_searched_ = false;
    std::size_t open_classes_ = 0;
};

// The class of a tile or an object, which only Tiled 1.9 writes as "class".
std::string class_or_type(const Node& node);

}  // namespace strata::detail::tiled
