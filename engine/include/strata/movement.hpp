/// @file
/// Moving among solids: what the movement behaviours share, and a game's own can call.
///
/// A body is any instance that is moved this way. Vectors are in its layer. Its own children are never in
/// its way.
#pragma once

#include <strata/instance.hpp>
#include <strata/solid.hpp>
#include <strata/subscription.hpp>

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace strata {

/// Options for `move_and_slide`.
struct SlideOptions {
    /// Which way is up, of any length. Zero suits a view from above: every surface is then a wall, and
    /// jump-throughs are ignored.
    Vec2 up{};
    double max_slope = 50;  ///< The steepest floor, from 0 to 89 degrees.
    /// Keeps a walker on the ground: it ends on a floor that is at most this many pixels lower than the
    /// motion leads.
    double snap = 0;
};

/// What a surface is to a body, by its slope.
enum class ContactKind { wall, floor, ceiling };

/// A surface that a body has met.
struct SlideContact {
    Instance instance;                     ///< The solid or jump-through.
    Vec2 normal{};                         ///< Of unit length, facing the body.
    ContactKind kind = ContactKind::wall;  ///< A cleft between two steep surfaces counts as a level floor.
};

class SlideResult;
namespace detail {
// It replaces an equal one, or the last if there is no room.
void add_contact(SlideResult& result, const SlideContact& contact);
}  // namespace detail

/// What `move_and_slide` did.
class SlideResult {
public:
    /// The most contacts that are kept.
    static constexpr std::size_t max_contacts = 8;

    Vec2 motion{};  ///< The move that was made, in pixels.

    /// Whether it met anything.
    bool blocked() const { return count_ > 0; }
    /// What it met, in order.
    std::span<const SlideContact> contacts() const& { return {contacts_.data(), count_}; }
    /// A copy, so that a loop over those of a temporary is safe.
    std::vector<SlideContact> contacts() && { return {contacts_.data(), contacts_.data() + count_}; }
    /// The last contact of a kind; null if there is none.
    const SlideContact* find(ContactKind kind) const;

private:
    friend void detail::add_contact(SlideResult& result, const SlideContact& contact);

    std::array<SlideContact, max_contacts> contacts_{};
    std::size_t count_ = 0;
};

/// Moves a body as far as the solids let it, sliding along those that it meets, and reports each contact to
/// the collision events. It cannot tunnel, and steps under a hundredth of a pixel do not catch it.
///
/// Given an up direction, jump-throughs stop it from above, floors keep its sideways progress and never make
/// it slip, and it does not climb what is steeper. A body that starts in a solid can leave but go no deeper.
/// Throws `invalid_argument` for NaN, infinity or an option out of range.
SlideResult move_and_slide(Instance body, Vec2 motion, const SlideOptions& options = {});

/// Moves a body that overlaps solids to the nearest free place that it finds within `reach` pixels, and
/// returns whether it is now free. If there is none, it stays. Throws `invalid_argument` for a negative
/// reach.
bool push_out_of_solids(Instance body, double reach = 1024);

/// Fires when an instance's behaviour becomes `crushed`: a moving solid has squeezed it against another, or
/// it has no room and there is none within reach. That can befall a Platformer, a TopDown, a PathFollower, a
/// Pushable, a member of a Crowd and a Bullet that bounces.
Subscription on_crushed(Instance body, std::function<void(Instance solid)> fn);
/// The same for every instance that passes a filter.
Subscription on_crushed(Layout layout, const Filter& filter,
                        std::function<void(Instance body, Instance solid)> fn);

}  // namespace strata
