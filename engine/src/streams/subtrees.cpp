#include "streams/subtrees.hpp"

#include "api/sleep_system.hpp"

#include <strata/stream.hpp>
#include <strata/tiled_background.hpp>
#include <strata/tilemap.hpp>

namespace strata::detail {

Slot root_of(const World& world, Slot slot) {
    while (world.parent_of(slot) != none) slot = world.parent_of(slot);
    return slot;
}

void list_subtree(const World& world, Slot root, std::vector<InstanceKey>& out) {
    std::size_t next = out.size();
    for (out.push_back(world.data(root).key); next < out.size(); ++next) {
        const Slot parent = slot_of(out[next]);
        if (!world.data(parent).related) continue;
        for (Slot child = world.hierarchy()[parent].first_child; child != none;
             child = world.hierarchy()[child].next) {
            if (!world.data(child).dying) out.push_back(world.data(child).key);
        }
    }
}

bool is_terrain(const World& world, Slot slot) {
    const auto* const background = world.components.find<TiledBackground>(slot);
    return background != nullptr ? background->endless().x || background->endless().y
                                 : world.components.find<Tilemap>(slot) != nullptr;
}

bool has_wakeful_component(const World& world, Slot slot) {
    return std::ranges::any_of(world.components.pools(), [&](const std::unique_ptr<ComponentPool>& pool) {
        return pool->type().never_sleeps && &pool->type() != &component_type<Sleeping>() &&
               pool->find(slot) != nullptr;
    });
}

bool has_resident_mark(const World& world, Slot slot) {
    return world.components.find<Resident>(slot) != nullptr || has_wakeful_component(world, slot);
}

}  // namespace strata::detail
