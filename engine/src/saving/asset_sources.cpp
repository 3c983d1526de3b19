// How a save tells another process to load the assets that levels brought.
#include "saving/asset_names.hpp"
#include "saving/made_images.hpp"
#include "saving/states.hpp"

namespace strata::detail {
namespace {

// What one recipe gives. A spare one is a layout's state, which is tried only if another's file has gone.
struct SourceRecord {
    std::shared_ptr<const AssetRecipe> recipe{};
    std::vector<SavedFile> pictures{}, sheets{};
    bool is_spare = false;

    void list_files(Archive& archive) {
        for (const auto& [name, files] : {std::pair("pictures", &pictures), std::pair("sheets", &sheets)}) {
            if (!archive.loading() && files->empty()) continue;
            archive.records(name, files->size(), [&archive, &all = *files](std::size_t index) {
                saved_file_fields(archive, archive.loading() ? all.emplace_back() : all[index]);
            });
        }
        archive("spare", is_spare, false);
    }
};

std::vector<SourceRecord> needed_sources(Serializer& serializer) {
    ImageStore& images = serializer.engine().images();
    std::vector<SourceRecord> records;
    std::unordered_map<const AssetRecipe*, std::size_t> places;
    const auto record_of = [&](const std::shared_ptr<const AssetRecipe>& recipe) -> SourceRecord& {
        const auto [place, is_new] = places.try_emplace(recipe.get(), records.size());
        return is_new ? records.emplace_back(SourceRecord{recipe}) : records[place->second];
    };
    std::unordered_set<ImageId> pictures;
    for (const ImageId image : images_written(serializer)) {
        const ImageId picture = images.picture(image);
        if (const auto& recipe = images.picture_recipe(picture); recipe && pictures.insert(picture).second)
            record_of(recipe).pictures.push_back(images.name(picture).file);
    }
    for (const std::uint32_t sheet : sheets_written(serializer)) {
        if (const auto& recipe = images.sheet_recipe(sheet))
            record_of(recipe).sheets.push_back(images.name_of_sheet(sheet));
    }
    return records;
}

void add_spare_sources(Serializer& serializer, std::vector<SourceRecord>& records) {
    const SaveRegistry& registry = serializer.registry();
    for (const SavedLayout& layout : serializer.layouts) {
        for (const auto& [name, source] : registry.asset_sources) {
            void* const value = layout.state->states.find(source.type);
            if (value == nullptr) continue;
            const auto save = [&state = registry.states.find(name)->second, value](Archive& archive) {
                state.list(archive, value);
            };
            records.push_back(
                {.recipe = std::make_shared<AssetRecipe>(AssetRecipe{name, save}), .is_spare = true});
        }
    }
}

}  // namespace

void save_asset_sources(Serializer& serializer) {
    std::vector<SourceRecord> records = needed_sources(serializer);
    if (records.empty()) return;
    add_spare_sources(serializer, records);
    serializer.archive.records("assets", records.size(), [&](std::size_t index) {
        SourceRecord& record = records[index];
        std::string_view name = record.recipe->kind;
        serializer.name("name", name);
        record.list_files(serializer.archive);
        serializer.archive.record("value", [&] { record.recipe->save(serializer.archive); });
    });
}

std::string load_asset_sources(Serializer& serializer) {
    const auto& sources = serializer.registry().asset_sources;
    ImageStore& images = serializer.engine().images();
    std::string missing;
    serializer.archive.records("assets", 0, [&](std::size_t) {
        std::string_view name;
        serializer.name("name", name);
        const auto source = sources.find(name);
        if (source == sources.end()) return;  // what needs it is refused later
        SourceRecord record;
        record.list_files(serializer.archive);
        // Earlier saves do not say what a source gives.
        const bool is_needed =
            record.is_spare
                ? !missing.empty()
                : (record.pictures.empty() && record.sheets.empty()) ||
                      !std::ranges::all_of(record.pictures,
                                           [&](const auto& file) { return images.knows_picture(file); }) ||
                      !std::ranges::all_of(record.sheets,
                                           [&](const auto& file) { return images.knows_sheet(file); });
        serializer.archive.record("value", [&] {
            try {
                source->second.load(serializer.archive, is_needed);
            } catch (const Error& error) {
                if (error.code() != ErrorCode::not_found) throw;
                constexpr std::size_t longest = 1000;
                if (missing.size() < longest) missing += "; " + cause_of(error);
            }
        });
    });
    return missing;
}

}  // namespace strata::detail
