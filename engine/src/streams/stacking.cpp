#include "base/scratch.hpp"
#include "streams/families.hpp"
#include "streams/land.hpp"

#include <ranges>

namespace strata::detail {
namespace {

bool is_ground(Instance instance, const Rect& part) {
    const Vec2 size = instance.bounds().size();
    return instance.has<Tilemap>() || (size.x * 2 >= part.size().x && size.y * 2 >= part.size().y);
}

// The frontmost ground that the part already has on a layer; null if there is none.
Instance last_ground(const PlacedPart& part, Layer layer, Instance first_newcomer) {
    for (const Native& native : part.natives | std::views::reverse) {
        const Instance instance = native.instance;
        if (instance && instance < first_newcomer && instance.layer() == layer &&
            is_ground(instance, part.part.bounds))
            return instance;
    }
    return {};
}

// The backmost of the game's own instances that nothing streamed is in front of; null if there is none.
Instance backmost_of_the_game(LayoutState& layout, LayerIndex layer, Instance first_newcomer) {
    const World& world = layout.world;
    Instance backmost;
    for (Slot slot = world.z_order().top(layer); slot != none; slot = world.z_order().below(slot)) {
        const Instance instance = Access::instance(layout, world.data(slot).key);
        if (instance >= first_newcomer || world.data(slot).dying || world.followers.leader(slot) != slot)
            continue;
        if (instance.has<Streamed>() && !has_resident_mark(world, slot)) break;
        backmost = instance;
    }
    return backmost;
}

}  // namespace

void stack_newcomers(const Land& land, const PlacedPart& part, std::span<const Instance> newcomers) {
    if (newcomers.empty()) return;
    const World& world = land.layout.world;
    const Instance first = std::ranges::min(newcomers);
    Scratch<std::tuple<LayerIndex, std::int64_t, Instance>> leaders;
    for (const Instance instance : newcomers) {
        const Slot slot = slot_of(Access::key(instance));
        if (instance && world.followers.leader(slot) == slot)
            leaders.emplace_back(world.data(slot).layer, world.z_order().key(slot), instance);
    }
    std::ranges::sort(leaders);

    for (auto begin = leaders.begin(), end = begin; begin != leaders.end(); begin = end) {
        const LayerIndex layer = std::get<0>(*begin);
        // What was made behind a piece of ground stays behind it.
        auto ground_end = begin;
        for (; end != leaders.end() && std::get<0>(*end) == layer; ++end) {
            if (is_ground(std::get<2>(*end), part.part.bounds)) ground_end = end + 1;
        }
        Instance below =
            ground_end != begin ? last_ground(part, std::get<2>(*begin).layer(), first) : Instance();
        for (; begin != ground_end; below = std::get<2>(*begin++))
            below ? std::get<2>(*begin).move_above(below) : std::get<2>(*begin).move_to_bottom();
        const Instance above = begin != end ? backmost_of_the_game(land.layout, layer, first) : Instance();
        for (; above && begin != end; ++begin) std::get<2>(*begin).move_below(above);
    }
}

}  // namespace strata::detail
