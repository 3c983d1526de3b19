#include "api/query.hpp"
#include "base/check.hpp"
#include "collision/cast_queries.hpp"
#include "collision/overlap_queries.hpp"
#include "collision/picking.hpp"

namespace strata {

using namespace detail;

namespace {

Vec2 ray_motion(Vec2 from, Vec2 to) {
    finite(from, "the ray's start");
    return finite(finite(to, "the ray's end") - from, "the ray's length");
}

RayHit ray_hit(const Query& query, Vec2 from, Vec2 motion, const CastHit& hit) {
    return {query.instance(hit.key), from + motion * hit.fraction, hit.normal, length(motion * hit.fraction)};
}

}  // namespace

std::size_t Layout::count(const Filter& filter) const {
    const Query query(*this, filter);
    return count_matches(query.world, query.selector);
}

void Layout::visit_each(const Filter& filter, Visitor fn) const {
    const Query query(*this, filter);
    each_match(query.world, query.selector, query.keyed(fn));
}

void Layout::visit_moved(const Filter& filter, Visitor fn) const {
    const Query query(*this, filter);
    each_moved_match(query.world, query.selector, query.keyed(fn));
}

void Layout::visit_point(Vec2 point, const Filter& filter, Visitor fn) const {
    const Query query(*this, filter);
    detail::query_point(query.world, finite(point, "the point"), query.selector, query.keyed(fn));
}

void Layout::visit_rect(Rect rect, const Filter& filter, Visitor fn) const {
    const Query query(*this, filter);
    query_shape(query.world, PlacedShape::box(well_formed(rect, "the rectangle")), query.selector,
                query.keyed(fn));
}

void Layout::visit_circle(Vec2 center, double radius, const Filter& filter, Visitor fn) const {
    const Query query(*this, filter);
    const PlacedShape circle =
        PlacedShape::circle(finite(center, "the circle's centre"), not_negative(radius, "the radius"));
    query_shape(query.world, circle, query.selector, query.keyed(fn));
}

std::optional<RayHit> Layout::raycast(Vec2 from, Vec2 to, const Filter& filter) const {
    const ApiCall call;
    const Query query(*this, filter);
    const Vec2 motion = ray_motion(from, to);
    const std::optional<CastHit> hit = first_ray_hit(query.world, from, motion, query.selector);
    if (!hit) return std::nullopt;
    return ray_hit(query, from, motion, *hit);
}

std::vector<RayHit> Layout::raycast_all(Vec2 from, Vec2 to, const Filter& filter) const {
    const ApiCall call;
    const Query query(*this, filter);
    const Vec2 motion = ray_motion(from, to);
    std::vector<RayHit> hits;
    each_ray_hit(query.world, from, motion, query.selector,
                 [&](const CastHit& hit) { hits.push_back(ray_hit(query, from, motion, hit)); });
    return hits;
}

Instance Layout::nearest(Vec2 point, const Filter& filter, double within) const {
    const Query query(*this, filter);
    return query.instance(find_nearest(query.world, finite(point, "the point"), query.selector,
                                       not_negative(within, "the distance")));
}

Instance Layout::top_at(Vec2 screen_point, const Filter& filter) const {
    const Query query(*this, filter);
    finite(screen_point, "the point");
    const std::vector<ViewSpec>& views = query.layout_state.views;
    // By index, since a predicate may set the views.
    for (std::size_t at = views.size(); at > 0; at = std::min(at - 1, views.size())) {
        const ViewSpec& view = views[at - 1];
        if (view.into != none || !covers_pixel(view.target, screen_point)) continue;
        const bool hides_the_rest =
            view.clear && view.background.value_or(query.layout_state.background).a == 255;
        const InstanceKey key = pick(query.world, view, screen_point, query.selector);
        if (key != 0 || hides_the_rest) return query.instance(key);
    }
    return {};
}

Instance Layout::top_at(Vec2 screen_point, const Filter& filter, const View& view) const {
    const ApiCall call;
    const Query query(*this, filter);
    return query.instance(
        pick(query.world, Access::view(*this, view), finite(screen_point, "the point"), query.selector));
}

void Layout::visit_pairs(const Filter& a, const Filter& b, Order order,
                         FunctionRef<void(const PairWalk&)> fn) const {
    const Query query(*this, a);
    const Query other(*this, b);
    const std::uint64_t& removals = query.world.collider_index().removals();
    const std::uint64_t at_search = removals;
    Scratch<KeyPair> pairs;
    list_pairs(query.world, query.selector, other.selector, known(order, Order::any, "the order"), pairs);
    fn(PairWalk(query.layout_state, query.world.identities.first_keys(), pairs, removals, at_search));
}

bool PairWalk::both_collide(KeyPair pair) const {
    const World& world = owner_->world;
    return world.can_collide(world.data(slot_of(pair.a))) && world.can_collide(world.data(slot_of(pair.b)));
}

}  // namespace strata
