#include "formats/levels/level_source.hpp"

#include "base/check.hpp"
#include "base/files.hpp"
#include "formats/levels/level_builder.hpp"
#include "formats/levels/level_reading.hpp"
#include "formats/levels/level_saving.hpp"

#include <strata/folders.hpp>
#include <strata/saving.hpp>

#include <algorithm>

namespace strata::detail {

namespace {

constexpr std::string_view picture_source_name = "strata.PictureSource";
constexpr std::string_view level_source_name = "strata.LevelSource";

// A state of an Archive, which keeps what has been loaded until the save has taken hold of it.
struct HeldAssets {
    std::vector<Kept> all;
};

void image_def_fields(Archive& archive, ImageDef& def) {
    archive("filtering", def.filtering);
    archive("mipmaps", def.mipmaps);
    if (archive.loading() && def.filtering > Filtering::linear)
        archive.refuse("a level's filtering is unknown");
}

Kept load_source(Engine& engine, const PictureSource& source) {
    if (source.file.paths.empty()) {
        // The save may well find another white pixel, which the next save must then be able to bring back.
        set_recipe(finder_of(white_pixel(engine))(), recipe_of(source));
        return {};
    }
    const Picture picture = read_picture({source.file.find(), source.key}, source.image_def);
    return std::make_shared<Image>(add_level_picture(engine, picture, Husk::none));
}

Kept load_source(Engine& engine, const LevelSource& source) {
    if (source.file.paths.empty()) return {};
    const std::filesystem::path path = source.file.find();
    const auto options = std::make_shared<LevelOptions>(LevelOptions{.image_def = source.image_def});
    ReadOptions reading = read_options(engine, *options);
    reading.is_part = source.is_part;
    Warnings warnings;
    const auto builder = std::make_shared<LevelBuilder>(
        read_level(path, source.level, reading, redirect_again(path, source.moved), warnings), options,
        std::make_shared<LevelAssets>(engine, source.is_part ? Husk::none : Husk::left));
    builder->add_all_pictures();
    if (builder->data().make_clips) builder->data().make_clips(*builder);
    return builder;
}

template <class Source> void load_from_save(Archive& archive, bool is_needed) {
    Source source;
    archive.include(source);
    if (is_needed) archive.state<HeldAssets>().all.push_back(load_source(archive.engine(), source));
}

template <class Source>
std::shared_ptr<const AssetRecipe> recipe_named(std::string_view kind, Source source) {
    return std::make_shared<AssetRecipe>(
        AssetRecipe{kind, [held = std::move(source)](Archive& archive) mutable { archive.include(held); }});
}

}  // namespace

FilePlaces::FilePlaces(const std::filesystem::path& file) : paths{full_path(file)} {
    const std::filesystem::path way = paths.front().lexically_relative(program_folder());
    if (!way.empty() && *way.begin() != "..") return;
    from_program = way;
    if (!file.has_root_path()) paths.insert(paths.begin(), file);
}

std::filesystem::path FilePlaces::find() const {
    std::vector<std::filesystem::path> places = paths;
    if (!from_program.empty()) places.insert(places.end() - 1, normal_path(program_folder() / from_program));
    const auto found = std::ranges::find_if(places, [](const std::filesystem::path& place) {
        std::error_code ignored;
        return std::filesystem::exists(place, ignored);
    });
    return found != places.end() ? *found : places.back();
}

void FilePlaces::fields(Archive& archive) {
    archive.records("paths", paths.size(), [&](std::size_t index) {
        path_field(archive, "file", archive.loading() ? paths.emplace_back() : paths[index]);
    });
    if (archive.loading() || !from_program.empty())
        archive.record("from_program", [&] { path_field(archive, "file", from_program); });
    if (archive.loading() && std::ranges::any_of(paths, &std::filesystem::path::empty))
        archive.refuse("a level has no file");
}

void PictureSource::fields(Archive& archive) {
    archive.include(file);
    image_def_fields(archive, image_def);
    archive("key", key, std::nullopt);
}

void LevelSource::fields(Archive& archive) {
    if (archive.hashing()) return;
    archive.include(file);
    archive("level", level, {});
    image_def_fields(archive, image_def);
    if (archive.loading() || !moved.empty()) archive("moved", moved);
    archive("part", is_part, false);
}

std::shared_ptr<const AssetRecipe> recipe_of(PictureSource source) {
    return recipe_named(picture_source_name, std::move(source));
}

std::shared_ptr<const AssetRecipe> recipe_of(LevelSource source) {
    return recipe_named(level_source_name, std::move(source));
}

Image add_level_picture(Engine& engine, const Picture& picture, Husk husk) {
    const PictureSource source{FilePlaces(picture.use.file), picture.decoded.def, picture.use.key};
    Image image = add_picture(engine, picture, husk);
    set_recipe(image, recipe_of(source));
    return image;
}

void register_level_sources(Engine& engine) {
    register_state<LevelSource>(engine, level_source_name);
    add_saved(engine, picture_source_name,
              AssetSource{type_number<PictureSource>(), load_from_save<PictureSource>});
    add_saved(
        engine, level_source_name,
        AssetSource{type_number<LevelSource>(), load_from_save<LevelSource>, LevelBuilder::define_type});
}

}  // namespace strata::detail
