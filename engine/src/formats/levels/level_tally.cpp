#include "formats/levels/level_tally.hpp"

#include "base/background.hpp"
#include "base/check.hpp"
#include "formats/source_file.hpp"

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

void LevelTally::blame(const Error& error, const std::string& place) const {
    if (is_limit_of(path_, error)) fail(error.code(), cause_of(error));
    fail(error.code() == ErrorCode::invalid_argument ? ErrorCode::bad_file : error.code(),
         path_text(path_) + ": " + place + cause_of(error));
}

void LevelTally::count_copy(std::size_t bytes) {
    stop_if_given_up();
    copied_bytes_ += bytes;
    if (copied_bytes_ <= max_copied_bytes) return;
    fail(ErrorCode::limit_exceeded,
         path_text(path_) + ": what its objects, layers and tiles inherit comes to more than 1 GiB");
}

void LevelTally::count_copy(const Properties& properties) {
    count_copy(bytes_in(properties));
}

void LevelTally::count_copy(std::span<const TileShapeInfo> shapes) {
    for (const TileShapeInfo& shape : shapes)
        count_copy(sizeof(shape) + shape.name.size() + shape.class_name.size() + bytes_in(shape.properties));
}

void LevelTally::count_objects(std::size_t count) {
    objects_ += count;
    if (objects_ <= max_level_objects) return;
    fail(ErrorCode::limit_exceeded,
         path_text(path_) + ": a level has at most " + std::to_string(max_level_objects) + " objects");
}

void LevelTally::count_chunks(double count) {
    chunks_ += count;
    if (chunks_ <= max_level_chunks) return;
    fail(ErrorCode::limit_exceeded, path_text(path_) + ": its tilemaps reach into more than " +
                                        std::to_string(max_level_chunks) + " chunks of 32 by 32 cells");
}

void LevelTally::count_all(const LevelTally& other) {
    count_copy(static_cast<std::size_t>(other.copied_bytes_));
    count_objects(other.objects_);
    count_chunks(other.chunks_);
}

}  // namespace strata::detail
