#include "api/query.hpp"
#include "base/check.hpp"
#include "collision/cast_queries.hpp"
#include "collision/overlap_queries.hpp"

namespace strata {

using namespace detail;

bool Instance::is(const Filter& filter) const {
    const Query query(*this, filter);
    return matches(query.world, query.selector, slot_of(key_));
}

bool Instance::overlaps(Instance other) const {
    Stage& stage = Access::stage(*this);
    return instances_overlap(stage.world, slot_of(key_), Access::index_in(stage, other));
}

std::optional<Penetration> Instance::penetration(Instance other) const {
    Stage& stage = Access::stage(*this);
    return instance_penetration(stage.world, slot_of(key_), Access::index_in(stage, other));
}

Instance Instance::first_overlap(const Filter& filter, Vec2 offset) const {
    const Query query(*this, filter);
    InstanceKey first = 0;
    query_instance(query.world, slot_of(key_), finite(offset, "the offset"), query.selector,
                   [&](InstanceKey key) {
                       first = key;
                       return Visit::stop;
                   });
    return query.instance(first);
}

void Instance::visit_overlaps(const Filter& filter, FunctionRef<Visit(Instance)> fn) const {
    const Query query(*this, filter);
    query_instance(query.world, slot_of(key_), {}, query.selector, query.keyed(fn));
}

std::optional<SweepHit> Instance::sweep(Vec2 motion, const Filter& filter) const {
    const Query query(*this, filter);
    const std::optional<CastHit> hit =
        first_sweep_hit(query.world, slot_of(key_), finite(motion, "the motion"), query.selector);
    if (!hit) return std::nullopt;
    return SweepHit{query.instance(hit->key), hit->normal, hit->fraction};
}

}  // namespace strata
