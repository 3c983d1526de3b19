/// @file
/// The loop behind `Layout::each_overlap`. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/detail/first_keys.hpp>
#include <strata/instance.hpp>

#include <cstdint>
#include <span>

namespace strata::detail {

/// The pairs that a search has found. The loop is here so that a game's callback is inlined into it.
class PairWalk {
public:
    /// While `removals` stays as it was at the search, whatever collided still does.
    PairWalk(LayoutState& owner, const FirstKeys& first_keys, std::span<const KeyPair> pairs,
             const std::uint64_t& removals, std::uint64_t at_search)
        : owner_(&owner), first_keys_(first_keys.if_any()), pairs_(pairs), removals_(&removals),
          at_search_(at_search) {}

    /// Calls `fn(a, b)` for each pair of which both still collide.
    template <class Fn> void each(Fn& fn) const {
        const PairWalk walk = *this;  // a copy that `fn` cannot change stays in registers
        for (const KeyPair pair : walk.pairs_) {
            if (*walk.removals_ != walk.at_search_ && !both_collide(pair)) [[unlikely]]
                continue;
            Instance a = walk.instance(pair.a), b = walk.instance(pair.b);
            if (call_visitor(fn, a, b) == Visit::stop) return;
        }
    }

private:
    Instance instance(std::uint64_t key) const {
        InstanceRef held{owner_, key};
        if (first_keys_ != nullptr) [[unlikely]]
            held = first_keys_->of(held);
        Instance made;
        made.owner_ = held.layout;
        made.key_ = held.key;
        return made;
    }
    bool both_collide(KeyPair pair) const;

    LayoutState* owner_;
    const FirstKeys* first_keys_;
    std::span<const KeyPair> pairs_;
    const std::uint64_t* removals_;
    std::uint64_t at_search_;
};

}  // namespace strata::detail
