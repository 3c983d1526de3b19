#include "base/check.hpp"

#include <strata/formats/level.hpp>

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
    return first_with(objects, &LevelObject::name, name);
}

Instance Level::find_object(const ObjectRef& reference) const {
    const ApiCall call;
    return first_with(objects, &LevelObject::id, reference.id);
}

}  // namespace strata
