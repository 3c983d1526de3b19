#include "world/selection.hpp"

#include "base/scratch.hpp"

namespace strata::detail {
namespace {

// Searching more grids than this costs more than searching the one that holds everything.
constexpr std::size_t most_picked_groups = 4;
constexpr std::uint64_t no_layer = ~std::uint64_t{0};

template <class T> void sort_unique(std::vector<T>& values) {
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

// Clauses are shared between copies of a filter, so adding one makes new ones.
template <class Edit> Selector with_clause(Selector selector, const Edit& edit) {
    Clauses clauses = selector.clauses ? *selector.clauses : Clauses{.cover = {selector.group}};
    edit(clauses);
    selector.clauses = std::make_shared<const Clauses>(std::move(clauses));
    return selector;
}

bool test(const World& world, const Selector& selector, Slot slot, bool ask_game) {
    const InstanceKey key = world.data(slot).key;
    if (key == selector.excluded || !allows_layer(world, selector, world.data(slot).layer) ||
        !world.belongs(slot, selector.group)) {
        return false;
    }
    if (!selector.clauses) return true;

    const Clauses& clauses = *selector.clauses;
    if (std::ranges::count(clauses.excluded, key) > 0) return false;
    if (clauses.picked && !std::ranges::binary_search(*clauses.picked, key)) return false;
    const auto passes = [&](const Selector& alternative) { return test(world, alternative, slot, ask_game); };
    if (clauses.any_of && std::ranges::none_of(*clauses.any_of, passes)) return false;
    const auto holds = [&](const Predicate& predicate) { return predicate(world.owner(), key); };
    return !ask_game || std::ranges::all_of(clauses.predicates, holds);
}

// The keys that could match, in id order.
void list_candidates(const World& world, const Selector& selector, std::vector<InstanceKey>& out) {
    if (const std::vector<InstanceKey>* picked = picked_keys(selector)) {
        out.insert(out.end(), picked->begin(), picked->end());
    } else if (selector.clauses && selector.clauses->any_of) {
        for (const Selector& alternative : *selector.clauses->any_of)
            list_candidates(world, alternative, out);
        sort_unique(out);
    } else {
        world.list_members(selector.group, out);
    }
}

// A function that hands a candidate to `fn` if it is a living match, and returns whether to stop.
auto visitor_of_matches(World& world, const Selector& selector, FunctionRef<Visit(InstanceKey)> fn) {
    // A type's instances stay of that type, but a callback may take a component away.
    const bool plain = is_plain(selector) && !is_component_group(selector.group);
    return [&world, &selector, fn, plain](InstanceKey key) {
        if (!world.alive(key)) return false;
        // A predicate may destroy the very instance that it is asked about.
        if (!plain && !(matches(world, selector, slot_of(key)) && world.alive(key))) return false;
        world.count_visits(1);
        return fn(key) == Visit::stop;
    };
}

}  // namespace

Selector select_any_of(std::vector<Selector> alternatives) {
    if (alternatives.size() == 1) return alternatives[0];
    return with_clause({}, [&](Clauses& clauses) {
        clauses.cover.clear();
        for (const Selector& alternative : alternatives) {
            clauses.cover.insert(clauses.cover.end(), cover(alternative).begin(), cover(alternative).end());
            clauses.asks_game |= asks_game(alternative);
        }
        sort_unique(clauses.cover);
        if (std::ranges::count(clauses.cover, every_type) > 0) clauses.cover = {every_type};
        clauses.any_of = std::move(alternatives);
    });
}

Selector select_picked(std::vector<InstanceKey> keys, std::vector<GroupId> groups) {
    sort_unique(keys);
    sort_unique(groups);
    return with_clause({}, [&](Clauses& clauses) {
        if (groups.size() <= most_picked_groups) clauses.cover = std::move(groups);
        clauses.picked = std::move(keys);
    });
}

Selector excluding(Selector selector, InstanceKey key) {
    if (selector.excluded != 0) {
        return with_clause(std::move(selector), [&](Clauses& clauses) { clauses.excluded.push_back(key); });
    }
    selector.excluded = key;
    return selector;
}

Selector on_layer(Selector selector, std::uint64_t layer_key) {
    selector.layer = selector.layer == 0 || selector.layer == layer_key ? layer_key : no_layer;
    return selector;
}

Selector restricted(Selector selector, Predicate predicate) {
    return with_clause(std::move(selector), [&](Clauses& clauses) {
        clauses.predicates.push_back(std::move(predicate));
        clauses.asks_game = true;
    });
}

bool belongs_to_any(const World& world, std::span<const GroupId> groups, Slot slot) {
    return std::ranges::any_of(groups, [&](GroupId group) { return world.belongs(slot, group); });
}

bool may_match(const World& world, const Selector& selector, Slot slot) {
    return test(world, selector, slot, false);
}

bool matches(const World& world, const Selector& selector, Slot slot) {
    return test(world, selector, slot, true);
}

void each_match(World& world, const Selector& selector, FunctionRef<Visit(InstanceKey)> fn) {
    const auto stops_at = visitor_of_matches(world, selector, fn);
    if (selector.clauses || is_component_group(selector.group)) {
        Scratch<InstanceKey> candidates;
        list_candidates(world, selector, candidates);
        for (const InstanceKey key : candidates) {
            if (stops_at(key)) return;
        }
        return;
    }
    // By index, since a spawn may move the member list.
    const std::size_t count = world.instances().members(selector.group).size();
    for (std::size_t at = 0; at < count; ++at) {
        const std::span<const InstanceKey> members = world.instances().members(selector.group);
        if (at + prefetch_lead < count) prefetch(world.data(slot_of(members[at + prefetch_lead])));
        if (stops_at(members[at])) return;
    }
}

void each_moved_match(World& world, const Selector& selector, FunctionRef<Visit(InstanceKey)> fn) {
    Scratch<InstanceKey> moved;
    world.list_moved(selector.group, moved);
    if (!is_plain(selector))
        std::erase_if(moved, [&](InstanceKey key) { return !may_match(world, selector, slot_of(key)); });
    const auto stops_at = visitor_of_matches(world, selector, fn);
    for (const InstanceKey key : moved) {
        if (stops_at(key)) return;
    }
}

std::size_t count_matches(World& world, const Selector& selector) {
    if (is_plain(selector)) return world.count_members(selector.group);
    std::size_t count = 0;
    each_match(world, selector, [&](InstanceKey) {
        ++count;
        return Visit::next;
    });
    return count;
}

}  // namespace strata::detail
