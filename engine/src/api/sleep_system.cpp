#include "api/sleep_system.hpp"

#include "api/access.hpp"
#include "api/find_state.hpp"
#include "base/check.hpp"
#include "base/scope_guard.hpp"
#include "base/scratch.hpp"
#include "runtime/tick_order.hpp"

#include <strata/object_type.hpp>
#include <strata/sleep.hpp>

namespace strata::detail {
namespace {

// A game may write anything into a field.
template <class T> double checked_distance(LayoutState& layout_state, InstanceKey key, const T& component) {
    try {
        component.validate();
    } catch (const Error& error) {
        const Instance instance = Access::instance(layout_state, key);
        fail(error.code(), "instance " + std::to_string(instance.id()) + " of type " +
                               in_quotes(instance.type().name()) + ": " + cause_of(error));
    }
    return component.distance;
}

}  // namespace

void Sleeping::install(Layout layout) {
    SleepSystem::of(layout);
}

SleepSystem::SleepSystem(Layout layout)
    : events(layout), layout_state_(Access::layout_state(layout)), world_(layout_state_.world),
      boxes_(world_) {
    world_.sleep.on_change = note_change;
    layout.on_added<Sleeping>([this](Instance sleeper, Sleeping&) {
        world_.sleep.set_sleeps_itself(slot_of(Access::key(sleeper)), true);
    });
    layout.on_removed<Sleeping>([this](Instance sleeper, Sleeping&) {
        cells_.remove(slot_of(Access::key(sleeper)));
        if (sleeper.alive()) world_.sleep.set_sleeps_itself(slot_of(Access::key(sleeper)), false);
    });
    layout.on_removed<SleepWhenFar>(
        [this](Instance sleeper, SleepWhenFar&) { world_.sleep.stir(slot_of(Access::key(sleeper))); });
    const auto tick = [this](double) {
        decide();
        announce();
    };
    layout.on_tick(tick, Phase::early, tick_order::sleep);
}

void SleepSystem::note_change(LayoutState& layout_state, InstanceKey key, bool asleep) {
    auto* const system = find_state<SleepSystem>(Access::part<Layout>(layout_state));
    if (system == nullptr || system->restoring_) return;
    const Instance instance = Access::instance(layout_state, key);
    system->changes_.push_back(instance);
    for (const auto hook : layout_state.sleep_hooks) hook(instance, asleep);
}

// Before any hook hears of the loaded components.
void SleepSystem::restore_sleepers() {
    const auto quietly = set_for_scope(restoring_, true);
    Access::part<Layout>(layout_state_).each<Sleeping>([this](Instance sleeper, const Sleeping&) {
        world_.sleep.set_sleeps_itself(slot_of(Access::key(sleeper)), true);
    });
}

void SleepSystem::decide() {
    ComponentPool* const pool = world_.components.find(component_type<SleepWhenFar>());
    world_.settle();
    boxes_.forget();
    if (pool != nullptr) check_distances(*pool);
    list_keepers();
    layers_.resize(world_.layers.index_count());
    for (LayerSurroundings& layer : layers_) layer.is_current = false;
    // In this order, so that a far child of one that wakes sleeps on.
    wake_near();
    if (pool != nullptr) put_far_to_sleep(pool->array());
    file_stirred();
}

// A sleeper's rests, and is looked at again only when it may have been written to.
void SleepSystem::check_distances(ComponentPool& pool) {
    pool.track();
    const ComponentArray& all = pool.array();
    for (std::size_t at = all.next_busy(0); at < all.keys.size(); at = all.next_busy(at + 1)) {
        if (!all.is_asleep(at)) continue;
        const Slot slot = slot_of(all.keys[at]);
        if (checked_distance(layout_state_, all.keys[at], all.at<SleepWhenFar>(at)) !=
            cells_.distance_of(slot))
            world_.sleep.stir(slot);
        pool.rest(at);
    }
}

void SleepSystem::list_keepers() {
    keepers_.clear();
    const auto add = [this](Slot slot, double distance) {
        if (!sleeps_by_hand(slot)) keepers_.push_back({world_.data(slot).layer, boxes_.own(slot), distance});
    };
    Access::part<Layout>(layout_state_).each<KeepAwake>([&](Instance keeper, const KeepAwake& keep) {
        add(slot_of(Access::key(keeper)), checked_distance(layout_state_, Access::key(keeper), keep));
    });
    const ComponentType* const also = layout_state_.keeps_awake_by;
    if (const ComponentPool* const pool = also != nullptr ? world_.components.find(*also) : nullptr) {
        for (const InstanceKey key : pool->array().keys) {
            if (!ComponentArray::is_gap(key)) add(slot_of(key), 0);
        }
    }
}

bool SleepSystem::sleeps_by_hand(Slot slot) const {
    for (; slot != none && world_.data(slot).asleep; slot = world_.parent_of(slot)) {
        const auto* const sleeping = world_.components.find<Sleeping>(slot);
        if (sleeping != nullptr && sleeping->by_hand) return true;
    }
    return false;
}

const Surroundings& SleepSystem::surroundings(LayerIndex layer) {
    LayerSurroundings& known = layers_[layer];
    if (!std::exchange(known.is_current, true)) known.around.update(world_.camera_rig, layer, keepers_);
    return known.around;
}

bool SleepSystem::is_near(Slot slot, double distance, double margin) {
    const Surroundings& around = surroundings(world_.data(slot).layer);
    return around.is_near(boxes_.own(slot), distance, margin) ||
           (world_.data(slot).related && around.is_near(boxes_.with_children(slot), distance, margin));
}

void SleepSystem::file(Slot slot, bool may_wait) {
    const InstanceData& data = world_.data(slot);
    const auto* const sleeping = world_.components.find<Sleeping>(slot);
    if (sleeping == nullptr || sleeping->is_held()) {
        cells_.remove(slot);
    } else if (const auto* const rule = world_.components.find<SleepWhenFar>(slot)) {
        const Reach reach{data.layer, boxes_.with_children(slot), rule->distance};
        may_wait ? cells_.set_later(data.key, reach) : cells_.set(data.key, reach);
    } else {
        unruled_.push_back(data.key);
    }
}

void SleepSystem::file_stirred() {
    constexpr std::size_t most_at_once = 1024;
    std::size_t count = 0;
    world_.sleep.drain_stirred([&](Slot slot) { file(slot, ++count > most_at_once); });
    cells_.close_heaps();
    world_.count_visits(count);
}

void SleepSystem::wake_near() {
    file_stirred();
    Scratch<InstanceKey> heaped;
    // Or those that are destroyed far away would add up.
    const ComponentPool* const sleepers = world_.components.find(component_type<Sleeping>());
    if (sleepers != nullptr && cells_.heaped_count() > 2 * sleepers->count()) cells_.take_all_heaps(heaped);
    for (const LayerIndex layer : world_.layer_order()) {
        if (cells_.has_any(layer)) cells_.take_heaps(layer, surroundings(layer), heaped);
    }
    for (const InstanceKey key : heaped) {
        if (world_.alive(key)) file(slot_of(key), false);
    }
    world_.count_visits(heaped.size());

    Scratch<InstanceKey> candidates;
    candidates.assign(unruled_.begin(), unruled_.end());
    unruled_.clear();
    for (const LayerIndex layer : world_.layer_order()) {
        if (cells_.has_any(layer)) cells_.find_candidates(layer, surroundings(layer), candidates);
    }
    std::ranges::sort(candidates);
    candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
    world_.count_visits(candidates.size());
    for (const InstanceKey key : candidates) {
        const auto* const sleeping =
            world_.alive(key) ? world_.components.find<Sleeping>(slot_of(key)) : nullptr;
        if (sleeping == nullptr || sleeping->is_held()) continue;
        const auto* const rule = world_.components.find<SleepWhenFar>(slot_of(key));
        if (rule == nullptr || is_near(slot_of(key), rule->distance, 0))
            Access::instance(layout_state_, key).remove<Sleeping>();
    }
}

void SleepSystem::put_far_to_sleep(const ComponentArray& all) {
    Scratch<InstanceKey> distant;
    world_.count_visits(all.keys.size() - all.sleepers);
    for (std::size_t at = all.next_active(0); at < all.keys.size(); at = all.next_active(at + 1)) {
        const InstanceKey key = all.keys[at];
        if (ComponentArray::is_gap(key)) continue;
        const double distance = checked_distance(layout_state_, key, all.at<SleepWhenFar>(at));
        if (!is_near(slot_of(key), distance, SleepWhenFar::margin)) distant.push_back(key);
    }
    for (const InstanceKey key : distant) Access::instance(layout_state_, key).add(Sleeping{});
}

// What the callbacks change waits for the next tick, and so does the rest if one throws.
void SleepSystem::announce() {
    events.deliver();
    if (!std::ranges::is_sorted(changes_)) std::ranges::sort(changes_);
    // Two changes of one instance cancel out.
    std::size_t count = 0;
    for (const Instance instance : changes_) {
        if (count > 0 && changes_[count - 1] == instance) {
            --count;
        } else if (instance.alive()) {
            changes_[count++] = instance;
        }
    }
    changes_.resize(count);
    Scratch<std::uint8_t> fell_asleep;
    for (const Instance instance : changes_) fell_asleep.push_back(instance.asleep() ? 1 : 0);

    std::size_t told = 0;
    const ScopeGuard forget_told(
        [&] { changes_.erase(changes_.begin(), changes_.begin() + static_cast<std::ptrdiff_t>(told)); });
    while (told < count) {
        const std::string_view tag = fell_asleep[told] != 0 ? sleep_tag : wake_tag;
        if (changes_[told].alive() && events.may_be_heard(changes_[told], tag))
            events.post(changes_[told], tag);
        ++told;
        events.deliver();
    }
}

}  // namespace strata::detail
