#include "api/zone_grid.hpp"
#include "base/scratch.hpp"
#include "behaviors/behavior_system.hpp"
#include "behaviors/crowd_contacts.hpp"
#include "behaviors/empty_space_cache.hpp"
#include "behaviors/movement/moving_solids.hpp"
#include "behaviors/movement/resting_bodies.hpp"
#include "geometry/vector.hpp"
#include "runtime/tick_order.hpp"

#include <strata/crowd.hpp>
#include <strata/movement.hpp>
#include <strata/portable_math.hpp>
#include <strata/random.hpp>
#include <strata/solid.hpp>

namespace strata {
namespace detail {
namespace {

// Overlaps shrink by a share each tick. Leaving the last hundredth of a pixel lets a crowd come to rest.
constexpr double crowd_slack = 0.01;

// Members of most sizes then share their searches for solids.
constexpr double patch_side = 64;

// Below this, any number could pile up within the slack.
constexpr double least_resting_radius = 0.5;

double crowd_radius(const Instance& instance, const Crowd& crowd) {
    if (crowd.radius != 0) return crowd.radius;
    const Vec2 size = magnitudes(instance.size() * instance.scale());
    return std::min(size.x, size.y) / 2;
}

Rect box_around(Vec2 center, double radius) {
    return {center - radius, center + radius};
}

void wake_descendants(Instance top) {
    Scratch<Instance> due;
    for (due.push_back(top); !due.empty();) {
        const Instance parent = due.back();
        due.pop_back();
        parent.each_child([&](Instance child) { due.emplace_back(child).wake_components(); });
    }
}

// Every push is worked out from the same positions and applied afterwards, so no direction is favoured.
class CrowdSystem : TransientState {
public:
    explicit CrowdSystem(Layout layout)
        : layout_(layout), solids_(layout.state<MovingSolids>()), bodies_(layout.state<RestingBodies>()),
          scale_(layout.state<CrowdScale>()), resting_(layout), wedged_(layout),
          empty_space_(layout, patch_side) {}

    void separate(double dt) {
        const bool all_awake = scale_.is_blank();
        const std::span<const CrowdContact> contacts = find_contacts(dt);
        for (const auto [a, b] : contacts) {
            members_[a].load += share_of(members_[a], members_[b]);
            members_[b].load += share_of(members_[b], members_[a]);
        }
        for (const CrowdContact contact : contacts) press(contact);
        for (const CrowdContacts::Pile& pile : search_.piles()) members_[pile.circle].piled = true;

        // Where much of the crowd is on the move, keeping track of the rest would cost more than it saves.
        const std::size_t count = layout_.count<Crowd>();
        const auto busy = static_cast<std::size_t>(std::ranges::count(members_, true, &Member::busy));
        const bool thronged = 4 * busy > count;
        any_solids_ = layout_.count<Solid>() > 0;
        boxes_ = {};
        strides_.clear();
        if (all_awake && thronged) {
            apply_to_all();
        } else {
            apply_to_awake();
            keep_out_and_rest(!thronged);
        }
        // The second keeps the bands of groups that are long gone from adding up.
        if (thronged || scale_.band_count() > 2 * count) start_afresh();
    }

private:
    struct Member {
        Vec2 heading;  // of its own step since the last tick; zero if it stood
        double step;   // its length
        Vec2 push;
        double mass;       // infinite if it is immovable
        double stiffness;  // for this tick
        double load;       // the sum of its shares in all its contacts
        double blocked;    // how far it has walked into the member that is most in its way
        bool busy;         // whether it has stepped, or overlaps another
        bool wedged;       // whether it and one that it overlaps are both immovable
        bool piled;        // whether the search may have missed an overlap of its
    };
    struct Place {
        Instance instance;
        Crowd* crowd;
    };
    struct Stride {
        Place place;
        Vec2 start;
        Vec2 motion;
        Rect reach;  // in the world, with the step that it took before
    };

