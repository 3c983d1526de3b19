#include "streams/frontier.hpp"

#include "api/sleep_system.hpp"
#include "base/scratch.hpp"
#include "streams/subtrees.hpp"

namespace strata::detail {

Frontier::Frontier(const Land& land) : land_(land), world_(land.layout.world) {
    world_.upsets.start();
}

// A backdrop does not reach into every part that it covers.
Rect Frontier::reach_of(Slot slot) const {
    constexpr double farthest = 256;
    const Vec2 position = world_.data(slot).position;
    const Rect box = merged(world_.pose(slot).bounds(), {position, position});
    return grown({upper(box.min, position - farthest), lower(box.max, position + farthest)}, Vec2(margin));
}

bool Frontier::is_near_a_gap(const Rect& reach) const {
    bool is_near = false;
    land_.definition->source->each_part(reach, [&](PartId id, const Rect&) {
        const PlacedPart* const part = land_.find(id);
        is_near = is_near || part == nullptr || part->stage != PlacedPart::Stage::whole;
    });
    return is_near;
}

// What keeps parts placed must stay free to walk away from one that is broken.
bool Frontier::may_sleep(Slot root) const {
    if (!world_.camera_rig.aligned(world_.data(root).layer, world_space) || is_terrain(world_, root))
        return false;
    Scratch<InstanceKey> subtree;
    list_subtree(world_, root, subtree);
    return std::ranges::none_of(subtree, [&](InstanceKey key) {
        const auto* const resident = world_.components.find<Resident>(slot_of(key));
        return has_wakeful_component(world_, slot_of(key)) || (resident != nullptr && !resident->sleeps);
    });
}

void Frontier::list_suspects(std::vector<InstanceKey>& out) {
    const auto add = [&](Slot slot) {
        const InstanceData& data = world_.data(slot);
        if (data.key == 0 || data.dying) return;
        out.push_back(data.key);
        if (data.related) out.push_back(world_.data(root_of(world_, slot)).key);
    };
    world_.upsets.drain(add);
    // A game may write to their one field.
    if (const ComponentPool* const residents = world_.components.find(component_type<Resident>())) {
        for (const InstanceKey key : residents->array().keys) {
            if (!ComponentArray::is_gap(key)) add(slot_of(key));
        }
    }
    if (has_seen_all_ && changed_.empty()) return;
    for (const InstanceKey key : world_.instances().members(every_type)) {
        if (!world_.alive(key)) continue;
        const Rect reach = grown(reach_of(slot_of(key)), Vec2(1));
        if (!has_seen_all_ ||
            std::ranges::any_of(changed_, [&](const Rect& part) { return part.overlaps(reach); }))
            out.push_back(key);
    }
    has_seen_all_ = true;
    changed_.clear();
}

void Frontier::check(InstanceKey key) {
    const Slot slot = slot_of(key);
    const auto* const sleeping = world_.components.find<Sleeping>(slot);
    const bool is_due = world_.parent_of(slot) == none && is_near_a_gap(reach_of(slot)) && may_sleep(slot);
    if (is_due == (sleeping != nullptr && sleeping->by_stream)) return;
    const Instance instance = Access::instance(land_.layout, key);
    if (sleeping == nullptr) {
        instance.add(Sleeping{.by_stream = true});
        return;
    }
    instance.get<Sleeping>().by_stream = is_due;
    world_.sleep.stir(slot);  // SleepSystem wakes it, unless it has another reason to sleep
}

void Frontier::update() {
    world_.settle();
    Scratch<InstanceKey> suspects;
    list_suspects(suspects);
    std::ranges::sort(suspects);
    suspects.erase(std::ranges::unique(suspects).begin(), suspects.end());
    world_.count_visits(suspects.size());
    for (const InstanceKey key : suspects) check(key);
}

}  // namespace strata::detail
