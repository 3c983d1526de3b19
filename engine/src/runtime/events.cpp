#include "runtime/events.hpp"

#include "base/postponed_error.hpp"

namespace strata::detail {

void Events::claim(PairTracker& tracker, std::uint32_t maker) {
    if (unclaimed.empty()) return;
    const std::string signature = signature_of(tracker);
    const auto saved = std::ranges::find_if(unclaimed, [&](const Reported& each) {
        return each.signature == signature && each.maker.value_or(maker) == maker;
    });
    if (saved == unclaimed.end()) return;
    tracker.resume(world_, saved->pairs);
    unclaimed.erase(saved);
}

void Events::hold_contact(KeyPair pair) {
    if (held_contacts.other_of(slot_of(pair.a)) == (pair.b != 0 ? slot_of(pair.b) : none)) return;
    if (const std::optional<KeyPair> old = held_contacts.let_go(pair.a)) {
        standing_contacts.push_back(*old);  // it outlasts a pause, like any other
        world_.collider_changes.note(slot_of(pair.a));
    }
    if (pair.b == 0) return;
    held_contacts.add(pair);
    report_contact(pair);
}

void Events::dispatch_collisions(bool time_passes) {
    unclaimed.clear();
    const auto is_over = [this](KeyPair pair) { return !can_touch(world_, pair); };
    if (time_passes) {
        standing_contacts.swap(contacts_);
        contacts_.clear();
    } else {  // those that are new wait for the next sample in which time passes too, each once
        const auto ids = [](KeyPair pair) { return std::pair(pair.a, pair.b); };
        std::ranges::sort(contacts_, {}, ids);
        contacts_.erase(std::ranges::unique(contacts_, {}, ids).begin(), contacts_.end());
    }
    std::erase_if(standing_contacts, is_over);
    std::erase_if(contacts_, is_over);
    const std::size_t standing_count = standing_contacts.size();
    standing_contacts.insert(standing_contacts.end(), contacts_.begin(), contacts_.end());

    const std::size_t reported_count = standing_contacts.size();
    // The trackers keep the held contacts that they have. Only a change can bring them one more.
    if (!held_contacts.empty()) {
        for (const Slot slot : world_.changes()) {
            held_contacts.each_of(slot, [&](KeyPair pair) {
                if (!is_over(pair)) standing_contacts.push_back(pair);
            });
        }
    }

    // Every subscription sees the same moment: all are sampled before any callback can move things.
    pair_listeners_.sample(standing_contacts);
    world_.collider_changes.clear(!pair_listeners_.empty());
    standing_contacts.resize(reported_count);
    // A contact lasts one sample, so the next has to test the pair even if neither has changed.
    for (const KeyPair pair : standing_contacts) world_.collider_changes.note(slot_of(pair.a));
    standing_contacts.resize(standing_count);

    collisions_under_way_ = true;
    pair_listeners_.each_awake([this](PairListener& listener) {
        if (listener.active()) listener.tracker.judge(world_);
    });
    deliver_first_contacts();
    pair_listeners_.each_awake([this](PairListener& listener) { deliver(listener); });
    collisions_under_way_ = false;
}

void Events::deliver_first_contacts() {
    Scratch<KeyPair> due;
    due.swap(first_contacts);
    for (const KeyPair contact : due) {
        pair_listeners_.each_awake([&](PairListener& listener) {
            if (!listener.active() || !world_.alive(contact.a) || !world_.alive(contact.b)) return;
            if (const std::optional<KeyPair> pair = listener.tracker.take_collision(contact))
                listener.fn(pair->a, pair->b);
        });
    }
}

void Events::remove_dying() {
    report_dying();
    world_.remove_dying();
}

// Each attempt goes on from the event after the one that threw.
void Events::free_dying_now(FunctionRef<void()> before_freeing) {
    PostponedError error;
    do {
        error.run([this] { report_dying(); });
    } while (removal_under_way_);
    error.run(before_freeing);
    world_.free_dying();
    error.rethrow();
}

void Events::report_dying() {
    removal_under_way_ = true;
    for (std::size_t done = 0; done < world_.dying().size();) {
        const std::size_t end = world_.dying().size();
        leaving_.clear();
        if (!pair_listeners_.empty()) {
            for (const InstanceKey key : world_.dying().subspan(done)) leaving_.insert(slot_of(key));
            pair_listeners_.wake_for(world_.dying().subspan(done));
        }
        pair_listeners_.each_awake([&](PairListener& listener) {
            listener.tracker.forget(leaving_);
            deliver(listener);
        });
        death_listeners_.deliver(end);
        component_hooks_.announce_dying(end);
        world_.layers.count_round_of_removals();
        done = end;
    }
    death_listeners_.rewind();
    component_hooks_.forget_dying();
    for (const InstanceKey key : world_.dying()) held_contacts.forget(slot_of(key));
    removal_under_way_ = false;
}

void Events::deliver(PairListener& listener) {
    const bool is_collision = listener.tracker.event() == PairEvent::collision;
    while (const std::optional<KeyPair> pair = listener.tracker.next_event()) {
        const bool wanted = is_collision ? listener.active() && world_.alive(pair->a) && world_.alive(pair->b)
                                         : listener.hears_about(pair->a, pair->b);
        if (wanted) listener.fn(pair->a, pair->b);
    }
}

void Events::sort_by_rank() {
    pair_listeners_.sort_by_rank();
    death_listeners_.sort_by_rank();
}

void Events::remove_finished() {
    pair_listeners_.remove_finished();
    death_listeners_.remove_finished();
}

void Events::clear() {
    pair_listeners_.clear();
    death_listeners_.clear();
}

}  // namespace strata::detail
