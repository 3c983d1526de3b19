#include "collision/pair_search.hpp"

#include "base/bucket_sort.hpp"
#include "cells/grid_pairs.hpp"
#include "cells/grid_search.hpp"
#include "collision/overlap_queries.hpp"
#include "collision/pair_space.hpp"

#include <iterator>

namespace strata::detail {
namespace {

// Going through whole grids finds an instance's pairs about this much faster than searching for them.
constexpr std::size_t grid_by_grid_speedup = 3;

// Which is lower is a coin toss, so this leaves the compiler nothing to branch on.
KeyPair in_id_order(InstanceKey a, InstanceKey b) {
    const InstanceKey low = std::min(a, b);
    return {low, a ^ b ^ low};
}

// Whether a searching instance overlaps one that it has found by their boxes, and may be paired with it.
// `is_shape` says that it searched with its exact shape.
bool confirm_find(World& world, InstanceKey own, bool is_shape, const GridSource& source,
                  const SearchHit& find) {
    if (find.key == own || !source.admits(world, find.key)) return false;
    if (is_shape && find.is_shape) return true;
    const PairSpace space(world, world.data(slot_of(own)).layer, source.layer());
    return shapes_overlap(world, space.own_shape(slot_of(own)), space.other_shape(source.grid(), find.proxy));
}

void fill_around(World& world, const GridSource& source, std::span<const Rect> regions) {
    for (std::size_t at = 0; at < regions.size() && source.colliders->backlog; ++at)
        world.fill(*source.colliders, regions[at]);
}

// Calls fn(own key, other key) for what each instance of one grid overlaps in another, on an aligned layer.
template <class Fn>
void each_overlap_of(World& world, Colliders& askers, const GridSource& source, const Fn& fn) {
    const Grid& own = askers.cells.grid();
    fill_around(world, source, own.boxes());
    Scratch<SearchHit> finds;
    world.stats.collision_checks += askers.neighbours[source.colliders].search(
        source.grid(), source.colliders->cells.revision(), own.boxes(), finds);
    for (const SearchHit& find : finds) {
        if (confirm_find(world, own.key(find.region), own.is_shape(find.region), source, find))
            fn(own.key(find.region), find.key);
    }
}

// The same for instances on any layers.
template <class Fn>
void each_overlap_of(World& world, std::span<const Slot> slots, const GridSource& source, const Fn& fn) {
    Scratch<Rect> regions;
    for (const Slot slot : slots) {
        const PairSpace space(world, world.data(slot).layer, source.layer());
        regions.push_back(space.aligned() ? world.shape_bounds(world.data(slot))
                                          : space.box_for_other(space.own_shape(slot).bounds()));
    }
    fill_around(world, source, regions);
    Scratch<SearchHit> finds;
    world.stats.collision_checks += search_many(source.grid(), regions, finds);
    for (const SearchHit& find : finds) {
        const InstanceData& data = world.data(slots[find.region]);
        const bool is_shape = data.plain_box && world.camera_rig.aligned(data.layer, source.layer());
        if (confirm_find(world, data.key, is_shape, source, find)) fn(data.key, find.key);
    }
}

}  // namespace

void sort_by_id(std::vector<KeyPair>& pairs) {
    bucket_sort(pairs, [](const KeyPair& pair) { return static_cast<double>(id_of(pair.a)); });
}

PairSearch::PairSearch(World& world, const Selector& a, const Selector& b, std::vector<KeyPair>& out)
    : world_(world), a_{a}, b_{b}, symmetric_(same_selector(a, b)), out_(out) {
    list_sources(a_);
    list_sources(b_);
}

void PairSearch::list_sources(Side& side) {
    each_source(world_, side.selector, [&](const GridSource& source) {
        side.sources.push_back(source);
        side.population += world_.population(*source.colliders);
    });
}

std::size_t PairSearch::cost_of_all() const {
    if (const Side* listed = short_list()) return picked_keys(listed->selector)->size();
    return std::min(a_.population, b_.population) / grid_by_grid_speedup;
}

// The side that is a picked list so much shorter than the grids that it is best gone through itself.
const PairSearch::Side* PairSearch::short_list() const {
    const Side* shortest = nullptr;
    std::size_t length = std::min(a_.population, b_.population) / grid_by_grid_speedup;
    for (const Side* side : {&a_, &b_}) {
        const std::vector<InstanceKey>* keys = picked_keys(side->selector);
        if (keys == nullptr || keys->size() >= length) continue;
        shortest = side;
        length = keys->size();
    }
    return shortest;
}

void PairSearch::find_all() {
    if (const Side* listed = short_list()) {
        find_from_list(*listed);
        return;
    }
    if (find_from_still_index()) return;
    for (const GridSource& source_a : a_.sources) {
        const GridSource* a_as_b = same_grid_in(b_, source_a);
        for (const GridSource& source_b : b_.sources) {
            if (&source_b == a_as_b) {
                find_within(source_a, source_b);
                continue;
            }
            // Two grids that are each on both sides come up twice. One search serves both ways round.
            const GridSource* b_as_a = a_as_b != nullptr ? same_grid_in(a_, source_b) : nullptr;
            if (b_as_a == nullptr || &source_a < b_as_a) find_across(source_a, source_b, a_as_b, b_as_a);
        }
    }
}

void PairSearch::find_from_list(const Side& listed) {
    Scratch<Slot> askers;
    for (const InstanceKey key : *picked_keys(listed.selector)) {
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

// Where both sides are large, only those that are loose or touch something need search, which spares filling
// the grids. Returns false, having done nothing, if they are too many for that to pay.
bool PairSearch::find_from_still_index() {
    const StillIndex& index = world_.still_index();
    const std::size_t most = std::min(a_.population, b_.population) / grid_by_grid_speedup;
    if (index.loose().size() + index.touching_count() > most || most <= index.few) return false;
    Scratch<Slot> askers;
    if (!list_smaller([&](LayerIndex a, LayerIndex b) { return !world_.camera_rig.aligned(a, b); }, most,
                      askers))
        return false;
    askers.insert(askers.end(), index.loose().begin(), index.loose().end());
    index.list_touching(askers);

    const auto first = static_cast<std::ptrdiff_t>(out_.size());
    find_around(askers);
    std::sort(out_.begin() + first, out_.end());
    out_.erase(std::unique(out_.begin() + first, out_.end()), out_.end());
    return true;
}

void PairSearch::find_within(const GridSource& source_a, const GridSource& source_b) {
    world_.fill(*source_a.colliders);
    const Grid& grid = source_a.grid();
    const PairSpace space(world_, source_a.layer(), source_a.layer());
    const bool all_fit = is_plain(a_.selector) && is_plain(b_.selector);
    const auto takes = [&](InstanceKey a, InstanceKey b) {
        return source_a.admits(world_, a) && source_b.admits(world_, b) && is_own_order(a, b);
    };

    Scratch<ProxyPair> boxes;
    world_.stats.collision_checks += find_overlapping_boxes(grid, boxes);
    for (std::size_t at = 0; at < boxes.size(); ++at) {
        if (grid.size() > few_enough_to_cache && at + prefetch_lead < boxes.size()) {
            grid.prefetch_record(boxes[at + prefetch_lead].a);
            grid.prefetch_record(boxes[at + prefetch_lead].b);
        }
        const auto [x, y] = boxes[at];
        KeyPair pair = in_id_order(grid.key(x), grid.key(y));
        if (!all_fit && !takes(pair.a, pair.b)) {
            std::swap(pair.a, pair.b);
            if (!takes(pair.a, pair.b)) continue;
        }
        if ((grid.is_shape(x) && grid.is_shape(y)) ||
            shapes_overlap(world_, space.other_shape(grid, x), space.other_shape(grid, y))) {
            out_.push_back(pair);
        }
    }
}

// The instances of the smaller grid search the larger. If `b_as_a` is given, they also play the other part.
void PairSearch::find_across(const GridSource& source_a, const GridSource& source_b, const GridSource* a_as_b,
                             const GridSource* b_as_a) {
    const auto offer = [&](const GridSource& as_a, const GridSource& as_b, InstanceKey a, InstanceKey b) {
        if (as_a.admits(world_, a) && as_b.admits(world_, b) && is_own_order(a, b)) out_.push_back({a, b});
    };
    const bool a_searches = smaller_of(source_a, source_b).colliders == source_a.colliders;
    const GridSource& searching = a_searches ? source_a : source_b;
    world_.fill(*searching.colliders);
    const Selector anything;
    GridSource searched = a_searches ? source_b : source_a;
    if (b_as_a != nullptr) searched.selector = &anything;

    const auto found = [&](InstanceKey own, InstanceKey other) {
        const KeyPair pair = a_searches ? KeyPair{own, other} : KeyPair{other, own};
        offer(source_a, source_b, pair.a, pair.b);
        if (b_as_a != nullptr) offer(*b_as_a, *a_as_b, pair.b, pair.a);
    };
    const Grid& grid = searching.grid();
    const bool all_ask = b_as_a != nullptr || is_plain(*searching.selector);
    if (all_ask && world_.camera_rig.aligned(source_a.layer(), source_b.layer())) {
        each_overlap_of(world_, *searching.colliders, searched, found);
        return;
    }
    Scratch<Slot> askers;
    for (Proxy proxy = 0; proxy < grid.size(); ++proxy) {
        if (all_ask || searching.admits(world_, grid.key(proxy))) askers.push_back(grid.slot(proxy));
    }
    each_overlap_of(world_, askers, searched, found);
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

bool PairSearch::list_shifted(std::uint64_t since_revision, std::size_t most, std::vector<Slot>& out) const {
    const auto have_slid = [&](LayerIndex a, LayerIndex b) {
        return world_.camera_rig.shifted_since(a, b, since_revision);
    };
    return since_revision == world_.camera_rig.revision() || list_smaller(have_slid, most, out);
}

// Of any two grids on layers that are `wanted`, it appends the smaller one's instances.
bool PairSearch::list_smaller(FunctionRef<bool(LayerIndex, LayerIndex)> wanted, std::size_t most,
                              std::vector<Slot>& out) const {
    Scratch<const Grid*> listed;
    for (const GridSource& source_a : a_.sources) {
        for (const GridSource& source_b : b_.sources) {
            if (!wanted(source_a.layer(), source_b.layer())) continue;
            const GridSource smaller = smaller_of(source_a, source_b);
            const Grid& grid = smaller.grid();
            if (std::ranges::count(listed, &grid) > 0) continue;
            if (out.size() + world_.population(*smaller.colliders) > most) return false;
            listed.push_back(&grid);
            world_.fill(*smaller.colliders);
            for (Proxy proxy = 0; proxy < grid.size(); ++proxy) out.push_back(grid.slot(proxy));
        }
    }
    return true;
}

void PairSearch::list_edited(std::vector<KeyPair>& out) const {
    for (const World::Edit& edit : world_.changed_parts()) {
        const Slot slot = slot_of(edit.key);
        if (!world_.alive(edit.key) || world_.data(slot).listed.changed) continue;
        const LayerIndex layer = world_.data(slot).layer;
        // What only touches the part may lie along a seam.
        const Rect part =
            grown(edit.part, Vec2(1e-6 + 1e-12 * (longer_side(edit.part.min) + longer_side(edit.part.max))));
        const auto list_near = [&](const Side& other_side) {
            for (const GridSource& source : other_side.sources) {
                const PairSpace space(world_, layer, source.layer());
                const Rect region = space.box_for_other(
                    mapped_bounds(part, [&](Vec2 corner) { return space.own_point(corner); }));
                world_.fill(*source.colliders, region);
                world_.stats.collision_checks += search(source.grid(), region, [&](Proxy proxy) {
                    const InstanceKey key = source.grid().key(proxy);
                    if (key != edit.key && source.admits(world_, key)) out.push_back({edit.key, key});
                });
            }
        };
        if (takes_part(a_, slot)) list_near(b_);
        if (!symmetric_ && takes_part(b_, slot)) list_near(a_);
    }
    std::sort(out.begin(), out.end());
    out.erase(std::unique(out.begin(), out.end()), out.end());
}

bool PairSearch::has_switched_layer(std::uint64_t since_switches) const {
    const ColliderIndex& index = world_.collider_index();
    if (index.switches() == since_switches) return false;
    for (const Side* side : {&a_, &b_}) {
        for (const GroupId group : cover(side->selector)) {
            for (const std::unique_ptr<Colliders>& grid : index.grids(group)) {
                if (index.switched_since(grid->layer, since_switches)) return true;
            }
        }
    }
    return false;
}

GridSource PairSearch::smaller_of(const GridSource& a, const GridSource& b) const {
    return world_.population(*a.colliders) <= world_.population(*b.colliders) ? a : b;
}

const GridSource* PairSearch::same_grid_in(const Side& side, const GridSource& source) const {
    const auto found = std::ranges::find(side.sources, source.colliders, &GridSource::colliders);
    return found == side.sources.end() ? nullptr : &*found;
}

bool PairSearch::takes_part(const Side& side, Slot slot) const {
    return world_.can_collide(world_.data(slot)) && may_match(world_, side.selector, slot);
}

bool PairSearch::fits(Slot a, Slot b) const {
    return may_match(world_, a_.selector, a) && may_match(world_, b_.selector, b);
}

// For a pair that fits as it is: false if it is to be reported the other way round.
bool PairSearch::is_own_order(InstanceKey a, InstanceKey b) const {
    return a < b || (!symmetric_ && !fits(slot_of(b), slot_of(a)));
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

void each_pair(World& world, const Selector& a, const Selector& b, Order order,
               FunctionRef<Visit(InstanceKey, InstanceKey)> fn) {
    Scratch<KeyPair> pairs;
    PairSearch(world, a, b, pairs).find_all();
    const StaleHitFilter recheck(world);
    const auto still_holds = [&](KeyPair pair) {
        return recheck.collides(pair.a) && recheck.collides(pair.b);
    };

    if (asks_game(a) || asks_game(b)) {
        if (order == Order::by_id) sort_by_id(pairs);
        // A predicate can turn a pair round, so all are judged before the final sort.
        for (KeyPair& pair : pairs)
            pair = still_holds(pair) ? judge_pair(world, a, b, pair).value_or(KeyPair{}) : KeyPair{};
        std::erase(pairs, KeyPair{});
    }
    if (order == Order::by_id) sort_by_id(pairs);
    for (const KeyPair pair : pairs) {
        if (still_holds(pair) && fn(pair.a, pair.b) == Visit::stop) return;
    }
}

}  // namespace strata::detail