    // How much of an overlap it falls to `own` to undo.
    static double share_of(const Member& own, const Member& other) {
        if (own.mass == other.mass) return std::isinf(own.mass) ? 0 : 0.5;
        return 1 / (1 + own.mass / other.mass);
    }

    void resize(std::size_t count) {
        circles_.resize(count);
        members_.resize(count);
        places_.resize(count);
    }

    void gather(double dt) {
        std::size_t count = 0;
        double last_stiffness = 0;  // most members have the same, which saves the power
        double in_this_tick = 0;
        layout_.each_busy<Crowd>([&](const Instance& instance, Crowd& crowd) {
            const double radius = crowd_radius(instance, crowd);
            if (radius == 0) return;
            if (count == members_.size()) resize(count + count / 8 + 16);
            if (std::exchange(last_stiffness, crowd.stiffness) != crowd.stiffness)
                in_this_tick = 1 - portable::pow(1 - crowd.stiffness, dt * 60);
            const Vec2 position = instance.position();
            const Vec2 step = position - crowd.memory.last_position.value_or(position);
            const double step_length = std::sqrt(dot(step, step));
            // Field by field: a temporary would be written in small pieces and read in large ones, which
            // stalls.
            CrowdCircle& circle = circles_[count];
            circle.center = position;
            circle.radius = radius;
            circle.group = crowd.group;
            Member& member = members_[count];
            member.heading = std::isnormal(step_length) ? step / step_length : Vec2{};
            member.step = step_length;
            member.push = {};
            member.mass = crowd.immovable ? std::numeric_limits<double>::infinity() : crowd.mass;
            member.stiffness = in_this_tick;
            member.load = member.blocked = 0;
            member.busy = step != Vec2{};
            member.wedged = member.piled = false;
            places_[count++] = {instance, &crowd};
        });
        resize(count);
    }

    std::span<const CrowdContact> find_contacts(double dt) {
        bodies_.wake_disturbed();
        gather(dt);
        if (resting_.empty() || members_.size() == layout_.count<Crowd>())
            return search_.find(circles_, scale_);

        // Those that the awake ones touch may be pushed, and how hard depends on all that these touch in
        // turn.
        touched_.clear();
        for (const CrowdCircle& circle : circles_)
            resting_.take_in(box_around(circle.center, circle.radius), touched_);
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
        for (std::size_t at = 0, count = touched_.size(); at < count; ++at)
            resting_.take_in(Rect(touched_[at].box), touched_);
        wake_touched(dt);
        if (!wedged_.empty()) {
            for (const CrowdCircle& circle : circles_)
                wedged_.find_in({circle.center, circle.center}, touched_);
            wake_touched(dt);
        }
        const std::span<const CrowdContact> contacts = search_.find(circles_, scale_);

        // Which of a pile's overlaps are found depends on all that stand near it.
        for (const auto& [circle, reach] : search_.piles())
            resting_.take_in(box_around(circles_[circle].center, reach), touched_);
        return wake_touched(dt) ? search_.find(circles_, scale_) : contacts;
    }

    // Returns whether there were any.
    bool wake_touched(double dt) {
        if (touched_.empty()) return false;
        for (const ZoneGrid::Zone& zone : touched_) zone.instance.wake_components();
        touched_.clear();
        gather(dt);
        return true;
    }

    void start_afresh() {
        scale_.clear();
        layout_.wake_all<Crowd>();
        if (!resting_.empty()) resting_ = ZoneGrid(layout_);
        if (!wedged_.empty()) wedged_ = ZoneGrid(layout_);
    }

