// Which instances of two selectors overlap each other.
#pragma once

#include "base/scratch.hpp"
#include "collision/key_pair.hpp"
#include "collision/sources.hpp"

namespace strata::detail {

// Finds the overlapping pairs that may match, and runs none of a game's code. In each, `a` is from the
// first selector; where either could be, it has the lower id. The world must not change while this lives.
class PairSearch {
public:
    PairSearch(World& world, const Selector& a, const Selector& b, std::vector<KeyPair>& out);

    // Fills an empty list with every pair, once. For `Order::by_id` they are only quicker to sort.
    void find_all(Order order = Order::any);
    // The same, for a search that will not be repeated soon.
    void find_all_once();
    // About how many searches for one instance that takes as long as.
    std::size_t cost_of_all() const;
    // Appends the pairs that some instances are in, once for each member among them.
    void find_around(std::span<const Slot> slots);
    // Appends a pair that counts as overlapping, if it may match either way round.
    void add_known(KeyPair pair);
    // Appends at least one member of every pair whose two layers have slid over each other. Gives up, with
    // false, rather than make the list longer than `most`.
    bool list_shifted(std::uint64_t since_revision, std::size_t most, std::vector<Slot>& out) const;
    // Fills an empty list with the pairs, overlapping or not, that World::changed_parts may have changed.
    void list_edited(std::vector<KeyPair>& out) const;
    // Whether a layer with instances of either side has started or stopped colliding.
    bool has_switched_layer(std::uint64_t since_switches) const;

private:
    struct Side {
        const Selector& selector;
        Scratch<GridSource> sources{};
        std::size_t population = 0;
    };

    void list_sources(Side& side);
    const Side* short_list() const;
    void find_from_list(const Side& listed);
    std::size_t smaller_population() const { return std::min(a_.population, b_.population); }
    void find_grid_by_grid(Order order);
    bool find_from_still_index(std::size_t most_askers);
    void find_among(std::vector<Slot>& of_a, std::vector<Slot>& of_b);
    TypeMask types_of(const Side& side) const;
    void find_between(const GridSource& source_a, const GridSource& source_b, const GridSource* a_as_b,
                      const GridSource* b_as_a, Order order);
    bool takes_all(const GridSource& source_a, const GridSource& source_b, std::size_t count) const;
    bool list_smaller(FunctionRef<bool(LayerIndex, LayerIndex)> wanted, std::size_t most,
                      std::vector<Slot>& out) const;
    GridSource smaller_of(const GridSource& a, const GridSource& b) const;
    const GridSource* same_grid_in(const Side& side, const GridSource& source) const;
    bool takes_part(const Side& side, Slot slot) const;
    bool fits(Slot a, Slot b) const;
    bool is_own_order(InstanceKey a, InstanceKey b) const;

    World& world_;
    Side a_, b_;
    const bool symmetric_;
    std::vector<KeyPair>& out_;
};

// The pair in the order in which it passes the selectors, predicates included; nothing if it does not.
std::optional<KeyPair> judge_pair(const World& world, const Selector& a, const Selector& b, KeyPair pair);

// Fills an empty list with the pairs that pass the selectors, predicates included.
void list_pairs(World& world, const Selector& a, const Selector& b, Order order, std::vector<KeyPair>& out);

}  // namespace strata::detail
