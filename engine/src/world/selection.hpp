// Building selectors, and matching instances against them.
#pragma once

#include "world/world.hpp"

#include <strata/detail/selector.hpp>
#include <strata/visit.hpp>

#include <functional>

namespace strata::detail {

using Predicate = std::function<bool(LayoutState&, InstanceKey)>;

// All of these must hold, as well as the selector's inline conditions. Both name instances by
// identity.
struct Clauses {
    std::vector<GroupId> cover;  // every match is in one of these groups
    std::optional<std::vector<Selector>> any_of{};
    std::optional<std::vector<InstanceKey>> picked{};  // sorted
    std::vector<InstanceKey> excluded{};
    std::vector<Predicate> predicates{};
    bool asks_game = false;  // there is a predicate here or in an alternative
};

Selector select_any_of(std::vector<Selector> alternatives);
// The instances that are in any of the groups.
Selector select_groups(const std::vector<GroupId>& groups);
// `groups` are those of the instances' types.
Selector select_picked(std::vector<InstanceKey> keys, std::vector<GroupId> groups);
Selector excluding(Selector selector, InstanceKey key);
Selector on_layer(Selector selector, std::uint64_t layer_key);
Selector restricted(Selector selector, Predicate predicate);

// The groups whose cells a query has to search.
inline std::span<const GroupId> cover(const Selector& selector) {
    return selector.clauses ? std::span<const GroupId>(selector.clauses->cover)
                            : std::span(&selector.group, 1);
}
// Whether it is nothing but a group.
inline bool is_plain(const Selector& selector) {
    return !selector.clauses && selector.excluded == 0 && selector.layer == 0;
}
inline bool asks_game(const Selector& selector) {
    return selector.clauses && selector.clauses->asks_game;
}
inline const std::vector<InstanceKey>* picked_keys(const Selector& selector) {
    return selector.clauses && selector.clauses->picked ? &*selector.clauses->picked : nullptr;
}
inline bool allows_layer(const World& world, const Selector& selector, LayerIndex layer) {
    return selector.layer == 0 ||
           selector.layer == join(world.serial(), static_cast<std::uint32_t>(world.layers.id(layer)));
}
inline bool same_selector(const Selector& a, const Selector& b) {
    return a.group == b.group && a.excluded == b.excluded && a.layer == b.layer && a.clauses == b.clauses;
}

// Whether an instance is in one of the groups.
bool belongs_to_any(const World& world, std::span<const GroupId> groups, Slot slot);
// Whether an instance matches, taking predicates as true. Safe in the middle of a walk through cells.
bool may_match(const World& world, const Selector& selector, Slot slot);
// Whether it matches. Predicates are a game's code, which may change the world.
bool matches(const World& world, const Selector& selector, Slot slot);

// At least as many as match, and about as many as it takes to find them.
std::size_t count_candidates(const World& world, const Selector& selector);
// Fills an empty list with those, in id order. Some may no longer be alive.
void list_candidates(const World& world, const Selector& selector, std::vector<InstanceKey>& out);
// Within a tick, this rises whenever an instance comes to a layer that the selector names, or gains such a
// component.
std::uint64_t count_arrivals(const World& world, const Selector& selector, bool with_components);

// Calls fn(key) for the living matches in id order, but not for those that `fn` spawns.
void each_match(World& world, const Selector& selector, FunctionRef<Visit(InstanceKey)> fn);
// The same among those whose pose the latest tick has changed.
void each_moved_match(World& world, const Selector& selector, FunctionRef<Visit(InstanceKey)> fn);
std::size_t count_matches(World& world, const Selector& selector);

}  // namespace strata::detail
