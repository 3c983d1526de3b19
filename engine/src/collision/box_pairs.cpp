#include "collision/box_pairs.hpp"

#include "cells/grid_search.hpp"
#include "cells/kept_pairs.hpp"
#include "collision/neighbour_list.hpp"
#include "collision/still_pairs.hpp"

#include <map>

namespace strata::detail {

// What a grid remembers of its pairs with each other grid, and with itself.
struct PairMemory {
    struct Entry {
        KeptPairs moving;
        std::vector<NeighbourList> neighbours;  // of its moving boxes, among the other's still ones
        StillPairs still;
    };
    std::map<const Colliders*, Entry> with;
};

namespace {

// Each grid has moving boxes and still ones, which makes four kinds of pair.
class BoxPairSearch {
public:
    BoxPairSearch(World& world, bool by_id, BoxPairs& out) : world_(world), by_id_(by_id), out_(out) {}

    void within(Colliders& grid) {
        world_.broad_phase.fill(grid);
        if (!has_cells()) return test_all_pairs(grid.moving.grid());
        keep_moving_pairs(grid, grid);
        const std::size_t first = out_.keys.size();
        moving_with_still(grid, grid);
        for (KeyPair& pair : since(first)) pair = in_id_order(pair.a, pair.b);
        if (grid.still.size() > 1) memory(grid, grid).still.find(world_, grid, grid, by_id_, out_);
    }

    // It costs about as much as the smaller has members.
    void across(Colliders& a, Colliders& b) {
        const bool a_is_smaller = world_.broad_phase.population(a) <= world_.broad_phase.population(b);
        Colliders& smaller = a_is_smaller ? a : b;
        Colliders& larger = a_is_smaller ? b : a;
        world_.broad_phase.fill(smaller);
        if (!has_cells()) world_.broad_phase.fill(larger);

        // These two come first, since what they fill in may add compound shapes to the larger's moving boxes.
        turned_if(!a_is_smaller, [&] {
            moving_with_still(smaller, larger);
            if (smaller.still.size() > 0)
                memory(smaller, larger).still.find(world_, smaller, larger, by_id_, out_);
        });
        turned_if(a_is_smaller, [&] { moving_with_still(larger, smaller); });

        const std::size_t count_a = a.moving.grid().size(), count_b = b.moving.grid().size();
        if (pays_to_keep(count_a, count_b) && pays_to_keep(count_b, count_a)) {
            keep_moving_pairs(a, b);
        } else if (count_a <= count_b) {
            search_moving(a.moving.grid(), b);
        } else {
            turned_if(true, [&] { search_moving(b.moving.grid(), a); });
        }
    }

private:
    bool has_cells() const { return world_.collider_index().definition().enabled; }
    // Keeping pairs takes a look at each moving box in each search.
    bool pays_to_keep(std::size_t moving, std::size_t others) const {
        constexpr std::size_t least = 32, looks_as_dear_as_search = 16;
        return moving >= least && moving <= looks_as_dear_as_search * others && has_cells();
    }

    static PairMemory::Entry& memory(Colliders& own, const Colliders& other) {
        if (!own.pairs.memory) own.pairs.memory = std::make_shared<PairMemory>();
        own.pairs.used = true;
        return own.pairs.memory->with[&other];
    }

    std::span<KeyPair> since(std::size_t first) const { return std::span(out_.keys).subspan(first); }
    template <class Find> void turned_if(bool turns, const Find& find) {
        const std::size_t first = out_.keys.size();
        find();
        if (!turns) return;
        for (KeyPair& pair : since(first)) std::swap(pair.a, pair.b);
    }

    void test_all_pairs(const Grid& grid) {
        for (Proxy a = 0; a < grid.size(); ++a) {
            const Rect box = grid.box(a);
            for (Proxy b = a + 1; b < grid.size(); ++b) {
                if (native::boxes_overlap(box, grid.box(b)))
                    out_.add(in_id_order(grid.key(a), grid.key(b)), grid.is_shape(a) && grid.is_shape(b));
            }
            world_.stats.collision_checks += grid.size() - a - 1;
        }
    }

