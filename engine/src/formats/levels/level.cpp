#include "base/check.hpp"
#include "formats/levels/object_finder.hpp"

#include <strata/formats/level.hpp>
#include <strata/tilemap.hpp>

#include <algorithm>

namespace strata {

using namespace detail;

namespace {

Instance first_with(const std::vector<Instance>& objects, std::string LevelObject::* field,
                    std::string_view value) {
    for (const Instance instance : objects) {
        const LevelObject* object = instance.alive() ? instance.find<LevelObject>() : nullptr;
        if (object != nullptr && object->*field == value) return instance;
    }
    return {};
}

}  // namespace

const TileInfo& LevelTiles::info(std::uint32_t id) const {
    static const TileInfo nothing;
    return by_id && by_id->contains(id) ? by_id->at(id) : nothing;
}

const LevelLayer& Level::layer(std::string_view name) const {
    for (const LevelLayer& candidate : layers) {
        if (candidate.layer.name() == name) return candidate;
    }
    fail(ErrorCode::not_found, "the level has no layer " + in_quotes(name));
}

Instance Level::tilemap(std::string_view layer_name) const {
    const ApiCall call;
    const std::vector<Instance>& tilemaps = layer(layer_name).tilemaps;
    if (tilemaps.empty()) fail(ErrorCode::not_found, "layer " + in_quotes(layer_name) + " has no tilemap");
    return tilemaps.front();
}

Instance Level::object(std::string_view name) const {
    const ApiCall call;
    const Instance found = find_object(name);
    if (!found) fail(ErrorCode::not_found, "the level has no object named " + in_quotes(name));
    return found;
}

Instance Level::object(const ObjectRef& reference) const {
    const ApiCall call;
    const Instance found = find_object(reference);
    if (!found) fail(ErrorCode::not_found, "the level has no object with the id " + in_quotes(reference.id));
    return found;
}

Instance Level::find_object(std::string_view name) const {
    const ApiCall call;
    if (const auto own = finder.lock()) return own->find(&LevelObject::name, name);
    return first_with(objects, &LevelObject::name, name);
}

Instance Level::find_object(const ObjectRef& reference) const {
    const ApiCall call;
    if (const auto own = finder.lock()) return own->find(&LevelObject::id, reference.id);
    return first_with(objects, &LevelObject::id, reference.id);
}

Layer Level::y_sort(const std::vector<std::string>& layer_names) const {
    const ApiCall call;
    if (layer_names.empty()) fail(ErrorCode::invalid_argument, "no layer is named");
    for (const std::string& name : layer_names) layer(name);
    std::vector<Layer> chosen;
    for (const LevelLayer& each : layers) {
        if (std::ranges::count(layer_names, each.layer.name()) > 0) chosen.push_back(each.layer);
    }
    std::ranges::reverse(chosen);
    const Layer front = chosen.front();
    for (const Layer each : chosen) {
        if (each.parallax() == front.parallax() && each.scale() == front.scale()) continue;
        fail(ErrorCode::invalid_argument,
             "layers " + in_quotes(each.name()) + " and " + in_quotes(front.name()) +
                 " differ in parallax or scale, so they cannot be sorted together");
    }

    for (const Layer each : chosen) {
        std::vector<Instance> instances;
        layout.each(Filter::all().on(each), [&](Instance instance) { instances.push_back(instance); });
        std::ranges::reverse(instances);
        for (const Instance instance : instances) {
            const ParentOptions follows = instance.parent_options();
            if (!follows.opacity || std::ranges::count(chosen, instance.parent().layer()) == 0)
                instance.set_opacity(instance.opacity() * each.opacity());
            instance.set_visible(instance.visible() && each.visible());
            if (auto* map = instance.find<Tilemap>()) map->set_y_sort(true, map->definition().y_sort_offset);
            if (each == front || follows.z_order) continue;
            instance.move_to_layer(front);
            instance.move_to_bottom();
        }
    }
    front.set_opacity(1);
    front.set_visible(true);
    front.set_y_sort(true);
    front.set_y_sort_point(YSortPoint::bottom);
    return front;
}

}  // namespace strata
