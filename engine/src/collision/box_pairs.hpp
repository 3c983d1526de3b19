// Which boxes of two groups' collision cells overlap.
#pragma once

#include "base/scratch.hpp"
#include "collision/key_pair.hpp"
#include "world/world.hpp"

namespace strata::detail {

// Instances whose boxes overlap, on their way into a list.
struct BoxPairs {
    std::vector<KeyPair>& keys;
    Scratch<std::size_t> unsure{};  // the places of those that are not both plain boxes

    void add(KeyPair pair, bool are_shapes) {
        if (!are_shapes) unsure.push_back(keys.size());
        // Field by field: a temporary would be written in small pieces and read in one, which stalls.
        KeyPair& added = keys.emplace_back();
        added.a = pair.a;
        added.b = pair.b;
    }
};

// For grids on aligned layers. In each pair, `a` is from the first. Within one grid it has each pair of two
// instances once, with the lower id first. `by_id` asks for that order as far as it is cheap.
void find_box_pairs(World& world, Colliders& a, Colliders& b, bool by_id, BoxPairs& out);

}  // namespace strata::detail
