#include "formats/worlds/level_part.hpp"

#include "base/scope_guard.hpp"
#include "formats/levels/level_placing.hpp"
#include "formats/levels/object_finder.hpp"
#include "formats/worlds/shared_layers.hpp"

namespace strata::detail {

namespace {

// It keeps nothing from one step to the next that it could not work out again.
class LevelPart final : public PartPlan, private ObjectFinder {
public:
    LevelPart(LevelData data, std::shared_ptr<const LevelOptions> options,
              std::shared_ptr<LevelAssets> assets, LevelHook on_level)
        : builder_(std::move(data), std::move(options), std::move(assets)), on_level_(std::move(on_level)) {
        builder_.prepare();
    }

    std::size_t step_count() const override { return builder_.step_count() + (on_level_ ? 1 : 0); }

    std::size_t run(std::size_t index, PartPlacing& placing) override {
        const auto under_way = set_for_scope(placing_, &placing);
        if (index == builder_.step_count()) {
            run_level_hook();
            return 0;
        }
        const LevelStep step = builder_.data().steps[index];
        LayerData& layer = builder_.data().layers[step.of_layer];
        switch (step.kind) {
        case LevelStep::layer: layer_at(step.of_layer); break;
        case LevelStep::band: return add_band(step, layer.tilemaps[step.index]) * work_of_chunk;
        case LevelStep::scenery:
            make_unless_gone(step, layer.scenery[step.index].key,
                             [&] { builder_.add_scenery(layer.scenery[step.index]); });
            break;
        case LevelStep::object:
            if (!placing.is_gone(object_at(step).key)) make_object(step);
            break;
        case LevelStep::hook: run_hook(step); break;
        }
        return 0;
    }

private:
    const ObjectData& object_at(const LevelStep& step) {
        return builder_.data().layers[step.of_layer].objects[step.index];
    }

    Layer layer_at(std::size_t index) {
        if (layers_.empty() || !layers_[index]) {
            const Layout layout = placing_->part().layout;
            layers_ = layout.state<SharedLayers>().share(layout, builder_.data().layers,
                                                         SharedLayers::Use::lasting);
        }
        return layers_[index];
    }

    void make(const LevelStep& step, const std::string& key, FunctionRef<void()> fn) {
        const Layer layer = layer_at(step.of_layer);
        placing_->make(key, 0, [&] { builder_.on_layer(step.of_layer, layer, fn); });
    }
    void make_unless_gone(const LevelStep& step, const std::string& key, FunctionRef<void()> fn) {
        if (!placing_->is_gone(key)) make(step, key, fn);
    }

    // The map is filled apart from the layout, so that play never meets half of it.
    std::size_t add_band(const LevelStep& step, TilemapData& map) {
        if (placing_->is_gone(map.key)) return 0;
        Tilemap& tiles = filling_ ? *filling_ : filling_.emplace(builder_.make_tilemap(map));
        std::size_t chunks = 0;
        while (bands_filled_ <= step.of_band)
            chunks = map.cells.move_band(bands_filled_++, tiles);  // more after a load
        if (bands_filled_ < map.cells.band_count()) return chunks;
        make(step, map.key, [&] { builder_.add_tilemap(map, std::move(tiles)); });
        filling_.reset();
        bands_filled_ = 0;
        return chunks;
    }

    Instance make_object(const LevelStep& step) {
        const ObjectData& object = object_at(step);
        Instance made;
        make(step, object.key, [&] { made = object.spawn(builder_, object); });
        return made;
    }

    // Its own instance, or else a stand-in that lasts for this step.
    Instance instance_of(const LevelStep& step) {
        const ObjectData& object = object_at(step);
        if (const Instance own = placing_->find(object.key)) return own;
        const auto [entry, is_new] = stand_ins_.try_emplace(&object);
        if (is_new) entry->second = make_object(step);
        return entry->second;
    }

    Instance find(std::string LevelObject::* field, std::string_view value) override {
        auto& index = field == &LevelObject::name ? by_name_ : by_id_;
        if (index.empty()) {
            for (const LevelStep& step : builder_.data().steps) {
                if (step.kind == LevelStep::object) index.emplace(object_at(step).about.*field, step);
            }
        }
        for (auto [each, end] = index.equal_range(value); each != end; ++each) {
            if (const Instance instance = instance_of(each->second); instance.alive()) return instance;
        }
        return {};
    }

    Level describe() {
        Level level = builder_.describe(placing_->part().layout);
        for (const LayerData& data : builder_.data().layers) {
            LevelLayer& layer = level.layers.emplace_back(
                LevelLayer{layer_at(level.layers.size()), data.class_name, data.properties});
            for (const TilemapData& map : data.tilemaps) {
                if (const Instance instance = placing_->find(map.key)) layer.tilemaps.push_back(instance);
            }
            for (const ObjectData& object : data.objects) {
                if (const Instance instance = placing_->find(object.key)) level.objects.push_back(instance);
            }
        }
        return level;
    }

    // While the result lasts, `level_` finds the objects that are gone too. A copy that the game keeps goes
    // by its list afterwards.
    std::shared_ptr<ObjectFinder> prepare_level() {
        if (!level_) level_ = std::make_unique<Level>(describe());
        stand_ins_.clear();
        std::shared_ptr<ObjectFinder> finder(std::make_shared<char>(), static_cast<ObjectFinder*>(this));
        level_->finder = finder;
        return finder;
    }

    void run_level_hook() {
        level_.reset();  // the objects' hooks may have destroyed some
        const std::shared_ptr<ObjectFinder> finder = prepare_level();
        placing_->touch_up([this] {
            const CallbackScope callback;
            on_level_(*level_);
        });
    }

    void run_hook(const LevelStep& step) {
        const ObjectData& object = object_at(step);
        if (placing_->is_gone(object.key)) return;
        const std::shared_ptr<ObjectFinder> finder = prepare_level();
        const Instance instance = instance_of(step);
        if (!instance.alive()) return;
        ObjectFit fit = builder_.fit_again(step.of_layer, object, instance);
        placing_->make(object.key, 1, [&] { builder_.run_hook(instance, fit, *level_); });
    }

    LevelBuilder builder_;
    LevelHook on_level_;
    PartPlacing* placing_ = nullptr;
    std::vector<Layer> layers_;
    std::optional<Tilemap> filling_;
    std::uint32_t bands_filled_ = 0;
    std::unique_ptr<Level> level_;  // for the hooks
    std::multimap<std::string_view, LevelStep> by_name_, by_id_;
    std::map<const ObjectData*, Instance> stand_ins_;
};

}  // namespace

std::unique_ptr<PartPlan> plan_level_part(LevelData data, std::shared_ptr<const LevelOptions> options,
                                          std::shared_ptr<LevelAssets> assets, LevelHook on_level) {
    assets->begin_part(std::move(data.kept));
    return std::make_unique<LevelPart>(std::move(data), std::move(options), std::move(assets),
                                       std::move(on_level));
}

}  // namespace strata::detail
