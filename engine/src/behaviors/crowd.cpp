#include "behaviors/behavior_system.hpp"
#include "behaviors/crowd_contacts.hpp"
#include "behaviors/empty_space_cache.hpp"
#include "behaviors/movement/moving_solids.hpp"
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

// Every push is worked out from the same positions and applied afterwards, so no direction is favoured.
class CrowdSystem : TransientState {
public:
    explicit CrowdSystem(Layout layout)
        : layout_(layout), solids_(layout.state<MovingSolids>()), empty_space_(layout, patch_side) {}

    void separate(double dt) {
        gather(dt);
        const std::span<const CrowdContact> contacts = search_.find(circles_);
        for (const auto [a, b] : contacts) {
            members_[a].load += share_of(members_[a], members_[b]);
            members_[b].load += share_of(members_[b], members_[a]);
        }
        for (const CrowdContact contact : contacts) press(contact);
        apply();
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
    };
    struct Place {
        Instance instance;
        Crowd* crowd;
    };
    struct Stride {
        std::size_t member;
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
        resize(layout_.count<Crowd>() - layout_.count_asleep<Crowd>());
        std::size_t count = 0;
        double last_stiffness = 0;  // most members have the same, which saves the power
        double in_this_tick = 0;
        layout_.each<Crowd>([&](Instance instance, Crowd& crowd) {
            const Vec2 position = instance.position();
            double radius = crowd.radius;
            if (radius == 0) {
                const Vec2 size = magnitudes(instance.size() * instance.scale());
                radius = std::min(size.x, size.y) / 2;
            }
            if (radius == 0) return;
            if (std::exchange(last_stiffness, crowd.stiffness) != crowd.stiffness)
                in_this_tick = 1 - portable::pow(1 - crowd.stiffness, dt * 60);
            const Vec2 step = position - crowd.memory.last_position.value_or(position);
            const double step_length = std::sqrt(dot(step, step));
            circles_[count] = {position, radius, crowd.group};
            // Field by field: a temporary would be written in small pieces and read in large ones, which
            // stalls.
            Member& member = members_[count];
            member.heading = std::isnormal(step_length) ? step / step_length : Vec2{};
            member.step = step_length;
            member.push = {};
            member.mass = crowd.immovable ? std::numeric_limits<double>::infinity() : crowd.mass;
            member.stiffness = in_this_tick;
            member.load = member.blocked = 0;
            places_[count++] = {instance, &crowd};
        });
        resize(count);
    }

    void press(CrowdContact contact) {
        Member& a = members_[contact.a];
        Member& b = members_[contact.b];
        const Vec2 apart = circles_[contact.b].center - circles_[contact.a].center;
        const double distance = std::sqrt(dot(apart, apart));
        const double overlap = circles_[contact.a].radius + circles_[contact.b].radius - distance;
        if (overlap <= crowd_slack) return;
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
    void keep_out_of_solids() {
        empty_space_.forget();
        for (const Stride& stride : strides_) {
            const auto& [instance, crowd] = places_[stride.member];
            if (!crowd->crushed && !empty_space_.meets_solid(stride.reach)) continue;
            instance.set_position(stride.start);
            move_among_solids(instance, stride.motion);
            crowd->memory.last_position = instance.position();
        }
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

    void apply() {
        const bool any_solids = layout_.count<Solid>() > 0;
        WorldBoxes boxes;
        strides_.clear();
        for (std::size_t at = 0; at < members_.size(); ++at) {
            const Member& member = members_[at];
            const auto& [instance, crowd] = places_[at];
            // Together with the push this stays under twice the overlap, past which two walkers would shiver.
            const double firmness = std::min(2.8 * member.stiffness, 1.9 - member.stiffness);
            const double given_up = std::min(member.step, member.blocked * firmness);
            const Vec2 motion = member.push - member.heading * given_up;
            if (!crowd->avoid_solids || crowd->immovable || !(any_solids || crowd->crushed)) {
                if (motion != Vec2{}) instance.move_by(motion);
            } else if (const Footprint own = footprint_of(instance);
                       own.has_children || instance.has<Solid>()) {
                move_among_solids(instance, motion);  // it may be in the way of the others
            } else {
                const Vec2 back = solids_.way_back(instance);
                const Rect reach =
                    merged(own.bounds, merged(shifted(own.bounds, motion), shifted(own.bounds, back)));
                strides_.push_back({at, own.position, motion, boxes.of(reach, own.layer)});
                if (motion != Vec2{}) instance.set_position(own.position + motion);
            }
            crowd->memory.last_position = instance.position();
        }
        keep_out_of_solids();
    }

    Layout layout_;
    MovingSolids& solids_;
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
}

void Crowd::validate() const {
    not_negative(radius, "Crowd::radius");
    positive(mass, "Crowd::mass");
    between_0_and_1(stiffness, "Crowd::stiffness");
    if (memory.last_position) finite(*memory.last_position, "Crowd::memory.last_position");
}

}  // namespace strata