    void press(CrowdContact contact) {
        Member& a = members_[contact.a];
        Member& b = members_[contact.b];
        const Vec2 apart = circles_[contact.b].center - circles_[contact.a].center;
        const double distance = std::sqrt(dot(apart, apart));
        const double overlap = circles_[contact.a].radius + circles_[contact.b].radius - distance;
        if (overlap <= crowd_slack) return;
        // Two that have one centre go on, since they take a random number.
        if (std::isinf(a.mass) && std::isinf(b.mass) && distance > 0) {
            a.wedged = b.wedged = true;
            return;
        }
        a.busy = b.busy = true;
        const Vec2 normal = distance > 0 ? apart / distance : layout_.random().direction();
        // Many pushes at full strength would add up to an overshoot, and a dense crowd would boil.
        const double stiffness =
            std::min((a.stiffness + b.stiffness) / 2, 1 / std::max({a.load, b.load, 1.0}));
        give_way(a, b, normal, overlap, stiffness);
        give_way(b, a, -normal, overlap, stiffness);
    }

    // Pushes alone would pass the weight of every row on to the next, and crush the middle. So a member also
    // takes back what it has walked into another: it waits behind one that may move, and slides round the
    // rest.
    static void give_way(Member& own, const Member& other, Vec2 towards, double overlap, double stiffness) {
        const double depth = overlap * share_of(own, other);
        const double squareness = std::max(0.0, dot(own.heading, towards));
        double back = depth * stiffness;
        if (std::isinf(other.mass)) {
            back = std::max(back, std::min(depth, own.step * squareness) / std::max(own.load / 2, 1.0));
        } else {
            own.blocked = std::max(own.blocked, depth * squareness);
        }
        own.push -= towards * back;
    }

    // Solids are looked for only once all have moved, so that the collision cells catch up once. Most members
    // are in the open. The few that are not go back, and make their move with care.
    void keep_out_of_solids(const Stride& stride) {
        const auto& [instance, crowd] = stride.place;
        if (!crowd->crushed && !empty_space_.meets_solid(stride.reach)) return;
        if (stride.motion != Vec2{}) instance.set_position(stride.start);
        move_among_solids(instance, stride.motion);
        crowd->memory.last_position = instance.position();
    }

    void move_among_solids(Instance instance, Vec2 motion) {
        solids_.keep_out(instance);
        if (motion == Vec2{} || *crushed_flag(instance)) return;
        const CharacterMover character = mover_for(instance);
        SlideResult met;
        character.slide(motion, met);
        if (!met.blocked()) return;
        character.shed_rounding();
        report_contacts(instance, met);
    }

    static Vec2 motion_of(const Member& member) {
        // Together with the push this stays under twice the overlap, past which two walkers would shiver.
        const double firmness = std::min(2.8 * member.stiffness, 1.9 - member.stiffness);
        const double given_up = std::min(member.step, member.blocked * firmness);
        return member.push - member.heading * given_up;
    }

    bool minds_solids(const Crowd& crowd) const {
        return crowd.avoid_solids && !crowd.immovable && (any_solids_ || crowd.crushed);
    }

    static bool may_block_others(Instance instance) {
        return instance.has<Solid>() || has_children(instance);
    }

    Stride stride_of(const Place& place, const Footprint& own, Vec2 motion) {
        const Vec2 back = solids_.way_back(place.instance);
        const Rect reach = merged(own.bounds, merged(shifted(own.bounds, motion), shifted(own.bounds, back)));
        return {place, own.position, motion, boxes_.of(reach, own.layer)};
    }

    void move(const Place& place, Vec2 motion) {
        const auto& [instance, crowd] = place;
        if (!minds_solids(*crowd)) {
            if (motion != Vec2{}) instance.move_by(motion);
        } else if (const Footprint own = footprint_of(instance); own.has_children || instance.has<Solid>()) {
            move_among_solids(instance, motion);  // it may be in the way of the others
        } else {
            strides_.push_back(stride_of(place, own, motion));
            if (motion != Vec2{}) instance.set_position(own.position + motion);
        }
        crowd->memory.last_position = instance.position();
    }

