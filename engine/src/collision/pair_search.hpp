// Which instances of two selectors overlap each other.
#pragma once

#include "collision/pair_sides.hpp"

namespace strata::detail {

// Finds the overlapping pairs that may match, and runs none of a game's code. In each, `a` is from the
// first selector; where either could be, it has the lower id.
class PairSearch : public PairSides {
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

private:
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
    const GridSource* same_grid_in(const Side& side, const GridSource& source) const;

    std::vector<KeyPair>& out_;
};

// The pair in the order in which it passes the selectors, predicates included; nothing if it does not.
std::optional<KeyPair> judge_pair(const World& world, const Selector& a, const Selector& b, KeyPair pair);

// Fills an empty list with the pairs that pass the selectors, predicates included.
void list_pairs(World& world, const Selector& a, const Selector& b, Order order, std::vector<KeyPair>& out);

}  // namespace strata::detail
