// Changing the layout, and taking instances along.
#include "animation/instance_records.hpp"
#include "api/checked_instance.hpp"
#include "api/components.hpp"
#include "api/find_state.hpp"
#include "api/pose_hooks.hpp"
#include "base/scope_guard.hpp"
#include "replay/builtin_saving.hpp"
#include "sequences/actor_holds.hpp"
#include "sequences/actors.hpp"
#include "streams/stream_system.hpp"
#include "streams/subtrees.hpp"
#include "streams/travelling_listeners.hpp"

#include <strata/light.hpp>
#include <strata/navigation.hpp>
#include <strata/particles.hpp>
#include <strata/room_change.hpp>

namespace strata {
namespace detail {
namespace {

// One of the engine's states.
struct CarryUnderWay : TransientState {
    bool is = false;
};

// Those that are alive and not below another of them, once each.
std::vector<Instance> topmost_of(std::span<const Instance> instances) {
    const std::unordered_set<Instance> all(instances.begin(), instances.end());
    std::set<Instance> topmost;
    for (const Instance instance : instances) {
        if (!instance.alive()) continue;
        Instance above = instance.parent();
        while (above && !all.contains(above)) above = above.parent();
        if (!above) topmost.insert(instance);
    }
    return {topmost.begin(), topmost.end()};
}

// Ends what ties an instance to the place that it is about to leave.
void untie(Instance member) {
    if (is_held(member)) {
        for (const Layout layout : member.layout().engine().layouts())
            cancel_sequences_steering(layout, member);
        release_every_hold(member);
    }
    member.layout().each_including_asleep<NavGrid>(
        [&](Instance, NavGrid& grid) { grid.cancel_paths(member); });
    auto* const emitter = member.find<ParticleEmitter>();
    if (emitter != nullptr && !emitter->definition().follow) emitter->clear();
}

void carry_over(std::span<const Instance> carried, LayoutState& to, Layer layer, PostponedError& error) {
    LayoutState& from = *Access::owner(carried.front());
    error.run([&] { deliver_due_callbacks(Access::part<Layout>(from)); });
    register_builtin_saving(to.engine_state.owner());
    std::vector<Slot> roots;
    std::vector<InstanceKey> members;
    for (const Instance root : carried) {
        root.set_parent({});
        list_subtree(from.world, roots.emplace_back(slot_of(Access::key(root))), members);
    }
    for (const InstanceKey key : members) untie(Access::instance(from, key));
    std::erase_if(roots, [&](Slot root) { return from.world.data(root).dying; });  // by a callback
    if (roots.empty()) return;
    // First, since an `install` may throw, and they would then be in neither layout.
    for (const std::unique_ptr<ComponentPool>& pool : from.world.components.pools()) {
        const auto has_it = [&](InstanceKey key) { return pool->find(slot_of(key)) != nullptr; };
        if (std::ranges::any_of(members, has_it)) install_component(to, pool->type());
    }

    Parcel parcel = pack_subtrees(from, roots, Journey::carried, error);
    Unpacking unpacking(parcel, to, layer);
    carry_listeners(from, to, parcel.members());
    let_go_of(from, parcel.members());
    if (auto* const stream = find_state<StreamSystem>(Access::part<Layout>(from)))
        stream->land().disown(parcel.members());
    unpacking.finish(error);
}

// Returns those that were visible. Lights stay on, so that the room does not darken.
std::vector<Instance> hide_subtrees(std::span<const Instance> roots) {
    std::vector<Instance> members = topmost_of(roots);
    for (std::size_t at = 0; at < members.size(); ++at)
        Instance(members[at]).each_child([&](Instance child) { members.push_back(child); });
    std::erase_if(members, [](Instance each) { return !each.visible() || each.has<Light>(); });
    for (const Instance each : members) each.set_visible(false);
    return members;
}

// Its tweens and waves move with it, and a camera that follows it cuts.
void shift_newcomer(Instance instance, Vec2 position) {
    const CheckedInstance self(instance);
    const Vec2 offset = position - instance.position();
    self.world.teleport(self.slot, position);
    if (offset != Vec2{} && self.layout_state.reparented != nullptr)
        self.layout_state.reparented(instance, {.position = {.shift = offset}});
    self.tell_of_jump();
}

void arrive(LayoutState& to, const GoToOptions& options) {
    std::vector<Instance> arrivals = options.carry;
    const std::vector<Instance> roots = topmost_of(arrivals);
    std::vector<Instance> carried;
    for (const Instance root : roots) {
        if (Access::owner(root) != &to) {
            carried.push_back(root);
        } else if (options.layer) {
            root.move_to_layer(options.layer);
        }
    }
    PostponedError error;
    if (!carried.empty()) {
        const auto under_way = set_for_scope(to.engine_state.owner().state<CarryUnderWay>().is, true);
        carry_over(carried, to, options.layer, error);
    }
    std::ranges::replace_if(arrivals, [](Instance each) { return !each.alive(); }, Instance());

    const auto first = std::ranges::find_if(arrivals, &Instance::alive);
    const Vec2 anchor = first != arrivals.end() ? first->position() : Vec2{};
    for (const Instance root : roots) {
        if (!root.alive() || first == arrivals.end()) continue;
        // A HUD stays where it is on the screen.
        const bool moves = options.position && to.world.camera_rig.aligned(Access::index(root.layer()),
                                                                           Access::index(first->layer()));
        shift_newcomer(root, moves ? *options.position + (root.position() - anchor) : root.position());
    }
    if (auto* const stream = find_state<StreamSystem>(Access::part<Layout>(to)))
        error.run([&] { stream->fill(Urgency::needed); });
    if (options.on_arrival) error.run([&] { options.on_arrival(arrivals); });
    error.rethrow();
}

void check_carry(const LayoutState& to, const GoToOptions& options) {
    EngineState& engine = to.engine_state;
    const LayoutState* from = nullptr;
    for (const Instance instance : options.carry) {
        const LayoutState& home = Access::layout_of_argument(instance, engine);
        if (&home == &to) continue;
        if (from != nullptr && from != &home)
            fail(ErrorCode::invalid_argument, "the instances to carry are not all in one layout");
        from = &home;
    }
    if (from != nullptr && engine.owner().state<CarryUnderWay>().is)
        fail(ErrorCode::invalid_argument, "a hook cannot carry instances while others are being carried");
    if (options.position) finite(*options.position, "the position");
    if (options.layer != Layer()) Access::index_in(to, options.layer);
}

}  // namespace
}  // namespace detail

using namespace detail;

void Engine::go_to(Layout layout, const GoToOptions& options) {
    const ApiCall call;
    LayoutState& to = Access::layout_of_argument(layout, *engine_state_);
    check_carry(to, options);
    options.transition.validate();
    const auto begin = [&to, transition = options.transition, carry = options.carry] {
        // A slide shows both rooms side by side, and would show the hero in each.
        const bool slides = transition.kind == TransitionKind::slide;
        const std::vector<Instance> hidden = slides ? hide_subtrees(carry) : std::vector<Instance>();
        const ScopeGuard show_again([&] {
            for (const Instance each : hidden) each.set_visible(true);
        });
        begin_transition(to.engine_state, transition, to);
    };
    engine_state_->go_to(to, {.before = begin, .after = [&to, options] { arrive(to, options); }});
}

}  // namespace strata
