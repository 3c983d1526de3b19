#include "formats/levels/level_load.hpp"

#include "base/check.hpp"

#include <strata/animation.hpp>
#include <strata/engine.hpp>

#include <algorithm>

namespace strata::detail {

namespace {

constexpr std::uint64_t max_copied_bytes = std::uint64_t{1} << 30;
constexpr std::size_t max_level_objects = 1 << 20;
constexpr std::size_t max_level_chunks = 1 << 18;

std::size_t bytes_in(const Properties& properties);

std::size_t bytes_in(const Property& property) {
    const Property::Value& value = property.value();
    std::size_t bytes = sizeof(Property);
    if (const auto* text = std::get_if<std::string>(&value)) bytes += text->size();
    if (const auto* file = std::get_if<std::filesystem::path>(&value)) bytes += file->native().size();
    if (const auto* members = std::get_if<Properties>(&value)) bytes += bytes_in(*members);
    if (const auto* items = std::get_if<Property::Array>(&value)) {
        for (const Property& item : *items) bytes += bytes_in(item);
    }
    return bytes;
}

std::size_t bytes_in(const Properties& properties) {
    std::size_t bytes = 0;
    for (const auto& [name, value] : properties.entries())
        bytes += sizeof(Properties::Entry) - sizeof(Property) + name.size() + bytes_in(value);
    return bytes;
}

}  // namespace

void LevelLoad::count_copy(std::size_t bytes) {
    copied_bytes_ += bytes;
    if (copied_bytes_ <= max_copied_bytes) return;
    fail(ErrorCode::limit_exceeded,
         path_text(path_) + ": what its objects, layers and tiles inherit comes to more than 1 GiB");
}

void LevelLoad::count_copy(const Properties& properties) {
    count_copy(bytes_in(properties));
}

void LevelLoad::count_copy(std::span<const TileShapeInfo> shapes) {
    for (const TileShapeInfo& shape : shapes)
        count_copy(sizeof(shape) + shape.name.size() + shape.class_name.size() + bytes_in(shape.properties));
}

void LevelLoad::count_objects(std::size_t count) {
    objects_ += count;
    if (objects_ <= max_level_objects) return;
    fail(ErrorCode::limit_exceeded,
         path_text(path_) + ": a level has at most " + std::to_string(max_level_objects) + " objects");
}

void LevelLoad::count_chunks(double count) {
    chunks_ += count;
    if (chunks_ <= max_level_chunks) return;
    fail(ErrorCode::limit_exceeded, path_text(path_) + ": its tilemaps reach into more than " +
                                        std::to_string(max_level_chunks) + " chunks of 32 by 32 cells");
}

Image LevelLoad::image(const std::filesystem::path& file, std::optional<Color> key) {
    const std::filesystem::path found = finder_.follow(file);
    const Image picture = key ? pictures_.load_keyed(found, *key) : pictures_.load(found);
    add_file(found);
    return picture;
}

Image LevelLoad::optional_image(const std::filesystem::path& file, std::optional<Color> key) {
    const std::filesystem::path found = finder_.find(file);
    if (!files_.contains(found) && !is_present(found)) {
        warn("it names the picture " + finder_.absence(file));
        return {};
    }
    if (unreadable_.contains(found)) return {};
    try {
        return image(file, key);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::bad_file) throw;
        unreadable_.insert(found);
        warn(cause_of(error));
        return {};
    }
}

void LevelLoad::check_picture_sizes(std::span<const PictureUse> pictures) {
    try {
        pictures_.check_sizes(pictures);
    } catch (const Error& error) {
        fail(error.code(), path_text(path_) + ": " + cause_of(error));
    }
}

bool LevelLoad::has_own_art(std::string_view class_name) const {
    const ObjectType type = engine_.find_type(class_name);
    const auto animates = [](const AnyComponent& component) { return component.find<Animator>() != nullptr; };
    return type && (type.definition().image || std::ranges::any_of(type.definition().components, animates));
}

std::filesystem::path LevelLoad::linked_file(const std::filesystem::path& file) {
    if (finder_.matches(file).size() > 1) {
        warn("a property names " + in_quotes(path_text(file)) +
             ", from which several files differ only in case or accents");
        return file;
    }
    const std::filesystem::path found = finder_.find(file);
    return found != file && is_present(found) ? found : file;
}

}  // namespace strata::detail
