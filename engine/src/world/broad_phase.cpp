// Instances on their way between loose and still.
#include "world/world.hpp"

namespace strata::detail {

template <class Fn> void BroadPhase::each_open_group(const InstanceData& data, const Fn& fn) const {
    for (const GroupId group : world_.types().type(data.type).groups) {
        if (index_.is_open(group)) fn(group);
    }
    for (const GroupId group : index_.open_component_groups()) {
        if (world_.belongs(slot_of(data.key), group)) fn(group);
    }
}

void BroadPhase::file(InstanceData& data) {
    const Slot slot = slot_of(data.key);
    const auto insert = [&](GroupId group) { index_.insert(data, group, world_.shape_bounds(data)); };
    if (world_.can_collide(data)) each_open_group(data, insert);
    if (data.collides && !data.dying) still_.make_loose(slot);
    data.unfiled = !index_.is_linked(slot);
}

// No log hears of it.
void BroadPhase::enter_open_groups(const InstanceData& data) {
    each_open_group(data,
                    [&](GroupId group) { backfill(index_.grid_for(group, data.layer), slot_of(data.key)); });
}

void BroadPhase::withdraw(Slot slot) {
    if (instances_.data(slot).still) release(slot, false);
    index_.remove(slot);
    instances_.data(slot).unfiled = false;
}

void BroadPhase::unfile(Slot slot) {
    index_.remove(slot);
    instances_.data(slot).unfiled = true;
}

// One that is about to go joins the moving boxes only where a watch has to learn its old box from them.
void BroadPhase::release(Slot slot, bool stays) {
    InstanceData& data = instances_.data(slot);
    data.still = false;
    const bool collides = world_.layer(data.layer).collides;
    each_open_group(data, [&](GroupId group) {
        Colliders* const grid = index_.find_grid(group, data.layer);
        if (grid == nullptr) return;
        if (grid->still.holds(slot)) {
            grid->still.remove(slot);
        } else if (!grid->backlog || index_.holds(*grid, slot)) {
            return;
        }
        if (!collides || !(stays || grid->watched)) return;
        // A compound shape tells of a change only afterwards, but its bucket still has the old box.
        index_.backfill(*grid, data,
                        data.compound ? still_.box_of_bucket_with(slot) : world_.shape_bounds(data));
    });
    if (!collides) unfile(slot);
    still_.make_loose(slot);
}

// With its position, by which `nearest` looks for it.
Rect BroadPhase::still_box(Slot slot) const {
    const InstanceData& data = instances_.data(slot);
    return merged(world_.shape_bounds(data), {data.position, data.position});
}

void BroadPhase::end_tick() {
    index_still();
    constexpr std::size_t ticks_to_forget = 256;
    if (++pace_.ticks % ticks_to_forget != 0) return;
    index_.each_grid([](Colliders& grid) {
        if (!std::exchange(grid.pairs.used, false)) grid.pairs = {};
    });
}

// A clock hand goes round the loose ones, and takes those that have not changed since it last came by. The
// work is paid for by new instances, or spread over the ticks after many have stopped.
void BroadPhase::index_still() {
    const std::size_t tolerated = still_.few + std::exchange(pace_.changes, 0);
    const std::size_t newcomers = pace_.newcomers + std::exchange(pace_.earlier_newcomers, pace_.newcomers);
    pace_.newcomers = pace_.searches = 0;
    const std::size_t count = still_.loose().size();
    const auto box_of = [this](Slot slot) { return still_box(slot); };
    std::size_t steps =
        count <= tolerated ? 0 : std::min(count, std::max((count - tolerated) / 8 + 16, 4 * newcomers));
    const std::size_t checks = 4 + steps / 8;
    if (steps == count) pace_.hand = 0;
    for (; steps > 0; --steps) {
        // Backwards, since the last takes the place of one that leaves.
        if (pace_.hand == 0) pace_.hand = still_.loose().size();
        const Slot slot = still_.loose()[--pace_.hand];
        InstanceData& data = instances_.data(slot);
        if (data.dying || !data.collides) {
            still_.forget(pace_.hand);
        } else if (data.restless || data.listed.dirty_collider || world_.was_placed(slot)) {
            data.restless = false;
        } else {
            still_.make_still(pace_.hand, data.layer, data.compound, box_of);
            data.still = true;
            index_.set_apart(data);
        }
    }
    if (still_.loose().size() < count) index_.each_grid([](Colliders& grid) { grid.tidy(); });
    still_.check_buckets(checks, box_of);
}

}  // namespace strata::detail
