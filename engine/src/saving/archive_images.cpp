// How an archive names an image or a sheet, so that another process finds it again.
#include "base/files.hpp"
#include "saving/asset_names.hpp"
#include "saving/made_images.hpp"
#include "saving/present_handle.hpp"

namespace strata {

using namespace detail;

namespace {

// Images that a save cannot tell apart, such as two copies of one file, are stored as one.
// Loading makes them one too, so a loaded layout gives the same bytes again.
class EqualImages {
public:
    std::shared_ptr<const ImageName> name_of(ImageStore& images, SavedMadeImages& made, ImageId id) {
        std::shared_ptr<const ImageName>& known = by_id_[id];
        if (!known) {
            ids_.push_back(id);
            const auto name = std::make_shared<ImageName>(images.name(id));
            name->twin = made.note(images, id);
            const std::array place{name->corner.x, name->corner.y,      name->size.x,
                                   name->size.y,   int{name->is_whole}, static_cast<int>(name->twin)};
            known = by_name_.try_emplace({name->file, name->parts, place}, name).first->second;
        }
        return known;
    }
    std::span<const ImageId> ids() const { return ids_; }

private:
    std::vector<ImageId> ids_;
    std::unordered_map<ImageId, std::shared_ptr<const ImageName>> by_id_;
    std::map<std::tuple<SavedFile, std::vector<PartName>, std::array<int, 6>>,
             std::shared_ptr<const ImageName>>
        by_name_;
};

struct WrittenSheets {
    std::vector<std::uint32_t> in_order;
    std::set<std::uint32_t> all;
};

void image_name_fields(Archive& archive, ImageName& name) {
    saved_file_fields(archive, name.file);
    archive("corner", name.corner);
    archive("size", name.size);
    archive("twin", name.twin, 0);
    if (!archive.loading() && name.parts.empty()) return;
    archive.records("parts", name.parts.size(), [&](std::size_t index) {
        PartName& part = archive.loading() ? name.parts.emplace_back() : name.parts[index];
        archive("name", part.name);
        archive("repeat", part.repeat, 0);
    });
    archive("canvas", name.canvas, name.size);
    archive("whole", name.is_whole, true);
}

SheetRef sheet_ref(const ImageStore& images, std::uint32_t sheet) {
    return {sheet, images.sheet_file(sheet), AssetRef(images.sheet_asset(sheet))};
}

Image name_part(const SheetRef& sheet, Image frame, PartName name, const TrimmedImage& image) {
    EngineState& engine = Access::engine_of(image.pixels);
    return Access::image(engine, engine.images().add_part(sheet.id, frame ? Access::index(frame) : none,
                                                          std::move(name), Access::index(image.pixels),
                                                          image.offset, image.canvas));
}

}  // namespace

void detail::saved_file_fields(Archive& archive, SavedFile& file) {
    archive("path", file.path, {});
    archive("depth", file.depth, 0);
    archive("options", file.options, 0);
    archive("pixels", file.digest);
    std::string name, folder;
    if (!archive.loading() || !archive("file", name)) return;
    archive("folder", folder);
    file.path = folder.empty() ? name : folder + "/" + name;
    file.digest_first = true;
}

void name_image(Image image, const std::filesystem::path& name) {
    Access::engine_of(image).images().set_name(Access::index(image), name);
}

Image detail::make_image_once(Engine& engine, const std::filesystem::path& name, glm::ivec2 size,
                              std::span<const Color> pixels, const ImageDef& def, std::uint32_t options,
                              Reload reload) {
    EngineState& state = Access::engine_state(engine);
    const FileIndex::Origin origin{name.empty() ? name : full_path(name), options};
    Image image =
        Access::image(state, state.images().make_once(origin, size, pixels, def, std::move(reload)));
    state.collect_assets();
    return image;
}

Image detail::add_image_once(Engine& engine, const std::filesystem::path& name, DecodedImage decoded,
                             std::uint32_t options, Reload reload, Husk husk) {
    EngineState& state = Access::engine_state(engine);
    Image image = Access::image(state, state.images().add_once({full_path(name), options}, std::move(decoded),
                                                               std::move(reload), husk));
    state.collect_assets();
    return image;
}

void detail::set_recipe(const Image& image, std::shared_ptr<const AssetRecipe> recipe) {
    Access::engine_of(image).images().picture_recipe(Access::index(image)) = std::move(recipe);
}

void detail::set_recipe(Engine& engine, const SheetRef& sheet, std::shared_ptr<const AssetRecipe> recipe) {
    Access::engine_state(engine).images().sheet_recipe(sheet.id) = std::move(recipe);
}

std::span<const ImageId> detail::images_written(Serializer& serializer) {
    return serializer.archive.state<EqualImages>().ids();
}

std::span<const std::uint32_t> detail::sheets_written(Serializer& serializer) {
    return serializer.archive.state<WrittenSheets>().in_order;
}

std::function<Image()> detail::finder_of(const Image& image) {
    EngineState& engine = Access::engine_of(image);
    const ImageId id = Access::index(image);
    return [&engine, name = engine.images().name(id), reload = engine.images().picture_reload(id)] {
        // It may have left no husk.
        if (reload && name.parts.empty() && !engine.images().knows_picture(name.file)) reload();
        return Access::image(engine, engine.images().find(name));
    };
}

std::function<Image()> detail::recall_of(const Image& image) {
    if (Access::engine_of(image).images().can_come_back(Access::index(image))) return finder_of(image);
    return [image] { return image; };
}

std::optional<AssetCache::Terms> detail::terms_for_holding(std::span<const Image> images) {
    std::set<const CachedAsset*> wholes;
    AssetCache::Terms terms{.shelf = Shelf::expected};
    for (const Image& image : images) {
        const ImageStore& store = Access::engine_of(image).images();
        const CachedAsset& whole = store.whole_asset(Access::index(image));
        if (store.can_come_back(Access::index(image)) && wholes.insert(&whole).second)
            terms.bytes += whole.bytes();
    }
    if (wholes.empty()) return std::nullopt;
    terms.is_outdated = [wholes] { return std::ranges::any_of(wholes, &CachedAsset::is_outdated); };
    return terms;
}

SheetRef detail::add_sheet(const std::filesystem::path& file, std::uint64_t options, std::uint64_t layout,
                           std::span<const Image> pictures, Reload reload) {
    std::vector<ImageId> ids;
    ids.reserve(pictures.size());
    for (const Image& picture : pictures) ids.push_back(Access::index(picture));
    ImageStore& images = Access::engine_of(pictures.front()).images();
    return sheet_ref(images,
                     images.add_sheet({full_path(file), options}, layout, std::move(ids), std::move(reload)));
}

Image detail::name_frame(const SheetRef& sheet, std::string name, std::uint32_t repeat,
                         const TrimmedImage& image) {
    return name_part(sheet, {}, {std::move(name), repeat}, image);
}

Image detail::name_slice(const SheetRef& sheet, Image frame, std::string name, const TrimmedImage& image) {
    return name_part(sheet, frame, {std::move(name)}, image);
}

TrimmedImage detail::trim_of(Image image) {
    const auto [offset, canvas] = Access::engine_of(image).images().trim(Access::index(image));
    return {image, offset, canvas};
}

void detail::sheet_field(Archive& archive, Engine& engine, std::optional<SheetRef>& sheet) {
    if (!archive.loading() && !sheet) return;
    ImageStore& images = Access::engine_state(engine).images();
    if (!archive.loading() && archive.state<WrittenSheets>().all.insert(sheet.value().id).second)
        archive.state<WrittenSheets>().in_order.push_back(sheet.value().id);
    archive.record("sheet", [&] {
        SavedFile file = archive.loading() ? SavedFile() : images.name_of_sheet(sheet.value().id);
        saved_file_fields(archive, file);
        if (archive.loading()) sheet = sheet_ref(images, images.find_sheet(file));
    });
}

AssetCache& detail::asset_cache(Engine& engine) {
    return Access::engine_state(engine).images().cache();
}

std::shared_ptr<std::uint64_t> detail::sound_byte_count(Engine& engine) {
    return Access::engine_state(engine).sound_bytes();
}

AssetLease detail::lease_made_images(Serializer& serializer) {
    return serializer.engine().images().lease_made(images_written(serializer));
}

void Archive::serialize(Image& value) {
    const bool is_present = present(value != Image());
    if (loading()) value = {};
    if (!is_present) return;
    EngineState& engine = serializer_.engine();
    const ImageId id = loading() ? none : Access::index_in(engine, value);
    if (comparing()) serializer_.digest->add(engine.images().picture_identity(id));
    if (const HandleTable* const table = serializer_.table) {
        const bool is_listed = loading()
                                   ? serializer_.reader->peek() == Tag::integer
                                   : table->journey == Journey::carried || engine.images().is_made(id) ||
                                         !engine.images().can_come_back(id);
        if (is_listed) return serialize_listed(value);
    }
    if (digesting()) {
        ImageOutline outline = engine.images().outline(id);
        serialize(outline.region);
        if (outline.part) serialize(*outline.part);
        return;
    }
    const auto known =
        loading() ? nullptr : state<EqualImages>().name_of(engine.images(), state<SavedMadeImages>(), id);
    const Shared loaded = shared(known, type_number<Image>(), [&]() -> Shared {
        ImageName name = loading() ? ImageName{} : *known;
        nested([&] { image_name_fields(*this, name); });
        return loading() ? std::make_shared<Image>(
                               Access::image(engine, state<SavedMadeImages>().find(engine.images(), name)))
                         : nullptr;
    });
    if (loading()) value = *static_cast<const Image*>(loaded.get());
}

}  // namespace strata
