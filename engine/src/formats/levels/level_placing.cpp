#include "formats/levels/level_placing.hpp"

#include "base/scope_guard.hpp"
#include "base/within_memory.hpp"
#include "formats/levels/level_reading.hpp"
#include "formats/worlds/shared_layers.hpp"

namespace strata {

using namespace detail;

LevelPlacing::LevelPlacing(Engine& engine, LevelData data, const LevelOptions& options, Layout shared)
    : builder_(std::move(data), std::make_shared<LevelOptions>(options),
               std::make_shared<LevelAssets>(engine, Husk::left)),
      previous_(engine.upcoming()) {
    builder_.add_all_pictures();
    builder_.prepare();
    level_ = builder_.describe(shared);
    if (shared) {
        shared_layers_ =
            shared.state<SharedLayers>().share(shared, builder_.data().layers, SharedLayers::Use::passing);
    } else {
        LevelSource source = builder_.source();
        level_.layout = engine.add_layout(builder_.data().def);
        level_.layout.state<LevelSource>() = std::move(source);
    }
}

std::size_t LevelPlacing::add_band(const LevelStep& step) {
    TilemapData& map = builder_.data().layers[step.of_layer].tilemaps[step.index];
    if (!filling_) filling_.emplace(builder_.make_tilemap(map));
    const std::size_t chunks = map.cells.move_band(step.of_band, *filling_);
    if (step.of_band + 1 == map.cells.band_count()) {
        level_.layers.back().tilemaps.push_back(builder_.add_tilemap(map, std::move(*filling_)));
        filling_.reset();
    }
    return chunks * work_of_chunk;
}

std::size_t LevelPlacing::run_step() {
    const LevelStep step = builder_.data().steps[next_++];
    LayerData& layer = builder_.data().layers[step.of_layer];
    std::size_t work = 1;
    if (step.kind == LevelStep::hook) {
        const std::size_t index = hooks_run_++;
        if (index == 0) level_.warnings = builder_.data().warnings.messages();
        if (std::optional<ObjectFit>& fit = fits_[index])
            builder_.run_hook(level_.objects[index], *fit, level_);
        return work;
    }
    if (step.kind == LevelStep::layer) {
        builder_.on_layer(step.of_layer, {}, [&] {
            const Layer made = shared_layers_.empty()
                                   ? level_.layout.state<SharedLayers>().add_own(level_.layout, layer.def)
                                   : shared_layers_[step.of_layer];
            level_.layers.push_back({made, std::move(layer.class_name), std::move(layer.properties)});
        });
        return work;
    }
    builder_.on_layer(step.of_layer, level_.layers.back().layer, [&] {
        if (step.kind == LevelStep::band) work += add_band(step);
        if (step.kind == LevelStep::scenery) builder_.add_scenery(layer.scenery[step.index]);
        if (step.kind != LevelStep::object) return;
        const ObjectData object = std::move(layer.objects[step.index]);
        level_.objects.push_back(object.spawn(builder_, object));
        if (builder_.options().on_object) fits_.push_back(builder_.take_fit());
    });
    return work;
}

Level LevelPlacing::finish() {
    within_memory(builder_.data().tally.path(), [this] {
        while (next_ < step_count()) run_step();
    });
    level_.warnings = builder_.data().warnings.messages();
    std::erase_if(level_.objects, [](Instance instance) { return !instance.alive(); });
    return std::move(level_);
}

void LevelPlacing::give_up() const {
    if (!level_.layout) return;
    Engine& engine = builder_.engine();
    try {
        if (previous_ && engine.upcoming() == level_.layout) engine.go_to(previous_);  // the hook went to it
        engine.discard_layout(level_.layout);
    } catch (const Error& error) {
        log_warning(cause_of(error));
    }
}

Level load_level(Engine& engine, const std::filesystem::path& path, const LevelOptions& options) {
    const ApiCall call;
    Warnings warnings;
    LevelData data =
        read_level(path, options.level, read_options(engine, options), options.redirect, warnings);
    LevelPlacing placing =
        within_memory(path, [&] { return LevelPlacing(engine, std::move(data), options); });
    ScopeGuard if_it_fails([&] { placing.give_up(); });
    Level level = placing.finish();
    if_it_fails.dismiss();
    return level;
}

}  // namespace strata
