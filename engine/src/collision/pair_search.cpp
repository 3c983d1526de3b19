#include "collision/pair_search.hpp"

#include "cells/packed_grid.hpp"
#include "collision/box_pairs.hpp"
#include "collision/overlap_queries.hpp"
#include "collision/pair_space.hpp"

#include <iterator>

namespace strata::detail {
namespace {

// Going through whole grids finds an instance's pairs about this much faster than searching for them.
constexpr std::size_t grid_by_grid_speedup = 3;
// The same once the grids are full, and each search can start from the pairs that the last has kept.
constexpr std::size_t kept_pairs_speedup = 24;

// Calls fn(own key, other key) for what each of some instances, on any layers, overlaps in a grid.
template <class Fn>
void each_overlap_of(World& world, std::span<const Slot> slots, const GridSource& source, const Fn& fn) {
    Scratch<Rect> regions;
    for (const Slot slot : slots) {
        const PairSpace space(world, world.data(slot).layer, source.layer());
        regions.push_back(space.aligned() ? world.shape_bounds(world.data(slot))
                                          : space.box_for_other(space.own_shape(slot).bounds()));
    }
    if (regions.empty()) return;
    world.broad_phase.fill(*source.colliders, regions);
    source.each_part(regions.size(), [&](const auto& grid) {
        const std::size_t tested = search_many(grid, regions, [&](std::uint32_t asker, Proxy proxy) {
            const InstanceData& own = world.data(slots[asker]);
            const InstanceKey other = grid.key(proxy);
            if (other == own.key || !source.admits(world, other)) return;
            const PairSpace space(world, own.layer, source.layer());
            if ((own.plain_box && space.aligned() && grid.is_shape(proxy)) ||
                shapes_overlap(world, space.own_shape(slots[asker]), space.other_shape(grid, proxy)))
                fn(own.key, other);
        });
        world.stats.collision_checks += tested;
    });
}

}  // namespace

PairSearch::PairSearch(World& world, const Selector& a, const Selector& b, std::vector<KeyPair>& out)
    : PairSides(world, a, b), out_(out) {}

std::size_t PairSearch::cost_of_all() const {
    if (const Side* listed = short_list()) return picked_keys(listed->selector)->size();
    return smaller_population() / grid_by_grid_speedup;
}

// The side that is a picked list so much shorter than the grids that it is best gone through itself.
const PairSearch::Side* PairSearch::short_list() const {
    const Side* shortest = nullptr;
    std::size_t length = smaller_population() / grid_by_grid_speedup;
    for (const Side* side : {&a_, &b_}) {
        const std::vector<InstanceKey>* keys = picked_keys(side->selector);
        if (keys == nullptr || keys->size() >= length) continue;
        shortest = side;
        length = keys->size();
    }
    return shortest;
}

void PairSearch::find_all(Order order) {
    if (const Side* listed = short_list()) {
        find_from_list(*listed);
        return;
    }
    const StillIndex& index = world_.broad_phase.still_index();
    const auto is_full = [](const GridSource& source) { return !source.colliders->backlog; };
    if (std::ranges::all_of(a_.sources, is_full) && std::ranges::all_of(b_.sources, is_full)) {
        const std::size_t most = smaller_population() / kept_pairs_speedup;
        if (most > index.few && index.loose().size() + index.touching_count() <= most &&
            find_from_still_index(most))
            return;
    } else if (find_from_still_index(smaller_population() / grid_by_grid_speedup)) {
        // Full grids would be quicker for a game that keeps asking. Each search spends on filling them about
        // as much as it has cost.
        const std::size_t buckets = (out_.size() + index.touching_count() / 64) / 64;
        for (const Side* side : {&a_, &b_}) {
            for (const GridSource& source : side->sources)
                world_.broad_phase.work_off_backlog(*source.colliders, buckets);
        }
        return;
    }
    find_grid_by_grid(order);
}

void PairSearch::find_grid_by_grid(Order order) {
    for (const GridSource& source_a : a_.sources) {
        const GridSource* a_as_b = same_grid_in(b_, source_a);
        for (const GridSource& source_b : b_.sources) {
            // Two grids that are each on both sides come up twice. One search serves both ways round.
            const GridSource* b_as_a = a_as_b != nullptr ? same_grid_in(a_, source_b) : nullptr;
            if (b_as_a == nullptr || &source_a <= b_as_a)
                find_between(source_a, source_b, a_as_b, b_as_a, order);
        }
    }
}

// The index leaves a few loose and a few unchecked, which are not worth filling any grid for.
void PairSearch::find_all_once() {
    if (const Side* listed = short_list()) {
        find_from_list(*listed);
    } else if (!find_from_still_index(cost_of_all() + 2 * world_.broad_phase.still_index().few)) {
        find_grid_by_grid(Order::any);
    }
}

TypeMask PairSearch::types_of(const Side& side) const {
    TypeMask mask = 0;
    for (const GroupId group : cover(side.selector)) {
        if (is_component_group(group)) {
            if (const ComponentPool* pool = world_.components.find_group(group)) mask |= pool->owner_types;
            continue;
        }
        for (TypeId type = 0; type < world_.types().type_count(); ++type) {
            if (world_.types().belongs(type, group)) mask |= type_mask(type);
        }
    }
    return mask;
}

void PairSearch::find_from_list(const Side& listed) {
    Scratch<Slot> askers;
    for (const InstanceKey identity : *picked_keys(listed.selector)) {
        const InstanceKey key = world_.identities.key_here(identity);
        if (world_.alive(key) && takes_part(listed, slot_of(key))) askers.push_back(slot_of(key));
    }
    const bool is_a = &listed == &a_;
    for (const GridSource& source : (is_a ? b_ : a_).sources) {
        each_overlap_of(world_, askers, source, [&](InstanceKey own, InstanceKey other) {
            const KeyPair pair = is_a ? KeyPair{own, other} : KeyPair{other, own};
            if (is_own_order(pair.a, pair.b)) out_.push_back(pair);
        });
    }
}

// Where both sides are large, only those that are loose or unchecked need search, which spares filling the
// grids. Returns false, having found nothing, if they are too many.
bool PairSearch::find_from_still_index(std::size_t most_askers) {
    const StillIndex& index = world_.broad_phase.still_index();
    if (smaller_population() <= index.few || index.loose().size() > most_askers) return false;
    Scratch<Slot> askers;
    if (!list_smaller([&](LayerIndex a, LayerIndex b) { return !world_.camera_rig.aligned(a, b); },
                      most_askers, askers))
        return false;
    StillIndex::Touching touching;
    index.list_touching(types_of(a_), types_of(b_), touching);
    if (index.loose().size() + touching.unchecked.size() > most_askers) return false;
    askers.insert(askers.end(), index.loose().begin(), index.loose().end());
    askers.insert(askers.end(), touching.unchecked.begin(), touching.unchecked.end());

    find_among(touching.of_a, touching.of_b);
    find_around(askers);
    sort_by_id(out_);
    out_.erase(std::unique(out_.begin(), out_.end()), out_.end());
    return true;
}

// Appends the pairs between two lists, on layers that are aligned. It uses none of the collision cells.
void PairSearch::find_among(std::vector<Slot>& of_a, std::vector<Slot>& of_b) {
    const auto keep_own = [this](const Side& side, std::vector<Slot>& slots, std::vector<Rect>& boxes) {
        make_room(boxes, slots.size());
        for (std::size_t at = 0; at < slots.size(); ++at) {
            if (at + prefetch_lead < slots.size()) prefetch(world_.data(slots[at + prefetch_lead]));
            if (!takes_part(side, slots[at])) continue;
            slots[boxes.size()] = slots[at];
            boxes.push_back(world_.shape_bounds(world_.data(slots[at])));
        }
    };
    Scratch<Rect> boxes_a, boxes_b;
    keep_own(b_, of_b, boxes_b);
    if (boxes_b.empty()) return;
    if (!symmetric_) keep_own(a_, of_a, boxes_a);

    Scratch<ProxyPair> found;
    PackedGrid& grid = world_.broad_phase.spare_grid();
    grid.build(boxes_b);
    world_.stats.collision_checks += symmetric_ ? grid.find_pairs(found) : grid.search(boxes_a, found);
    for (const ProxyPair pair : found) {
        const Slot slot_a = (symmetric_ ? of_b : of_a)[pair.a], slot_b = of_b[pair.b];
        const InstanceData &a = world_.data(slot_a), &b = world_.data(slot_b);
        const PairSpace space(world_, a.layer, b.layer);
        if (slot_a == slot_b || !space.aligned()) continue;
        if ((a.plain_box && b.plain_box) ||
            shapes_overlap(world_, space.own_shape(slot_a), space.other_shape(slot_b)))
            out_.push_back(is_own_order(a.key, b.key) ? KeyPair{a.key, b.key} : KeyPair{b.key, a.key});
    }
}

// If `b_as_a` is given, the instances of each grid also play the other part.
void PairSearch::find_between(const GridSource& source_a, const GridSource& source_b,
                              const GridSource* a_as_b, const GridSource* b_as_a, Order order) {
    // The way round in which a pair is reported, or no pair.
    const auto as_reported = [&](InstanceKey a, InstanceKey b) {
        const auto takes = [&](const GridSource& as_x, const GridSource& as_y, InstanceKey x, InstanceKey y) {
            return x != y && as_x.admits(world_, x) && as_y.admits(world_, y) && is_own_order(x, y);
        };
        if (takes(source_a, source_b, a, b)) return KeyPair{a, b};
        return b_as_a != nullptr && takes(*b_as_a, *a_as_b, b, a) ? KeyPair{b, a} : KeyPair{};
    };
    const bool a_is_smaller = smaller_of(source_a, source_b).colliders == source_a.colliders;
    const GridSource& smaller = a_is_smaller ? source_a : source_b;
    const bool all_ask = b_as_a != nullptr || is_plain(*smaller.selector);
    if (!all_ask || !world_.camera_rig.aligned(source_a.layer(), source_b.layer())) {
        // The instances of the smaller grid search the larger, one by one.
        world_.broad_phase.fill(*smaller.colliders);
        Scratch<Slot> askers;
        smaller.colliders->each([&](Slot slot, const Rect&) {
            if (all_ask || smaller.admits(world_, world_.data(slot).key)) askers.push_back(slot);
        });
        const Selector anything;
        GridSource larger = a_is_smaller ? source_b : source_a;
        if (b_as_a != nullptr) larger.selector = &anything;
        each_overlap_of(world_, askers, larger, [&](InstanceKey own, InstanceKey other) {
            const KeyPair pair = a_is_smaller ? as_reported(own, other) : as_reported(other, own);
            if (pair.a != 0) out_.push_back(pair);
        });
        return;
    }

    const std::size_t first = out_.size();
    BoxPairs boxes{out_};
    find_box_pairs(world_, *source_a.colliders, *source_b.colliders, order == Order::by_id, boxes);
    bool any_dropped = false;
    if (!takes_all(source_a, source_b, out_.size() - first)) {
        const bool plain = is_plain(a_.selector) && is_plain(b_.selector);
        for (KeyPair& pair : std::span(out_).subspan(first)) {
            if (plain && pair.a < pair.b) continue;
            pair = as_reported(pair.a, pair.b);
            any_dropped |= pair.a == 0;
        }
    }
    const PairSpace space(world_, source_a.layer(), source_a.layer());
    for (const std::size_t at : boxes.unsure) {
        KeyPair& pair = out_[at];
        if (pair.a == 0 ||
            shapes_overlap(world_, space.own_shape(slot_of(pair.a)), space.other_shape(slot_of(pair.b))))
            continue;
        pair = {};
        any_dropped = true;
    }
    if (any_dropped)
        out_.erase(std::remove(out_.begin() + static_cast<std::ptrdiff_t>(first), out_.end(), KeyPair{}),
                   out_.end());
}

// Whether each of so many pairs from `find_box_pairs` is known to be reported as it is, without a look at it.
bool PairSearch::takes_all(const GridSource& source_a, const GridSource& source_b, std::size_t count) const {
    if (!is_plain(a_.selector) || !is_plain(b_.selector)) return false;
    if (source_a.colliders == source_b.colliders) return true;
    const GroupId a = a_.selector.group, b = b_.selector.group;
    const TypeRegistry& types = world_.types();
    if (is_component_group(a) || is_component_group(b) || types.type_count() > count) return false;
    for (TypeId type = 0; type < types.type_count(); ++type) {
        if (types.belongs(type, a) && types.belongs(type, b)) return false;
    }
    return true;
}

void PairSearch::find_around(std::span<const Slot> slots) {
    const auto search = [&](const Side& own_side, const Side& other_side) {
        Scratch<Slot> askers;
        std::ranges::copy_if(slots, std::back_inserter(askers),
                             [&](Slot slot) { return takes_part(own_side, slot); });
        for (const GridSource& source : other_side.sources) {
            each_overlap_of(world_, askers, source, [&](InstanceKey own, InstanceKey other) {
                const KeyPair pair = &own_side == &a_ ? KeyPair{own, other} : KeyPair{other, own};
                out_.push_back(is_own_order(pair.a, pair.b) ? pair : KeyPair{pair.b, pair.a});
            });
        }
    };
    search(a_, b_);
    if (!symmetric_) search(b_, a_);
}

void PairSearch::add_known(KeyPair pair) {
    const auto [low, high] = std::minmax(pair.a, pair.b);
    if (fits(slot_of(low), slot_of(high))) {
        out_.push_back({low, high});
    } else if (fits(slot_of(high), slot_of(low))) {
        out_.push_back({high, low});
    }
}

const GridSource* PairSearch::same_grid_in(const Side& side, const GridSource& source) const {
    const auto found = std::ranges::find(side.sources, source.colliders, &GridSource::colliders);
    return found == side.sources.end() ? nullptr : &*found;
}

std::optional<KeyPair> judge_pair(const World& world, const Selector& a, const Selector& b, KeyPair pair) {
    const auto passes = [&](InstanceKey x, InstanceKey y) {
        return matches(world, a, slot_of(x)) && matches(world, b, slot_of(y));
    };
    const auto [low, high] = std::minmax(pair.a, pair.b);
    if (passes(low, high)) return KeyPair{low, high};
    if (!same_selector(a, b) && passes(high, low)) return KeyPair{high, low};
    return std::nullopt;
}

void list_pairs(World& world, const Selector& a, const Selector& b, Order order, std::vector<KeyPair>& out) {
    PairSearch(world, a, b, out).find_all(order);
    if (asks_game(a) || asks_game(b)) {
        const StaleHitFilter recheck(world);
        if (order == Order::by_id) sort_by_id(out);
        // A predicate can turn a pair round, so all are judged before the final sort.
        for (KeyPair& pair : out)
            pair = recheck.collides(pair.a) && recheck.collides(pair.b)
                       ? judge_pair(world, a, b, pair).value_or(KeyPair{})
                       : KeyPair{};
        std::erase(out, KeyPair{});
    }
    if (order == Order::by_id) sort_by_id(out);
}

}  // namespace strata::detail
