// Keeps tweens and waves on their paths in the layer when their instance gets another parent. Each goes on in
// the coordinates that it began in, and has a Rebase from those to the present local ones.
#pragma once

#include "api/pose_hooks.hpp"

#include <strata/archive.hpp>

#include <memory>

namespace strata::detail {

// Null until the parent changes.
using SharedRebase = std::shared_ptr<const Rebase>;

void watch_reparenting(Layout layout);
void rebase_tweens(Instance instance, const Rebase& change);
void rebase_waves(Instance instance, const Rebase& change);

// Adds a further change.
void extend(SharedRebase& rebase, const Rebase& change);
// Whether the x and y of one are at a slant to those of the other.
bool are_askew(const SharedRebase& a, const SharedRebase& b);

void fields(Archive& archive, AffineMap& map);
void fields(Archive& archive, Rebase& rebase);

}  // namespace strata::detail
