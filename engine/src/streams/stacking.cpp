#include "base/scratch.hpp"
#include "streams/land.hpp"
#include "streams/subtrees.hpp"

#include <ranges>

namespace strata::detail {
namespace {

bool is_ground(const World& world, Slot slot, const Rect& part) {
    const Vec2 size = world.pose(slot).bounds().size();
    return is_terrain(world, slot) || (size.x * 2 >= part.size().x && size.y * 2 >= part.size().y);
}

// The frontmost ground that the part already has on a layer, or `none`.
Slot last_ground(const World& world, const PlacedPart& part, LayerIndex layer, InstanceKey first_newcomer) {
    for (const Native& native : part.natives | std::views::reverse) {
        const InstanceKey key = Access::key(native.instance);
        if (native.instance && key < first_newcomer && world.data(slot_of(key)).layer == layer &&
            is_ground(world, slot_of(key), part.part.bounds))
            return slot_of(key);
    }
    return none;
}

// The backmost of the game's own instances that nothing streamed is in front of, or `none`.
Slot backmost_of_the_game(const World& world, LayerIndex layer, InstanceKey first_newcomer) {
    Slot backmost = none;
    for (Slot slot = world.z_order().top(layer); slot != none; slot = world.z_order().below(slot)) {
        const InstanceData& data = world.data(slot);
        if (data.key >= first_newcomer || data.dying || world.followers.leader(slot) != slot) continue;
        if (world.components.find<Streamed>(slot) != nullptr && !has_resident_mark(world, slot)) break;
        backmost = slot;
    }
    return backmost;
}

// The newcomers are from back to front.
void stack_on_layer(World& world, const PlacedPart& part, std::span<const Slot> newcomers,
                    InstanceKey first) {
    const LayerIndex layer = world.data(newcomers.front()).layer;
    // What was made behind a piece of ground stays behind it.
    std::size_t grounds = newcomers.size();
    while (grounds > 0 && !is_ground(world, newcomers[grounds - 1], part.part.bounds)) --grounds;
    Slot below = grounds > 0 ? last_ground(world, part, layer, first) : none;
    for (const Slot slot : newcomers.first(grounds)) {
        if (below == none) {
            world.followers.move_to_end(slot, layer, ZSide::below);
        } else {
            world.followers.move_beside(slot, below, ZSide::above);
        }
        below = slot;
    }
    const Slot above = backmost_of_the_game(world, layer, first);
    if (above == none) return;
    for (const Slot slot : newcomers.subspan(grounds)) world.followers.move_beside(slot, above, ZSide::below);
}

}  // namespace

void stack_newcomers(const Land& land, const PlacedPart& part, std::span<const Instance> newcomers) {
    if (newcomers.empty()) return;
    World& world = land.layout.world;
    world.settle();
    Scratch<Slot> leaders;
    for (const Instance instance : newcomers) {
        const Slot slot = slot_of(Access::key(instance));
        if (instance && world.followers.leader(slot) == slot) leaders.push_back(slot);
    }
    std::ranges::sort(
        leaders, {}, [&](Slot slot) { return std::pair(world.data(slot).layer, world.z_order().key(slot)); });
    const auto key_of = [](Instance instance) { return Access::key(instance); };
    const InstanceKey first = key_of(std::ranges::min(newcomers, {}, key_of));
    for (auto begin = leaders.begin(), end = begin; begin != leaders.end(); begin = end) {
        while (end != leaders.end() && world.data(*end).layer == world.data(*begin).layer) ++end;
        stack_on_layer(world, part, {begin, end}, first);
    }
}

}  // namespace strata::detail
