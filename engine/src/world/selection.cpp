#include "world/selection.hpp"

#include "base/scratch.hpp"
#include "world/group_members.hpp"

namespace strata::detail {
namespace {

// Searching more grids than this costs more than searching the one that holds everything.
constexpr std::size_t most_picked_groups = 4;
constexpr std::uint64_t no_layer = ~std::uint64_t{0};

template <class T> void sort_unique(std::vector<T>& values) {
    if (!std::is_sorted(values.begin(), values.end())) std::sort(values.begin(), values.end());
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
    const InstanceKey identity = world.identities.of(key);
    if (identity == selector.excluded || !allows_layer(world, selector, world.data(slot).layer) ||
        !world.belongs(slot, selector.group)) {
        return false;
    }
    if (!selector.clauses) return true;

    const Clauses& clauses = *selector.clauses;
    if (std::ranges::count(clauses.excluded, identity) > 0) return false;
    if (clauses.picked && !std::ranges::binary_search(*clauses.picked, identity)) return false;
    const auto passes = [&](const Selector& alternative) { return test(world, alternative, slot, ask_game); };
    if (clauses.any_of && std::ranges::none_of(*clauses.any_of, passes)) return false;
    const auto holds = [&](const Predicate& predicate) { return predicate(world.owner(), key); };
    return !ask_game || std::ranges::all_of(clauses.predicates, holds);
}

// The layer to which a selector is confined: `none` if it is not, or if this layout has no such layer.
LayerIndex layer_of(const World& world, const Selector& selector) {
    if (selector.layer == 0 || high_half(selector.layer) != world.serial()) return none;
    return world.layers.find(LayerId{low_half(selector.layer)});
}

std::size_t count_on_any_layer(const World& world, const Selector& selector) {
    if (const std::vector<InstanceKey>* picked = picked_keys(selector)) return picked->size();
    if (!selector.clauses || !selector.clauses->any_of) return count_members(world, selector.group);
    std::size_t sum = 0;
    for (const Selector& alternative : *selector.clauses->any_of) sum += count_candidates(world, alternative);
    return sum;
}

// Whether going through its layer, and sorting that, is the quicker way.
bool is_led_by_layer(const World& world, const Selector& selector) {
    constexpr std::size_t cost_of_sorting = 8;
    if (selector.layer == 0) return false;
    const LayerIndex layer = layer_of(world, selector);
    return layer == none || most_members_on(world, layer, selector.group) == 0 ||
           world.census().count(layer, every_type) * cost_of_sorting < count_on_any_layer(world, selector);
}

void append_candidates(const World& world, const Selector& selector, bool by_layers,
                       std::vector<InstanceKey>& out) {
    if (by_layers && is_led_by_layer(world, selector)) {
        const LayerIndex layer = layer_of(world, selector);
        if (layer == none || most_members_on(world, layer, selector.group) == 0) return;
        for (Slot slot = world.z_order().bottom(layer); slot != none; slot = world.z_order().above(slot))
            out.push_back(world.data(slot).key);
    } else if (const std::vector<InstanceKey>* picked = picked_keys(selector)) {
        for (const InstanceKey identity : *picked) out.push_back(world.identities.key_here(identity));
    } else if (selector.clauses && selector.clauses->any_of) {
        for (const Selector& alternative : *selector.clauses->any_of)
            append_candidates(world, alternative, by_layers, out);
    } else {
        list_members(world, selector.group, out);
    }
}

// Whether only types, layers and exceptions decide. It appends the exceptions.
bool goes_by_type(const Selector& selector, std::vector<InstanceKey>& excluded) {
    if (is_component_group(selector.group) || asks_game(selector) || picked_keys(selector) != nullptr)
        return false;
    if (selector.excluded != 0) excluded.push_back(selector.excluded);
    if (!selector.clauses) return true;
    excluded.insert(excluded.end(), selector.clauses->excluded.begin(), selector.clauses->excluded.end());
    return !selector.clauses->any_of ||
           std::ranges::all_of(*selector.clauses->any_of,
                               [&](const Selector& one) { return goes_by_type(one, excluded); });
}

// For such a selector, without its exceptions.
bool takes_type(const World& world, const Selector& selector, TypeId type, LayerIndex layer) {
    if (!allows_layer(world, selector, layer) || !world.types().belongs(type, selector.group)) return false;
    return !selector.clauses || !selector.clauses->any_of ||
           std::ranges::any_of(*selector.clauses->any_of,
                               [&](const Selector& one) { return takes_type(world, one, type, layer); });
}

std::size_t count_by_type(const World& world, const Selector& selector) {
    if (!selector.clauses || !selector.clauses->any_of) {
        return selector.layer == 0 ? count_members(world, selector.group)
                                   : world.census().count(layer_of(world, selector), selector.group);
    }
    std::size_t sum = 0;
    for (TypeId type = 0; type < world.types().type_count(); ++type) {
        const GroupId group = world.types().type(type).own_group;
        if (count_members(world, group) == 0) continue;
        for (const LayerIndex layer : world.layer_order()) {
            const std::size_t count = world.census().count(layer, group);
            if (count > 0 && takes_type(world, selector, type, layer)) sum += count;
        }
    }
    return sum;
}

// Nothing if the instances have to be looked at.
std::optional<std::size_t> count_by_census(const World& world, const Selector& selector) {
    Scratch<InstanceKey> excluded;
    Selector typed = selector;
    const bool is_component = is_component_group(selector.group) && selector.layer == 0;
    if (is_component) typed.group = every_type;
    if (!goes_by_type(typed, excluded)) return std::nullopt;
    std::size_t count = is_component ? count_members(world, selector.group) : count_by_type(world, selector);
    sort_unique(excluded);
    for (const InstanceKey identity : excluded) {
        const InstanceKey key = world.identities.key_here(identity);
        if (!world.alive(key)) continue;
        const InstanceData& data = world.data(slot_of(key));
        const bool counted = is_component ? world.belongs(slot_of(key), selector.group)
                                          : takes_type(world, selector, data.type, data.layer);
        count -= counted && !may_match(world, selector, slot_of(key));
    }
    return count;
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

Selector select_groups(const std::vector<GroupId>& groups) {
    std::vector<Selector> alternatives(groups.size());
    for (std::size_t at = 0; at < groups.size(); ++at) alternatives[at].group = groups[at];
    return select_any_of(std::move(alternatives));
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

std::size_t count_candidates(const World& world, const Selector& selector) {
    if (!is_led_by_layer(world, selector)) return count_on_any_layer(world, selector);
    const LayerIndex layer = layer_of(world, selector);
    return most_members_on(world, layer, selector.group) == 0 ? 0 : world.census().count(layer, every_type);
}

std::uint64_t count_arrivals(const World& world, const Selector& selector, bool with_components) {
    std::uint64_t sum = world.census().arrivals(layer_of(world, selector));
    if (with_components && is_component_group(selector.group)) {
        if (const ComponentPool* pool = world.components.find_group(selector.group))
            sum += pool->array().keys.size();
    }
    if (selector.clauses && selector.clauses->any_of) {
        for (const Selector& alternative : *selector.clauses->any_of)
            sum += count_arrivals(world, alternative, with_components);
    }
    return sum;
}

void list_candidates(const World& world, const Selector& selector, std::vector<InstanceKey>& out) {
    append_candidates(world, selector, true, out);
    sort_unique(out);
}

void each_match(World& world, const Selector& selector, FunctionRef<Visit(InstanceKey)> fn) {
    const auto stops_at = visitor_of_matches(world, selector, fn);
    if (selector.clauses || is_component_group(selector.group) || is_led_by_layer(world, selector)) {
        Scratch<InstanceKey> candidates;
        list_candidates(world, selector, candidates);
        const std::uint64_t last_id = world.last_id();
        std::optional<std::uint64_t> arrivals = count_arrivals(world, selector, false);
        for (std::size_t at = 0; at < candidates.size(); ++at) {
            const InstanceKey key = candidates[at];
            if (id_of(key) > last_id || stops_at(key)) return;
            if (!arrivals || *arrivals == count_arrivals(world, selector, false)) continue;
            // A callback has brought another to the layer, whose turn may be yet to come.
            arrivals.reset();
            candidates.clear();
            append_candidates(world, selector, false, candidates);
            candidates.push_back(key);
            sort_unique(candidates);
            at = static_cast<std::size_t>(std::ranges::lower_bound(candidates, key) - candidates.begin());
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
    list_moved(world, selector.group, moved);
    if (!is_plain(selector))
        std::erase_if(moved, [&](InstanceKey key) { return !may_match(world, selector, slot_of(key)); });
    const auto stops_at = visitor_of_matches(world, selector, fn);
    for (const InstanceKey key : moved) {
        if (stops_at(key)) return;
    }
}

std::size_t count_matches(World& world, const Selector& selector) {
    if (is_plain(selector)) return count_members(world, selector.group);
    if (const std::optional<std::size_t> known = count_by_census(world, selector)) return *known;
    std::size_t count = 0;
    each_match(world, selector, [&](InstanceKey) {
        ++count;
        return Visit::next;
    });
    return count;
}

}  // namespace strata::detail
