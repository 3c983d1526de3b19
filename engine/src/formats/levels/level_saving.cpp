#include "formats/levels/level_saving.hpp"

#include "base/check.hpp"
#include "base/files.hpp"
#include "formats/ldtk/pictures.hpp"
#include "formats/levels/level_source.hpp"
#include "formats/worlds/placed_levels.hpp"
#include "formats/worlds/shared_layers.hpp"

#include <strata/folders.hpp>
#include <strata/formats/level.hpp>
#include <strata/saving.hpp>

namespace strata {

namespace {

// By Property::Value's index.
constexpr std::array<std::string_view, std::variant_size_v<Property::Value>> property_field_names{
    "null", "bool", "integer", "number", "string", "color", "file", "object", "point", "array", "class"};

template <class T> bool property_field(Archive& archive, std::string_view name, T& value) {
    return archive(name, value);
}

bool property_field(Archive& /*archive*/, std::string_view /*name*/, std::monostate& /*value*/) {
    return false;
}

struct ProgramFolder {
    std::filesystem::path path = program_folder();
};

// Empty unless it lies in the program's folder.
std::filesystem::path from_program_folder(Archive& archive, const std::filesystem::path& path) {
    if (!path.is_absolute()) return {};
    const std::filesystem::path way = path.lexically_relative(archive.state<ProgramFolder>().path);
    return way.empty() || *way.begin() == ".." ? std::filesystem::path() : way;
}

bool property_field(Archive& archive, std::string_view name, std::filesystem::path& path) {
    return detail::path_field(archive, name, path);
}

template <std::size_t index = 0> Property::Value loaded_property(Archive& archive) {
    if constexpr (index < property_field_names.size()) {
        std::variant_alternative_t<index, Property::Value> value{};
        if (!property_field(archive, property_field_names[index], value))
            return loaded_property<index + 1>(archive);
        return Property::Value(std::in_place_index<index>, std::move(value));
    } else {
        return {};
    }
}

}  // namespace

// Where the game is installed is no part of a save, which may go to another machine, or of a hash.
bool detail::path_field(Archive& archive, std::string_view name, std::filesystem::path& path) {
    const bool by_name_alone = archive.hashing() || archive.comparing();
    const std::filesystem::path shorter =
        by_name_alone ? path.filename() : from_program_folder(archive, path);
    const std::u8string whole = (by_name_alone || !shorter.empty() ? shorter : path).generic_u8string();
    std::string text(whole.begin(), whole.end());
    if (!by_name_alone && shorter.empty() && detail::is_misread_share(path)) text.insert(0, "/");
    if (!archive(name, text)) return false;
    bool with_program = !by_name_alone && !shorter.empty();
    archive("with_program", with_program, false);
    if (!archive.loading()) return true;
    try {
        path = std::u8string(text.begin(), text.end());
    } catch (const std::system_error&) {
        archive.refuse("a file's name is not UTF-8");
    }
    if (with_program) path = archive.state<ProgramFolder>().path / path;
    return true;
}

void ObjectRef::fields(Archive& archive) {
    archive("id", id);
}

// One field, named after the type; none for null.
void Property::fields(Archive& archive) {
    if (archive.loading()) {
        value_ = loaded_property(archive);
    } else {
        std::visit([&](auto& held) { property_field(archive, property_field_names[value_.index()], held); },
                   value_);
    }
}

void Properties::fields(Archive& archive) {
    archive("entries", entries_);
    if (archive.loading()) *this = Properties(std::move(entries_));
}

void TileShapeInfo::fields(Archive& archive) {
    archive("name", name, {});
    archive("class_name", class_name, {});
    archive("properties", properties, {});
    archive("bounds", bounds);
}

void LevelObject::fields(Archive& archive) {
    archive("name", name, {});
    archive("class_name", class_name, {});
    archive("id", id, {});
    archive("kind", kind);
    archive("properties", properties, {});
    archive("points", points, {});
    if (archive.loading() || !shapes.empty()) archive("shapes", shapes);
    if (archive.loading()) detail::known(kind, LevelObjectKind::entity, "an object's kind");
}

void TileInfo::fields(Archive& archive) {
    archive("class_name", class_name, {});
    archive("properties", properties, {});
    if (archive.loading() || !shapes.empty()) archive("shapes", shapes);
}

void LevelTiles::fields(Archive& archive) {
    if (!archive.comparing()) archive("by_id", by_id);  // it is large, and cannot be edited
}

detail::LevelSaving::LevelSaving(Engine& engine) {
    register_builtin(engine, [&] {
        register_component<LevelObject>(engine, "strata.LevelObject");
        register_component<LevelTiles>(engine, "strata.LevelTiles");
        register_state<SharedLayers>(engine, "strata.SharedLayers");
        register_state<PlacedLevels>(engine, "strata.PlacedLevels");
        register_level_sources(engine);
        ldtk::register_picture_saving(engine);
    });
}

}  // namespace strata