    void keep_moving_pairs(Colliders& a, Colliders& b) {
        const Grid& grid_a = a.moving.grid();
        const Grid& grid_b = b.moving.grid();
        if (grid_a.size() < 2) return;
        KeptPairs& kept = memory(a, b).moving;
        Scratch<ProxyPair> found;
        world_.stats.collision_checks += kept.find(grid_a, grid_b, by_id_, found);
        a.pairs.cell_count = kept.cell_count();

        const std::size_t first = out_.keys.size();
        resize_with_room(out_.keys, first + found.size());
        // Nothing in this loop may allocate, or it would look the arrays up again for each pair.
        KeyPair* next = out_.keys.data() + first;
        const bool within = &a == &b;
        unsigned all_shapes = 1;
        for (const auto [x, y] : found) {
            const KeyPair pair{grid_a.key(x), grid_b.key(y)};
            all_shapes &= unsigned{grid_a.is_shape(x)} & unsigned{grid_b.is_shape(y)};
            *next++ = within ? in_id_order(pair.a, pair.b) : pair;
        }
        for (std::size_t at = 0; all_shapes == 0 && at < found.size(); ++at) {
            if (!grid_a.is_shape(found[at].a) || !grid_b.is_shape(found[at].b))
                out_.unsure.push_back(first + at);
        }
    }

    template <class Cells> void search_with(const Grid& askers, const Cells& cells) {
        world_.stats.collision_checks += search_many(cells, askers.boxes(), [&](Proxy own, Proxy other) {
            out_.add({askers.key(own), cells.key(other)}, askers.is_shape(own) && cells.is_shape(other));
        });
    }

    void search_moving(const Grid& askers, Colliders& other) {
        if (askers.size() > 0) search_with(askers, other.moving.for_searches(askers.size()));
    }

    // Many movers have several lists, which start again in different ticks.
    void keep_neighbours(Colliders& own, Colliders& other) {
        constexpr Proxy longest_list = 2048;
        const Grid& moving = own.moving.grid();
        std::vector<NeighbourList>& lists = memory(own, other).neighbours;
        for (Proxy first = 0; first < moving.size(); first += longest_list) {
            const Proxy at = first / longest_list;
            if (at == lists.size()) lists.emplace_back(1 - at % 13 / 32.0);
            lists[at].find(world_, {moving, first, std::min(longest_list, moving.size() - first)}, other,
                           out_);
        }
    }

    void moving_with_still(Colliders& own, Colliders& other) {
        const Grid& moving = own.moving.grid();
        if (moving.size() == 0 || (other.still.size() == 0 && !other.backlog)) return;
        if (pays_to_keep(moving.size(), other.backlog ? moving.size() : other.still.size())) {
            keep_neighbours(own, other);
        } else if (other.backlog || moving.size() <= other.still.size()) {
            world_.broad_phase.fill(other, moving.boxes());
            other.still.fit_cell_size();
            search_with(moving, other.still);
        } else {
            const Grid& cells = own.moving.for_searches(other.still.size());
            other.still.each([&](Slot slot) {
                world_.stats.collision_checks += search(cells, other.still.box(slot), [&](Proxy proxy) {
                    out_.add({cells.key(proxy), other.still.key(slot)},
                             cells.is_shape(proxy) && other.still.is_shape(slot));
                });
            });
        }
    }

    World& world_;
    const bool by_id_;
    BoxPairs& out_;
};

}  // namespace

void find_box_pairs(World& world, Colliders& a, Colliders& b, bool by_id, BoxPairs& out) {
    BoxPairSearch search(world, by_id, out);
    &a == &b ? search.within(a) : search.across(a, b);
}

}  // namespace strata::detail
