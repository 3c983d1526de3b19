#include "api/query.hpp"
#include "base/check.hpp"
#include "collision/cast_queries.hpp"
#include "collision/overlap_queries.hpp"

namespace strata {

using namespace detail;

namespace {

Sweep checked_sweep(Vec2 motion, const SweepOptions& options) {
    return {finite(motion, "the motion"), finite(options.offset, "the offset"),
            finite(options.one_way, "the way that surfaces must face"),
            finite(options.max_slope, "the steepest slope")};
}

std::optional<SweepHit> sweep_hit(LayoutState& layout_state, const std::optional<CastHit>& hit) {
    if (!hit) return std::nullopt;
    return SweepHit{Access::instance(layout_state, hit->key), hit->normal, hit->fraction};
}

}  // namespace

bool Instance::is(const Filter& filter) const {
    const Query query(*this, filter);
    return matches(query.world, query.selector, slot_of(Access::key(*this)));
}

bool Instance::overlaps(Instance other) const {
    LayoutState& layout_state = Access::layout_state(*this);
    return instances_overlap(layout_state.world, slot_of(Access::key(*this)),
                             Access::index_in(layout_state, other));
}

std::optional<Penetration> Instance::penetration(Instance other) const {
    LayoutState& layout_state = Access::layout_state(*this);
    return instance_penetration(layout_state.world, slot_of(Access::key(*this)),
                                Access::index_in(layout_state, other));
}

Instance Instance::first_overlap(const Filter& filter, Vec2 offset) const {
    const Query query(*this, filter);
    InstanceKey first = 0;
    query_instance(query.world, slot_of(Access::key(*this)), finite(offset, "the offset"), query.selector,
                   [&](InstanceKey key) {
                       first = key;
                       return Visit::stop;
                   });
    return query.instance(first);
}

void Instance::visit_overlaps(const Filter& filter, FunctionRef<Visit(Instance)> fn) const {
    const Query query(*this, filter);
    query_instance(query.world, slot_of(Access::key(*this)), {}, query.selector, query.keyed(fn));
}

std::optional<SweepHit> Instance::sweep(Vec2 motion, const Filter& filter,
                                        const SweepOptions& options) const {
    const ApiCall call;
    const Query query(*this, filter);
    return sweep_hit(query.layout_state, first_sweep_hit(query.world, slot_of(Access::key(*this)),
                                                         checked_sweep(motion, options), query.selector));
}

std::optional<SweepHit> Instance::sweep(Vec2 motion, Instance other, const SweepOptions& options) const {
    const ApiCall call;
    LayoutState& layout_state = Access::layout_state(*this);
    return sweep_hit(layout_state,
                     sweep_hit_on(layout_state.world, slot_of(Access::key(*this)),
                                  checked_sweep(motion, options), Access::index_in(layout_state, other)));
}

void Instance::report_contact(Instance other) const {
    LayoutState& layout_state = Access::layout_state(*this);
    if (Access::index_in(layout_state, other) != slot_of(Access::key(*this)))
        layout_state.events.report_contact({Access::key(*this), Access::key(other)});
}

}  // namespace strata
