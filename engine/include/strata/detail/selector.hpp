/// @file
/// The data behind a Filter. Nothing in `strata::detail` is for games.
#pragma once

#include <cstdint>
#include <memory>

namespace strata::detail {

struct Clauses;

/// A filter in ids. The common conditions are inline, so that making one allocates nothing.
struct Selector {
    std::uint32_t group = 0;                 ///< A type, a family or a component; 0 is every instance.
    std::uint64_t excluded = 0;              ///< An instance's key; 0 is none.
    std::uint64_t layer = 0;                 ///< A layer's key; 0 is any.
    std::shared_ptr<const Clauses> clauses;  ///< Every further condition.
};

}  // namespace strata::detail
