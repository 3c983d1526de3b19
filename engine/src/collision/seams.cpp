#include "collision/seams.hpp"

#include "geometry/local_shape.hpp"
#include "geometry/overlap.hpp"
#include "geometry/predicates.hpp"

namespace strata::detail {
namespace {

// By more than rounding has sunk it.
bool starts_deep_in(const PlacedShape& obstacle, const PlacedShape& moving, Vec2 motion) {
    constexpr double shallow = 1e-3;
    const Vec2 aside = unit({-motion.y, motion.x}) * shallow;
    return overlaps(moving, obstacle) && overlaps(moving.moved(aside), obstacle) &&
           overlaps(moving.moved(-aside), obstacle);
}

}  // namespace

// Those of the members that pass a test and have such a neighbour.
class Seams::Whole {
public:
    Whole(std::span<Member> all, FunctionRef<bool(const Member&)> counts) {
        Scratch<Member*> counted;
        for (Member& member : all) {
            if (counts(member)) counted.push_back(&member);
        }
        for (Member* const member : counted) {
            const auto is_beside = [&](const Member* other) {
                return other != member && lie_side_by_side(member->shape.bounds(), other->shape.bounds());
            };
            if (std::ranges::none_of(counted, is_beside)) continue;
            members.push_back(member);
            shapes_.push_back(member->shape);
        }
    }

    PlacedShape shape() const { return PlacedShape::joined(shapes_); }
    Member* first_touching(const Rect& box) const {
        const auto found = std::ranges::find_if(members, [&](const Member* member) {
            return Parts(member->shape).each(grown(box, Vec2(4 * hair_at(box))), [](const PlacedShape&) {
                return Visit::stop;
            });
        });
        return found != members.end() ? *found : nullptr;
    }

    Scratch<Member*> members;

private:
    Scratch<PlacedShape> shapes_;
};

const Seams::Member* Seams::find(InstanceKey key) const {
    const auto found = std::ranges::lower_bound(members_, key, {}, &Member::key);
    return found != members_.end() && found->key == key ? &*found : nullptr;
}

void Seams::note(const Member& member) {
    members_.insert(std::ranges::lower_bound(members_, member.key, {}, &Member::key), member);
}

InstanceKey Seams::holder_of(Vec2 point) {
    if (members_.size() < 2) return 0;
    const Whole whole(members_, [&](const Member& member) { return !contains(member.shape, point); });
    if (whole.members.empty() || !contains(whole.shape(), point)) return 0;
    const Member* const holder = whole.first_touching({point, point});
    return holder != nullptr ? holder->key : 0;
}

bool Seams::mend(const PlacedShape& moving, Vec2 motion, Cast test) {
    if (members_.size() < 2 || motion == Vec2{}) return false;
    // Whether one beyond the first impact has been noted depends on the cells, so it must play no part.
    double reach = 1;
    for (const Member& member : members_)
        reach = member.impact ? std::min(reach, member.impact->fraction) : reach;
    const double hair = hair_at(swept(moving.bounds(), motion));
    const PlacedShape box = PlacedShape::box(grown(moving.bounds(), Vec2(hair)));
    const Whole whole(members_, [&](const Member& member) {
        const PlacedShape bounds = PlacedShape::box(member.shape.bounds());
        return (overlaps(box, bounds) || sweep(box, motion * reach, bounds)) &&
               !starts_deep_in(member.shape, moving, motion);
    });
    if (whole.members.empty() || starts_deep_in(whole.shape(), moving, motion)) return false;

    const std::optional<Impact> real = test(whole.shape());
    const double moment = 100 * hair / longer_side(motion);
    bool has_changed = false, is_reported = false;
    for (Member* const member : whole.members) {
        std::optional<Impact>& own = member->impact;
        // A later one is what remains for a query that wants them all.
        if (!own || (real && own->fraction > real->fraction + moment)) continue;
        const bool is_false = !real || own->fraction < real->fraction - moment;
        is_reported = is_reported || !is_false;
        if (!is_false && !(longer_side(own->normal - real->normal) > 1e-6)) continue;
        own = is_false ? std::nullopt : real;
        has_changed = true;
    }
    if (!real || is_reported) return has_changed;
    Member* const met = whole.first_touching(shifted(moving.bounds(), motion * real->fraction));
    if (met != nullptr) met->impact = real;
    return has_changed || met != nullptr;
}

}  // namespace strata::detail
