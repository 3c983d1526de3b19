// Each query is recorded, and then judged by the model.
#include "player.hpp"

#include <algorithm>
#include <cmath>

namespace strata::test {
namespace {

// For fractions and distances, which round even among whole numbers.
constexpr double rounding = 1e-7;

std::vector<double> numbers(const std::vector<Id>& ids) {
    std::vector<double> values;
    values.reserve(ids.size());
    for (const Id id : ids) values.push_back(static_cast<double>(id));
    return values;
}

auto into(std::vector<Id>& ids) {
    return [&ids](Instance instance) { ids.push_back(instance.id()); };
}

double length(Vec2 vector) {
    return std::hypot(vector.x, vector.y);
}

bool opposes(Vec2 normal, Vec2 motion) {
    return std::abs(length(normal) - 1) < rounding && normal.x * motion.x + normal.y * motion.y < rounding;
}

Outline disc(Vec2 center, double radius = 0) {
    return Outline({Piece{{center}, radius}});
}

}  // namespace

void Player::query() {
    switch (random_.below(8)) {
    case 0: query_instance(); break;
    case 1: query_nearest(); break;
    case 2: query_pairs(); break;
    case 3: query_ray(); break;
    case 4: query_sweep(); break;
    default: query_region();
    }
}

const Outline& Player::outline(Id id) {
    const auto [known, is_new] = outlines_.try_emplace(id);
    if (is_new) known->second = model_.outline(model_.thing(id));
    return known->second;
}

std::vector<Id> Player::candidates(const Choice& choice, Id asker) const {
    std::vector<Id> ids;
    if (asker != 0 && !model_.can_collide(model_.thing(asker))) return ids;
    for (const Thing& thing : model_.things) {
        if (thing.id != asker && model_.can_collide(thing) && choice.passes(thing)) ids.push_back(thing.id);
    }
    return ids;
}

// `found` must be those of `possible` that have a negative gap, in the same order.
void Player::compare(const std::vector<Id>& found, const std::vector<Id>& possible,
                     const std::function<double(Id)>& gap_of) const {
    auto next = found.begin();
    for (const Id id : possible) {
        if (next != found.end() && *next == id) {
            require(possibly(gap_of(*next++)), "found what does not overlap", id);
        } else {
            require(!surely(gap_of(id)), "missed or misplaced", id);
        }
    }
    require(next == found.end(), "found what is out of order or ruled out", next == found.end() ? 0 : *next);
}

void Player::query_region() {
    const Choice choice = any_filter();
    const Vec2 point = somewhere();
    const Vec2 size = any_size() * 2.0;
    std::vector<Id> found;
    Outline region = disc(point);
    const std::size_t kind = random_.below(3);
    if (kind == 0) {
        layout_.query_point(point, choice.filter, into(found));
        record("query_point", numbers(found));
    } else if (kind == 1) {
        layout_.query_circle(point, size.x, choice.filter, into(found));
        record("query_circle", numbers(found));
        region = disc(point, size.x);
    } else {
        layout_.query_rect(Rect::around(point, size), choice.filter, into(found));
        record("query_rect", numbers(found));
        region = Outline({Piece{corners(Rect::around(point, size))}});
    }
    if (!setup_.judged) return;
    compare(found, candidates(choice), [&](Id id) { return gap(region, outline(id)); });

    std::vector<Id> passing = living_;
    std::erase_if(passing, [&](Id id) { return !choice.passes(model_.thing(id)); });
    found.clear();
    layout_.each(choice.filter, into(found));
    require(found == passing && layout_.count(choice.filter) == passing.size(), "each or count is wrong");
}

void Player::query_instance() {
    const Choice choice = any_filter();
    const Id asker = anyone();
    const Vec2 shift = offset(scene_.sprite_size);
    const Id first = handle(asker).first_overlap(choice.filter, shift).id();
    record("first_overlap", first != 0 ? numbers({first}) : numbers({}));
    std::vector<Id> found;
    handle(asker).each_overlap(choice.filter, into(found));
    record("Instance::each_overlap", numbers(found));
    if (!setup_.judged) return;

    std::vector<Id> possible = candidates(choice, asker);
    compare(found, possible, [&](Id id) { return gap(outline(asker), outline(id)); });
    for (const Id id : possible) {
        const bool listed = std::ranges::binary_search(found, id);
        require(handle(asker).overlaps(handle(id)) == listed && handle(id).overlaps(handle(asker)) == listed,
                "overlaps disagrees with each_overlap", id);
    }
    const Outline shifted = outline(asker).moved(model_.vector_to_world(model_.thing(asker).layer, shift));
    if (first != 0) std::erase_if(possible, [&](Id id) { return id > first; });
    compare(std::vector<Id>(first != 0 ? 1 : 0, first), possible,
            [&](Id id) { return gap(shifted, outline(id)); });
}

void Player::query_nearest() {
    const Choice choice = any_filter();
    const Vec2 point = scene_.center + offset(scene_.spread * random_.among({1.0, 1.0, 50.0}));
    const double within = random_.one_in(2) ? 1e300 : number(0, scene_.spread);
    const Id found = layout_.nearest(point, choice.filter, within).id();
    record("nearest", found != 0 ? numbers({found}) : numbers({}));
    if (!setup_.judged) return;

    const auto distance = [&](Id id) {
        const Vec2 way = model_.to_world(model_.thing(id).layer, model_.thing(id).position) - point;
        return std::sqrt(way.x * way.x + way.y * way.y);
    };
    const std::vector<Id> possible = candidates(choice);
    const double best = found != 0 ? distance(found) : within;
    require(found == 0 || (std::ranges::binary_search(possible, found) && best <= within + tolerance_),
            "found what is too far or ruled out", found);
    for (const Id id : possible) {
        const bool wins_tie = tolerance_ == 0 && distance(id) == best && (found == 0 || id < found);
        require(!surely(distance(id) - best) && !wins_tie, "missed a nearer one", id);
    }
}

// Within rounding of touching, the engine's test of that one pair decides.
std::vector<Player::Pair> Player::overlapping_pairs(const Choice& a, const Choice& b) {
    const std::vector<Id> firsts = candidates(a);
    const std::vector<Id> seconds = candidates(b);
    std::vector<const Outline*> outlines;
    outlines.reserve(seconds.size());
    for (const Id y : seconds) outlines.push_back(&outline(y));

    std::vector<Pair> pairs;
    for (const Id x : firsts) {
        const Outline& own = outline(x);
        const bool fits_both = std::ranges::binary_search(seconds, x);
        for (std::size_t at = 0; at < seconds.size(); ++at) {
            const Id y = seconds[at];
            if (!possibly(gap(own.box, outlines[at]->box))) continue;
            if (y <= x && fits_both && std::ranges::binary_search(firsts, y)) continue;
            const double apart = gap(own, *outlines[at]);
            if (surely(apart) || (possibly(apart) && handle(x).overlaps(handle(y)))) pairs.emplace_back(x, y);
        }
    }
    return pairs;
}

void Player::query_pairs() {
    const Choice a = any_filter();
    const Choice b = random_.one_in(3) ? a : any_filter();
    const auto list = [&](Order order) {
        std::vector<Pair> pairs;
        layout_.each_overlap(
            a.filter, b.filter, [&](Instance x, Instance y) { pairs.emplace_back(x.id(), y.id()); }, order);
        return pairs;
    };
    const std::vector<Pair> by_id = list(Order::by_id);
    std::vector<Id> flat;
    for (const auto& [x, y] : by_id) flat.insert(flat.end(), {x, y});
    record("Layout::each_overlap", numbers(flat));

    std::vector<Pair> any = list(Order::any);
    std::ranges::sort(any);
    require(any == by_id, "the two orders list different pairs");
    if (setup_.judged) require(by_id == overlapping_pairs(a, b), "the pairs are not the model's");
}

// At `fraction` the two are in contact, and not before unless they started so.
void Player::check_contact(const Outline& moving, Vec2 motion, Id hit, double fraction) {
    const double slack = tolerance_ + rounding + 1e-14 * length(scene_.center);
    require(fraction >= 0 && fraction <= 1, "the hit is off the way", hit);
    require(gap(moving.moved(motion * fraction), outline(hit)) < slack, "the hit is too early", hit);
    require(possibly(gap(moving, outline(hit))) || gap(moving, outline(hit), motion * fraction) > -slack,
            "the hit is too late", hit);
}

void Player::query_ray() {
    const Choice choice = any_filter();
    const Vec2 from = somewhere();
    const Vec2 way = offset(scene_.spread * random_.among({0.5, 2.0, 2.0, 64.0})) *
                     random_.among<Vec2>({{1, 1}, {1, 1}, {1, 0}, {0, 1}});
    const Vec2 to = from + way;
    const Vec2 motion = to - from;
    const std::vector<RayHit> hits = layout_.raycast_all(from, to, choice.filter);
    std::vector<double> values;
    for (const RayHit& hit : hits)
        values.insert(values.end(),
                      {static_cast<double>(hit.instance.id()), hit.distance, hit.normal.x, hit.normal.y});
    record("raycast", values);
    const std::optional<RayHit> first = layout_.raycast(from, to, choice.filter);
    require(first ? !hits.empty() && first->instance == hits[0].instance && first->point == hits[0].point
                  : hits.empty(),
            "raycast is not the first of raycast_all");
    if (!setup_.judged) return;

    require(std::ranges::is_sorted(hits, {}, &RayHit::distance), "the hits are not nearest first");
    const Outline start = disc(from);
    std::vector<Id> found;
    for (const RayHit& hit : hits) {
        found.push_back(hit.instance.id());
        require(opposes(hit.normal, motion), "the normal is wrong", found.back());
        check_contact(start, motion, found.back(), hit.distance / length(motion));
    }
    std::ranges::sort(found);
    // A ray that starts in a concave shape may come in again, and `check_contact` has seen that it is there.
    std::vector<Id> judged = candidates(choice);
    for (std::vector<Id>* ids : {&found, &judged})
        std::erase_if(
            *ids, [&](Id id) { return outline(id).pieces.size() > 1 && possibly(gap(start, outline(id))); });
    compare(found, judged, [&](Id id) {
        const double at_start = gap(start, outline(id));
        const double on_the_way = gap(start, outline(id), motion);
        return surely(at_start) ? 1 : possibly(at_start) ? 0 : on_the_way;
    });
}

void Player::query_sweep() {
    const Choice choice = any_filter();
    const Id asker = anyone();
    const Vec2 way = offset(scene_.spread) * random_.among<Vec2>({{1, 1}, {8, 8}, {1, 0}, {0, 1}});
    const std::optional<SweepHit> hit = handle(asker).sweep(way, choice.filter);
    const Id id = hit ? hit->instance.id() : 0;
    record("sweep", hit ? std::vector{static_cast<double>(id), hit->fraction, hit->normal.x, hit->normal.y}
                        : numbers({}));
    if (!setup_.judged) return;

    const Vec2 motion = model_.vector_to_world(model_.thing(asker).layer, way);
    const std::vector<Id> possible = candidates(choice, asker);
    const Outline& moving = outline(asker);
    if (hit) {
        require(std::ranges::binary_search(possible, id), "hit what is ruled out", id);
        require(possibly(gap(moving, outline(id), motion)), "hit what is not in the way", id);
        require(opposes(hit->normal, way), "the normal is wrong", id);
        check_contact(moving, motion, id, hit->fraction);
    }
    for (const Id other : possible) {
        const double on_the_way = gap(moving, outline(other), motion * (hit ? hit->fraction : 1));
        require(!surely(on_the_way + (hit ? rounding : 0)) || possibly(gap(moving, outline(other))),
                "passed through", other);
    }
}

void Player::query_drawing(std::size_t layer) {
    std::vector<Id> found;
    std::ranges::for_each(layers_[layer].draw_order(), into(found));
    record("draw_order", numbers(found));
    if (!setup_.judged) return;
    const Rect view = model_.view_bounds(layer);
    compare(found, model_.back_to_front(layer), [&](Id id) { return gap(view, model_.thing(id).bounds()); });
}

}  // namespace strata::test
