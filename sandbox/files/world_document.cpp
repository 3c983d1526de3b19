#include "files/world_document.hpp"

#include <glm/common.hpp>

#include <algorithm>

using namespace strata;

namespace sandbox {
namespace {

// The worlds in the file's order, and each from its ground floor upwards and then from its lowest cellar.
std::vector<Storey> storeys_of(const std::vector<LevelInfo>& all) {
    std::vector<Storey> storeys;
    for (const LevelInfo& level : all) {
        const Storey storey{level.world, level.depth};
        if (std::ranges::count(storeys, storey) == 0) storeys.push_back(storey);
    }
    std::ranges::sort(storeys, {}, [&](const Storey& storey) {
        return std::tuple(std::ranges::find(all, storey.world, &LevelInfo::world), storey.depth < 0,
                          storey.depth);
    });
    return storeys;
}

void note_level(Sources& sources, const Level& level) {
    if (!sources.levels.insert(level.name).second) return;
    sources.files.insert(level.files.begin(), level.files.end());
    for (const std::string& warning : level.warnings) {
        if (std::ranges::count(sources.warnings, warning) == 0) sources.warnings.push_back(warning);
    }
}

// The hooks fill the document's Sources as levels come into view.
WorldOptions options_for(const Document& document) {
    const std::shared_ptr<Sources>& sources = document.sources;
    WorldOptions options{.stream = {.distance = 0},
                         .levels = {.parallax = false},
                         .world = document.storey.world,
                         .depth = document.storey.depth};
    options.on_level = [sources](const Level& level) { note_level(*sources, level); };
    options.levels.redirect = [sources](const std::filesystem::path& missing) {
        sources->files.insert(missing);
        return std::filesystem::path();
    };
    options.stream.on_placed = [sources](const Part& part) { sources->broken.erase(part.name); };
    options.stream.on_error = [sources, parts = document.parts](const Part& part, const Error& error) {
        sources->files.insert(std::ranges::find(parts, part.name, &LevelInfo::name)->file);
        sources->broken[part.name] = error.what();
    };
    return options;
}

}  // namespace

Document open_world(Engine& engine, const std::filesystem::path& path, const std::vector<LevelInfo>& all,
                    const Storey& storey) {
    Document document{.layout = engine.add_layout({.name = "world", .background = {30, 32, 44}}),
                      .storeys = storeys_of(all)};
    document.storey = std::ranges::count(document.storeys, storey) > 0 ? storey : document.storeys.front();
    for (const LevelInfo& level : all) {
        if (Storey{level.world, level.depth} != document.storey) continue;
        const Rect so_far = document.parts.empty() ? level.bounds : document.area;
        document.area = {glm::min(so_far.min, level.bounds.min), glm::max(so_far.max, level.bounds.max)};
        document.parts.push_back(level);
    }

    define_stream(engine, "world", path, options_for(document));
    document.layout.add_layer({.name = outline_layer});
    add_stream(document.layout, "world");
    return document;
}

}  // namespace sandbox