    void apply_to_all() {
        for (std::size_t at = 0; at < members_.size(); ++at) move(places_[at], motion_of(members_[at]));
        empty_space_.forget();
        for (const Stride& stride : strides_) keep_out_of_solids(stride);
    }

    // These two do the same, taking in those that a solid member wakes on the way.
    void apply_to_awake() {
        std::size_t next = 0;
        layout_.each_busy<Crowd>([&](Instance instance, Crowd& crowd) {
            if (next < places_.size() && places_[next].instance == instance) {
                move({instance, &crowd}, motion_of(members_[next++]));
            } else if (crowd_radius(instance, crowd) != 0) {
                move({instance, &crowd}, {});
            }
            if (may_block_others(instance)) bodies_.wake_disturbed();
        });
    }

    void keep_out_and_rest(bool any_may_rest) {
        empty_space_.forget();
        std::size_t next = 0, next_stride = 0;
        const auto step = [&](Instance instance, Crowd& crowd) {
            if (crowd_radius(instance, crowd) == 0) return Activity::idle;
            if (next_stride < strides_.size() && strides_[next_stride].place.instance == instance) {
                keep_out_of_solids(strides_[next_stride++]);
            } else if (minds_solids(crowd) && !may_block_others(instance)) {
                keep_out_of_solids(stride_of({instance, &crowd}, footprint_of(instance), {}));
            }
            if (next == places_.size() || places_[next].instance != instance) return Activity::busy;
            const Member& member = members_[next++];
            const bool idle = any_may_rest && !member.busy && !member.piled;
            if (idle && member.wedged) {
                const double reach = CrowdContacts::reach_in_radii * crowd_radius(instance, crowd);
                wedged_.set(instance, box_around(instance.position(), reach));
            }
            return idle_if(idle);
        };
        // Not by turns, or those that wait for theirs would wake ever more neighbours.
        layout_.each_busy<Crowd>(step, [this](Instance it, const Crowd& crowd) { return admit(it, crowd); });
    }

    bool admit(Instance instance, const Crowd& crowd) {
        const double radius = crowd_radius(instance, crowd);
        if (radius == 0) return true;
        if (radius < least_resting_radius || was_placed(instance)) return false;
        for (Instance carrier = instance.parent(); carrier; carrier = carrier.parent()) {
            if (carrier.has<Crowd>()) return false;  // it could be moved in the middle of a loop
        }
        if (crowd.avoid_solids && !crowd.immovable && !bodies_.admit(instance)) return false;
        resting_.set(instance, box_around(instance.position(), radius));
        return true;
    }

    Layout layout_;
    MovingSolids& solids_;
    RestingBodies& bodies_;
    CrowdScale& scale_;
    ZoneGrid resting_;  // their circles
    // Members that have rested while wedged may be dense enough to use up a search's tries. So each wakes for
    // any search that could try it.
    ZoneGrid wedged_;
    bool any_solids_ = false;
    WorldBoxes boxes_;
    std::vector<ZoneGrid::Zone> touched_;
    // Scratch, with a member at the same place in each.
    std::vector<CrowdCircle> circles_;
    std::vector<Member> members_;
    std::vector<Place> places_;
    std::vector<Stride> strides_;
    CrowdContacts search_;
    EmptySpaceCache empty_space_;
};

}  // namespace
}  // namespace detail

using namespace detail;

void Crowd::install(Layout layout) {
    auto* system = &layout.state<CrowdSystem>();
    on_checked_tick<Crowd>(layout, Phase::movement, tick_order::crowd,
                           [system](double dt) { system->separate(dt); });
    layout.on_added<Crowd>([](Instance member, const Crowd&) { wake_descendants(member); });
}

void Crowd::validate() const {
    not_negative(radius, "Crowd::radius");
    positive(mass, "Crowd::mass");
    between_0_and_1(stiffness, "Crowd::stiffness");
    if (memory.last_position) finite(*memory.last_position, "Crowd::memory.last_position");
}

}  // namespace strata
