#include "behaviors/movement/body.hpp"

#include "behaviors/relative_motion.hpp"
#include "navigation/travellers.hpp"

#include <strata/crowd.hpp>
#include <strata/path_follower.hpp>
#include <strata/platformer.hpp>
#include <strata/pushable.hpp>
#include <strata/top_down.hpp>

namespace strata::detail {
namespace {

// The point of a body that tells which side of a wall it is on, whatever has become of its shape: its
// position, or its feet while it stands. If a solid has covered that point, the middle does.
Vec2 anchor_of(const CharacterMover& character) {
    const Instance body = character.body();
    const Rect bounds = body.shape_bounds();
    const Vec2 reach = upper(bounds.size() * 0.5 - seam_height, {});
    Vec2 offset = upper(-reach, lower(body.position() - bounds.center(), reach));
    if (const Platformer* platformer = body.find<const Platformer>();
        platformer != nullptr && platformer->floor) {
        const Vec2 up = platformer->up();
        offset -= up * dot(offset, up) + up * reach;
    }
    return character.is_in_solid(bounds.center() + offset) ? bounds.center() : bounds.center() + offset;
}

// The upward part of a move, if it is a step onto what has come through the lower half of a platformer, such
// as a bridge or its own floor. What it has grown into is above that half of the height that last had room.
Vec2 step_up_in(Instance body, Vec2 move) {
    const Platformer* platformer = body.find<const Platformer>();
    if (platformer == nullptr) return {};
    const Vec2 up = platformer->up();
    const double rise = dot(move, up);
    const double height = std::abs(dot(body.shape_bounds().size(), up));
    return rise > 0 && 2 * rise <= std::min(height, platformer->memory.free_height.value_or(height))
               ? up * rise
               : Vec2{};
}

template <class Behavior> void offer_kind(Layout layout, FunctionRef<void(const Filter&)> fn) {
    if (layout.count<Behavior>() > 0) fn(Filter::with<Behavior>());
}

template <class Behavior, class Flag>
using Like = std::conditional_t<std::is_const_v<Flag>, const Behavior, Behavior>;

// Only a flag that is not const wakes its behaviour.
template <class Flag> Flag* find_crushed_flag(Instance instance) {
    if (auto* platformer = instance.find<Like<Platformer, Flag>>()) return &platformer->crushed;
    if (auto* top_down = instance.find<Like<TopDown, Flag>>()) return &top_down->crushed;
    if (auto* follower = instance.find<Like<PathFollower, Flag>>()) return &follower->crushed;
    if (auto* crate = instance.find<Like<Pushable, Flag>>()) return &crate->crushed;
    auto* member = instance.find<Like<Crowd, Flag>>();
    return member != nullptr && member->avoid_solids && !member->immovable ? &member->crushed : nullptr;
}

}  // namespace

const bool* crushed_flag(Instance instance) {
    return find_crushed_flag<const bool>(instance);
}

void set_crushed(Instance body, bool crushed) {
    if (*crushed_flag(body) != crushed) *find_crushed_flag<bool>(body) = crushed;
}

void each_body_kind(Layout layout, FunctionRef<void(const Filter&)> fn) {
    offer_kind<Platformer>(layout, fn);
    offer_kind<TopDown>(layout, fn);
    offer_kind<PathFollower>(layout, fn);
    offer_kind<Pushable>(layout, fn);
    offer_kind<Crowd>(layout, fn);
}

template <class Behavior> void count_as_travellers(Layout layout) {
    layout.state<Travellers>().is_one = [](Instance instance) {
        return instance.has<PathFollower>() || instance.has<TopDown>();
    };
    const auto remap = [](Instance body, const Behavior&) {
        if (body.alive()) remap_traveller(body);
    };
    layout.on_added<Behavior>(remap);
    layout.on_removed<Behavior>(remap);
}
template void count_as_travellers<PathFollower>(Layout);
template void count_as_travellers<TopDown>(Layout);

bool rides_on(Instance rider, Instance carrier) {
    for (int link = 0; link < longest_chain && rider && rider.has<Platformer>(); ++link) {
        rider = rider.get<const Platformer>().floor;
        if (rider == carrier) return true;
    }
    return false;
}

CharacterMover mover_for(Instance body, const CharacterMover::Ignored* ignored) {
    const Platformer* platformer = body.find<const Platformer>();
    if (platformer == nullptr) return CharacterMover(body, {}, 0, ignored);
    // A bad slope is refused when the platformers move.
    const double slope = platformer->max_slope > 0 ? std::min(platformer->max_slope, steepest_floor) : 0;
    return CharacterMover(body, platformer->up(), slope, ignored);
}

void retrace(const Move& move) {
    const Instance body = move.instance;
    const bool* crushed = crushed_flag(body);
    if (crushed == nullptr || *crushed || move.from == move.to || body.parent()) return;
    const Vec2 whole_step = move_of(body).step();
    const auto goes_along = [&](Instance solid) {
        const Vec2 its_step = carried_by(move_of(solid), body, move.from);
        const double apart = std::min(length(its_step - whole_step), length(its_step - move.step()));
        return apart < std::min(length(its_step), length(move.step())) / 2;
    };
    const CharacterMover::Ignored ignored(goes_along);
    const CharacterMover character = mover_for(body, &ignored);
    body.set_position(move.from);
    if (!character.cast(move.step())) return body.set_position(move.to);
    SlideResult met;
    character.slide(move.step(), met);
    report_contacts(body, met);
}

bool is_buried(const CharacterMover& character) {
    return character.is_in_solid(anchor_of(character));
}

double deepest_overlap(const CharacterMover& character) {
    double deepest = 0;
    character.each_overlapped([&](Instance solid) {
        deepest = std::max(deepest, character.body().penetration(solid).value_or(Penetration{}).depth);
        return Visit::next;
    });
    return deepest;
}

bool leave_on_own_side(const CharacterMover& character, Vec2 reach) {
    return !character.overlapped() || take_way(character, way_on_own_side(character, reach));
}

std::optional<Vec2> way_on_own_side(const CharacterMover& character, Vec2 reach) {
    const Vec2 anchor = anchor_of(character);
    return way_out(character, length(reach), [&](Vec2 move) {
        if (std::abs(move.x) > reach.x + seam_height || std::abs(move.y) > reach.y + seam_height)
            return false;
        const Vec2 step = step_up_in(character.body(), move);
        if (step != Vec2{} && character.is_in_solid(anchor + step)) return false;
        return !character.first_solid_point(anchor + step, anchor + move);
    });
}

}  // namespace strata::detail
